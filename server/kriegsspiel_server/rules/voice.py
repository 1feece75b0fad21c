"""Who can hear whom."""

from collections.abc import Iterable

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.skirmish import VoiceRules


def voices(rules: VoiceRules, ground: Ground, speaker: Hex, radios: Iterable[Hex]) -> list[Hex]:
    """Where his words are spoken: where he is, and if a set is in earshot, at each other set."""
    sets = list(radios)
    near = [each for each in sets if ground.metres(speaker, each) <= rules.metres]
    far = (s for s in sets if any(0 < ground.metres(n, s) <= rules.radio_metres for n in near))
    return [speaker, *far]


def hears(rules: VoiceRules, ground: Ground, spoken_at: Iterable[Hex], listener: Hex) -> bool:
    return any(ground.metres(each, listener) <= rules.metres for each in spoken_at)

"""What orders may say at each scale. Nothing else in this package asks the scale."""

from attrs import frozen

from kriegsspiel_server.language import verbs as table
from kriegsspiel_server.language.grammar import forms
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale


@frozen(eq=False)
class Dialect:
    grammar: forms.Grammar = forms.BATTLE
    verbs: tuple[table.Verb, ...] = table.BATTLE
    commands: tuple[str, ...] = (
        *("attend ", "leave ", "detach ", "attach ", "commit "),
        *("reports on", "reports off"),
    )
    """The lines to offer that only this scale has."""
    cues: str = "battle"
    """Its part of the proposer's `cues.toml`."""
    has_described_places: bool = True
    """Such as 'the hill'. If not, a place may be the nearest hex of some terrain."""
    has_days: bool = False
    """A time may name its day, or fall tomorrow, and whole hours are written as hours."""
    has_forced_marches: bool = False
    longest_wait: tuple[int, str] = (12 * 3600, "twelve hours")
    """In seconds, and in words."""


_DIALECTS = {
    Scale.BATTLE: Dialect(),
    Scale.CAMPAIGN: Dialect(has_days=True, has_forced_marches=True, longest_wait=(604_800, "week")),
    Scale.SKIRMISH: Dialect(
        forms.SKIRMISH, table.SKIRMISH, commands=(), cues="skirmish", has_described_places=False
    ),
}


def dialect(rules: Rulebook) -> Dialect:
    return _DIALECTS[rules.scale]

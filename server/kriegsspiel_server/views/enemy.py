"""The enemy in words."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.news import Appearance
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.hexes import Hex, distance
from kriegsspiel_shared.rulebook import Formation, Morale
from kriegsspiel_shared.text import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TOGETHER = 3
_MOST_NAMED = 5


def label(theatre: Theatre, looks: Appearance) -> str:
    """'troops', 'infantry, perhaps 2,000', 'Jäger Brigade (infantry, perhaps 2,000)'."""
    if looks.kind is None:
        return "troops"
    kind = theatre.rules.kinds[looks.kind]
    if not kind.troops:
        return f"{looks.name} and his staff" if looks.name else "a party of officers"
    arm = f"{kind.noun}, perhaps {looks.size:,}" if looks.size else kind.noun
    return f"{looks.name} ({arm})" if looks.name else arm


def sightings_text(theatre: Theatre, sightings: Iterable[tuple[Hex, Appearance]]) -> list[str]:
    """A sentence for each body that could be made out, and one for all that could not."""
    seen = list(dict.fromkeys(sightings))
    known = [(at, looks) for at, looks in seen if looks.kind]
    sentences = [_sentence(theatre, at, looks) for at, looks in known[:_MOST_NAMED]]
    vague = [at for at, looks in seen if (at, looks) not in known[:_MOST_NAMED]]
    if vague:
        groups = [_group_text(theatre, group) for group in _groups(vague)]
        groups[_MOST_NAMED:] = ["others besides"] * (len(groups) > _MOST_NAMED)
        sentences.append(f"{'More enemy' if known else 'Enemy'} troops in sight: {listed(groups)}.")
    return sentences


def _sentence(theatre: Theatre, at: Hex, looks: Appearance) -> str:
    kind, place = theatre.rules.kinds[looks.kind or ""], where(theatre.ground, at)
    if not kind.troops:
        return f"Enemy officers have been seen {place}."
    whose = f"Enemy {kind.noun}"
    if len(theatre.sides) > 2 and looks.side:
        whose = f"Enemy {kind.noun} of {theatre.sides[looks.side]}"
    subject = f"{whose} ({looks.name})" if looks.name else whose
    subject += f", perhaps {looks.size:,}," if looks.size else ""
    plural = kind.serves_guns
    if looks.morale is Morale.BROKEN:
        return f"{subject} {'are' if plural else 'is'} in flight {place}."
    town = theatre.ground.named.get(at) if theatre.ground.at(at).stronghold else None
    if town and town.at == at and kind.fills_hex:
        return f"{subject} holds {town.name}."
    stance = " in square" if looks.formation is Formation.SQUARE else ""
    return f"{subject} {'are' if plural else 'is'}{stance} {place}."


def _groups(spots: list[Hex]) -> list[list[Hex]]:
    groups: list[list[Hex]] = []
    for spot in spots:
        near = next((g for g in groups if distance(g[0], spot) <= _TOGETHER), None)
        if near is None:
            groups.append([spot])
        else:
            near.append(spot)
    return groups


def _group_text(theatre: Theatre, group: list[Hex]) -> str:
    count = _NUMBERS[len(group)] if len(group) < len(_NUMBERS) else "many"
    return f"{count} {'body' if len(group) == 1 else 'bodies'} {where(theatre.ground, group[0])}"

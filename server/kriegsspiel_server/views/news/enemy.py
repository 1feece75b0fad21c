"""The enemy in words."""

from collections import Counter
from collections.abc import Iterable

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.letters import Report
from kriegsspiel_server.model.news import Appearance, Incident, Sighted
from kriegsspiel_server.views.places import about, where
from kriegsspiel_server.views.vocabulary import vocabulary
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Formation, Morale
from kriegsspiel_shared.text import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TOGETHER = 4
_FEW = 2
_MOST_AREAS = 3
_PLURAL_ENDINGS = ("s", "men", "folk")


def label(theatre: Theatre, looks: Appearance) -> str:
    """'troops', 'infantry, perhaps 2,000', 'Jäger Brigade (infantry, perhaps 2,000)'."""
    if looks.kind is None:
        return vocabulary(theatre.rules).unidentified
    kind = theatre.rules.kinds[looks.kind]
    if kind.body:
        return looks.name or f"a {kind.noun}"
    if not kind.troops:
        return f"{looks.name} and his staff" if looks.name else "a party of officers"
    arm = f"{kind.noun}, perhaps {looks.size:,}" if looks.size else kind.noun
    return f"{looks.name} ({arm})" if looks.name else arm


def without_old_sightings(report: Report) -> list[Incident]:
    """Troops who have moved on may have been sighted again, and must not be counted twice. Nor
    does he tell of more bodies of an arm than he still knows of."""
    by_age = sorted((c for c in report.contacts if not c.vacated), key=lambda each: each.as_of)
    latest = {(each.source, each.looks.kind): each.as_of for each in by_age}
    marked = {(c.at, c.looks.kind) for c in by_age if c.as_of == latest[c.source, c.looks.kind]}
    seen = [each for each in report.incidents if isinstance(each, Sighted) and each.looks.kind]
    standing = [each for each in reversed(seen) if (each.at, each.looks.kind) in marked]
    kept, known = list(standing), Counter(each.looks.kind for each in report.contacts)
    for old in (each for each in reversed(seen) if each not in standing):
        kind, name = old.looks.kind, old.looks.name
        alike = [each for each in kept if each.looks.kind == kind]
        if len(alike) < known[kind] and not any(
            name == each.looks.name
            if name and each.looks.name
            else each in standing or each.contact == old.contact
            for each in alike
        ):
            kept.append(old)
    return [each for each in report.incidents if each not in seen or each in kept]


Seen = tuple[Hex, Appearance]


def sightings_text(
    theatre: Theatre, sightings: Iterable[Seen], most: int = _MOST_AREAS
) -> list[tuple[str, Hex]]:
    """One or two bodies get a sentence each. More are summed up in at `most` so many areas, since
    the map shows each of them. Others come last, if they are somewhere else."""
    seen = list({(at, looks.kind): (at, looks) for at, looks in sightings}.values())
    vague = [each for each in seen if not each[1].kind]
    known = [each for each in seen if each[1].kind]
    troops = [each for each in known if theatre.rules.kinds[each[1].kind or ""].troops]
    if len(known) > min(_FEW, most):
        areas = sorted(_groups(troops), key=len, reverse=True)
        sentences = [(_area_text(theatre, area), area[0][0]) for area in areas[:most]]
        vague += [each for area in areas[most:] for each in area]
    else:
        sentences = [(_sentence(theatre, at, looks), at) for at, looks in known]
    vague = [x for x in vague if all(distance(x[0], at) > _TOGETHER for _, at in sentences)]
    if vague:
        groups = [_group_text(theatre, group) for group in _groups(vague)]
        groups[most:] = ["others besides"] if len(groups) > most else []
        opening = "More enemy" if sentences else "Enemy"
        sentences.append((f"{opening} in sight: {listed(groups)}.", vague[0][0]))
    return sentences


def _area_text(theatre: Theatre, area: list[Seen]) -> str:
    if len(area) == 1:
        return _sentence(theatre, *area[0])
    sizes: Counter[str] = Counter()
    for _, looks in area:
        sizes[theatre.rules.kinds[looks.kind or ""].noun] += looks.size or 0
    arms = listed([f"{size:,} {noun}" if size else noun for noun, size in sizes.most_common()])
    sides = list(dict.fromkeys(theatre.sides[looks.side] for _, looks in area if looks.side))
    whose = f" ({listed(sides)})" if any(_army_of(theatre, looks) for _, looks in area) else ""
    middle = min((at for at, _ in area), key=lambda at: sum(distance(at, each[0]) for each in area))
    return f"The enemy{whose} has perhaps {arms} {about(theatre.ground, middle)}."


def _army_of(theatre: Theatre, looks: Appearance) -> str:
    """Empty where "the enemy" is enough: for the first army of the only hostile alliance."""
    if not looks.side:
        return ""
    is_plain = len(set(theatre.camps.values())) == 2 and theatre.camps[looks.side][0] == looks.side
    return "" if is_plain else theatre.sides[looks.side]


def _sentence(theatre: Theatre, at: Hex, looks: Appearance) -> str:
    kind, place = theatre.rules.kinds[looks.kind or ""], where(theatre.ground, at)
    if not kind.troops:
        return f"Enemy officers have been seen {place}."
    army = _army_of(theatre, looks)
    whose = f"Enemy {kind.noun} of {army}" if army else f"Enemy {kind.noun}"
    subject = f"{whose} ({looks.name})" if looks.name else whose
    subject += f", perhaps {looks.size:,}," if looks.size else ""
    plural = kind.serves_guns or kind.noun.endswith(_PLURAL_ENDINGS)
    if looks.morale is Morale.BROKEN:
        return f"{subject} {'are' if plural else 'is'} in flight {place}."
    town = theatre.ground.named.get(at) if theatre.ground.at(at).stronghold else None
    if town and town.at == at and kind.fills_hex:
        return f"{subject} {'hold' if plural else 'holds'} {town.name}."
    stance = " in square" if looks.formation is Formation.SQUARE else ""
    return f"{subject} {'are' if plural else 'is'}{stance} {place}."


def _groups(seen: list[Seen]) -> list[list[Seen]]:
    groups: list[list[Seen]] = []
    for each in seen:
        near = next((g for g in groups if distance(g[0][0], each[0]) <= _TOGETHER), None)
        if near is None:
            groups.append([each])
        else:
            near.append(each)
    return groups


def _group_text(theatre: Theatre, group: list[Seen]) -> str:
    count = _NUMBERS[len(group)] if len(group) < len(_NUMBERS) else "many"
    return f"{count} {'body' if len(group) == 1 else 'bodies'} {where(theatre.ground, group[0][0])}"

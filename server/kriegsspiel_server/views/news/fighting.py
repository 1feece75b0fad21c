"""A fight in sentences: what was done, and what came of it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import (
    Appearance,
    Befell,
    Cause,
    Clashed,
    Fate,
    Fought,
    Incident,
    SawBreak,
    Shook,
)
from kriegsspiel_server.views.news.teller import Sentence, Teller, Told
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.text import counted, listed

_HAND_TO_HAND = (Cause.CHARGE, Cause.REPULSE)
_COST: dict[Cause | None, str] = {
    Cause.BOMBARDMENT: "Bombardment",
    Cause.FIRE: "The enemy's fire",
    Cause.OWN_FIRE: "Our own fire",
}
_OVERTHROWN: dict[Fate | None, str] = {
    None: "carried the position",
    Fate.SHAKEN: "drove them back shaken",
    Fate.BROKE: "broke them",
    Fate.TAKEN: "took them",
    Fate.DESTROYED: "destroyed them",
}
_REPULSED: dict[Fate | None, str] = {
    Fate.SHAKEN: "failed, and began to waver",
    Fate.BROKE: "failed, and broke",
    Fate.DESTROYED: "failed, and perished",
}


def clashes(teller: Teller, incidents: Sequence[Incident]) -> tuple[Told, dict[int, Incident]]:
    """Each charge with its outcome, and then all the incidents but for those outcomes."""
    told, rest = {}, dict(enumerate(incidents))
    for number, clash in enumerate(incidents):
        if not isinstance(clash, Clashed):
            continue
        outcome = None
        for later, each in enumerate(incidents[number + 1 :], start=number + 1):
            if isinstance(each, Clashed | Fought) and each.unit == clash.unit:
                break
            if isinstance(each, Befell | Shook) and _came_of(clash, each):
                outcome = each
                del rest[later]
                break
        told[number] = Sentence(_clash(teller, clash, outcome), clash.at)
    return told, rest


def _came_of(clash: Clashed, later: Befell | Shook) -> bool:
    if later.unit != clash.unit or clash.prisoners:
        return False
    if isinstance(later, Shook):
        return clash.won and not later.by_fire
    return not clash.won and later.cause in _HAND_TO_HAND


def _clash(teller: Teller, clash: Clashed, outcome: Befell | Shook | None) -> str:
    who, place = teller.name(clash.unit), teller.where(clash.at)
    kind = teller.theatre.rules.kinds[clash.enemy_kind]
    if clash.prisoners:
        men = counted(clash.prisoners, "prisoner")
        if clash.charging:
            return f"{who} pursued the fugitives {place}, and took {men}."
        return f"Enemy {kind.noun} caught {teller.whom(clash.unit)} in flight, and took {men}."
    fate = outcome.fate if isinstance(outcome, Befell) else None
    broke = isinstance(outcome, Shook) and outcome.looks.morale is Morale.BROKEN
    if clash.charging:
        won = "took them" if kind.serves_guns or kind.load else "drove them off"
        end = _REPULSED.get(fate, "and failed")
        end = f"and {'broke them' if broke else won}" if clash.won else end
        return f"{who} charged the enemy {kind.noun} {place}, {end}."
    if clash.won:
        end = ", and broke them" if broke else ""
        return f"{who} beat off a charge of {kind.noun} {place}{end}."
    whom, end = teller.whom(clash.unit), _OVERTHROWN[fate]
    if whom == "me" or whom == teller.self_word:
        end = end.replace("them", f"{'my' if whom == 'me' else 'your'} men")
    return f"Enemy {kind.noun} charged {whom} {place}, and {end}."


def effects_of_fire(teller: Teller, incidents: Mapping[int, Incident]) -> Told:
    """All who fired on one body share a sentence, which tells the worst that it came to."""
    marks: dict[object, dict[int, Shook]] = {}
    fire = {n: each for n, each in incidents.items() if isinstance(each, Shook) and each.by_fire}
    for number, each in fire.items():
        # One body after another may have stood in the same hex.
        alike = (e for e in fire.values() if (e.at, e.looks.kind) == (each.at, each.looks.kind))
        names = {other.looks.name for other in alike if other.looks.name}
        name = names.pop() if len(names) == 1 else each.looks.name
        marks.setdefault((each.at, each.looks.kind, name), {})[number] = each
    told = {}
    for shots in marks.values():
        broke = {n: each for n, each in shots.items() if each.looks.morale is Morale.BROKEN}
        number, first = next(iter((broke or shots).items()))
        who = listed(list(dict.fromkeys(teller.name(e.unit) for e in (broke or shots).values())))
        text = f"{who} fired on {_troops(teller, first.looks)} {teller.where(first.at)}"
        told[number] = Sentence(f"{text}, and {'broke' if broke else 'shook'} them.", first.at)
    return told


def _troops(teller: Teller, looks: Appearance) -> str:
    noun = teller.theatre.rules.kinds[looks.kind or ""].noun
    return f"the enemy {noun} ({looks.name})" if looks.name else f"the enemy {noun}"


def flights(teller: Teller, incidents: Sequence[Incident]) -> Told:
    """The enemy who were seen to run, but for those whose breaking has been told."""
    rules, ground = teller.theatre.rules, teller.theatre.ground
    reach = ground.hexes(rules.morale.flight_metres) + 1
    broken = [e for e in incidents if isinstance(e, Shook) and e.looks.morale is Morale.BROKEN]
    running = {
        number: each
        for number, each in enumerate(incidents)
        if isinstance(each, SawBreak)
        and not any(
            b.looks.kind == each.looks.kind and distance(b.at, each.at) <= reach for b in broken
        )
    }
    if not running:
        return {}
    places = listed(list(dict.fromkeys(teller.where(each.at) for each in running.values())))
    return {min(running): Sentence(f"The enemy is running {places}.", running[min(running)].at)}


def losses(teller: Teller, incidents: Sequence[Incident]) -> list[Sentence]:
    """With their cause, if all had the same, and their place, if nothing else has given it."""
    fights = [each for each in incidents if isinstance(each, Fought)]
    placed = {each.unit for each in incidents if isinstance(each, Befell | Clashed | Shook)}
    hurt = [fight for fight in fights if fight.lost]
    if not hurt:
        has_told = any(isinstance(each, Clashed | Shook | SawBreak) for each in incidents)
        return [] if has_told else _firing(teller, [f for f in fights if f.unit not in placed])
    lost: Counter[UnitId] = Counter()
    for fight in hurt:
        lost[fight.unit] += fight.lost
    (worst, most), *others = lost.most_common()
    causes, places = {each.cause for each in hurt}, {teller.where(each.at) for each in hurt}
    cause = _COST.get(causes.pop() if len(causes) == 1 else None, "The fighting")
    place = f" {places.pop()}" if len(places) == 1 and not placed & lost.keys() else ""
    tolls = [f"{teller.whom(worst)} {most:,} {'man' if most == 1 else 'men'}"]
    # The umpire, who is nobody on the field, is given every figure.
    if others[1:] and teller.speaker:
        tolls.append(f"the rest {sum(men for _, men in others):,}")
    else:
        tolls += [f"{teller.whom(unit)} {men:,}" for unit, men in others]
    at = next(each.at for each in reversed(hurt) if each.unit == worst)
    return [Sentence(f"{cause}{place} cost {listed(tolls)}.", at, worst)]


def _firing(teller: Teller, fights: Sequence[Fought]) -> list[Sentence]:
    firers: dict[str, tuple[Hex, dict[str, None]]] = {}
    for fight in fights:
        if at := fight.fired_on:
            firers.setdefault(teller.where(at), (at, {}))[1][teller.name(fight.unit)] = None
    return [
        Sentence(f"{listed(list(who))} fired on the enemy {place}, with no effect seen.", at)
        for place, (at, who) in firers.items()
    ]

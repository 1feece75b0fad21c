"""A battle's pages of `help`, with examples from the asker's own command."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.verbs import FORMATIONS
from kriegsspiel_server.views.help.rules import (
    Rows,
    friction_in_brief,
    pool_in_brief,
    two_columns,
    verb_rows,
)
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import Formation, PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import duration, listed


def pages(outlook: Outlook, more_orders: Rows) -> dict[str, str]:
    rules = {"points": _points(outlook), "turns": _turns(outlook), "fighting": _fighting(outlook)}
    return {"orders": _orders(outlook, more_orders)} | rules | {"fronts": _fronts()}


def first_orders(outlook: Outlook, *, verb: str, bold: bool) -> tuple[str, ...]:
    """Three commands go to the nearest places. If `bold`, the first goes to the most valuable."""
    me, names, holdings = outlook.me, names_in(outlook), outlook.knowledge.holdings
    commands = [each for each in (me, *outlook.leaders_under(me)) if outlook.units_of(each)]
    present = [each for each in commands if each.present]
    places = list(outlook.ground.objectives or outlook.ground.places)
    places = [place for place in places if outlook.ground.at(place.at).passable]
    lines: list[str] = []
    for leader in present[: min(3, len(places))]:
        greedy = bold and not lines
        place = min(places, key=lambda p: (-p.points if greedy else 0, distance(leader.at, p.at)))
        places.remove(place)
        ours = place.name in holdings and outlook.is_ours(holdings[place.name].side)
        lines.append(f"{names.address(leader)}: {'defend' if ours else verb} {place.name}")
    return tuple(lines)


def examples(outlook: Outlook) -> tuple[str, str, str]:
    """A subordinate and two places."""
    me = outlook.me
    under = outlook.leaders_under(me) or outlook.units_of(me) or [me]
    by_worth = sorted(outlook.ground.places, key=lambda place: -place.points)
    places = [place.name for place in by_worth] or [str(me.at)]
    return names_in(outlook).address(under[0]), places[0], places[1 % len(places)]


def example_lines(outlook: Outlook) -> Rows:
    name, place, _ = examples(outlook)
    rows = [(f"{name}: attack {place}", "an order")]
    rows.append((f"me: move to {place}", "ride there yourself"))
    if leaders := outlook.leaders_under(outlook.me):
        leader = names_in(outlook).address(leaders[0])
        rows += [(f"attend {leader}", "command him every pulse"), (f"leave {leader}", "stop that")]
    return rows


def _orders(outlook: Outlook, more: Rows) -> str:
    name, place, other = examples(outlook)
    kinds = [kind for kind in outlook.rules.kinds.values() if kind.troops]
    formations = list(dict.fromkeys(FORMATIONS[each] for kind in kinds for each in kind.paces))
    objects = dict.fromkeys(("place", "destination", "target"), place) | {"friend": "NAME"}
    rows = verb_rows(outlook, objects | {"formation": formations[-1]})
    return (
        "An order is 'NAME: what to do'. NAME is a leader, what he commands, one unit, or 'me'.\n"
        f"{two_columns(rows + more)}\n"
        f"The formations are {listed(formations)}.\n"
        "A place is a name, or a hex such as 12,10. An enemy is 'E3' or 'the enemy at 12,10'.\n"
        "Join steps with 'then', and choose the way with 'via':\n"
        f"  {name}: march to {other} via {place}, then hold\n"
        "Give a time, a condition or a manner:\n"
        f"  {name}: at 09:00 march to {place}; avoid combat\n"
        f"  {name}: hold until you hear guns, then attack {place}\n"
        f"  {name}: defend {place} facing east; if losses exceed 30%, withdraw\n"
        "Forbid him to attack, charge, fire, pursue, retreat, cross, enter or pass:\n"
        f"  {name}: do not attack {place} until you hear guns\n"
        "'help fronts' tells how to draw up a line of battle.\n"
        "Or write in your own words, and choose among the readings that you are offered."
    )


def _fronts() -> str:
    orders = [
        ("defend the line from A to B", "or 'hold from A to B'; A and B are places or hexes"),
        ("attack on a front from A to B", "'pin', 'screen' and 'march to' take 'the line' too"),
        ("take position on NAME's right", "prolong his line"),
        ("advance along ROAD", "keep to it, as far as its other end"),
        ("pin the enemy at A", "stand off and fire the guns; do not close"),
        ("delay, falling back to A", "hold until he is close, then go back a bound"),
        ("stay in reserve behind NAME", "follow him, and keep out of his fights"),
        ("relieve NAME", "take over his front"),
    ]
    postures = [
        ("keeping UNIT in reserve", "it waits for 'commit'; any other reserve fills gaps"),
        ("commit UNIT", "put it in the first line; also after an 'if'"),
        ("behind the crest", "out of the enemy's sight"),
        ("in two lines", "deep, and not wide"),
        ("refuse the right", "bend that flank back; or the left"),
        ("keep abreast of NAME", "advance no faster than he does"),
    ]
    return (
        "A command defends or attacks on a front: a first line with its guns, a second line "
        "behind it, and the horse on an open flank. Name one place and its leader chooses the "
        f"front, or draw it yourself. After 'NAME:', write:\n{two_columns(orders)}\n"
        f"Add any of these, or send one alone to amend his order:\n{two_columns(postures)}\n"
        "'attach UNIT to LEADER' moves a unit to another command. It travels like any order."
    )


def _points(outlook: Outlook) -> str:
    rules = outlook.rules
    radius = rules.command.commander_radius_metres[outlook.me.rating]
    if rules.command.pool is PoolKind.FLAT:
        price = (
            "Each unit needs a point to do anything in a pulse but defend itself. The commander's "
            "points go to the units that he has just ordered, then those that he attends, and then "
            "all that have work to do, those in danger first. 'hold' saves them.\n"
            f"An order reaches a leader at once within {2 * radius:,} m of you, and beyond that by "
            "courier. One who is so near, and whose units are paid for, makes no roll for temper, "
            "and his report comes straight back. His troops may still fail for friction.\n"
        )
    else:
        price = (
            f"Commanding a leader costs 1 point within {radius:,} m of you, and 2 within "
            f"{2 * radius:,} m. For that pulse he makes no roll for temper, and "
            "his report comes straight back. His troops may still fail for friction, but have "
            f"{rules.morale.commanded:+} against being shaken. One price covers all his units.\n"
            "Beyond that, or with no points left, an order goes by courier: free, but slow.\n"
        )
    return (
        f"{pool_in_brief(outlook, 'leader')}\n{price}"
        "A leader who is near the enemy and is not commanded may hold, fall back or attack as "
        "his temper takes him. 'attend' keeps commanding him while points last."
    )


def _turns(outlook: Outlook) -> str:
    return (
        f"A pulse is {duration(outlook.rules.pulse_seconds)}. Everyone writes at once, and "
        "then each side acts in turn. The higher of 2d6 plus the secret bid chooses to go first "
        "or last.\n"
        "A turn has one to five pulses, usually two, and nobody knows which will be its last. "
        "Points left at its end are lost."
    )


def _fighting(outlook: Outlook) -> str:
    rules = outlook.rules
    square, crest = rules.formations[Formation.SQUARE], rules.cover[rules.crest_cover]
    squares = any(Formation.SQUARE in kind.paces for kind in rules.kinds.values())
    drill = "deploy, face the enemy and form square" if squares else "deploy and face the enemy"
    in_square = (
        f"A square takes {square.against_horse} from a mounted charge, and suffers "
        f"{square.under_guns}% from guns. "
    )
    return (
        f"Officers {drill} without being told. "
        "'help kinds' and 'help ground' give speeds, ranges and cover.\n"
        f"A charge has {rules.charge.flank:+} on 2d6 into a flank, and {rules.charge.rear:+} into "
        f"the rear. Those on a crest count for {crest.weight}% of their number. "
        f"{in_square if squares else ''}"
        f"A bridge passes {rules.march.crossing_men:,} men a pulse.\n"
        f"Troops in combat test their Cool each pulse. {friction_in_brief(rules)}\n"
        "Losses shake a unit and then break it; broken units run, and may rally near their leader "
        "at a turn's start."
    )


def terrain_facts(rules: Rulebook, terrain: Terrain) -> dict[str, object]:
    """What may be said of a kind of ground, and whether it is so."""
    cover = rules.cover[terrain.cover]
    return {
        "slow": terrain.difficult,
        "quick": terrain.road,
        "blocks sight": terrain.obstacle and not terrain.aperture,
        "conceals": terrain.conceals,
        f"a hazard: {terrain.hazard}{_toll(rules, terrain)}": terrain.hazard,
        f"passes {rules.march.crossing_men:,} men a pulse": terrain.crossing,
        "reached only by a ladder": terrain.levels,
        f"lights {terrain.light_metres} m": terrain.light_metres,
        f"lets {cover.fire}% of fire through; defenders count {cover.weight}%": terrain.cover,
    }


def _toll(rules: Rulebook, terrain: Terrain) -> str:
    if not terrain.hazard:
        return ""
    hazard = rules.hazards.hazards[terrain.hazard]
    every = duration(max(hazard.every_seconds, rules.pulse_seconds))
    return f", which takes {hazard.per_thousand / 10:g}% of troops who stay {every}"

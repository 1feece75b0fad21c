"""Sightings of enemy troops."""

from typing import NamedTuple

from kriegsspiel_server.model import news
from kriegsspiel_shared.geometry.hexes import Hex, distance
from tests.server.views.truth import words
from tests.server.views.truth.forms.table import compiled, each_matches, form
from tests.server.views.truth.history import Step

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "many")
_ONE_GROUP = 4
"""In hexes, from the first body of the group."""


class Seen(NamedTuple):
    """An enemy who stood where a leader could have seen him."""

    leader: str
    step: Step
    unit: object
    at: Hex
    metres: int


def in_view(told, is_there, watches=None):
    for leader, step in watches or told.watches:
        for unit in told.sight.enemies(leader, step):
            for at in filter(is_there, step.trails[unit]):
                if (metres := told.sight.metres(leader, step, at)) is not None:
                    yield Seen(leader, step, step.states(unit)[0], at, metres)


def seen_at(told, place):
    return in_view(told, lambda at: told.fits(place, at))


def seen_around(told, place, hexes):
    centres = words.spots_at(told.ground, place)
    return list(in_view(told, lambda at: any(distance(at, c) <= hexes for c in centres)))


def looks_so(told, seen, noun, name=None, size=None, army=None):
    """Whether it is that, and he was near enough to tell."""
    rules, unit = told.rules.sight, seen.unit
    return (
        noun == told.history.kind(unit).noun
        and seen.metres <= rules.arm_metres
        and name in (None, unit.name)
        and (not name or seen.metres <= max(rules.name_metres, told.ground.hex_metres))
        and army in (None, told.history.theatre.sides[unit.side])
        and (
            not size or words.number(size) in told.sight.estimates(seen.leader, seen.step, unit.id)
        )
    )


_BODY = r"Enemy {noun}(?: of {army:text})?(?: \({name:text}\))?(?:, perhaps {size:number},)? "


@form(_BODY + "(?:is|are) (?:(?P<state>in flight|in square) )?{place}")
def body_seen(told, place, state=None, **looks):
    def is_so(step, unit):
        square = "formed square" in step.fates(unit)
        square |= any(each.formation == "square" for each in step.states(unit))
        return {"in flight": step.was_ever(unit, "broken"), "in square": square, None: True}[state]

    found = seen_at(told, place)
    return any(looks_so(told, each, **looks) and is_so(each.step, each.unit.id) for each in found)


@form(_BODY + "holds? {town:text}")
def town_held(told, town, **looks):
    return body_seen(told, f"in {town}", **looks)


@form("Enemy officers have been seen {place}")
def officers_seen(told, place):
    return any(not told.history.kind(each.unit).troops for each in seen_at(told, place))


@form("The enemy is running {text}")
def flight_seen(told, text):
    return all(
        any(each.step.was_ever(each.unit.id, "broken") for each in seen_at(told, place))
        for place in words.items(text)
    )


@form(r"The enemy(?: \({armies:text}\))? has perhaps {arms:text} {place}")
def force_seen(told, armies, arms, place):
    """Each figure is the sum of the estimates of some bodies there, each counted once."""
    near = seen_around(told, place, 2 * _ONE_GROUP)

    def adds_up(size, noun):
        guesses = {}
        for each in (each for each in near if looks_so(told, each, noun)):
            his = told.sight.estimates(each.leader, each.step, each.unit.id)
            guesses.setdefault(each.unit.id, {0}).update(his)
        return words.number(size) in words.sums(guesses.values())

    sides = {told.history.theatre.sides[each.unit.side] for each in near}
    return (
        any(told.fits(place, each.at) for each in near)
        and (not armies or set(words.items(armies)) <= sides)
        and each_matches("{size:number} {noun}", words.items(arms), adds_up)
    )


@form("(?:More enemy|Enemy) in sight: {text}")
def bodies_seen(told, text):
    def are_there(count, place):
        near = seen_around(told, place, _ONE_GROUP)
        there = any(told.fits(place, each.at) for each in near)
        return there and 0 < _COUNTS.index(count) <= len({each.unit.id for each in near})

    groups = [each for each in words.items(text) if each != "others besides"]
    return each_matches(f"(?P<count>{'|'.join(_COUNTS)}) bod(?:y|ies) {{place}}", groups, are_there)


_LABELS = [
    compiled(r"{name:text} \({noun}(?:, perhaps {size:number})?\)"),
    compiled("{noun}(?:, perhaps {size:number})?"),
]


@form("Enemy {place}: {label:text}(?:, as of {hour})?(?:; and {more:number} more elsewhere)?")
def newly_seen(told, place, label, hour, more):
    """An arm, a size or a name may be remembered from an earlier and closer look."""
    steps = told.history.steps[: told.step.number + 1]
    then = [s for s in steps if (told.is_hour(hour, s.clock) if hour else s is told.step)]
    then += [s for s in steps if s.number - 1 in [each.number for each in then]]
    leaders = [u.id for u in told.step.units.values() if u.side in told.camp]
    leaders = [each for each in leaders if each in told.step.game.knowledge]
    watches = [(leader, step) for leader in leaders for step in then]
    there = {each.unit.id for each in in_view(told, lambda at: told.fits(place, at), watches)}
    known = [each for each in told.outlook.enemies if told.fits(place, each.at)]
    old = {(each.at, each.looks.kind) for each in told.earlier.knowledge.contacts}
    new = [each for each in told.outlook.enemies if (each.at, each.looks.kind) not in old]
    times = {each.as_of for each in known}
    is_timely = any(told.is_hour(hour, t) if hour else t == told.step.clock for t in times)
    if not (there and is_timely) or int(more or 0) >= len(new):
        return False
    if label == "troops":
        return True
    looks = next(filter(None, (each.fullmatch(label) for each in _LABELS)), None)

    def was_made_out(unit, **detail):
        return any(
            looks_so(
                told, Seen(leader, step, step.units[unit], at, metres), looks["noun"], **detail
            )
            for step in reversed(steps)
            for leader in leaders
            for at in step.trails.get(unit, ())
            if (metres := told.sight.metres(leader, step, at)) is not None
        )

    return looks and any(
        was_made_out(unit, name=looks.groupdict().get("name"))
        and was_made_out(unit, size=looks["size"])
        for unit in there
    )


@form("No enemy in sight")
def none_in_sight(told):
    watch = told.step.game.world.watches.get(told.writer)
    return not (watch and watch.tracks)


@form("Nothing new of the enemy")
def nothing_new(told):
    return not told.facts(news.Clashed) and not told.facts(news.Shook)

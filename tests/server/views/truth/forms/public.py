"""What everybody is told: the turns, the weather, retreats and the result."""

from kriegsspiel_server.model import events
from tests.server.views.truth import words
from tests.server.views.truth.forms.table import EVERY_SCALE, each_matches, form

_SPANS = {"day": 86_400, "hour": 3600, "minute": 60}


def public(*patterns, **fixed):
    return form(*patterns, scales=EVERY_SCALE, **fixed)


def _at_this_hour(told, kind):
    """A pulse's first events bear the hour at which the one before it ended."""
    steps = told.history.steps[max(0, told.step.number - 1) : told.step.number + 2]
    return [each for step in steps for each in step.of(kind) if each.clock == told.step.clock]


def _sides(told, names):
    ids = {name: side for side, name in told.history.theatre.sides.items()}
    return [ids.get(name) for name in names]


def _units(told, sides):
    return [unit for unit in told.step.units.values() if unit.side in sides]


@public("Turn {number} begins")
def turn_began(told, number):
    return any(each.turn == int(number) for each in _at_this_hour(told, events.TurnBegan))


@public("Your pool is {number} points?", tie=False)
@public("The tie adds {number} points? to your pool", tie=True)
def pooled(told, number, tie):
    pools = (each for each in _at_this_hour(told, events.Pooled) if each.leader == told.writer)
    return any((each.points, each.after_tie) == (int(number), tie) for each in pools)


@public("The initiative is tied, and all roll again", again=False)
@public("The initiative is tied again, which ends the turn", again=True)
def tied(told, again):
    return any(each.ends_turn == again for each in _at_this_hour(told, events.Tied))


@public("Order of play: {text}")
def order_of_play(told, text):
    sides = tuple(_sides(told, text.split(", then ")))
    return any(each.sides == sides for each in _at_this_hour(told, events.PlayOrdered))


@public("You act (?P<when>first|last|after (?P<text>.+))")
def own_place_in_play(told, when, text):
    def fits(sides):
        place = sides.index(told.step.units[told.writer].side)
        if text:
            return place > 0 and [sides[place - 1]] == list(_sides(told, [text]))
        return place == (0 if when == "first" else len(sides) - 1)

    return any(fits(each.sides) for each in _at_this_hour(told, events.PlayOrdered))


@form("(?P<text>The sky clears|It is raining, .+|A storm breaks, .+|Fog comes down|The heat .+)")
def weather(told, text):
    signs = {"clear": "clears", "rain": "raining", "storm": "storm", "fog": "Fog", "heat": "heat"}
    was, now = told.step.before.world.weather, told.step.game.world.weather
    return was != now and signs[now] in text


@public("{who} is beaten, and leaves the field", how="at once")
@public("{who} has broken, and is in retreat", how="broken")
@public("{who} gives up the battle, and is in retreat", how="ordered")
@public("{who} is out of the battle", how="out")
def left_the_battle(told, who, how):
    quits = (*_at_this_hour(told, events.Quit), *told.public(events.Quit))
    return any([each.side] == _sides(told, [who]) and each.how == how for each in quits)


@form("{who} is beaten, and is retreating(?:: pursue, for prisoners and guns)?")
def is_retreating(told, who):
    return _sides(told, [who])[0] in told.step.game.world.retreats


@form(
    "Your army is beaten, and every command is making for your own edge of the map: "
    "until {hour} you may still order 'withdraw' and 'delay'",
    "The retreat goes on, until {hour} at the latest",
    own=True,
)
@form("The pursuit goes on, until {hour} at the latest", own=False)
def retreat_ends(told, hour, own):
    length = told.rules.end.retreat_pulses * told.rules.pulse_seconds
    closes = told.history.theatre.ends or float("inf")
    return any(
        (side == told.me.side) == own and told.is_hour(hour, min(closes, retreat.began + length))
        for side, retreat in told.step.game.world.retreats.items()
    )


@public("{who} wins?: {loser:names} (?:has broken|is out of the fight)", reasons=("broken",))
@public("{who} wins?: {loser:names} has (?:retreated|conceded)", reasons=("conceded",))
@public("{who} wins?, having reached {goal:text}", reasons=("goal",))
@public("{who} wins?: time has run out", reasons=("time",))
@public("{who} wins? by losing the smaller share of men: points are level", reasons=("losses",))
@public("{who} wins? on points, {score:text}", reasons=("points",))
@public("The battle is drawn: points and losses are level", who="", reasons=None)
def result(told, who, reasons, loser=None, goal=None, score=None):
    world, theatre = told.step.game.world, told.history.theatre
    if not world.verdict or (reasons and world.verdict.reason not in reasons):
        return False
    camps = {camp for side, camp in theatre.camps.items() if side not in world.beaten}
    places = told.ground.objectives
    points = (sum(p.points for p in places if world.holders.get(p.name) in camp) for camp in camps)
    goals = (each.place for side, each in theatre.goals.items() if side in world.verdict.winners)
    return (
        list(world.verdict.winners) == _sides(told, words.items(who) if who else [])
        and (not loser or _sides(told, [loser])[0] in world.beaten)
        and (not goal or goal in goals)
        and (not score or score == " to ".join(map(str, sorted(points, reverse=True))))
    )


@form(
    "It is [a-z ]+: the loser saves {kept:number} of {men:number} men in order"
    "(?: and {guns:number} of {had:number} guns?)?, and leaves (?:no|{taken:number}) prisoners?"
)
def margin(told, **figures):
    beaten = told.step.game.world.beaten
    units = _units(told, told.history.theatre.camps[beaten[-1]] if beaten else ())
    return {name: words.number(each or "0") for name, each in figures.items()} == {
        "kept": sum(unit.strength + unit.stragglers for unit in units if not unit.broken),
        "men": sum(unit.full_strength for unit in units),
        "guns": sum(unit.guns for unit in units),
        "had": sum(unit.troops.full_guns for unit in units),
        "taken": sum(unit.troops.taken for unit in units),
    }


@form(r"{who}: (?P<text>\d.* (?:killed|wounded|lightly|taken))")
def casualties(told, who, text):
    units, counts = _units(told, _sides(told, [who])), {}

    def note(number, noun):
        counts[noun] = words.number(number)
        return True

    return (
        each_matches("{number} {noun}", words.items(text), note)
        and sum(counts.values()) == sum(unit.losses for unit in units)
        and counts.get("taken", 0) == sum(unit.troops.taken for unit in units)
    )


_HIT = "{who}, (?:hit in the {part:noun}|brought low by {cause:noun}), "
_SPAN = "{number} (?P<span>day|hour|minute)s?"


@public(_HIT + "lived, and was fit again in " + _SPAN, died=False)
@public(_HIT + f"died (?:{_SPAN} after the fight|before the end)(?:, in spite of .+)?", died=True)
def aftermath(told, who, part, cause, number, span, died):
    wounds = (
        each for each in told.history.facts[events.Wounded] if each.name.lower() == who.lower()
    )
    was_hit = any(part == each.what.location or cause == each.what.cause for each in wounds)
    return was_hit and any(
        (end.name.lower(), end.died) == (who.lower(), died)
        and (int(number) == max(1, end.seconds // _SPANS[span]) if span else end.seconds <= 0)
        for end in told.step.game.world.epilogue
    )

"""Charges, fire and losses."""

from kriegsspiel_server.model import events, news
from kriegsspiel_shared.geometry.hexes import bearing, distance
from tests.server.views.truth import words
from tests.server.views.truth.forms.fates import has_cause, totals
from tests.server.views.truth.forms.table import compiled, form

_CAUSES = {
    "Bombardment": "under bombardment",
    "The enemy's fire": "under the enemy's fire",
    "Our own fire": "under our own fire",
}
_OUTCOMES = {
    "broke them": "broke",
    "drove them back shaken": "shaken",
    "took them": "taken",
    "destroyed them": "destroyed",
    "began to waver": "shaken",
    "broke": "broke",
    "perished": "destroyed",
    "drove them off": None,
    "carried the position": None,
    None: None,
}


def _noun(told, step, unit):
    return told.history.kind(step.states(unit)[0]).noun


def _met(step, unit, fate):
    """`Happened` has it, and the unit's state agrees."""
    now = step.units[unit]
    if fate in ("taken", "destroyed"):
        return not now.strength
    sunk = now.broken if fate == "broke" else now.morale != "steady"
    recovered = {"rallied", "steadied"} & step.fates(unit)
    return fate in step.fates(unit) and (sunk or recovered or not now.strength)


def _clashes(told, who, charging):
    """Each of his charges, with the other party to it."""
    for fact in told.facts(news.Clashed, who):
        for charge in fact.step.charges(fact.unit) if fact.what.charging == charging else ():
            if charge.at == fact.what.at and (charge.unit == fact.unit) == charging:
                yield fact, charge, charge.target if charging else charge.unit


_CHARGED = "{who} charged the enemy {noun} {place}, "


@form(_CHARGED + "and (?P<end>broke them|took them|drove them off)", charging=True, won=True)
@form(_CHARGED + "and failed", _CHARGED + "failed, and {end:noun}", charging=True, won=False)
@form(
    "{who} beat off a charge of {noun} {place}(?:, and (?P<end>broke them))?",
    charging=False,
    won=True,
)
@form("Enemy {noun} charged {who} {place}, and {end:noun}", charging=False, won=False)
def clashed(told, who, noun, place, charging, won, end=None):
    end = end and end.replace("my men", "them").replace("your men", "them")
    for fact, charge, other in _clashes(told, who, charging):
        step, loser = fact.step, other if won else fact.unit
        # The umpire may have overruled the dice, and left the target in its place.
        overruled = told.history.played.corrections and step.units[charge.target].strength
        went_home = won == charging
        if (
            fact.what.won == won
            and (went_home == (charge.margin > 0) or (overruled and not went_home))
            and noun == _noun(told, step, other)
            and told.fits(place, charge.at)
            and end in _OUTCOMES
            and (not _OUTCOMES[end] or _met(step, loser, _OUTCOMES[end]))
        ):
            return True
    return False


@form("{who} pursued the fugitives {place}, and took {number} prisoners?", charging=True)
@form("Enemy {noun} caught {who} in flight, and took {number} prisoners?", charging=False)
def took_prisoners(told, who, number, charging, place=None, noun=None):
    return any(
        fact.what.prisoners == words.number(number) <= fact.step.lost_in_fighting(charge.target)
        and (not place or told.fits(place, charge.at))
        and (not noun or noun == _noun(told, fact.step, other))
        for fact, charge, other in _clashes(told, who, charging)
    )


@form(
    r"{who} fired on the enemy {noun}(?: \({name:text}\))? {place}, and (?P<end>broke|shook) them"
)
def fire_told(told, who, noun, name, place, end):
    def did_it(fact):
        step, shot = fact.step, fact.what
        return (
            shot.hits
            and told.fits(place, shot.at)
            and noun == _noun(told, step, shot.target)
            and name in (None, step.units[shot.target].name)
            and _met(step, shot.target, "broke" if end == "broke" else "shaken")
        )

    return all(any(map(did_it, told.facts(events.Fired, each))) for each in words.items(who))


@form("{who} fired on the enemy {place}, with no effect seen")
def fired(told, who, place):
    shots = (told.facts(events.Fired, each) for each in words.items(who))
    return all(told.fits(place, *(fact.what.at for fact in his)) for his in shots)


@form("(?P<cause>Bombardment|The enemy's fire|Our own fire|The fighting)(?: {place})? cost {text}")
def losses(told, cause, place, text):
    hurt = {}
    for leader, step in told.watches:
        for unit in told.sight.party(leader, step):
            if (men := step.lost_in_fighting(unit)) and _ends_within(told, leader, step):
                hurt.setdefault(unit, {})[step] = men
    tolls = compiled("{who} {number} m[ae]n(?: and {other:names} {rest:number})?").fullmatch(text)
    if not tolls:
        return False

    def cost(units, number):
        counts = [(step, unit, men) for unit in units for step, men in hurt[unit].items()]
        return words.number(number or "0") in totals(told, counts)

    def is_placed(unit, step):
        shots, charges = step.hits_on(unit), step.charges(unit)
        return told.fits(place, *(step.trails[unit] if charges else (each.at for each in shots)))

    def named(word):
        return [u for u in hurt if told.calls(word, u, told.step.units[u].name)]

    for worst in named(tolls["who"]):
        others = hurt.keys() - {worst}
        second = others if tolls["other"] in (None, "the rest") else named(tolls["other"])
        if (
            cost([worst], tolls["number"])
            and cost(second, tolls["rest"])
            and cost(others, tolls["rest"])
            and (not place or any(is_placed(worst, step) for step in hurt[worst]))
            and (
                cause not in _CAUSES
                or any(has_cause(step, worst, _CAUSES[cause]) for step in hurt[worst])
            )
        ):
            return True
    return False


def _ends_within(told, leader, step):
    """Whether the pulse's fighting, and not only its last moments, is in one of the spans."""
    counted = [each.position for each in told.history.facts[news.Fought] if each.step is step]
    position = counted[0] if counted else step.start
    return any(s.leader == leader and s.start <= position <= s.end for s in told.spans)


@form("{sound:text} can be heard to the {text}")
def heard(told, sound, text):
    rules, found = told.rules.sight, set()
    for leader, step in told.watches:
        for shot in step.of(events.Fired) if leader == told.writer else ():
            guns = told.history.kind(step.states(shot.unit)[0]).serves_guns
            carries = told.ground.hexes(
                rules.guns_heard_metres if guns else rules.muskets_heard_metres
            )
            here = step.units[leader].at
            near = (at for at in step.trails[shot.unit] if distance(here, at) <= carries)
            found |= {(bearing(here, at), guns) for at in near}
    points = set(words.items(text))
    arms = [guns for guns in (0, 1) if sound == (rules.muskets_sound, rules.guns_sound)[guns]]
    loudest = any((point, guns) in found for point in points for guns in arms)
    return loudest and points <= {point for point, _ in found}

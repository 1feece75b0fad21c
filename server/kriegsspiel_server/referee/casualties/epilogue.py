"""When the fight is over the wounds are played out, to tell who lived."""

from functools import partial

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.wounds import Aftermath, Casualty, Wound, gravity
from kriegsspiel_server.referee.casualties.wounding import SKILLS
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules import wounds
from kriegsspiel_server.rules.friction import succeeds
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.wounds import Care, Grade

Visit = tuple[Time, Care, int]
"""When help comes, of what sort, and with what skill."""
_ORDINARY_SKILL = 10


def wounds_play_out(pulse: Pulse) -> None:
    world = pulse.world
    if world.verdict is None or world.epilogue:
        return
    told = [_aftermath(pulse, each, _behind_the_lines(pulse, each)) for each in world.casualties]
    for unit in pulse.units.values():
        if unit.man.wounds:
            casualty = Casualty(unit.name, unit.side, unit.id, unit.man.wounds)
            told.append(_aftermath(pulse, casualty, _on_the_field(pulse, unit)))
    pulse.world = evolve(pulse.world, epilogue=tuple(told))


def _behind_the_lines(pulse: Pulse, general: Casualty) -> list[Visit]:
    rules, fell = pulse.rules.wounds, max(wound.since for wound in general.wounds)
    return [
        (fell + rules.friends_seconds, Care.AID, _ORDINARY_SKILL),
        (fell + rules.physician_seconds, Care.PHYSICIAN, rules.physician_skill),
    ]


def _on_the_field(pulse: Pulse, unit: Unit) -> list[Visit]:
    """Friends come soon to those whom they can reach: all if they have kept the field, and
    otherwise those who can walk or are carried. Nobody tends a beast."""
    rules, world = pulse.rules.wounds, pulse.world
    assert world.verdict
    if pulse.kind(unit).beast:
        return []
    able = [u for u in pulse.on_field() if not u.down and not pulse.kind(u).beast]
    friends = [u for u in able if pulse.are_friends(u, unit)]
    driven_off = any(u.side in world.verdict.winners for u in able if u not in friends)
    if driven_off and unit.down and not any(u.man.carrying == unit.id for u in friends):
        friends = []
    skills = [pulse.skills(each) | {"": each.cool} for each in friends]
    aid = max((each.get(SKILLS[Care.AID], each[""]) for each in skills), default=_ORDINARY_SKILL)
    soon = world.clock + (rules.friends_seconds if friends else rules.strangers_seconds)
    visits = [(soon, Care.AID, aid)]
    if own := max((each.get(SKILLS[Care.PHYSICIAN], 0) for each in skills), default=0):
        visits.append((soon, Care.PHYSICIAN, own))
    return [*visits, (world.clock + rules.physician_seconds, Care.PHYSICIAN, rules.physician_skill)]


def _aftermath(pulse: Pulse, casualty: Casualty, visits: list[Visit]) -> Aftermath:
    """He dies of the first wound to kill him, or is well when the last has healed."""
    by_gravity = sorted(casualty.wounds, key=gravity, reverse=True)
    ends = [_course(pulse, casualty.key, wound, visits) for wound in by_gravity]
    fatal = [wound for wound in ends if wound.grade is Grade.DEAD]
    end = min(fatal or ends, key=lambda wound: wound.since if fatal else -wound.since)
    told, seconds = end if fatal else ends[0], end.since - pulse.world.clock
    name, side = casualty.name, casualty.side
    return Aftermath(name, side, told.location, bool(fatal), seconds, end.care, told.cause)


def _course(pulse: Pulse, key: str, wound: Wound, visits: list[Visit]) -> Wound:
    """The last to come stays, and tries again each time that the wound grows worse."""
    rules, d100 = pulse.rules.wounds, partial(rolling.roll, pulse, "wound's clock", key, 1, 100)

    def tried(wound: Wound, time: Time, care: Care, skill: int) -> Wound:
        if not wounds.needs(wound, care):
            return wound
        factors = {"skill": skill, str(wound.grade): rules.difficulty[wound.grade]}
        roll = rolling.roll(pulse, "care", key, 3, factors=factors)
        if not succeeds(pulse.rules.friction, roll, sum(factors.values())):
            return wound
        return wounds.begun(rules, evolve(wound, care=care), time, d100)

    for visit in sorted(visits):
        wound = tried(wounds.run_until(rules, wound, visit[0], d100), *visit)
    while wound.grade not in wounds.ENDS:
        wound = wounds.next_stage(rules, wound, d100)
        for _, care, skill in visits[-1:]:
            wound = tried(wound, wound.since, care, skill)
    return wound

"""What a leader says of his orders: that he has them, is at them, has done them or has not."""

import re

from kriegsspiel_server.model import events, news, orders
from kriegsspiel_server.model.letters import Instruction
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import distance
from tests.server.views.truth import words
from tests.server.views.truth.forms.enemy import in_view
from tests.server.views.truth.forms.table import compiled, form

_SPOT = compiled("(?:(?:the (?:ground|spot|{noun}) )?{place})")


def _aim(task):
    return getattr(task, "to", None) or getattr(task, "target", None)


def _names(told, goal, aim, *spots):
    """Whether some words name what a task aims at, or else one of some hexes."""
    if goal == getattr(aim, "name", None):
        return True
    if isinstance(aim, orders.Foe) and aim.at is None:
        return re.fullmatch("the (nearest )?[a-z ]+", goal)
    found, spots = _SPOT.fullmatch(goal), (*spots, *([aim.at] if aim else ()))
    return told.fits(found["place"] if found else f"at {goal}", *spots)


def _troops(step, leader):
    his = (unit for unit in step.units.values() if leader in (unit.id, unit.leader))
    return [unit for unit in his if step.on_field(unit.id)]


@form("I am marching on {goal:text}", "I am marching along .+ to {goal:text}", task=orders.March)
@form("I am falling back(?: on {goal:text})?", task=orders.Withdraw)
@form("I am moving to defend {goal:text}", task=orders.Defend)
@form("I am (?:marching to attack|attacking) {goal:text}", task=orders.Attack)
@form("I am charging {goal:text}", task=orders.Charge)
@form("I am bombarding {goal:text}", task=orders.Bombard)
@form("I am scouting towards {goal:text}", task=orders.Scout)
@form("I am screening {goal:text}", task=orders.Screen)
@form("I am delaying the enemy(?:, and shall fall back on {goal:text})?", task=orders.Delay)
@form(
    "I am keeping {goal:text} occupied", "I am (?:moving up )?to pin {goal:text}", task=orders.Pin
)
@form("I am supporting {who}", task=orders.Support)
@form("I am on my way to {who}", task=orders.Join)
@form("I am in reserve behind {who}", task=orders.Reserve)
@form("I am going up to relieve {who}", "I hold the front that {who} held", task=orders.Relieve)
@form("I shall march to the sound of any guns", task=orders.MarchToGuns)
@form("I am in pursuit", task=orders.Pursue)
def is_doing(told, task, goal=None, who=None):
    duty = _duty(told)
    if not (duty and duty.tasks and isinstance(duty.task, task)):
        return False
    if who:
        return duty.task.unit in told.units(who)
    quarry = [duty.quarry] if duty.quarry else []
    if task is orders.Pin and goal == f"the enemy on {getattr(duty.task.target, 'name', '')}":
        return True
    return not goal or _names(told, goal, _aim(duty.task), *quarry)


def _duty(told):
    """An army that breaks is ordered off the field after the pulse's reports are written."""
    if told.step.game.world.beaten != told.step.before.world.beaten:
        return next(each for each in told.letter.body.friends if each.id == told.writer).duty
    return told.me.duty


@form("I am defending {goal:text}", reach=2)
@form("I have {goal:text}, and am still fighting for the ground about it", reach=0)
def stands_there(told, goal, reach):
    duty = _duty(told)
    if not (duty and duty.tasks and (aim := _aim(duty.task)) and _names(told, goal, aim)):
        return False
    ground = duty.front.hexes if duty.front and reach else traced(aim.line or (aim.at,))
    return any(distance(u.at, at) <= reach for u in _known_troops(told) for at in ground)


def _known_troops(told):
    """Where they truly stood when he last saw them."""
    for friend in told.letter.body.friends:
        for step in told.history.steps:
            if friend.as_of in (step.clock, step.before.world.clock):
                yield from (each for each in step.states(friend.id) if each.at == friend.at)


@form("I am to defend {goal:text}, but most of my men are {place}")
def is_elsewhere(told, goal, place):
    duty, spots = _duty(told), (each.at for each in _known_troops(told))
    return duty and _names(told, goal, _aim(duty.task)) and told.fits(place, *spots)


@form("I hold my ground")
def holds(told):
    duty = _duty(told)
    moving = orders.March | orders.Attack | orders.Charge | orders.Withdraw | orders.Scout
    return not duty or not duty.tasks or duty.done or not isinstance(duty.task, moving)


@form("I go on with the retreat")
def retreats(told):
    return told.me.side in told.step.game.world.beaten


@form("We are in no state to fight")
def is_broken(told):
    return told.step.was_ever(told.writer, "broken")


@form("We are making for the main body")
def is_astray(told):
    return not told.me.leads


@form("The men have done their day's march")
def marched_out(told):
    usual = told.rules.for_campaign.march.usual_seconds
    return any(
        step.units[friend.id].campaign and step.units[friend.id].wear.marched >= usual
        for friend in told.letter.body.friends
        for step in told.history.steps
        if friend.reported in (step.clock, step.before.world.clock)
    )


_ATTACKS, _MARCHES = orders.Attack | orders.Charge, orders.March | orders.Withdraw | orders.Defend


@form("{who} (?:have come|came) as near to {goal:text} as the ground allows", task=object)
@form("{who} (?:have taken|took) {goal:text}", task=_ATTACKS, near=1)
@form("{who} (?:have )?formed on {goal:text}", task=orders.Defend)
@form("{who} (?:have fallen|fell) back to {goal:text}, disputing the way", task=orders.Delay)
@form("{who} (?:have taken|took) over from {other:names} {place}", task=orders.Relieve)
@form("{who} (?:have )?reached {goal:text}", task=_MARCHES, near=3)
@form("The bombardment has done its work {place}", task=orders.Bombard)
@form("{who} (?:have|had) no enemy left in front {place}", task=_ATTACKS | orders.Pursue)
@form("{who} (?:have )?carried out the order to scout towards {goal:text}", task=orders.Scout)
@form("{who} (?:have )?carried out the order to join {other:names}", task=orders.Join)
@form("{who} (?:have )?carried out the order to (?:attack|charge) .+", task=_ATTACKS)
@form("{who} (?:have taken|took) post {place}", task=object, near=3)
def finished(told, task, who=None, goal=None, place=None, other=None, near=None):
    def is_it(fact):
        done, aim = fact.what, _aim(fact.what.task)
        ground = traced(aim.line) if getattr(aim, "line", ()) else (done.at,)
        duty = fact.step.units[fact.unit].duty
        front = (
            duty.front.hexes if duty and duty.front and isinstance(done.task, orders.Defend) else ()
        )
        posts = [at for at in (done.at, *front) if place and told.fits(place, at)]
        spots = (at for unit in _troops(fact.step, fact.unit) for at in fact.step.trails[unit.id])
        return (
            isinstance(done.task, task)
            and (not goal or _names(told, goal, aim, done.at))
            and (not place or posts)
            and (not other or done.task.unit in told.units(other))
            and (
                near is None
                or min(distance(a, b) for a in spots for b in (*ground, *posts)) <= near
            )
        )

    return any(map(is_it, told.facts(news.Finished, who)))


@form("{who} passed under {other:names}, as ordered")
def passed_under(told, who, other):
    return any(told.step.units[unit].leader in told.units(other) for unit in told.units(who))


@form('{who} acted on the order ".+"')
def acted_on_a_proviso(told, who):
    return told.facts(news.Provided, who)


@form("I have your order of {hours:text}", who="I")
@form("{who} had your order of {hours:text}")
@form("Your order of {hours:text} to {who} came too late")
@form("Your order of {hours:text} came after a later one, and I have set it aside", who=None)
@form("I have set aside your orders of {hours:text}, having a later one", who=None)
def has_the_order(told, who, hours):
    """It was written then, and reached him since he last wrote."""
    sent = (
        e.what.letter for e in told.history.facts[events.Sent] if e.step.number <= told.step.number
    )
    written = {(x.body.order.to, x.written) for x in sent if isinstance(x.body, Instruction)}
    got = written & {(each.order.to, each.written) for each in told.noticed(news.Received)}
    return all(
        any(told.is_hour(hour, time) and (not name or to in told.units(name)) for to, time in got)
        for hour in words.items(hours)
        for name in (words.items(who) if who else [None])
    )


@form("My troops had the order: .+")
def had_an_amendment(told):
    return any(each.order.only_amends for each in told.noticed(news.Received))


_HUNG_BACK = "I have (?P<deed>fallen back|halted for the present)"
_DEEDS = {"fall back": ("fallen back", "fell back"), "hold": ("halted",)}


@form(
    "Such a chance does not come twice: I have gone at the enemy {place} without orders",
    "I have attacked, and you may blame me tonight",
    "There was no time to ask you: I have thrown my men at the enemy {place}",
    "With no word from you, I judged it my duty to attack the enemy {place}",
    "I have attacked the enemy {place} on my own authority, before he could attack me",
    "I could not sit and look at the enemy {place}",
    deed="attacked",
)
@form(
    "Half my command is broken, and I dare not risk the rest: " + _HUNG_BACK,
    "What is left of my command can do no more without support: " + _HUNG_BACK,
    mauled=True,
)
@form(
    "I cannot tell what lies behind the enemy {place}, and in prudence " + _HUNG_BACK,
    "I fear for my flanks, with the enemy {place}, and " + _HUNG_BACK,
    "I mistrust the look of the enemy {place}",
    "Until I hear from you, " + _HUNG_BACK,
    "It galls me, but I must gather my men before I meet the enemy {place}: " + _HUNG_BACK,
    "My men are in no order to meet the enemy {place}, and against my nature " + _HUNG_BACK,
    "With no word from you, and with the enemy {place}, " + _HUNG_BACK,
    "I do not know your mind as to the enemy {place}, and so " + _HUNG_BACK,
    "Left without a command, {who} (?P<deed>fell back|halted|went) (?:before|at) the enemy {place}",
)
def departed(told, deed=None, place=None, who="I", mauled=False):
    def is_it(fact):
        whims = [e.whim for e in fact.step.of(events.Decided) if e.leader == fact.unit]
        deeds = tuple(each for whim in whims for each in _DEEDS.get(whim, ("attacked", "went")))
        his = [u for u in _troops(fact.step, fact.unit) if u.full_strength]
        return (
            (not deed or deed.startswith(deeds))
            and (not place or (told.fits(place, fact.what.enemy_at) and _had_seen(told, fact)))
            and (not mauled or any(u.losses or u.morale != "steady" for u in his) or not his)
        )

    return any(map(is_it, told.facts(news.Departed, None if who == "the troops" else who)))


def _had_seen(told, fact):
    steps = told.history.steps[: fact.step.number + 1]
    minds = [u for u in fact.step.game.knowledge if fact.step.units[u].side in told.camp]
    watches = [(leader, step) for step in reversed(steps) for leader in minds]
    return any(in_view(told, lambda at: at == fact.what.enemy_at, watches))

"""The manual's other ways to give a step. Each comes to one or more verbs of the table."""

from functools import partial

from attrs import evolve

from kriegsspiel_server.language.grammar import places, rivers, steps  # noqa: F401
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.manners import NOT, banning
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.language.grammar.steps import Nuance, Step, add_verb, begun, step_for
from kriegsspiel_server.language.phrasing import spot_text
from kriegsspiel_server.language.verbs import verb_of
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Arrives, Condition
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Attack, Bombard, Deed, Defend, Manner, March, Spot
from kriegsspiel_shared.geometry import hexes
from kriegsspiel_shared.ground import Place

_MARCH = verb_of(March(Spot(hexes.Hex(1, 1)))).pattern
_TAKE = "(take|seize|capture|storm)"
_FIRM, _FIGHTING = banning(Deed.RETREAT), Manner(stance=orders.Stance.ENGAGE)
_WAYPOINT_HEXES = 2
"""So far apart, points on a road leave no corner worth cutting."""

add_verb(Attack, f"{_TAKE} {{aim:destination}}")
add_verb(Defend, "take position [at|on|in] {aim:place}")
add_verb(Bombard, "shift fire to {aim:target}")
add_verb(orders.Form, "in {aim:formation}")
add_verb(orders.Scout, "scout [toward] {aim:destination}")
add_verb(orders.Screen, "screen the approaches to {aim:place}")
add_verb(orders.Support, "with {aim:friend}")
add_verb(orders.Join, f"{_MARCH} to {{aim:friend}}")
add_verb(orders.Hold, f"{NOT} (move|advance)")
add_verb(Defend, "(defend|take position) {aim:ends}")
add_verb(Attack, "attack on [a] front {aim:ends}")
add_verb(orders.Pin, "pin [the enemy] {aim:ends}")
add_verb(orders.Screen, "screen {aim:ends}")
add_verb(orders.Delay, "delay [the enemy] [[,] falling back [(to|on) {aim:place}|{aim:way}]]")
BATTLE.same("crossing", "[at] {mark}")
add_verb(March, "((attack|charge) any enemy on|fight your) way to {aim:place}", _FIGHTING)
add_verb(March, f"{_MARCH} cautiously to {{aim:place}}", Manner(stance=orders.Stance.HALT))
add_verb(March, f"{NOT} halt until you reach {{aim:place}}", orders.NO_HALT)
add_verb(orders.Scout, "check if {aim:place} is clear", Manner(reports=True))
add_verb(Defend, f"{NOT} let {{aim:place}} fall", _FIRM, Nuance.LASTING)
add_verb(Defend, f"{NOT} give up {{aim:place}}", _FIRM, Nuance.LASTING)
add_verb(Defend, f"{NOT} leave {{aim:place}}", banning(Deed.RETREAT, Deed.PURSUE), Nuance.LASTING)
add_verb(Defend, "hold ({aim:place}|{aim:ends})", nuance=Nuance.LASTING)
add_verb(Defend, "deploy (at|on|in) {aim:place}", nuance=Nuance.STAGING)


@BATTLE.form("action", "(approach|go near|move closer to) {mark}")
def _approach(scope: Scope, mark: Spot) -> Step:
    town = scope.ground.at(mark.at).stronghold
    return step_for(scope, March, places.short_of(scope, mark) if town else mark)


@BATTLE.form("action", f"{_MARCH} along {{road:place_name}} [to {{goal:place}}]")
def _along(scope: Scope, road: Place, goal: Spot | None = None) -> Step:
    """He joins it where it is nearest. With no goal, he follows it to the end that is further."""
    course, here = places.course_of(scope, road), scope.here

    def nearest(to: hexes.Hex) -> int:
        return min(range(len(course)), key=lambda n: hexes.distance(course[n], to))

    if goal is None:
        near, far = sorted((course[0], course[-1]), key=lambda at: hexes.distance(at, here))
        if hexes.distance(near, here) == hexes.distance(far, here):
            raise not_exact(f"Which way along {road.name}? Add 'to' and a place.")
        goal = places.end_of(scope, hexes.bearing(near, far), road)
    first, last = nearest(here), nearest(goal.at)
    stretch = course[first : last + 1] if first <= last else course[last : first + 1][::-1]
    points = (at for at in stretch[::_WAYPOINT_HEXES] if scope.ground.at(at).passable)
    via = (Spot(at) for at in points if hexes.distance(at, here) > 1 and at != goal.at)
    return Step((begun(scope, March(goal, tuple(via), road.name)),))


@BATTLE.form("crossing", "{river} [(at|by) {mark}]")
def _crossing(scope: Scope, river: object, mark: Spot | None = None) -> Spot:
    return mark or places.crossing_meant(scope, river)


@BATTLE.form("action", "cross {crossing}")
def cross(scope: Scope, crossing: Spot, makes: type = March) -> Step:
    bank, crossing = steps.over(scope, crossing)
    return Step((begun(scope, makes(bank, (crossing,))),))


BATTLE.form("action", "charge across {crossing:mark}")(partial(cross, makes=orders.Charge))


@BATTLE.form("action", f"{_MARCH} via {{via:places}} and (attack|{_TAKE}) {{place:destination}}")
@BATTLE.form("action", "route {via:places} (,|;) objective {place}")
@BATTLE.form("action", "objective {place} (,|;) route {via:places}")
def _by_a_route(scope: Scope, via: tuple[Spot, ...], place: Spot) -> Step:
    return Step((begun(scope, Attack(place, via)),))


@BATTLE.form("passage", "cross ([{river}] [at] {mark}|{river}) and {action}")
def _cross_and(scope: Scope, action: Step, mark: Spot | None = None, river: object = None) -> Step:
    """It takes no details, since a time after it could be that of the crossing or of the rest."""
    task, *rest = action.tasks
    goals = orders.goals_of((task,))
    if not goals or (isinstance(task, orders.GoingTo) and task.to and task.to.shift):
        raise not_exact("Join the crossing and what follows it with 'then'.")
    task = steps.by_way_of(scope, task, (steps.over(scope, mark)[1],)) if mark else task
    return evolve(action, tasks=(task, *rest))


@BATTLE.form("passage", "smash through {mark} and drive on to {place}")
def _smash(scope: Scope, mark: Spot, place: Spot) -> Step:
    wet = scope.ground.at(mark.at).crossing
    first = cross(scope, mark, Attack).tasks if wet else (Attack(mark),)
    return Step((*first, steps.task_for(scope, March, place)))


@BATTLE.form("passage", "occupy {place} {end}")
def _occupy(scope: Scope, place: Spot, end: Condition) -> Step:
    return Step((Attack(place), steps.task_for(scope, Defend, place), orders.Until(end)))


def _last_target(scope: Scope, *kinds: type) -> orders.Target | None:
    duty = scope.who.duty
    tasks = (*(duty.tasks if duty else ()), *places.standing_tasks(scope), *scope.tasks)
    return next((getattr(t, "target", None) for t in reversed(tasks) if isinstance(t, kinds)), None)


@BATTLE.form("action", "attack again")
def _attack_again(scope: Scope) -> Step:
    return step_for(scope, Attack, _last_target(scope, Attack, orders.Charge))


@BATTLE.form("action", "keep firing")
def _keep_firing(scope: Scope) -> Step:
    return fire(scope, _last_target(scope, Bombard))


@BATTLE.form("action", "fire [(on|at) {target}]")
def fire(scope: Scope, target: orders.Target | None = None) -> Step:
    """Infantry that is to fire closes to musket range, and no nearer."""
    kinds = [scope.outlook.kind(unit) for unit in scope.outlook.units_of(scope.who)]
    if any(kind.serves_guns for kind in kinds) or not any(kind.fire for kind in kinds):
        return step_for(scope, Bombard, target)
    return step_for(scope, Attack, target, banning(Deed.CHARGE))


@BATTLE.form("action", "observe {place}")
def _observe(scope: Scope, place: Spot) -> Step:
    wet = scope.ground.at(place.at).crossing
    return step_for(scope, orders.Screen if wet else orders.Scout, place)


@BATTLE.form("action", "watch {place} from {post:place}")
def _watch(scope: Scope, place: Spot, post: Spot) -> Step:
    if place.at == post.at:
        raise not_exact("He cannot watch a place from itself.")
    facing = hexes.bearing(post.at, place.at)
    return step_for(scope, Defend, post, Manner(facing=facing, reports=True))


def _is_bound_for(scope: Scope, friend: Friend, place: Spot) -> bool:
    goals = orders.goals_of(places.standing_tasks(scope.of(friend)))
    return any(hexes.distance(at, place.at) <= places.NEAR for at in goals)


@BATTLE.form("action", "follow {friend} to {place}")
def _follow_to(scope: Scope, friend: Friend, place: Spot) -> Step:
    if not _is_bound_for(scope, friend, place):
        raise not_exact(f"As far as you know, {friend.name} is not bound for {spot_text(place)}.")
    return Step((orders.Support(friend.id), orders.Until(Arrives(friend.id, place.at, place.name))))


@BATTLE.form("action", "go with {friend} to {place}")
def _go_with(scope: Scope, friend: Friend, place: Spot) -> Step:
    if _is_bound_for(scope, friend, place):
        return _follow_to(scope, friend, place)
    return step_for(scope, March, place)


@BATTLE.form("action", "join {friend} at {place}")
def _join_at(scope: Scope, friend: Friend, place: Spot) -> Step:
    arrival = orders.Until(Arrives(friend.id, place.at, place.name))
    return Step((steps.task_for(scope, March, place), orders.Hold(), arrival))

"""The steps of an order: a verb from the table, its object, and what is said of it."""

from enum import Enum, auto
from functools import partial
from typing import Any

from attrs import evolve, frozen

from kriegsspiel_server.language import verbs
from kriegsspiel_server.language.grammar import landscape, places
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.manners import PLAIN, together
from kriegsspiel_server.language.grammar.scope import Scope, cannot, not_exact
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Condition, Lasts, Strikes
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Foe, Form, Hold, Manner, Spot, Task, Until
from kriegsspiel_shared.geometry.hexes import along, distance
from kriegsspiel_shared.rulebook.battle import Formation

_A_WAY_METRES = 1000
_SCOUTING_METRES = 3000
_APPROACH_HEXES = 3
_Aim = Spot | Foe | Friend | Formation | None


class Nuance(Enum):
    ONWARD = auto()
    """Only a direction was given, so with `until` he goes as far as he must."""
    STAGING = auto()
    """He is only to go there, if an attack follows."""
    LASTING = auto()
    """No step may follow, unless this one is given an end."""


@frozen
class Step:
    tasks: tuple[Task, ...]
    manner: Manner = PLAIN
    starts: Condition | None = None
    nuance: Nuance | None = None


def task_for(scope: Scope, makes: Any, aim: _Aim = None) -> Task:
    task: Task
    if isinstance(aim, Friend):
        task = makes(aim.id)
    elif makes is orders.Pursue:
        at = aim.at if isinstance(aim, Spot) else None
        task = makes(aim if isinstance(aim, Foe) else Foe(at))
    elif makes in (orders.Attack, orders.Charge, orders.Bombard, orders.Pin):
        task = makes(aim or scope.quarry or Foe())
    elif makes is orders.Detach:
        task = makes(scope.outlook.me.id)
    else:
        task = makes(aim) if aim else makes()
    return begun(scope, task)


def begun(scope: Scope, task: Task) -> Task:
    """What follows in the line is reckoned from where this leaves him."""
    scope.here = next(reversed(orders.goals_of((task,))), scope.here)
    return task


def step_for(scope: Scope, makes: Any, aim: _Aim = None, manner: Manner = PLAIN) -> Step:
    return Step((task_for(scope, makes, aim),), manner)


def _heading(makes: Any, scope: Scope, bearing: str) -> Step:
    metres = _SCOUTING_METRES if makes is orders.Scout else _A_WAY_METRES
    way = places.way(scope, max(metres, scope.ground.hex_metres), bearing)
    return Step((task_for(scope, makes, way),), nuance=Nuance.ONWARD)


def add_verb(makes: Any, words: str, manner: Manner = PLAIN, nuance: Nuance | None = None) -> None:
    """In the pattern of words, the verb's object is `aim`."""

    @BATTLE.form("action", words)
    def action(scope: Scope, aim: _Aim = None) -> Step:
        return Step((task_for(scope, makes, aim),), manner, nuance=nuance)


for _verb in verbs.BATTLE:
    if _verb.takes:
        add_verb(_verb.makes, f"{_verb.pattern} {_verb.joint} {{aim:{_verb.takes}}}")
    if _verb.alone or not _verb.takes:
        add_verb(_verb.makes, _verb.pattern)
    if _verb.takes in ("place", "destination"):
        add_verb(_verb.makes, f"{_verb.pattern} [{_verb.joint}] {{aim:way}}")
    if _verb.joint and _verb.takes != "friend":
        BATTLE.form("action", f"{_verb.pattern} {{bearing}}")(partial(_heading, _verb.makes))

BATTLE.words("formation", {words: each for each, words in verbs.FORMATIONS.items()})
BATTLE.same("start", "(when|once) {condition}")
BATTLE.makes("start", "at {time}|{time:day}", Strikes)
BATTLE.same("end", "until {condition}")
BATTLE.makes("end", "for {seconds:span}", Lasts)


@BATTLE.form("start", "in {span}")
def _soon(scope: Scope, span: int) -> Condition:
    from_now = Strikes(scope.outlook.clock + span)
    words = {Lasts: "so long after the step before", Strikes: "so long from now"}
    ways: list[Condition] = [Lasts(span), from_now] if scope.tasks else [from_now]
    return scope.choose(ways, lambda way: words[type(way)])


BATTLE.makes("detail", "(via|(,|;) route) {via:places}|from {side:bearing}|in {formation}", dict)
BATTLE.makes("detail", "{starts:start}|{until:end}|{manner:adverb}", dict)


@BATTLE.series("details", "detail", "")
def _details(_: Scope, details: list[dict[str, Any]]) -> dict[str, Any]:
    """What is said of a step, by the names of the parameters of `_detailed`."""
    said: dict[str, Any] = {}
    for name, value in (each.popitem() for each in details):
        if name in said and name != "manner":
            raise not_exact("That says one thing twice of the same step.")
        said[name] = together(said[name], value) if name in said else value
    return said


@BATTLE.form("step", "[{start} [,]] {action} [{details}]", "[{start} [,]] {action:passage}")
def step_of(
    scope: Scope,
    action: Step,
    start: Condition | None = None,
    details: dict[str, Any] | None = None,
) -> Step:
    if details and start and "starts" in details:
        raise not_exact("That gives one step two times.")
    step = _detailed(scope, action, **details) if details else action
    scope.tasks += step.tasks
    if isinstance(task := action.tasks[0], orders.Bombard):
        scope.quarry = task.target
    if scope.current or isinstance(task, orders.Going):
        scope.recent, scope.current = scope.current, ()
    return evolve(step, starts=start) if start else step


def _detailed(
    scope: Scope,
    action: Step,
    via: tuple[Spot, ...] = (),
    side: str | None = None,
    formation: Formation | None = None,
    starts: Condition | None = None,
    until: Condition | None = None,
    manner: Manner | None = None,
) -> Step:
    if (action.starts and starts) or (until and isinstance(action.tasks[-1], Until)):
        raise not_exact("That gives one step two times.")
    task, *rest = action.tasks
    if via or side:
        task = by_way_of(scope, task, via, side)
    if until and action.nuance is Nuance.ONWARD and isinstance(task, orders.March):
        task = begun(scope, evolve(task, to=_as_far_as_the_edge(scope, task.to)))
    tasks: list[Task] = [task, *rest]
    if until:
        tasks += [Hold(), Until(until)] if isinstance(tasks[-1], Form) else [Until(until)]
    if formation:
        on_arrival = isinstance(task, orders.Defend) and task.to and not until
        tasks.insert(len(tasks) if on_arrival else 0, Form(formation))
    whole = together(action.manner, manner or PLAIN)
    nuance = None if until or formation else action.nuance
    return Step(tuple(tasks), whole, starts or action.starts, nuance)


def by_way_of(scope: Scope, task: Task, via: tuple[Spot, ...], side: str | None = None) -> Task:
    if not isinstance(task, orders.Going):
        raise not_exact("That gives a way, but not where it is to lead.")
    if isinstance(task, orders.March) and task.along:
        raise not_exact(f"His way is {task.along}. Give any other as a step of its own.")
    if task.via and any(scope.ground.at(spot.at).crossing for spot in via):
        raise not_exact("That gives him two crossings.")
    via = (*via, _approach(scope, task, side)) if side else via
    if task == orders.Withdraw() and scope.ground.at(via[-1].at).crossing:
        bank = places.edge(scope, scope.outlook.muster.retreat, via[-1])
        return begun(scope, orders.Withdraw(bank, via))
    return evolve(task, via=(*via, *task.via))


def _approach(scope: Scope, task: Task, side: str) -> Spot:
    """A hex from which to come at the target, in words if they give just that hex."""
    if not isinstance(task, orders.Attack | orders.Charge) or task.target.at is None:
        raise not_exact("'From' a side goes with an attack on a place.")
    target, ground = task.target, scope.ground
    if (at := landscape.approach(ground, task.target.at, side, _APPROACH_HEXES)) is None:
        raise cannot(f"There is no way to come at that from the {side}.")
    if isinstance(target, Spot) and target.name and target == places.spot_at(scope, target.at):
        for steps in range(1, 2 * _APPROACH_HEXES):
            if along(target.at, side, steps) == at:
                return Spot(at, f"{steps * ground.hex_metres} m {side} of {target.name}")
    return Spot(at)


def _as_far_as_the_edge(scope: Scope, goal: Spot) -> Spot:
    assert goal.shift
    scope.here = [scope.who.at, *orders.goals_of(scope.tasks)][-1]
    bearing, steps = goal.shift.bearing, 1
    while along(scope.here, bearing, steps + 1) in scope.ground:
        steps += 1
    return places.way(scope, steps * scope.ground.hex_metres, bearing)


def over(scope: Scope, crossing: Spot) -> tuple[Spot, Spot]:
    """The far bank of a bridge or ford that is at or beside a place, and that crossing."""
    ground = scope.ground
    if not ground.at(crossing.at).crossing:
        at = landscape.evident(ground, "crossing", crossing.at)
        if at is None or distance(at, crossing.at) > places.NEAR:
            raise cannot("There is no bridge or ford there. Name one.")
        crossing = places.spot_at(scope, at)
    return places.bank_of(scope, crossing, far=True), crossing

"""The sentences of an order, which fix the scope of `if`, `when`, `then` and `not`."""

from itertools import chain

from attrs import evolve, frozen

from kriegsspiel_server.language.grammar import idioms, landscape, places
from kriegsspiel_server.language.grammar.chart import Node
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.manners import PLAIN, banning
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.language.grammar.steps import Step, step_of, task_for
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Arrives, Condition, Strikes
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Ban, Deed, Hold, Manner, Spot, Target, Until
from kriegsspiel_shared.geometry.hexes import distance

_TASKS: dict[Deed, type] = {Deed.ATTACK: orders.Attack, Deed.CHARGE: orders.Charge}
_TASKS |= {Deed.PURSUE: orders.Pursue, Deed.RETREAT: orders.Withdraw}


@frozen
class Sentence:
    steps: tuple[Step, ...] = ()
    manner: Manner = PLAIN
    condition: Condition | None = None
    """With one, the sentence is only for that case."""


BATTLE.listing("steps", "step", "[,] [and] then")
BATTLE.listing("sentences", "sentence", ";", lambda groups: list(chain(*groups)))
BATTLE.makes("clause", "{steps} [(,|[,] (and|but)) {manner:manners}]|{manner:manners}", Sentence)
BATTLE.makes("sentence", "{manner:commitment} if {condition}", lambda **said: [Sentence(**said)])


@BATTLE.form("sentence", "{clause}")
def _plain(scope: Scope, clause: Sentence) -> list[Sentence]:
    steps = tuple(_short_of_a_ford(scope, step, clause.manner) for step in clause.steps)
    return [Sentence(steps, clause.manner)]


def _short_of_a_ford(scope: Scope, step: Step, manner: Manner) -> Step:
    """Troops halt before a bridge unbidden. One who may not cross a ford is not sent into it."""
    task, muster = step.tasks[0], scope.outlook.muster
    if not isinstance(task, orders.March) or task.along:
        return step
    barred = Ban(Deed.CROSS) in manner.bans or task.to in manner.avoiding
    if not (barred and landscape.is_a(scope.ground, task.to.at, task.to.name, "ford")):
        return step
    banks = [places.edge(scope, side, task.to) for side in (muster.retreat, muster.front)]
    bank = min(banks, key=lambda spot: distance(spot.at, scope.who.at))
    return evolve(step, tasks=(evolve(task, to=bank), *step.tasks[1:]))


@BATTLE.form("sentence", "if {condition} [,] [then] {clause}", lazy=True)
def _case(scope: Scope, condition: Node, clause: Node) -> list[Sentence]:
    case = scope.fork()
    when = case.value(condition)
    said: Sentence = case.value(clause)
    return [Sentence(said.steps, said.manner, when)]


@BATTLE.form("sentence", "{step} if {condition}", lazy=True)
def _case_last(scope: Scope, step: Node, condition: Node) -> list[Sentence]:
    """The condition may speak of the step's place or friend, and the step of its enemy."""
    first, case = scope.fork(), scope.fork()
    task = first.value(step).tasks[0]
    if isinstance(task, orders.WithFriend):
        first.friend = scope.outlook.friends[task.unit]
    first.here = scope.here
    when = first.value(condition)
    case.quarry = first.quarry
    return [Sentence((case.value(step),), condition=when)]


@BATTLE.form("sentence", "report on arrival", "{steps} (,|[,] and) report on arrival")
def _report_on_arrival(scope: Scope, steps: tuple[Step, ...] = ()) -> list[Sentence]:
    if not (goals := orders.goals_of(scope.tasks or places.standing_tasks(scope))):
        raise not_exact("On arrival where? Write 'if you reach PLACE, report'.")
    goal = places.spot_at(scope, goals[-1])
    arrival = Arrives(scope.who.id, goal.at, goal.name)
    return [Sentence(steps), Sentence((), Manner(reports=True), arrival)]


@BATTLE.form("sentence", "cease fire at {time}", "{steps} [,] then cease fire")
def _cease_fire(_: Scope, time: Time | None = None, steps: tuple[Step, ...] = ()) -> list[Sentence]:
    end = Until(Strikes(time)) if time is not None else steps[-1].tasks[-1]
    if not isinstance(end, Until) or not isinstance(end.condition, Strikes):
        raise not_exact("Say when he is to cease fire: 'cease fire at 09:00'.")
    return [Sentence(steps), Sentence((Step((Hold(),)),), banning(Deed.FIRE), end.condition)]


@BATTLE.form("sentence", "wait for {friend} before you {deed} [[on|to] {target}]")
def _wait_for(
    scope: Scope, friend: Friend, deed: Deed, target: Target | None = None
) -> list[Sentence]:
    """It is a ban, unless the line says where the deed is to be done."""
    arrival = Arrives(friend.id)
    if deed is Deed.CROSS and scope.tasks and scope.ground.at(scope.here).crossing:
        target = target or places.spot_at(scope, scope.here)
    if deed in (Deed.ATTACK, Deed.CHARGE):
        target = target or scope.quarry
    if target is None:
        return [Sentence(manner=Manner(bans=(Ban(deed, until=arrival),)))]
    if deed in (Deed.CROSS, Deed.RETREAT) and not isinstance(target, Spot):
        raise not_exact(f"He can {deed} only to a place.")
    if deed is Deed.CROSS and isinstance(target, Spot):
        action = idioms.cross(scope, target)
    elif deed is Deed.FIRE:
        action = idioms.fire(scope, target)
    else:
        action = Step((task_for(scope, _TASKS[deed], target),))
    waits = () if scope.tasks else (Step((Hold(),)),)
    return [Sentence((*waits, step_of(scope, action, arrival)))]

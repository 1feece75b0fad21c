"""From the sentences of an order to the order."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.language.grammar.manners import PLAIN, together
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.language.grammar.sentences import Sentence
from kriegsspiel_server.language.grammar.steps import Nuance, Step
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Condition, Strikes
from kriegsspiel_server.model.orders import Ban, Deed, Hold, Manner, Order, Proviso, Task, Until
from kriegsspiel_shared.geometry.hexes import distance

_ASSAULTS = orders.Attack | orders.Charge | orders.Bombard


def assemble(scope: Scope, sentences: Sequence[Sentence]) -> Order:
    steps: list[Step] = []
    cases: list[Sentence] = []
    manner = PLAIN
    for sentence in sentences:
        first = sentence.steps[0].starts if sentence.steps else None
        when = None if isinstance(first, Strikes) else first
        if sentence.condition:
            cases.append(sentence)
        elif when and not steps:
            rest = (evolve(sentence.steps[0], starts=None), *sentence.steps[1:])
            cases.append(Sentence(rest, sentence.manner, when))
        elif sentence.steps and (cases or (steps and not when)):
            raise not_exact("Join the steps with 'then', and put them before any 'if'.")
        else:
            steps += sentence.steps
            manner = together(manner, sentence.manner)
    starts = steps[0].starts if steps else None
    if starts:
        steps[0] = evolve(steps[0], starts=None)
    tasks, manner = _tasks(scope, steps, manner)
    provisos = tuple(_proviso(scope, case) for case in cases)
    if len({each.condition for each in provisos}) < len(provisos):
        raise not_exact("That gives two orders for one case.")
    every = (*tasks, *(task for each in provisos for task in each.tasks))
    if scope.presumed and any(isinstance(task, orders.Withdraw) for task in every):
        raise not_exact("To whom does it fall? Write 'is ours' or 'is in enemy hands'.")
    if provisos or manner.bans:
        times = [(starts, tasks), *((each.condition, each.tasks) for each in provisos)]
        bans = tuple(_lifted_in_time(ban, times) for ban in manner.bans)
        manner = evolve(manner, provisos=provisos, bans=bans)
    return Order(scope.who.id, tasks, manner, starts.time if isinstance(starts, Strikes) else None)


def _proviso(scope: Scope, case: Sentence) -> Proviso:
    assert case.condition
    tasks, how = _tasks(scope, case.steps, case.manner)
    if how.due is not None or how.permits:
        raise not_exact("'By' a time and 'you may' cannot depend on an 'if'.")
    reports = how.reports and bool(tasks or how != Manner(reports=True))
    rest = how.avoiding, how.shunning, reports, how.forced, how.posture
    return Proviso(case.condition, tasks, how.facing, how.stance, how.bans, *rest)


def _tasks(scope: Scope, steps: Sequence[Step], manner: Manner) -> tuple[tuple[Task, ...], Manner]:
    tasks: list[Task] = []
    for step, then in zip(steps, [*steps[1:], None], strict=False):
        if step.starts and tasks[-1:] != [Until(step.starts)]:
            stays = tasks and isinstance(tasks[-1], orders.Endless)
            tasks += [Until(step.starts)] if stays else [Hold(), Until(step.starts)]
        first, *rest = step.tasks
        follows = then.tasks[0] if then and not then.starts else None
        if step.nuance is Nuance.LASTING and follows and not isinstance(follows, orders.Form):
            raise not_exact("Say until when he is to hold it: 'until 10:00'.")
        stages = step.nuance is Nuance.STAGING and isinstance(follows, _ASSAULTS)
        if stages and isinstance(first, orders.Defend) and first.to:
            first = orders.March(first.to, first.via)
        tasks += [first, *rest]
        _check_holds_throughout(step, steps)
        manner = together(step.manner, manner)
    _check_times_run_on(tasks)
    return tuple(tasks), _short_of_goals(scope, tasks, manner) if manner.avoiding else manner


def _check_holds_throughout(step: Step, steps: Sequence[Step]) -> None:
    """These hold for a whole order, so they cannot be said of one journey among several."""
    how = step.manner
    if how.forced or how.stance or how.bans or (how.due is not None and step is not steps[-1]):
        others = (task for each in steps if each is not step for task in each.tasks)
        if any(isinstance(task, orders.Going) for task in others):
            raise not_exact("That would hold for every step. Put it last, after a semicolon.")


def _check_times_run_on(tasks: Sequence[Task]) -> None:
    ends = (task.condition for task in tasks if isinstance(task, Until))
    times = [end.time for end in ends if isinstance(end, Strikes)]
    if times != sorted(times):
        raise not_exact("A later step has an earlier time.")


def _short_of_goals(scope: Scope, tasks: Sequence[Task], manner: Manner) -> Manner:
    """'March to the ford, but do not cross it' stops him there, and sends him no other way."""
    goals = [task.to.at for task in tasks if isinstance(task, orders.GoingTo) and task.to]
    bans: list[Ban] = []
    for spot in manner.avoiding:
        wet = scope.ground.at(spot.at).crossing
        if any(distance(goal, spot.at) <= (1 if wet else 0) for goal in goals):
            bans.append(Ban(Deed.CROSS if wet else Deed.ENTER, spot))
    avoiding = tuple(spot for spot in manner.avoiding if all(b.place != spot for b in bans))
    return evolve(manner, avoiding=avoiding, bans=(*bans, *manner.bans))


def _lifted_in_time(ban: Ban, times: Sequence[tuple[Condition | None, Sequence[Task]]]) -> Ban:
    """In 'do not fire; if attacked, fire', the ban lasts only until then."""
    ends = {when for when, tasks in times if any(map(ban.forbids, tasks))}
    lifted = len(ends) == 1 and not ban.until and ban.deed is not Deed.RETREAT
    return evolve(ban, until=ends.pop()) if lifted else ban

"""An order in words. The canonical line parses to the same order again."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.vocabulary import FORMATIONS
from kriegsspiel_server.model.lines import Give
from kriegsspiel_server.model.orders import (
    Attack,
    Bombard,
    Charge,
    Defend,
    Duty,
    Foe,
    Form,
    Hold,
    March,
    Spot,
    Target,
    Task,
    Withdraw,
)
from kriegsspiel_shared.rulebook import Rulebook
from kriegsspiel_shared.text import listed


def canonical(outlook: Outlook, give: Give) -> str:
    addressee = names_in(outlook).address(outlook.friends[give.order.to])
    courier = ", by two couriers" if give.couriers > 1 else ", by courier" * give.by_courier
    return f"{addressee}{courier}: {tasks_text(outlook.rules, give.order.tasks)}"


def tasks_text(rules: Rulebook, tasks: Iterable[Task]) -> str:
    return ", then ".join(task_text(rules, task) for task in tasks)


def duty_text(rules: Rulebook, duty: Duty) -> str:
    """What remains of a standing order."""
    formation = f"in {FORMATIONS[duty.formation][0]}" if duty.formation else ""
    if not duty.tasks:
        return f"follow its leader {formation}".strip()
    text = tasks_text(rules, duty.tasks[duty.step : duty.step + 1 if duty.done else None])
    notes = ["done"] * (duty.done and not isinstance(duty.task, Hold | Defend))
    notes += [formation] * bool(formation)
    return f"{text} ({', '.join(notes)})" if notes else text


def task_text(rules: Rulebook, task: Task) -> str:
    match task:
        case March(to, via):
            return f"march to {spot_text(to)}{_via(via)}"
        case Withdraw(to, via):
            return f"withdraw to {spot_text(to)}{_via(via)}" if to else "withdraw"
        case Defend(to, via):
            return f"defend {spot_text(to)}{_via(via)}" if to else "defend"
        case Attack(target, via):
            return f"attack {target_text(rules, target)}{_via(via)}"
        case Charge(target, via):
            return f"charge {target_text(rules, target)}{_via(via)}"
        case Bombard(target, via):
            return f"bombard {target_text(rules, target)}{_via(via)}"
        case Hold():
            return "hold"
        case Form(formation):
            return f"form {FORMATIONS[formation][0]}"


def spot_text(spot: Spot) -> str:
    return spot.name or str(spot.at)


def target_text(rules: Rulebook, target: Target) -> str:
    match target:
        case Spot():
            return spot_text(target)
        case Foe(at, kind):
            noun = rules.kinds[kind].noun if kind else "enemy"
            return f"the {noun} at {at}" if at else f"the nearest {noun}"


def _via(via: tuple[Spot, ...]) -> str:
    names = [spot_text(spot) for spot in via]
    # Commas between hexes would run their figures together.
    way = (
        listed(names)
        if all(spot.name and not spot.name[0].isdigit() for spot in via)
        else " and ".join(names)
    )
    return f" via {way}" if via else ""

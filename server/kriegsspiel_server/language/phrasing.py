"""An order in words. The canonical line parses to the same order again."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Outlook, Theatre
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.vocabulary import FORMATIONS, STANCES
from kriegsspiel_server.model import conditions, orders
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.lines import Give
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Duty, Foe, Manner, Order, Spot, Target, Task
from kriegsspiel_shared.rulebook import Rulebook
from kriegsspiel_shared.text import listed


@frozen
class Phrasing:
    theatre: Theatre
    name: Callable[[UnitId], str]

    @classmethod
    def among(cls, theatre: Theatre, friends: Mapping[UnitId, Friend]) -> "Phrasing":
        return cls(theatre, lambda unit: friends[unit].name)

    def order(self, order: Order) -> str:
        starts = "" if order.starts is None else f"at {self.theatre.hour(order.starts)} "
        return starts + "; ".join(
            filter(None, (self.tasks(order.tasks), *self._manner(order.manner)))
        )

    def duty(self, duty: Duty) -> str:
        """What remains of a standing order."""
        text = self.tasks(duty.tasks[duty.step : duty.step + 1 if duty.done else None])
        notes = ["done"] * (duty.done and not isinstance(duty.task, orders.Endless))
        notes += [f"in {FORMATIONS[duty.formation][0]}"] if duty.formation else []
        text = (text or "as before") + f" ({', '.join(notes)})" * bool(notes)
        return "; ".join((text, *self._manner(duty.manner)))

    def _manner(self, manner: Manner) -> list[str]:
        parts = [f"avoiding {_places(manner.avoiding)}"] * bool(manner.avoiding)
        parts += [f"facing {manner.facing}"] * bool(manner.facing)
        parts += [STANCES[manner.stance][0]] if manner.stance else []
        parts += ["report"] * manner.reports
        return parts + [
            f"if {self.condition(p.condition)}, {self.tasks(p.tasks)}" for p in manner.provisos
        ]

    def tasks(self, tasks: Iterable[Task]) -> str:
        text = ""
        for task in tasks:
            text += (" " if isinstance(task, orders.Until) else ", then ") * bool(text) + self.task(
                task
            )
        return text

    def task(self, task: Task) -> str:
        verb = type(task).__name__.lower()
        via = f" via {_places(task.via)}" if isinstance(task, orders.Going) and task.via else ""
        match task:
            case orders.March(to) | orders.Withdraw(to) | orders.Scout(to):
                word = "" if to is None or to.shift else " towards" if verb == "scout" else " to"
                return f"{verb}{word} {spot_text(to)}{via}" if to else verb + via
            case orders.Defend(to) | orders.Screen(to):
                return f"{verb} {spot_text(to)}{via}" if to else verb + via
            case orders.Pursue(target) if target == Foe():
                return f"{verb} any enemy who runs{via}"
            case orders.Attack() | orders.Charge() | orders.Bombard() | orders.Pursue():
                return f"{verb} {target_text(self.theatre.rules, task.target)}{via}"
            case orders.Support(unit) | orders.Join(unit):
                return f"{verb} {self.name(unit)}{via}"
            case orders.Hold() | orders.Detach():
                return verb
            case orders.Form(formation):
                return f"form {FORMATIONS[formation][0]}"
            case orders.Until(condition):
                return f"until {self.condition(condition)}"

    def condition(self, condition: Condition) -> str:
        match condition:
            case conditions.Senses(omen):
                return omen.value
            case conditions.Loses(percent):
                return f"losses exceed {percent}%"
            case conditions.Strikes(time):
                return self.theatre.hour(time)
            case conditions.Arrives(unit, at, name):
                return f"{self.name(unit)} {f'reaches {name or at}' if at else 'arrives'}"
            case conditions.Holds(at, name, ours):
                return f"{name or at} is {'ours' if ours else 'in enemy hands'}"


def canonical(outlook: Outlook, give: Give) -> str:
    phrasing = Phrasing(
        outlook.theatre, lambda unit: names_in(outlook).address(outlook.friends[unit])
    )
    courier = ", by two couriers" if give.couriers > 1 else ", by courier" * give.by_courier
    return f"{phrasing.name(give.order.to)}{courier}: {phrasing.order(give.order)}"


def spot_text(spot: Spot) -> str:
    return spot.name or str(spot.at)


def target_text(rules: Rulebook, target: Target) -> str:
    match target:
        case Spot():
            return spot_text(target)
        case Foe(at, kind):
            noun = rules.kinds[kind].noun if kind else "enemy"
            return f"the {noun} at {at}" if at else f"the nearest {noun}"


def _places(spots: tuple[Spot, ...]) -> str:
    names = [spot_text(spot) for spot in spots]
    # Commas between figures would run them together.
    return " and ".join(names) if any(name[0].isdigit() for name in names) else listed(names)

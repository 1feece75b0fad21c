"""The fronts in a view, and the lines and routes that its orders draw."""

from collections.abc import Iterator
from enum import Enum, auto

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.typed_orders import OrderView, Verb
from kriegsspiel_shared.view import Briefing, UnitView, View

Line = tuple[Hex, ...]
"""Its ends, and any bends between."""
AMENDING = {Verb.FORM, Verb.FEAT, Verb.FACE, Verb.RELOAD, Verb.CEASE_FIRE, Verb.OPEN_FIRE}
"""An order of only these leaves the standing order in force."""


class Stage(Enum):
    """Where an order stands. Each is drawn over those before it."""

    REPLACED = auto()
    CONFIRMED = auto()
    SENT = auto()
    WRITTEN = auto()


def is_attacking(briefing: Briefing, unit: UnitView) -> bool:
    """Whether he is to attack his front, and not to hold it."""
    order, verbs = unit.order_data, briefing.display.attacking_verbs
    return order is not None and not order.done and any(map(order.begins_with, verbs))


def replaced_units(view: View) -> set[str]:
    """The ids of those whose standing order a line on the desk will replace at once."""
    lines = [
        line.order or ""
        for line in view.desk.written
        if (order := line.order_data) and not order.starts
        if any(step.verb not in AMENDING for step in order.steps)
    ]
    return {
        unit.id
        for unit in (view.picture.units if lines else ())
        if any(line.startswith((f"{unit.address}:", f"{unit.address}, by ")) for line in lines)
    }


def routes(view: View) -> list[tuple[Stage, Line]]:
    """Of the standing orders and those on the desk, in the order in which to draw them."""
    found = [(stage, route) for stage, route, _ in _orders(view) if route]
    return sorted(found, key=lambda each: each[0].value)


def ordered_lines(view: View) -> list[tuple[Stage, Line]]:
    """The lines that orders draw and that are not yet known as fronts, in the same order."""
    found = [(stage, line) for stage, _, lines in _orders(view) for line in lines]
    return sorted(found, key=lambda each: each[0].value)


def _orders(view: View) -> Iterator[tuple[Stage, Line, list[Line]]]:
    """Each with its route and its lines."""
    replaced = replaced_units(view)
    for unit in (each for each in view.picture.units if each.address and each.is_up):
        if unit.unconfirmed:
            stage, lines = Stage.SENT, _lines(unit.told_data)
        else:
            stage, lines = Stage.CONFIRMED, _lines(unit.order_data, begun=unit.front is not None)
        yield Stage.REPLACED if unit.id in replaced else stage, unit.route, lines
    for line in view.desk.written:
        stage = Stage.WRITTEN if line.replaced_by is None else Stage.REPLACED
        yield stage, line.route, _lines(line.order_data)


def _lines(order: OrderView | None, *, begun: bool = False) -> list[Line]:
    """Once a step is begun, its front stands for its line."""
    if order is None:
        return []
    parts = (order.steps[1:] if begun or order.done else order.steps, *order.provisos)
    return [step.line for part in parts for step in part if step.line]


def width(briefing: Briefing, hexes: int) -> str:
    metres = hexes * briefing.ground.hex_metres
    return f"{metres:,} m" if metres < 5000 else f"{(metres + 500) // 1000} km"


def in_words(briefing: Briefing, unit: UnitView) -> str:
    """Empty if he has no front. It is given from his left to his right."""
    if unit.front is None:
        return ""
    hexes, what = unit.front.hexes, "Front to attack" if is_attacking(briefing, unit) else "Front"
    ends = " to ".join(map(str, dict.fromkeys((hexes[0], hexes[-1]))))
    return f"{what}: {ends}, {width(briefing, len(hexes))}"

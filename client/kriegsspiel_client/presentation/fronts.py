"""The fronts in a view, and the lines that its orders draw."""

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import Briefing, UnitView, View

Line = tuple[Hex, ...]
"""Its ends, and any bends between."""


def is_attacking(briefing: Briefing, unit: UnitView) -> bool:
    """Whether he is to attack his front, and not to hold it."""
    order, verbs = unit.order_data, briefing.display.attacking_verbs
    return order is not None and not order.done and any(map(order.begins_with, verbs))


def ordered_lines(view: View) -> list[Line]:
    """Those of the orders on the desk, and of those that are not known to be taken up."""
    orders = [line.order_data for line in view.desk.written]
    orders += [unit.told_data for unit in view.picture.units if unit.unconfirmed and unit.is_up]
    parts = (part for order in orders if order for part in (order.steps, *order.provisos))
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

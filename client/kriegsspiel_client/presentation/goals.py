"""The places that sides must reach, and how near they are known to be to it."""

from collections.abc import Collection

from attrs import frozen

from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.view import Briefing, Goal, View


@frozen
class Progress:
    side: str
    goal: Goal
    area: Collection[Hex]
    there: int | None
    """How many are known to be in it, of those it takes. None for an enemy's goal."""


def progress(briefing: Briefing, view: View) -> list[Progress]:
    """Those of the sides that the view knows of come first."""
    found = []
    for side, goal in briefing.goals.items():
        pace = next(iter(briefing.rulebook.kinds.values())).marching
        area = nearby(with_known_ground(briefing, view).ground, pace, goal.at, goal.hexes)
        own = [unit for unit in view.picture.units if unit.side == side]
        alive = (unit for unit in own if not (unit.person and unit.person.wound == "dead"))
        there = sum(unit.at in area and unit.state not in ("gone", "expected") for unit in alive)
        found.append(Progress(side, goal, area, min(there, goal.men) if own else None))
    return sorted(found, key=lambda each: each.there is None)


def in_words(briefing: Briefing, each: Progress) -> str:
    goal = each.goal
    if each.there is None:
        return f"keep them from {goal.place}"
    whose = f"{each.side} " * (each.side != briefing.side)
    return f"{whose}{each.there} of {goal.men} at {goal.place}"

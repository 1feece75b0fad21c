"""A step of the debrief as a view, which the map can draw. The server has decided what it shows."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from kriegsspiel_shared import typed_orders
from kriegsspiel_shared.console import Console, CourierView
from kriegsspiel_shared.debrief import Debrief, Dispatch, Mark, Step
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import OrderView, Verb
from kriegsspiel_shared.view import (
    UMPIRE,
    ContactView,
    DeskView,
    PersonView,
    Picture,
    Status,
    UnitView,
    View,
    WrittenLine,
)


def truth(debrief: Debrief, number: int, letter: Dispatch | None = None) -> View:
    """With its couriers, and the way that one letter went."""
    step = debrief.steps[number]
    view = _view(debrief, step, UMPIRE, step.truth)
    way = tuple(spot for spot, _ in groupby(letter.track)) if letter else ()
    desk = evolve(view.desk, written=(WrittenLine(0, "", None, 0, way),))
    couriers = tuple(_courier(debrief, p.letter, p.courier) for p in step.post if p.courier)
    return evolve(view, desk=desk, console=Console((), (), couriers, False, False, None))


def belief(debrief: Debrief, number: int, leader: str, *, whole: bool) -> View:
    """A leader's picture. Unless it is whole, it has only himself and his mistakes."""
    step = debrief.steps[number]
    wrong, believed = step.mistaken.get(leader, ()), step.beliefs.get(leader, ())
    shown = [n for n in believed if whole or n in wrong or debrief.marks[n].unit == leader]
    return _view(debrief, evolve(step, fronts=()), leader, shown)


def action(debrief: Debrief, number: int, letter: Dispatch | None = None) -> Hex | None:
    """The middle of what there is to see: the letter that is followed, a turning point, the
    fighting, or else whoever has moved."""
    step, before = debrief.steps[number], debrief.steps[max(0, number - 1)]
    stood = {(debrief.marks[n].unit, debrief.marks[n].at) for n in before.truth}
    marks = (debrief.marks[n] for n in step.truth)
    ridden = letter.track[: max(0, number - letter.first_step) + 1] if letter else ()
    spots = (
        list(ridden[-1:])
        or [point.at for point in debrief.turning_points if point.step == number and point.at][:1]
        or [target for _, target in step.shots]
        or [mark.at for mark in marks if (mark.unit, mark.at) not in stood]
    )
    return min(spots, key=lambda at: sum(distance(at, other) for other in spots), default=None)


def _view(debrief: Debrief, step: Step, seat: str, numbers: Sequence[int]) -> View:
    marks, ground = [debrief.marks[n] for n in numbers], debrief.briefing.ground
    enemies = [mark for mark in marks if mark.unit is None]
    picture = Picture(
        units=tuple(_unit(debrief, step, mark) for mark in marks if mark.unit),
        contacts=tuple(_contact(n, mark, step.clock) for n, mark in enumerate(enemies, 1)),
        objectives=step.objectives,
        in_sight=tuple((row + 1, 1, ground.columns) for row in range(ground.rows)),
        command_radius_metres=None,
        terrain=step.terrain,
        ages=step.ages,
    )
    status = Status(step.turn, 0, step.clock, step.window, "over", False, "", None, None)
    return View(seat, status, DeskView(0, (), False, ()), picture, (), ())


def _courier(debrief: Debrief, number: int, at: Hex) -> CourierView:
    letter = debrief.letters[number]
    text = f"{letter.sender_name} to {letter.to_name}: {letter.text}"
    return CourierView(f"{letter.sender}/{number + 1}", letter.side or "", at, text)


def _unit(debrief: Debrief, step: Step, mark: Mark) -> UnitView:
    assert mark.unit and mark.side and mark.kind
    kind, size = debrief.briefing.rulebook.kinds[mark.kind], mark.strength or 0
    stance = mark.formation or "standing"
    person = PersonView(stance, None, 0, 0, 0, False, (), None, True, False, False, False, None)
    front = next((each for each in step.fronts if each.leader == mark.unit), None)
    verb = Verb.ATTACK if front and front.attacked else Verb.DEFEND
    return UnitView(
        id=mark.unit,
        name=mark.name,
        at=mark.at,
        strength=size,
        as_of=mark.as_of or step.clock,
        side=mark.side,
        kind=mark.kind,
        where="",
        leader=None,
        commands=None,
        leads=not kind.troops,
        guns=size if kind.serves_guns else 0,
        formation=mark.formation or "",
        facing=mark.facing or "east",
        state=mark.state or UnitState.STEADY,
        notes=(),
        reported=mark.as_of or step.clock,
        order=None,
        person=person if kind.body else None,
        order_data=OrderView((typed_orders.Step(verb),)),
        front=front.front if front else None,
    )


def _contact(number: int, mark: Mark, clock: str) -> ContactView:
    return ContactView(
        id=f"E{number}",
        label=mark.name,
        at=mark.at,
        as_of=mark.as_of or clock,
        where="",
        in_sight=mark.as_of is None,
        source="",
        side=mark.side,
        kind=mark.kind,
        strength=mark.strength,
        formation=mark.formation,
        facing=mark.facing,
        state=mark.state,
        stance=mark.formation,
    )

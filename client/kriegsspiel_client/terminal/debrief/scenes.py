"""A step of the debrief as a view, which the map can draw as it draws any other."""

from itertools import groupby

from attrs import evolve

from kriegsspiel_shared.console import Console, CourierView
from kriegsspiel_shared.debrief import Debrief, Dispatch, FrontMark, Mark
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb
from kriegsspiel_shared.view import (
    UMPIRE,
    ContactView,
    DeskView,
    ObjectiveView,
    PersonView,
    Picture,
    Status,
    UnitView,
    View,
    WrittenLine,
)


def scene(
    debrief: Debrief, number: int, leader: str | None = None, letter: Dispatch | None = None
) -> View:
    """The truth, with its couriers and the way that one letter went; or a leader's picture."""
    step, ground = debrief.steps[number], debrief.briefing.ground
    marks = [debrief.marks[n] for n in (step.beliefs.get(leader, ()) if leader else step.truth)]
    enemies = [mark for mark in marks if mark.unit is None]
    units = (_unit(debrief, mark, step.clock) for mark in marks if mark.unit)
    fronts = {} if leader else {each.leader: each for each in step.fronts}
    picture = Picture(
        units=tuple(_on_front(u, fronts[u.id]) if u.id in fronts else u for u in units),
        contacts=tuple(_contact(n, mark, step.clock) for n, mark in enumerate(enemies, 1)),
        objectives=tuple(
            ObjectiveView(place.name, place.at, place.points, step.holders.get(place.name))
            for place in ground.objectives
        ),
        in_sight=tuple((row + 1, 1, ground.columns) for row in range(ground.rows)),
        command_radius_metres=None,
        terrain=step.terrain,
        ages=step.ages,
    )
    way = tuple(spot for spot, _ in groupby(letter.track)) if letter else ()
    return View(
        leader or UMPIRE,
        Status(step.turn, 0, step.clock, step.window, "over", False, "", None, None),
        DeskView(0, (WrittenLine(0, "", None, 0, way),), False, ()),
        picture,
        (),
        (),
        None if leader else Console((), (), _couriers(debrief, number), False, False, None),
    )


def _couriers(debrief: Debrief, number: int) -> tuple[CourierView, ...]:
    return tuple(
        CourierView(
            f"{each.sender}/{n}",
            each.side,
            each.track[number - each.first_step],
            f"{each.sender_name} to {each.to_name}: {each.text}",
        )
        for n, each in enumerate(debrief.letters, 1)
        if each.side and 0 < number - each.first_step < len(each.track) - 1
    )


def _unit(debrief: Debrief, mark: Mark, clock: str) -> UnitView:
    assert mark.unit and mark.side and mark.kind
    kind, size = debrief.briefing.rulebook.kinds[mark.kind], mark.strength or 0
    unit = UnitView(
        id=mark.unit,
        name=mark.name,
        at=mark.at,
        strength=size,
        as_of=mark.as_of or clock,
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
        reported=mark.as_of or clock,
        order=None,
    )
    if not kind.body:
        return unit
    stance = mark.formation or "standing"
    person = PersonView(stance, None, 0, 0, 0, False, (), None, True, False, False, False, None)
    return evolve(unit, person=person)


def _on_front(unit: UnitView, mark: FrontMark) -> UnitView:
    order = OrderView((Step(Verb.ATTACK if mark.attacked else Verb.DEFEND),))
    return evolve(unit, front=mark.front, order_data=order)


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

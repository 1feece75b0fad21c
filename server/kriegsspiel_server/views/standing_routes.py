"""What is left of the way that each standing order takes, by one leader's knowledge."""

from functools import lru_cache
from itertools import pairwise

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Aimed, Duty, Foe, Going, GoingTo, Order, Spot, Task
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.picture_labels import unconfirmed
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.view import UnitView


def with_routes(outlook: Outlook, units: tuple[UnitView, ...]) -> tuple[UnitView, ...]:
    """For himself and those under him. An order that is not yet confirmed counts as given."""
    routes = (_route(outlook, unit) for unit in units)
    return tuple(evolve(u, route=way) if way else u for u, way in zip(units, routes, strict=True))


def _route(outlook: Outlook, unit: UnitView) -> tuple[Hex, ...]:
    if not unit.address or not unit.is_on_the_map or (friend := outlook.friends[unit.id]).broken:
        return ()
    if unconfirmed(unit):
        return _searched(outlook, outlook.knowledge.told[unit.id].order)
    if (duty := friend.duty) is None or duty.done or not duty.tasks:
        return ()
    tasks = (_rest_of_task(outlook, friend, duty), *duty.tasks[duty.step + 1 :])
    return _searched(outlook, Order(unit.id, tasks, duty.manner))


@lru_cache(maxsize=256)
def _searched(outlook: Outlook, order: Order) -> tuple[Hex, ...]:
    route = narrator(outlook.rules).route(outlook, order)
    return route if len(route) > 1 else ()


def _rest_of_task(outlook: Outlook, friend: Friend, duty: Duty) -> Task:
    """The present task, aimed where it was last known to be, and less the places now behind."""
    task = duty.task
    if isinstance(task, GoingTo) and task.to and task.to.shift:
        task = evolve(task, to=Spot(task.to.shift.end(outlook.ground, duty.origin)))
    elif isinstance(task, Aimed) and isinstance(task.target, Foe) and duty.quarry:
        task = evolve(task, target=evolve(task.target, at=duty.quarry))
    if not isinstance(task, Going) or not task.via:
        return task
    passed = friend.waypoints
    aim = task.to if isinstance(task, GoingTo) else task.target if isinstance(task, Aimed) else None
    if friend.as_of > friend.reported and aim and aim.at:
        stops = [duty.origin, *(spot.at for spot in task.via), aim.at]
        passed += _leg_of(friend.at, stops[passed:])
    return evolve(task, via=task.via[passed:])


def _leg_of(at: Hex, stops: list[Hex]) -> int:
    """Troops who are seen from afar do not say how far they have got. They are taken to be on the
    leg that they are least out of the way for."""
    detours = [distance(a, at) + distance(at, b) - distance(a, b) for a, b in pairwise(stops)]
    return detours.index(min(detours)) if detours else 0

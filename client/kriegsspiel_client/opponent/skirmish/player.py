"""The lines that the computer writes for a skirmish in one window."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.skirmish import side_tasks
from kriegsspiel_client.opponent.skirmish.advance import Advance
from kriegsspiel_client.opponent.skirmish.assessment import Man, Scene
from kriegsspiel_client.opponent.skirmish.beasts import Hunt
from kriegsspiel_client.opponent.skirmish.danger import Danger
from kriegsspiel_client.opponent.skirmish.guard import Guard
from kriegsspiel_client.opponent.skirmish.levels import DOCTRINES, Doctrine
from kriegsspiel_client.opponent.skirmish.orders import Order, Orders, Urgency
from kriegsspiel_client.opponent.skirmish.search import likeliest
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import Briefing, Goal, View

_TIME_FOR_AID = 6
"""The spare pulses that first aid needs."""


def write_orders(briefing: Briefing, view: View, strength: str) -> list[str]:
    doctrine = DOCTRINES.get(strength)
    scene = Scene(briefing, view, doctrine or Doctrine())
    if view.desk.to_comply_with:
        return ["comply"]
    if not scene.men or (doctrine and not doctrine.alert and view.status.pulse > 1):
        return []
    if any(letter.kind == LetterKind.ORDER and letter.to == view.seat for letter in view.letters):
        # One who has had orders from above keeps to them.
        return _lines(scene, side_tasks.reloads(scene, Danger(scene), scene.men))
    return _lines(scene, _plan(scene) if doctrine else {m.id: _rush(scene, m) for m in scene.men})


def _objective(scene: Scene, start: Hex) -> tuple[Goal, bool] | None:
    """The objective to play for, and whether to hold it. A side with most points holds."""
    places, camp = scene.view.picture.objectives, scene.briefing.camp(scene.briefing.side)
    ours = [place for place in places if place.holder in camp]
    holding = 2 * sum(place.points for place in ours) > sum(place.points for place in places)
    wanted = ours if holding else [place for place in places if place not in ours]
    if not wanted:
        return None
    place = max(wanted, key=lambda each: each.points / (5 + distance(start, each.at)))
    return Goal(place.name, place.at, len(scene.men), 0), holding


def _rush(scene: Scene, man: Man) -> Order | None:
    objective, enemy = _objective(scene, man.at), scene.nearest_enemy(man.at)
    goal = scene.goal or (objective[0] if objective else None)
    if goal is None and enemy and not enemy.gone:
        charge = Step(Verb.CHARGE, unit=enemy.contact.id)
        return None if man.is_to(Verb.CHARGE) else Order((charge,))
    goal = goal or scene.barred
    spot = goal.at if goal else likeliest(scene, man)
    there = man.at in scene.extent(goal) if goal else distance(man.at, spot) <= 1
    return None if there or (man.moving and man.bound == spot) else Order((Step(Verb.RUN, spot),))


def _plan(scene: Scene) -> Orders:
    hunters = [man for man in scene.men if man.kind.beast and scene.goal is None]
    orders: Orders = {man.id: Hunt(scene, man).order() for man in hunters if man.in_touch}
    men = [man for man in scene.men if man not in hunters]
    return orders | _fight(scene, men) if men else orders


def _task(scene: Scene, danger: Danger, men: Sequence[Man]) -> Advance | Guard:
    first = scene.me or men[0]
    if scene.goal:
        return Advance(scene, danger, men, scene.goal)
    if scene.barred:
        return Guard(scene, danger, men, scene.barred)
    sought = Goal("", likeliest(scene, first), len(men), 2), False
    goal, holding = _objective(scene, first.at) or sought
    return (Guard if holding else Advance)(scene, danger, men, goal)


def _fight(scene: Scene, men: Sequence[Man]) -> Orders:
    danger, busy = Danger(scene), Orders()
    task = _task(scene, danger, men)

    def free() -> list[Man]:
        return [man for man in men if man.in_touch and not man.kind.beast and man.id not in busy]

    if scene.doctrine.drilled:
        busy |= side_tasks.grenades(scene, free())
    has_time = isinstance(task, Guard) or task.slack > _TIME_FOR_AID
    busy |= (aid := side_tasks.first_aid(scene, danger, free()) if has_time else {})
    if scene.goal:
        busy |= side_tasks.bearers(scene, free(), scene.goal, [man for man in men if man.id in aid])
    orders = task.orders(busy)
    idle = [man for man in free() if orders.get(man.id) is None]
    return busy | orders | side_tasks.reloads(scene, danger, idle)


def _lines(scene: Scene, orders: Orders) -> list[str]:
    """The most urgent have first call on the pool, and its last point is kept for them."""
    lines, points = [], scene.view.desk.points
    wanted = [(order, man) for man in scene.men if (order := orders.get(man.id)) and man.in_touch]
    for order, man in sorted(wanted, key=lambda each: each[0].urgency):
        if _stands(order, man):
            continue
        if not man.is_me:
            if points <= (1 if order.urgency is Urgency.SPARE else 0):
                continue
            points -= 1
        lines.append(f"{man.unit.address}: {order}")
    return lines


def _stands(order: Order, man: Man) -> bool:
    """Whether it would change nothing: all that it adds to his order is a stance that he has."""
    crouching = man.person.stance == "crouching"
    steps = order.steps[1:] if crouching and order.steps[0].verb is Verb.CROUCH else order.steps
    return man.steps in (order.steps, steps)

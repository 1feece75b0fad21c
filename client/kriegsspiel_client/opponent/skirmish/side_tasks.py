"""What is done when the chance comes: grenades, reloading, first aid and carrying the fallen."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.skirmish.assessment import Enemy, Man, Scene
from kriegsspiel_client.opponent.skirmish.danger import Danger, hit_chance
from kriegsspiel_client.opponent.skirmish.orders import Order, Orders, Urgency, mark_of
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.rulebook.skirmish import within
from kriegsspiel_shared.rulebook.wounds import Grade
from kriegsspiel_shared.states import UnitNote
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import Goal, UnitView

_SAFE = 0.05
_LULL = 3
"""Pulses since an enemy was seen."""
_SKILL = "first_aid"
_AT_HAND = 3


def grenades(scene: Scene, men: Sequence[Man]) -> Orders:
    """One at a time for each enemy who is in cover, or has another beside him."""
    orders: Orders = {}
    targets = [e for e in scene.enemies if e.weapon and e.age <= 2 and not e.gone]
    for man in sorted(men, key=lambda man: not man.is_to(Verb.THROW)):
        if man.person.carrying or not man.person.grenades:
            continue
        meant = mark_of(man.steps, Verb.THROW)
        worth = [enemy for enemy in targets if _is_worth_a_grenade(scene, man, enemy)]
        if worth and (meant or not man.moving):
            mark = min(worth, key=lambda e: (e.at != meant, distance(man.at, e.at))).at
            order = Order((Step(Verb.THROW, mark), Step(Verb.COVER, mark)), Urgency.FIGHT)
            orders[man.id] = None if meant == mark else order
            targets = [enemy for enemy in targets if distance(enemy.at, mark) > 1]
    return orders


def _is_worth_a_grenade(scene: Scene, man: Man, enemy: Enemy) -> bool:
    ground, rules = scene.ground, scene.rules.grenade
    if within(rules.bands, ground.metres(man.at, enemy.at)) is None:
        return False
    if (line := fire_line(ground, man.at, enemy.at)) is None:
        return False
    blast = ground.hexes(rules.blast[-1].metres)
    if any(distance(s, enemy.at) <= blast for f in scene.friends for s in (f.at, f.bound)):
        return False
    together = sum(e.seen and distance(e.at, enemy.at) <= 1 for e in scene.enemies)
    return line.cover > 1 or together > 1


def reloads(scene: Scene, danger: Danger, men: Sequence[Man]) -> Orders:
    """A magazine that is more than half spent is changed while nobody can be fired on."""
    orders: Orders = {}
    for man in men:
        person, told, told_at = man.person, man.unit.told_data, man.unit.told_at
        if not man.weapon or not person.magazines or person.reloading or person.carrying:
            continue
        asked = told and told.is_only(Verb.RELOAD) and told_at and scene.age(told_at) <= _LULL
        low = 0 < 2 * person.rounds < man.weapon.magazine
        still = all(step.verb is Verb.COVER for step in man.steps)
        if low and still and not asked and _is_quiet(scene, danger, man.unit):
            orders[man.id] = Order((Step(Verb.RELOAD),), Urgency.SPARE)
    return orders


def _is_quiet(scene: Scene, danger: Danger, unit: UnitView) -> bool:
    fresh = (enemy for enemy in scene.enemies if enemy.age < _LULL)
    return UnitNote.IN_ACTION not in unit.note_codes and not any(
        unit.at in danger.by_enemy.get(enemy, ()) or distance(enemy.at, unit.at) <= scene.earshot
        for enemy in fresh
    )


def _is_alive(unit: UnitView) -> bool:
    return unit.person is not None and unit.person.wound != Grade.DEAD.value


def first_aid(scene: Scene, danger: Danger, men: Sequence[Man]) -> Orders:
    """A healer goes to a fallen man who lies near and out of danger. Another helps only one who
    is close by, when he has no gun to serve."""
    orders: Orders = {}
    carried = {friend.person.carrying for friend in scene.friends}
    for unit in scene.fallen:
        if not unit.person or unit.person.tended or not _is_alive(unit) or unit.id in carried:
            continue
        if danger.upright[unit.at] > _SAFE or not _is_quiet(scene, danger, unit):
            continue
        able = [
            man
            for man in men
            if man.id not in orders and not man.person.carrying
            if _SKILL in man.kind.skills or not (scene.enemies and man.weapon)
            if distance(man.at, unit.at) <= (scene.earshot if _SKILL in man.kind.skills else 2)
        ]
        step = Step(Verb.AID, unit=unit.id)
        if able:
            man = min(able, key=lambda m: (step not in m.steps, _SKILL not in m.kind.skills))
            orders[man.id] = None if step in man.steps else Order((step,))
    return orders


def bearers(scene: Scene, men: Sequence[Man], goal: Goal, healers: Sequence[Man]) -> Orders:
    """Carries as many of the fallen as the goal needs. A man is not moved while a healer who is
    near has still to treat him."""
    place, orders = scene.extent(goal), Orders()
    carried = {friend.person.carrying for friend in scene.friends}
    alive = [unit for unit in scene.fallen if _is_alive(unit)]
    lying = [unit for unit in alive if unit.id not in carried and unit.at not in place]
    short = max(0, goal.men - len(scene.friends) - len(alive) + len(lying))

    def trouble(unit: UnitView) -> int:
        gap = min((distance(man.at, unit.at) for man in men), default=0)
        return gap + 2 * distance(unit.at, goal.at)

    for unit in sorted(lying, key=trouble)[:short]:
        step = Step(Verb.LIFT, unit=unit.id)
        free = [m for m in men if m.id not in orders and (m.at in place or not m.person.carrying)]
        if not free:
            break
        untended = unit.person and not unit.person.tended
        if untended and any(distance(healer.at, unit.at) <= _AT_HAND for healer in healers):
            continue
        man = min(
            free,
            key=lambda man: (
                step not in man.steps,
                man.person.carrying is not None,
                distance(man.at, unit.at) + 12 * _firepower(scene, man),
            ),
        )
        steps = (*man.unburdening, step)
        orders[man.id] = None if step in man.steps else Order(steps, Urgency.FIGHT)
    return orders


def _firepower(scene: Scene, man: Man) -> float:
    return hit_chance(scene, man.weapon, scene.earshot) if man.weapon else 0

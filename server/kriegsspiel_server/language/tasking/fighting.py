"""What each hostile verb comes to, and at what it is aimed when it names nothing."""

from contextlib import suppress

from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Enemy, Site
from kriegsspiel_server.language.pointing.sites import bank_of
from kriegsspiel_server.language.tasking.aims import assault
from kriegsspiel_server.language.tasking.tasker import Tasker
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.orders import Ban, Deed, Foe, Form, Manner, Spot, Stance, Task, Until
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.answer_codes import Code

_AT_CLOSE_QUARTERS = ("attack", "assault", "storm", "tak", "seiz", "captur", "occup", "secur")
"""Guns do any other harm from where they can fire."""
_RENEWS = ("renew", "keep", "resum", "continu", "press", "maintain", "have another")


def attack(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site is None and step.words.lower().endswith("hold"):
        place = tasker.ground.named.get(tasker.here)
        site = Site(Spot(tasker.here, place.name if place and place.at == tasker.here else None))
    said = step.words.lower()
    closes = said != "take out" and any(word in said for word in _AT_CLOSE_QUARTERS)
    if step.verb in ("ATTACK", "FIGHT") and not closes and is_a_battery(tasker):
        return bombard(tasker, step, site)
    if site is None and step.on_axis:
        site = step.via.pop()
    site = site or _last_target(tasker) or _old_target(tasker, step) or _far_bank(tasker, step)
    task = orders.Attack(*assault(tasker, step, site))
    keeps = (step.verb == "OCCUPY" and step.until) or step.words.lower().endswith("hold")
    if keeps and isinstance(task.target, Spot):
        # In 'occupy the mill until nine', it is the holding that ends.
        tasker.tasks.append(task)
        return orders.Defend(task.target)
    return task


def is_a_battery(tasker: Tasker) -> bool:
    kinds = [tasker.outlook.kind(unit) for unit in tasker.outlook.units_of(tasker.who)]
    return bool(kinds) and all(kind.serves_guns for kind in kinds)


def _last_target(tasker: Tasker) -> Site | None:
    """'Bombard the mill, then attack'."""
    shelled = any(isinstance(task, orders.Bombard) for task in tasker.tasks)
    between = (Form, Until, orders.March) if shelled else (Form, Until)
    aimed = (task for task in reversed(tasker.tasks) if not isinstance(task, between))
    last = next(aimed, None)
    return (
        Site(last.target)
        if isinstance(last, orders.Bombard | orders.Attack) and isinstance(last.target, Spot)
        else None
    )


def _old_target(tasker: Tasker, step: Step, *, fires: bool = False) -> Site | None:
    """'Attack again' and 'keep firing' are at whatever he was last told to."""
    said = step.words.lower()
    if not (said.endswith("again") or said.startswith(_RENEWS)):
        return None
    told, duty = tasker.outlook.knowledge.told.get(tasker.who.id), tasker.who.duty
    tasks = (*(duty.tasks if duty else ()), *(told.order.tasks if told else ()), *tasker.before)
    aims = (
        task.target
        for task in reversed(tasks)
        if isinstance(task, orders.Attack | orders.Charge | orders.Bombard)
        and isinstance(task, orders.Bombard) == fires
    )
    target = next(aims, None)
    if isinstance(target, Foe):
        near = Spot(target.at) if target.at else None
        return Site(enemy=Enemy(target.kind, sorts=frozenset({"nearest"}), near=near))
    return Site(target) if target else None


def _far_bank(tasker: Tasker, step: Step) -> Site | None:
    """'Charge across the bridge' is at the ground at its other end, and whoever holds that."""
    if not step.via:
        return None
    over = step.via[-1].spot
    plain = step.across and step.verb != "OUTFLANK" and not step.words.lower().endswith("back")
    if not plain or over is None or not tasker.ground.at(over.at).crossing:
        raise RefusalError(
            Code.INCOMPLETE,
            "That gives a way, but no target. Name one, or write 'the nearest enemy'.",
        )
    start = next((at for at in reversed(tasker.trail) if at != over.at), tasker.who.at)
    return Site(bank_by_name(tasker, over.at, landscape.far_bank(tasker.ground, over.at, start)))


def bank_by_name(tasker: Tasker, crossing: Hex, bank: Hex) -> Spot:
    """'The east bank of the ford', if those words give just that hex."""
    pointer, muster = Pointer(tasker.outlook, tasker.who), tasker.outlook.muster
    for side in (muster.front, muster.retreat):
        with suppress(RefusalError):
            if (spot := bank_of(pointer, side, crossing).place()).at == bank:
                return spot
    return Spot(bank)


def outflank(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if not (step.via or step.round or step.source):
        step.flank = "side"
    return attack(tasker, step, site)


def fight(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    if site:
        return attack(tasker, step, site)
    tasker.manner = tasker.manner.amended(Manner(stance=Stance.ENGAGE))
    return None


def charge(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.enemy and "fleeing" in site.enemy.sorts:
        return pursue(tasker, step, site)
    shelled = any(isinstance(task, orders.Bombard) for task in tasker.tasks)
    site = site or (_last_target(tasker) if shelled else None)
    site = site or _old_target(tasker, step) or _far_bank(tasker, step)
    return orders.Charge(*assault(tasker, step, site))


def bombard(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if step.source and not step.source.is_a_way:
        tasker.tasks.append(orders.March(step.source.place()))
        step.source = None
    site = site or _old_target(tasker, step, fires=True)
    return orders.Bombard(*assault(tasker, step, site))


def fire(tasker: Tasker, step: Step, site: Site | None) -> Task:
    """Infantry that is to fire closes to musket range, and no nearer."""
    kinds = [tasker.outlook.kind(unit) for unit in tasker.outlook.units_of(tasker.who)]
    if any(kind.serves_guns for kind in kinds) or not any(kind.fire for kind in kinds):
        return bombard(tasker, step, site)
    tasker.manner = tasker.manner.amended(Manner(bans=(Ban(Deed.CHARGE),)))
    return orders.Attack(*assault(tasker, step, site))


def pursue(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.is_a_way:
        raise RefusalError(Code.CANNOT, "He pursues wherever the enemy runs. Give no direction.")
    target, via = assault(tasker, step, site)
    return orders.Pursue(Foe(target.at) if isinstance(target, Spot) else target, via)

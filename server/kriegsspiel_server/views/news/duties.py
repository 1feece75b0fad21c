"""What a leader says that he is doing, by his order and by where his men are."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.language.phrasing import target_text
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.letters import (
    Report,
)
from kriegsspiel_server.model.news import (
    Friend,
)
from kriegsspiel_server.model.orders import Duty, Foe, Spot, Target
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.news.teller import Teller
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex, distance

_PINNING_HEXES = 4


def _bodies(theatre: Theatre, writer: Friend, report: Report) -> list[Friend]:
    """The unbroken troops that make his line. With none, he stands for them."""
    fit = (u for u in report.friends if u.present and u.strength)
    troops = [unit for unit in fit if not unit.broken]
    following = [unit for unit in troops if not unit.garrison or unit.id == writer.id] or troops
    return [u for u in following if theatre.rules.kinds[u.kind].fills_hex] or following or [writer]


def _ground_of(theatre: Theatre, duty: Duty, spot: Spot) -> Sequence[Hex]:
    """His front, if he has chosen one, or else what the order names."""
    if duty.front:
        return duty.front.hexes
    at = spot.shift.end(theatre.ground, duty.origin) if spot.shift else spot.at
    return traced(spot.line or (at,))


def _gap(unit: Friend, ground: Sequence[Hex]) -> int:
    return min(distance(unit.at, spot) for spot in ground)


def _is_manned(duty: Duty, bodies: Sequence[Friend], ground: Sequence[Hex]) -> bool:
    """A third of his men are on it. The rest may be in a second line, or in reserve."""
    reach = 2 if duty.done and not duty.front else 1
    there = [unit for unit in bodies if _gap(unit, ground) <= reach]
    men, of = (sum(unit.strength for unit in each) for each in (there, bodies))
    return bool(there) and 3 * men >= of


def _defending(teller: Teller, duty: Duty, bodies: Sequence[Friend], post: Spot) -> str:
    ground, name = _ground_of(teller.theatre, duty, post), _spot(teller.theatre, post)
    if _is_manned(duty, bodies, ground):
        return f"I am defending {name}."
    if not duty.done:
        return f"I am moving to defend {name}."
    away = [unit for unit in bodies if _gap(unit, ground) > 1]
    main = max(away, key=lambda unit: unit.strength)
    return f"I am to defend {name}, but most of my men are {teller.where(main.at)}."


def _pinning(theatre: Theatre, duty: Duty, bodies: Sequence[Friend], target: Target) -> str:
    at = (duty.quarry if isinstance(target, Foe) else None) or target.at
    if at is None:
        return f"I am to pin {_target(theatre, target)}."
    ground = _ground_of(theatre, duty, target if isinstance(target, Spot) else Spot(at))
    if isinstance(target, Spot):
        whom = f"the enemy {f'on {target.name}' if target.line else where(theatre.ground, at)}"
    else:
        whom = _target(theatre, Foe(at, target.kind))
    near = any(_gap(unit, ground) <= _PINNING_HEXES for unit in bodies)
    return f"I am keeping {whom} occupied." if near else f"I am moving up to pin {whom}."


def doing(teller: Teller, writer: Friend, report: Report) -> str:
    theatre, duty = teller.theatre, writer.duty
    bodies = _bodies(theatre, writer, report)
    if writer.gone:
        return "I go on with the retreat."
    if writer.broken:
        return "We are in no state to fight."
    if not writer.leads and not writer.garrison:
        return "We are making for the main body."
    if duty is None:
        return "I hold my ground."
    match task := duty.task:
        case orders.Attack(Spot() as taken) | orders.Charge(Spot() as taken) if duty.done:
            return _defending(teller, duty, bodies, taken)
        case orders.Relieve(unit) if duty.front and _is_manned(duty, bodies, duty.front.hexes):
            return f"I hold the front that {teller.name(unit)} held."
        case orders.Attack(Spot() as goal) if not goal.line and _stands_in(teller, writer, goal):
            return f"I have {_spot(theatre, goal)}, and am still fighting for the ground about it."
        case _ if duty.done and not isinstance(task, orders.Defend):
            return "I hold my ground."
        case orders.March(to, along=str(road)):
            return f"I am marching along {road} to {_spot(theatre, to)}."
        case orders.March(to):
            return f"I am marching on {_spot(theatre, to)}."
        case orders.Withdraw(to):
            return f"I am falling back on {_spot(theatre, to)}." if to else "I am falling back."
        case orders.Defend(to) if to:
            return _defending(teller, duty, bodies, to)
        case orders.Attack(Spot() as goal) if (
            _gap(writer, _ground_of(theatre, duty, goal)) > narrator(theatre.rules).attack_hexes
        ):
            return f"I am marching to attack {_spot(theatre, goal)}."
        case orders.Attack(target) | orders.Charge(target):
            verb = "attacking" if isinstance(task, orders.Attack) else "charging"
            return f"I am {verb} {_target(theatre, target)}."
        case orders.Bombard(target):
            return f"I am bombarding {_target(theatre, target)}."
        case orders.Scout(to):
            return f"I am scouting towards {_spot(theatre, to)}."
        case orders.Screen(to):
            return f"I am screening {_spot(theatre, to)}."
        case orders.Support(unit):
            return f"I am supporting {teller.name(unit)}."
        case orders.Join(unit):
            return f"I am on my way to {teller.name(unit)}."
        case orders.Pin(target):
            return _pinning(theatre, duty, bodies, target)
        case orders.Delay(to):
            toward = f", and shall fall back on {_spot(theatre, to)}" if to else ""
            return f"I am delaying the enemy{toward}."
        case orders.Reserve(unit):
            return f"I am in reserve behind {teller.whom(unit)}."
        case orders.Relieve(unit):
            return f"I am going up to relieve {teller.whom(unit)}."
        case orders.MarchToGuns():
            return "I shall march to the sound of any guns."
        case orders.Pursue():
            return "I am in pursuit."
        case (
            orders.Defend()
            | orders.Hold()
            | orders.Form()
            | orders.Detach()
            | orders.Attach()
            | orders.Until()
            | Act()
            | orders.Feat()
        ):
            return "I hold my ground."


def _stands_in(teller: Teller, writer: Friend, goal: Spot) -> bool:
    his = (unit for unit in teller.friends.values() if writer.id in (unit.id, unit.leader))
    return any(u.at == goal.at and u.strength and not u.broken for u in his)


def _spot(theatre: Theatre, spot: Spot) -> str:
    return (not spot.shift and spot.name) or f"the ground {where(theatre.ground, spot.at)}"


def _target(theatre: Theatre, target: Target) -> str:
    if isinstance(target, Spot):
        return _spot(theatre, target)
    if target.at is None:
        return target_text(theatre.rules, target)
    noun = theatre.rules.kinds[target.kind].noun if target.kind else "enemy"
    return f"the {noun} {where(theatre.ground, target.at)}"

"""A leader with no command rolls against his temper, and may depart from his orders."""

from kriegsspiel_server.conduct.battle.intent import Intent
from kriegsspiel_server.conduct.battle.plan import enemy_at_hand, is_mauled, plan, within_orders
from kriegsspiel_server.model.events import Decided
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Departed, Whim
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.temper import temper_score, whim


def leaders_plan(pulse: Pulse, leader: UnitId) -> list[Intent]:
    outlook = pulse.outlook(leader)
    as_told = plan(outlook, Whim.CARRY_ON)
    whim = Whim.CARRY_ON if pulse.truce else _left_to_himself(pulse, leader)
    if whim is Whim.CARRY_ON:
        return as_told
    instead = plan(outlook, whim)
    if _gist(pulse, instead) != _gist(pulse, as_told):
        _note_departure(pulse, leader, whim)
    return instead


def _gist(pulse: Pulse, intents: list[Intent]) -> dict[UnitId, object]:
    """Enough of a plan to tell whether a whim has changed what the troops will do."""
    gist: dict[UnitId, object] = {}
    for intent in intents:
        if (kind := pulse.kind(pulse.units[intent.unit])).troops:
            march = intent.route[: pulse.ground.hexes(kind.marching.open)]
            gist[intent.unit] = [stride.to for stride in march], intent.aim.charge
    return gist


def _left_to_himself(pulse: Pulse, leader: UnitId) -> Whim:
    """Commanders, and leaders who are played, commanded or still taking over, never roll. Nor
    does anyone in a retreat."""
    unit, outlook = pulse.units[leader], pulse.outlook(leader)
    if unit.side in pulse.world.beaten:
        return Whim.CARRY_ON
    if unit.leader is None or leader in pulse.played or leader in pulse.commanded:
        return Whim.CARRY_ON
    if outlook.taking_over or enemy_at_hand(outlook) is None:
        return Whim.CARRY_ON
    rules, mauled = pulse.rules.temper, is_mauled(outlook)
    factors = {unit.command.temper: rules.modifiers[unit.command.temper]}
    factors["mauled"] = rules.half_broken if mauled else 0
    roll = rolling.roll(pulse, "temper", leader, 2, factors=factors)
    score = temper_score(rules, roll, unit.command.temper, half_broken=mauled)
    choice = within_orders(outlook, whim(rules, score))
    pulse.events.append(Decided(leader, score, choice))
    return choice


def _note_departure(pulse: Pulse, leader: UnitId, choice: Whim) -> None:
    outlook, unit = pulse.outlook(leader), pulse.units[leader]
    if enemy := enemy_at_hand(outlook):
        temper, mauled = unit.command.temper, is_mauled(outlook)
        pulse.note(unit, Departed(choice, temper, enemy.at, mauled, outlook.clock))

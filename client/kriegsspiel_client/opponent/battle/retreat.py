"""When to draw off a command, and when to give up the battle."""

from kriegsspiel_client.opponent.battle.assessment import Command, Situation
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_shared.geometry.hexes import along

_CLEAR = 4
"""Troops who are further than so many hexes from the enemy can rally in peace."""
_BACK = 6
_SPENT = 0.12
_NEAR_BREAKING = 0.65
_OUTWEIGHED = 1.5
_PULSES_TO_GET_AWAY = 2


def is_spent(command: Command) -> bool:
    return command.fitness < _SPENT


def is_pressed(situation: Situation, command: Command) -> bool:
    return situation.gap(command) <= _CLEAR


def withdrawal(situation: Situation, command: Command) -> Mission:
    """One that is under way will do, unless he has ended it with the enemy still at hand."""
    ground = situation.ground
    back = (along(command.at, situation.rear, steps) for steps in range(_BACK, 0, -1))
    fit = (s for s in back if s in ground and ground.at(s).passable and not ground.at(s).crossing)
    line = f"withdraw to {next(fit, command.at)}"
    caught = "(done)" in (command.leader.order or "") and is_pressed(situation, command)
    return Mission(line, (line if caught else "withdraw to",))


def is_beaten(situation: Situation) -> bool:
    """It is not ahead on points, is near to breaking, and is outweighed by what it can see."""
    own = [unit for unit in situation.troops if unit.side == situation.me.side]
    broken = sum(unit.strength for unit in own if unit.state in ("broken", "gone"))
    breaks_at = sum(unit.strength for unit in own) * situation.rules.end.army_breaks_at / 100
    enemy = sum(each.power for each in situation.enemies)
    outweighed = enemy >= _OUTWEIGHED * sum(map(situation.power, situation.troops))
    hopeless = (outweighed or _pulses_withdrawing(situation) is not None) and not situation.is_ahead
    return broken >= _NEAR_BREAKING * breaks_at > 0 and hopeless


def has_got_away(situation: Situation) -> bool:
    """Or has had its chance to. It would be tedious to make the victor wait for the clock."""
    return (_pulses_withdrawing(situation) or 0) >= _PULSES_TO_GET_AWAY


def _pulses_withdrawing(situation: Situation) -> float | None:
    """None unless the whole army has been told to."""
    leaders = [c.leader for c in situation.commands if c.units and c.leader.state != "expected"]
    begun = [
        -situation.pulses_until(leader.told_at)
        for leader in leaders
        if leader.told_at and (leader.told or "").startswith("withdraw")
    ]
    return max(begun, default=None) if len(begun) == len(leaders) else None

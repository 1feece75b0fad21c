"""When to withdraw a command, when to give up the battle, and what to do once it is decided."""

from kriegsspiel_client.opponent.battle import general
from kriegsspiel_client.opponent.battle.assessment import Command, Situation
from kriegsspiel_client.opponent.battle.missions import Mission
from kriegsspiel_shared.geometry.hexes import along, distance
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import ContactView

_CLEAR = 4
"""Troops who are further than so many hexes from the enemy can rally in peace."""
_BACK = 6
_SPENT = 0.12
_NEAR_BREAKING = 0.85
_OUTWEIGHED = 1.5
_PULSES_TO_GET_AWAY = 2


def giving_way(situation: Situation, *, judges: bool) -> list[str] | None:
    """All the window's lines, if its army is retreating or should. `judges` is false for a level
    that never gives up. A retreat needs no orders, so its points go to those who are pressed."""
    view, commands = situation.view, situation.me.leader is None
    if situation.me.side in view.status.beaten:
        return general.attention(situation, (), view.desk.points, bids=True)
    may = commands and situation.rules.end.retreat_pulses and not view.desk.relieved
    if judges and may and not _has_won(situation) and is_beaten(situation):
        return ["retreat confirm"]
    return None


def pursuit(situation: Situation) -> dict[str, Mission] | None:
    """Once every enemy is beaten: a mission for each command that has steady horse, and for any
    other that is fit and has him close in front. The rest keep their orders."""
    if not _has_won(situation):
        return None
    missions = {}
    for command in situation.commands:
        steady = [unit for unit in command.units if unit.state == UnitState.STEADY]
        horse = any(situation.kind(unit).mounted for unit in steady)
        if horse or (steady and is_pressed(situation, command)):
            missions[command.leader.id] = _chase(situation, command)
    return missions


def _has_won(situation: Situation) -> bool:
    briefing, beaten = situation.briefing, situation.view.status.beaten
    camp = briefing.camp(briefing.side)
    return all(side in beaten for side in briefing.sides if side not in camp)


def _chase(situation: Situation, command: Command) -> Mission:
    """Fugitives and guns are worth going further for than troops who are still in order."""

    def cost(contact: ContactView) -> float:
        kind = situation.rules.kinds.get(contact.kind or "")
        prey = contact.state == UnitState.BROKEN or (kind is not None and kind.serves_guns)
        age = -situation.pulses_until(contact.as_of)
        return distance(contact.at, command.at) + _CLEAR * age + (0 if prey else _CLEAR)

    kinds, contacts = situation.rules.kinds, situation.view.picture.contacts
    troops = (c for c in contacts if c.kind is None or kinds[c.kind].troops)
    if quarry := min((c for c in troops if c.state != UnitState.MOVED_ON), key=cost, default=None):
        gist = Step(Verb.PURSUE, quarry.at, enemy=True)
        return Mission(f"pursue the enemy at {quarry.at}", gist, quarry.at)
    edge = situation.his_edge(command.at)
    return Mission(f"march to {edge}", Step(Verb.MARCH, edge), edge, engages=True)


def is_spent(command: Command) -> bool:
    return command.fitness < _SPENT


def is_pressed(situation: Situation, command: Command) -> bool:
    return situation.gap(command) <= _CLEAR


def withdrawal(situation: Situation, command: Command) -> Mission:
    """Any withdrawal that he has will do, unless it is done and the enemy is still near."""
    ground = situation.ground
    back = (along(command.at, situation.rear, steps) for steps in range(_BACK, 0, -1))
    fit = (s for s in back if s in ground and ground.at(s).passable and not ground.at(s).crossing)
    spot, order = next(fit, command.at), command.leader.order_data
    caught = order is not None and order.done and is_pressed(situation, command)
    return Mission(f"withdraw to {spot}", Step(Verb.WITHDRAW, spot if caught else None))


def is_beaten(situation: Situation) -> bool:
    """It is not ahead on points, is near to breaking, and is outweighed by what it can see."""
    own = [unit for unit in situation.troops if unit.side == situation.me.side]
    broken = sum(unit.strength for unit in own if unit.state in (UnitState.BROKEN, UnitState.GONE))
    breaks_at = sum(unit.strength for unit in own) * situation.rules.end.army_breaks_at / 100
    enemy = sum(each.power for each in situation.enemies)
    outweighed = enemy >= _OUTWEIGHED * sum(map(situation.power, situation.troops))
    hopeless = (outweighed or _pulses_withdrawing(situation) is not None) and not situation.is_ahead
    return broken >= _NEAR_BREAKING * breaks_at > 0 and hopeless


def has_got_away(situation: Situation) -> bool:
    """Whether it has had time to withdraw. It then concedes, so the winner need not wait."""
    return (_pulses_withdrawing(situation) or 0) >= _PULSES_TO_GET_AWAY


def _pulses_withdrawing(situation: Situation) -> float | None:
    """None unless the whole army has been told to withdraw."""
    leaders = [
        c.leader for c in situation.commands if c.units and c.leader.state != UnitState.EXPECTED
    ]
    begun = [
        -situation.pulses_until(leader.told_at)
        for leader in leaders
        if leader.told_at and leader.told_data and leader.told_data.begins_with(Verb.WITHDRAW)
    ]
    return max(begun, default=None) if len(begun) == len(leaders) else None

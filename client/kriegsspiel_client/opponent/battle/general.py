"""Where the general rides, and what he does with his points."""

from collections.abc import Sequence

from kriegsspiel_client.opponent.battle import prices
from kriegsspiel_client.opponent.battle.assessment import Command, Situation
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import Verb
from kriegsspiel_shared.view import UnitView

_SAFE = 3
_ALERT = 6
"""A leader within so many hexes of the enemy may go his own way if he is left to himself."""
_SEARCH = 3
_PULSES_TO_PAY = {1: 3, 2: 2, 3: 2}
"""By the pulse: itself, and those after it that have one chance in three of being played."""


def ride(situation: Situation) -> list[str]:
    """He rides to where he can reach most of his army. Those near the enemy count most."""
    ground, me = situation.ground, situation.me
    present = [
        command for command in situation.commands if command.leader.state != UnitState.EXPECTED
    ]
    metres = situation.view.picture.command_radius_metres or 0
    radius = ground.hexes(prices.reach(situation.briefing, metres))
    if (
        me.state == UnitState.EXPECTED
        or not present
        or not radius
        or any(command.leader is me for command in situation.commands)
    ):
        return []
    weights = [(c.at, (1 + c.power) * (3 if situation.gap(c) <= _ALERT else 1)) for c in present]
    near = [enemy.at for enemy in situation.enemies]

    def cost(spot: Hex) -> float:
        gaps = ((distance(spot, at), weight) for at, weight in weights)
        return sum(weight * (min(3, gap // radius) + gap / 100) for gap, weight in gaps)

    total = sum(weight for _, weight in weights)
    centre = Hex(*(round(sum(at[n] * weight for at, weight in weights) / total) for n in (0, 1)))
    spots = {*disc(centre, _SEARCH), *(s for at, _ in weights for s in disc(at, 1))}
    ranked = sorted((cost(s), s) for s in spots if s in ground and ground.at(s).passable)
    safe = (each for each in ranked if all(distance(each[1], at) >= _SAFE for at in near))
    best, spot = next(safe, (0, me.at))
    exposed = any(distance(me.at, at) < _SAFE for at in near)
    moves = spot != me.at and (exposed or best < cost(me.at) - total / 50)
    return [f"me: move to {spot}"] if moves else []


def price_of(situation: Situation, leader: UnitView) -> int | None:
    """The price of commanding him, if he is in reach. The flat chart charges only for units."""
    free = leader is situation.me or (leader.price and prices.is_flat(situation.briefing))
    return 0 if free else leader.price


def attention(
    situation: Situation, ordered: Sequence[Command], left: int, *, bids: bool
) -> list[str]:
    """What orders have left goes to those who are nearest the enemy, and last to the bid."""
    if prices.is_flat(situation.briefing):
        return _flat_chart_lines(situation, ordered, bids=bids)
    desk, status = situation.view.desk, situation.view.status
    lines, need = [], 0
    for command in sorted(situation.commands, key=situation.gap):
        leader, price = command.leader, command.leader.price or 0
        alert = situation.gap(command) <= _ALERT
        need += price if alert else 0
        wanted = alert and 0 < price <= left and command not in ordered
        left -= price if wanted else 0
        if leader is not situation.me and wanted != (leader.id in desk.attending):
            lines.append(f"{'attend' if wanted else 'leave'} {leader.id}")
    if bids and situation.me.leader is None:
        # Unspent points are lost when the turn ends, which is likely from the third pulse on.
        lines += _bid(situation, left - need if status.pulse < 3 else left)
    return lines


def _bid(situation: Situation, points: int) -> list[str]:
    close = any(situation.gap(command) <= _SAFE for command in situation.commands)
    return [f"bid {points}"] if close and points > 0 else []


def _flat_chart_lines(situation: Situation, ordered: Sequence[Command], *, bids: bool) -> list[str]:
    """By the flat chart, points go unasked to those nearest the enemy, and to attend a leader
    would only pay for his idle units too. It bids what the turn is not likely to need."""
    desk, status = situation.view.desk, situation.view.status
    lines = [f"leave {leader}" for leader in desk.attending]
    if bids and situation.me.leader is None:
        resting = {u.id for c in situation.commands if _rests(situation, c) for u in c.units}
        resting -= {unit.id for command in ordered for unit in command.units}
        need = sum(
            unit.side == situation.me.side and unit.id not in resting
            for unit in situation.troops
            if unit.state in (UnitState.STEADY, UnitState.SHAKEN)
        )
        lines += _bid(situation, desk.points - need * _PULSES_TO_PAY.get(status.pulse, 1))
    return lines


def _rests(situation: Situation, command: Command) -> bool:
    orders = command.leader.order_data, command.leader.told_data
    halted = all(order is None or order.is_only(Verb.HOLD) for order in orders)
    errands = any(unit.order_data for unit in command.units)
    return halted and not errands and situation.gap(command) > _ALERT

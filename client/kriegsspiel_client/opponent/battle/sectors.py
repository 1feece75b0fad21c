"""Sharing a front among the commands, side by side and in the order in which they stand."""

from collections.abc import Sequence

from attrs import frozen

from kriegsspiel_client.opponent.battle.assessment import Command, Goal, Situation
from kriegsspiel_shared.geometry.fronts import Frame
from kriegsspiel_shared.geometry.hexes import Hex

_HEXES_A_BODY = 3
SPREAD_OUT, _ATTACKING, CLOSED_UP = 4, 5, 7
"""Men a metre. The first is for a prepared position, and the last for a line that must move."""


@frozen
class Sector:
    goal: Goal
    left: Hex
    centre: Hex
    right: Hex

    @property
    def words(self) -> str:
        return (
            f"the line from {self.left} to {self.right}"
            if self.left != self.right
            else str(self.left)
        )


def width_of(situation: Situation, command: Command, men_a_metre: int) -> float:
    """In hexes. A leader cannot cover more than his radius and the number of his units allow."""
    ground = situation.ground
    men = sum(unit.strength for unit in command.units)
    bodies = sum(situation.kind(unit).fills_hex for unit in command.units)
    most = min(2 * ground.hexes(command.leader.radius_metres or 0) + 1, _HEXES_A_BODY * bodies)
    return max(2, min(most, men / men_a_metre / ground.hex_metres))


def sectors_for(
    situation: Situation, frame: Frame, commands: Sequence[Command], goals: Sequence[Goal]
) -> dict[str, Sector]:
    """Each is as near to a goal as its neighbours leave room for. There are no more goals than
    commands."""
    goals = sorted(goals, key=lambda goal: frame.right(goal.at))
    his = [goals[(2 * n + 1) * len(goals) // (2 * len(commands))] for n in range(len(commands))]
    wanted = [(frame.right(g.at), SPREAD_OUT if g.ours else _ATTACKING) for g in his]
    spans = _spans(situation, frame, commands, wanted)
    return {
        who: _sector_at(situation, frame, goal, *span)
        for (who, span), goal in zip(spans.items(), his, strict=True)
    }


def one_front(
    situation: Situation,
    frame: Frame,
    commands: Sequence[Command],
    goals: Sequence[Goal],
    centre: float,
) -> dict[str, Sector]:
    """With no gap between them, each level with the nearest goal. `centre` is in hexes to the
    right."""
    spans = _spans(situation, frame, commands, [(centre, CLOSED_UP)] * len(commands))

    def sector(right: float, width: float) -> Sector:
        goal = min(goals, key=lambda each: abs(frame.right(each.at) - right))
        return _sector_at(situation, frame, goal, right, width)

    return {who: sector(*span) for who, span in spans.items()}


def _spans(
    situation: Situation,
    frame: Frame,
    commands: Sequence[Command],
    wanted: Sequence[tuple[float, int]],
) -> dict[str, tuple[float, float]]:
    """The middle and the width of each, from left to right. `wanted` has a middle and a density."""
    commands = sorted(commands, key=lambda command: frame.right(command.at))
    widths = [width_of(situation, c, men) for c, (_, men) in zip(commands, wanted, strict=True)]
    ground = situation.ground
    corners = [Hex(col, row) for col in (1, ground.columns) for row in (1, ground.rows)]
    least, most = min(map(frame.right, corners)) + 1, max(map(frame.right, corners)) - 1
    squeeze = min(1, (most - least) / sum(widths))
    widths = [width * squeeze for width in widths]
    spans = zip(_packed([at for at, _ in wanted], widths, least, most), widths, strict=True)
    return {command.leader.id: span for command, span in zip(commands, spans, strict=True)}


def _sector_at(
    situation: Situation, frame: Frame, goal: Goal, right: float, width: float
) -> Sector:
    ground, ahead, half = situation.ground, frame.ahead(goal.at), max(0, width - 1) / 2

    def spot(offset: float) -> Hex:
        tries = (frame.hex(right + offset, ahead - back) for back in (0, 1, -1, 2))
        return next((s for s in map(ground.clamped, tries) if ground.at(s).passable), goal.at)

    return Sector(goal, spot(-half), spot(0), spot(half))


def _packed(wanted: list[float], widths: list[float], least: float, most: float) -> list[float]:
    """The middles of some spans, in order, with no overlap, and as near as may be to `wanted`."""
    before = [sum(widths[:n]) + widths[n] / 2 for n in range(len(widths))]
    blocks: list[list[float]] = []
    for want, offset in zip(wanted, before, strict=True):
        blocks.append([want - offset])
        while blocks[1:] and _mean(blocks[-2]) > _mean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    starts = [max(least, min(_mean(b), most - sum(widths))) for b in blocks for _ in b]
    return [start + offset for start, offset in zip(starts, before, strict=True)]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)

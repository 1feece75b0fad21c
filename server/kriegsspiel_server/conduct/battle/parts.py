"""Each unit's part on a front, and the posts of its first line."""

from collections.abc import Sequence
from itertools import permutations
from math import ceil

from attrs import frozen

from kriegsspiel_server.conduct.battle.attacking import is_spent
from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.fronts import WIDEST_STEP, bodies_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Posture
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance

SECOND_LINE = 2
"""In hexes behind the first."""
_MOST_MATCHED = 5


@frozen
class Parts:
    first: list[Friend]
    second: list[Friend]
    """Their leader uses them as he sees fit."""
    resting: list[Friend]
    """Those who are spent, or are kept back by order, and those who do not fight."""
    horse: list[Friend]
    """In a command of foot."""
    guns: list[Friend]


def parts_of(
    board: Board, front: Front, units: Sequence[Friend], posture: Posture, *, attacks: bool
) -> Parts:
    """Those who are in the first line stay there until they are spent."""
    kind, frame = board.outlook.kind, front.frame
    free = [unit for unit in units if unit.id not in posture.kept_back and kind(unit).fights]
    every = bodies_of(board, units)
    bodies = [unit for unit in every if unit in free]
    count = min(len(bodies), ceil(len(front.hexes) / 2))
    if posture.two_lines:
        count = ceil(len(bodies) / 2)
    elif count == len(every) > 2 and (count - 1) * WIDEST_STEP >= len(front.hexes):
        count -= 1
    count = min(len(bodies), count + sum(unit.id in posture.committed for unit in bodies))

    def claim(unit: Friend) -> tuple[bool, bool, bool, int, int]:
        behind = round(max(0, -frame.ahead(unit.at)))
        later = unit.id not in posture.committed
        return is_spent(board, unit), later, not board.is_exposed(unit.at), behind, -unit.strength

    bodies.sort(key=claim)
    first = [unit for unit in bodies[:count] if not (attacks and is_spent(board, unit))]
    second = [unit for unit in bodies[count:] if not is_spent(board, unit)]
    horse = [unit for unit in free if kind(unit).fills_hex and unit not in every]
    guns = [unit for unit in free if not kind(unit).fills_hex]
    resting = [unit for unit in units if unit not in (*first, *second, *horse, *guns)]
    return Parts(first, second, resting, horse, guns)


def posts_on(front: Front, count: int, key: Hex | None) -> list[Hex]:
    """Evenly spaced from left to right, but one of them on the `key` of the position."""
    hexes = front.hexes
    posts = [hexes[(2 * n + 1) * len(hexes) // (2 * count)] for n in range(count)]
    if key and posts:
        posts[min(range(count), key=lambda n: distance(posts[n], key))] = key
    return posts


def matched(front: Front, units: Sequence[Friend], posts: Sequence[Hex]) -> list[Friend]:
    """The units in the order of their posts, so that they go no further than they must."""
    in_order = sorted(units, key=lambda unit: front.frame.right(unit.at))
    if len(units) > _MOST_MATCHED:
        return in_order

    def cost(order: Sequence[Friend]) -> int:
        # Squares alone would shift the whole line along to fill one gap.
        gaps = [distance(unit.at, post) for unit, post in zip(order, posts, strict=True)]
        return sum(gap * gap + (9 if gap > 1 else 0) for gap in gaps)

    return list(min(permutations(in_order), key=cost))


def room_near(board: Board, spot: Hex, unit: Friend, group: Sequence[Friend]) -> Hex:
    """It claims the nearest hex where it can stand out of the enemy's reach."""
    ground = board.ground
    near = (s for s in disc(ground.clamped(spot), 2) if s in ground and board.free(s, unit, group))

    def fault(here: Hex) -> tuple[bool, bool, int, int]:
        terrain = ground.at(here)
        off = distance(here, spot) - (here == unit.at)
        off += 2 if board.is_crowded(here, unit, group) else 0
        unfit = terrain.hazard is not None or terrain.crossing
        return unfit, board.is_exposed(here), off, distance(here, unit.at)

    return board.claim(min(near, key=fault, default=unit.at), unit)


def open_flanks(board: Board, front: Front, group: Sequence[Friend]) -> list[int]:
    """-1 for the left and 1 for the right, if it rests on no friend and no obstacle."""
    frame, ground, found = front.frame, board.ground, []
    for side, end in ((-1, front.hexes[0]), (1, front.hexes[-1])):
        beyond = frame.hex(frame.right(end) + 2 * side, frame.ahead(end))
        rests = beyond not in ground or not ground.at(beyond).passable
        if not rests and not any(board.held_by_others(s, group) for s in disc(beyond, 2)):
            found.append(side)
    return found


def behind_the_line(
    board: Board, front: Front, units: Sequence[Friend], group: Sequence[Friend], depth: float
) -> dict[str, Hex]:
    """Evenly spaced, so many hexes behind the front."""
    frame, posts = front.frame, posts_on(front, len(units), None)
    spots = [frame.hex(frame.right(post), frame.ahead(post) - depth) for post in posts]
    pairs = zip(matched(front, units, spots), spots, strict=True)
    return {unit.id: room_near(board, spot, unit, group) for unit, spot in pairs}

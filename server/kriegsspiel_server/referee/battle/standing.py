"""How a body of troops stands among its friends and enemies: in a line, in a crowd or turned."""

from functools import lru_cache
from itertools import combinations

from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.fronts import Frame, heading
from kriegsspiel_shared.geometry.hexes import Hex, compass, distance, position, step, straight
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.battle import Morale

_MOST_CROWDED = 3
_CLOSE = 2


def _bodies(pulse: Pulse, at: Hex, reach: int) -> list[Unit]:
    near = pulse.troops_within(at, reach)
    return [u for u in near if u.at != at and pulse.kind(u).fills_hex and not u.broken]


def neighbours_of(pulse: Pulse, unit: Unit) -> int:
    """The bodies of friends in the next hexes, which stop the shot that misses it."""
    friends = (other for other in _bodies(pulse, unit.at, 1) if pulse.are_friends(other, unit))
    return min(_MOST_CROWDED, len(list(friends)))


def bars_the_way(pulse: Pulse, unit: Unit, here: Hex, there: Hex) -> bool:
    """Troops in contact cannot press on between two bodies of the enemy."""
    beside = [
        [e.at for e in _bodies(pulse, spot, 1) if not pulse.are_friends(e, unit)]
        for spot in (here, there)
    ]
    apart = (distance(a, b) > 1 for each in beside for a, b in combinations(each, 2))
    return all(beside) and any(apart)


@lru_cache(maxsize=1 << 15)
def _is_open_between(ground: Ground, one: Hex, other: Hex) -> bool:
    return all(ground.at(spot).passable for spot in straight(one, other) if spot in ground)


def facing_frame(unit: Unit) -> Frame:
    at = position(unit.at)
    return Frame(at, heading(at, position(step(unit.at, unit.facing))) or (1, 0))


def _in_touch(pulse: Pulse, unit: Unit) -> tuple[list[Hex], list[Hex]]:
    """Where its steady friends are, and its enemies."""
    reach = max(1, pulse.ground.hexes(pulse.rules.line.touch_metres))
    bodies = _bodies(pulse, unit.at, reach)
    near = [each for each in bodies if _is_open_between(pulse.ground, unit.at, each.at)]
    steady = [u.at for u in near if pulse.are_friends(u, unit) and u.morale is Morale.STEADY]
    return steady, [u.at for u in near if not pulse.are_friends(u, unit)]


def is_in_a_line(pulse: Pulse, unit: Unit) -> bool:
    """Whether it has a steady friend or an obstacle on either hand."""
    ground, frame, (steady, _) = pulse.ground, facing_frame(unit), _in_touch(pulse, unit)

    def is_guarded(side: int) -> bool:
        beside = frame.hex(side * 1.5, 0)
        rests = beside not in ground or not ground.at(beside).passable
        return rests or any(side * frame.right(s) > abs(frame.ahead(s)) for s in steady)

    return is_guarded(-1) and is_guarded(1)


def morale_of_the_line(pulse: Pulse, unit: Unit) -> Factors:
    rules, frame, (steady, enemies) = pulse.rules.line, facing_frame(unit), _in_touch(pulse, unit)
    home = Frame(frame.origin, compass(pulse.setup.musters[unit.side].retreat))
    has_flanks = pulse.rules.formations[unit.formation].has_flanks
    all_round = pulse.ground.at(unit.at).stronghold or not has_flanks
    turned = any(frame.ahead(s) < 0 and distance(s, unit.at) <= _CLOSE for s in enemies)
    supported = any(-frame.ahead(s) > abs(frame.right(s)) / 2 for s in steady)
    cut_off = any(home.ahead(s) > 1.5 * abs(home.right(s)) and frame.ahead(s) < 0 for s in enemies)
    return {
        "flanks secure": rules.flanks_secure if all_round or is_in_a_line(pulse, unit) else 0,
        "supported": pulse.rules.morale.supported if supported else 0,
        "turned": rules.turned if turned and not all_round else 0,
        "cut off": rules.cut_off if cut_off else 0,
    }

"""Whether battles look like battles, and whether generalship pays.

python -m benchmarks.fronts [shape] [line] [flank] [reserve] [waterloo]

With no name it measures them all. `--percent 25` plays a quarter of the games, and `--seed` makes
other battles. Tune on any seed but the usual one.
"""

import statistics
from collections.abc import Callable, Iterator
from random import Random

from attrs import evolve

from benchmarks.battles import HARD
from benchmarks.generated.fields import HELD, MIDDLE, WING, Field
from benchmarks.generated.scenarios import ODDS, draw
from benchmarks.shares import SIDES, Figure, command, share, wins
from kriegsspiel_cli.simulation.runner import Trial, on_every_core, play_all, windows_of
from kriegsspiel_client.opponent.battle import general
from kriegsspiel_client.opponent.battle.assessment import Situation
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.fronts import Frame, heading, middle
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.view import Briefing, View

Orders = dict[str, str]
"""By the id of a unit."""
_CONTACT = 2
_EAST = 1.0, 0.0
_ROUND, _TURNED = "10:20", "14:20"


def foot(game: Game, side: str) -> list[Unit]:
    units = (unit for unit in game.world.units.values() if unit.side == side and unit.present)
    return [unit for unit in units if unit.kind == "infantry" and not unit.broken]


def _shape(frame: Frame, units: list[Unit]) -> float:
    across = statistics.pstdev(frame.right(unit.at) for unit in units)
    return across / max(0.1, statistics.pstdev(frame.ahead(unit.at) for unit in units))


def shapes_and_density(trial: Trial) -> tuple[list[tuple[float, float]], list[float]]:
    """Each army's shape in each pulse of contact, by the bearing to the enemy's centre and by the
    bearing on which the armies met. Then the defender's men a metre in the first such pulse."""
    shapes, density = [], list[float]()
    for table in windows_of(trial):
        game = table.game
        if game.world.beaten:
            break
        blue, red = foot(game, "blue"), foot(game, "red")
        near = any(distance(a.at, b.at) <= _CONTACT for a in blue for b in red)
        for own, other in ((red, blue), (blue, red)) if near else ():
            centre = middle(unit.at for unit in own)
            frame = Frame(centre, heading(centre, middle(unit.at for unit in other)) or _EAST)
            if own[2:]:
                shapes.append((_shape(frame, own), _shape(Frame(centre, _EAST), own)))
            if not density:
                across = [frame.right(unit.at) for unit in own]
                men = sum(u.full_strength for u in game.world.units.values() if u.side == "red")
                width = (max(across) - min(across) + 1) * game.theatre.ground.hex_metres
                density.append(men / width)
    return shapes, density


def _fields(seed: str, count: int) -> Iterator[Field]:
    """Every other has one objective, and each is fought from both sides."""
    for number in range(count):
        yield Field(f"{seed} {number // 4}", 1 + 2 * (number % 2), attacker=SIDES[number // 2 % 2])


def shape(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    dice = Random(seed)
    for name, objectives in (("one objective", 1), ("three objectives", 3)):
        fields = [Field(f"{seed} {n}", objectives, draw(dice, ODDS)) for n in range(count(50))]
        found = list(
            on_every_core(shapes_and_density, [Trial(f.scenario(), f.seed, HARD) for f in fields])
        )
        shapes, steady = (
            statistics.median(both[n] for some, _ in found for both in some) for n in (0, 1)
        )
        density = statistics.median(each for _, some in found for each in some)
        yield Figure(f"median shape, {name}", shapes, 2, 100, len(found), "")
        yield Figure("the same by the bearing on which they met", steady, 0, 100, len(found), "")
        yield Figure("the defender's men a metre", density, 3, 10, len(found), "")


def _sector(field: Field, number: int, wing: int = WING) -> str:
    """That of one of the first three corps."""
    row = MIDDLE + wing * (number - 2)
    return f"the line from {field.line},{row - wing // 2} to {field.line},{row + wing // 2 - 1}"


def _on_a_line(field: Field, side: str, verb: str) -> Orders:
    """With the fourth corps and the horse in support of the centre."""
    orders = {f"{side}{n}": f"{verb} {_sector(field, n)}" for n in (1, 2, 3)}
    return orders | dict.fromkeys((f"{side}4", f"{side}5"), f"support {side}2")


def _other(side: str | None) -> str:
    return next(each for each in SIDES if each != side)


def _writes(briefing: Briefing, view: View, strength: str) -> list[str]:
    """One who is idle keeps to his plan, but rides and spends his points as the computer does."""
    if strength != "idle":
        return write_orders(briefing, view, strength)
    situation = Situation(briefing, view)
    return general.ride(situation) + general.attention(situation, (), view.desk.points, bids=True)


def _planned(field: Field, orders: Orders, defender: str = "idle") -> Trial:
    opponents = {side: "idle" if side == field.attacker else defender for side in SIDES}
    return Trial(field.scenario(orders, hours=10), field.seed, opponents, writer=_writes)


def line(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    """Both make for objectives that lie between them. Each packed body makes for the middle one."""
    fields = list(_fields(seed, count(200)))
    trials = []
    for field in fields:
        side, meeting = field.attacker or "", evolve(field, attacker=None)
        point, other = f"{meeting.line},{MIDDLE}", _other(side)
        packed = {f"{other}{n}": f"attack {point}" for n in range(1, 6)}
        packed |= {f"{other}{n}{b}": f"attack {point}" for n in range(1, 5) for b in "abc"}
        in_line = _on_a_line(meeting, side, "attack")
        in_line |= {f"{side}{n}": f"{in_line[f'{side}{n}']}, then attack {point}" for n in (1, 3)}
        trials.append(_planned(meeting, in_line | packed))
    sides = [field.attacker or "" for field in fields]
    yield wins("a line beats troops packed about a point", list(play_all(trials)), sides, 70)


def _frontal(field: Field) -> Orders:
    side = field.attacker or ""
    orders, onward = _on_a_line(field, side, "attack"), f", then attack {field.line},{MIDDLE}"
    return orders | {f"{side}{n}": orders[f"{side}{n}"] + onward for n in (1, 3)}


def _turning(field: Field) -> Orders:
    """Two corps crush the northern wing while two pin the rest. Then all go in together."""
    side, frontal = field.attacker or "", _frontal(field)

    def spot(beyond: int, row: int) -> str:
        return f"{field.column(side, HELD + beyond)},{MIDDLE + row}"

    round_the_end = f"via {spot(-7, 1 - 2 * WING)} and {spot(2, 1 - 2 * WING)}"
    wing, centre = f"attack {spot(0, -WING)}", f"attack {spot(0, 0)}"
    rear = f"attack the line from {spot(2, -2)} to {spot(2, 2)} via {spot(6, -3)}"
    in_time = f"pin {spot(0, -2)} until {_TURNED}, then {centre}"
    return {
        f"{side}1": f"{wing} {round_the_end}, then {rear}, then {centre}",
        f"{side}2": f"pin {_sector(field, 2)} until {_TURNED}, then {frontal[f'{side}2']}",
        f"{side}3": f"pin {_sector(field, 3)} until {_TURNED}, then {frontal[f'{side}3']}",
        f"{side}4": f"pin {_sector(field, 1)} until {_ROUND}, then {wing}, then {in_time}",
        f"{side}5": f"support {side}1",
    }


def flank(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    fields = list(_fields(seed, count(200)))

    def tried(name: str, plan: Callable[[Field], Orders]) -> Figure:
        trials = [
            _planned(f, plan(f) | _on_a_line(f, _other(f.attacker), "defend")) for f in fields
        ]
        return wins(name, list(play_all(trials)), [field.attacker or "" for field in fields])

    one = tried("a frontal attack wins", _frontal)
    other = tried("pinning and turning a flank wins", _turning)
    yield from (one, other)
    yield Figure("which is better by", other.value - one.value, 15, 100, len(fields), "")


def reserve(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    """The `hard` opponent defends the same front twice against the same attack, which is frontal
    in half the fights and turns a flank in the rest. To win, or else to lose fewer men for each of
    the enemy's, is to do better."""
    fields = list(_fields(seed, count(200)))
    sides = [_other(field.attacker) for field in fields]
    attacks = [(_turning if n // 4 % 2 else _frontal)(field) for n, field in enumerate(fields)]

    def outcomes(defence: Callable[[Field, str], Orders]) -> Iterator[tuple[bool, float]]:
        fights = zip(fields, sides, attacks, strict=True)
        trials = [_planned(f, attack | defence(f, side), "hard") for f, side, attack in fights]
        for result, side in zip(play_all(trials), sides, strict=True):
            own, his = result.sides[side], result.sides[_other(side)]
            yield side in result.winners, his.losses / max(1, own.losses)

    def kept(field: Field, side: str) -> Orders:
        behind = dict.fromkeys((f"{side}4", f"{side}5"), f"stay in reserve behind {side}2")
        return _on_a_line(field, side, "defend") | behind

    def all_in_line(field: Field, side: str) -> Orders:
        rows = {1: (-12, -8), 4: (-7, -3), 2: (-2, 2), 3: (3, 8), 5: (9, 11)}
        ends = {n: [f"{field.line},{MIDDLE + row}" for row in both] for n, both in rows.items()}
        orders = {f"{side}{n}": f"defend the line from {a} to {b}" for n, (a, b) in ends.items()}
        # Left to himself, a leader would keep one of his three divisions back.
        corps = [f"{side}{n}" for n in range(1, 5)]
        return orders | {each: f"{orders[each]}; commit {each}c" for each in corps}

    pairs = list(zip(outcomes(kept), outcomes(all_in_line), strict=True))
    yield share("a defender with a reserve wins", [one[0] for one, _ in pairs])
    yield share("one with none wins", [other[0] for _, other in pairs])
    yield share("the reserve does better", [a > b for a, b in pairs if a != b], 55)


def _at_waterloo(trial: Trial) -> tuple[float, bool]:
    """The share of Wellington's foot near its post at 14:30, and whether his army is still on the
    field when the Prussians first fight or take a place."""
    posts: dict[str, Hex] = {}
    near, stands = 0.0, False
    for table in windows_of(trial):
        game = table.game
        units, side = game.world.units, game.world.units["wellington"].side
        posts = posts or {unit.id: unit.at for unit in foot(game, side)}
        if game.theatre.hour(game.world.clock) == "14:30":
            kept = (
                u for u in foot(game, side) if u.id in posts and distance(u.at, posts[u.id]) <= 3
            )
            near = sum(u.full_strength for u in kept) / sum(units[u].full_strength for u in posts)
        stands, ally = side not in game.world.beaten, units["blucher"].side
        fights = any(unit.casualties for unit in units.values() if unit.side == ally)
        if fights or ally in game.world.holders.values():
            break
    return near, stands


def waterloo(seed: str, count: Callable[[int], int]) -> Iterator[Figure]:
    source = read_source("waterloo")
    hard = dict.fromkeys(load(source).game.setup.musters, "hard")
    trials = [Trial(source, f"{seed} {number}", hard) for number in range(count(50))]
    found = list(on_every_core(_at_waterloo, trials))
    near = 100 * statistics.mean(each for each, _ in found)
    yield Figure("Wellington's foot near its post at 14:30", near, 70, 100, len(found))
    yield share("he is on the field when the Prussians attack", [each for _, each in found], 70)


MEASURES = {f.__name__: f for f in (shape, line, flank, reserve, waterloo)}

main = command(MEASURES, __doc__)

if __name__ == "__main__":
    main()

"""An army of a given size, divided into commands and set down on the ground."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import frozen

from benchmarks.generated.ground import Country, tables
from kriegsspiel_shared.geometry.hexes import Hex, disc

_TEMPERS = ("timid", *["cautious"] * 3, *["steady"] * 6, *["bold"] * 3, "rash")
_GUNNERS = 25


@frozen
class Body:
    kind: str
    strength: int
    cool: int


@frozen
class Corps:
    temper: str
    bodies: tuple[Body, ...]


def raise_army(
    dice: Random, men: int, horse: float, guns_a_thousand: float, cool: int, division: int
) -> list[Corps]:
    """Corps of two or three divisions and a battery, and last the cavalry."""

    def body(kind: str, strength: float) -> Body:
        return Body(kind, max(_GUNNERS, round(strength)), cool + dice.choice((-1, 0, 0, 1)))

    gunners, riders = men * guns_a_thousand * _GUNNERS / 1000, men * horse
    foot = men - gunners - riders
    divisions = max(2, round(foot / division))
    count = max(2, round(divisions / 2.4))
    army = []
    for number in range(count):
        share = len(range(number, divisions, count))
        bodies = [body("infantry", foot / divisions) for _ in range(share)]
        army.append(Corps(dice.choice(_TEMPERS), (*bodies, body("artillery", gunners / count))))
    squadrons = max(1, min(4, round(2 * riders / division)))
    cavalry = tuple(body("cavalry", riders / squadrons) for _ in range(squadrons))
    return [*army, Corps(dice.choice(_TEMPERS), cavalry)]


def set_down(
    country: Country, army: Sequence[Corps], posts: Sequence[Hex], filled: set[Hex]
) -> list[list[Hex]]:
    """The hex of each body of each corps, the first on its post."""
    spots = []
    for corps, post in zip(army, posts, strict=True):
        free = [s for s in disc(post, 2) if s in country.terrain and s not in filled]
        spots.append(free[: len(corps.bodies)])
        filled.update(spots[-1])
        for spot in spots[-1]:
            country.clear(spot)
    return spots


def side_table(
    side: str,
    retreat: str,
    rating: str,
    headquarters: Hex,
    army: Sequence[Corps],
    spots: Sequence[Sequence[Hex]],
    *,
    deployed: bool = False,
    orders: Mapping[str, str] | None = None,
) -> str:
    """`orders` are by the id of a unit, such as blue1 for a corps or blue1a for its first body."""

    def unit(name: str, kind: str, at: Hex, **more: object) -> dict[str, object]:
        more |= {"orders": orders[name]} if orders and name in orders else {}
        return {"id": name, "name": name, "kind": kind, "at": str(at), **more}

    units = [unit(side, "hq", headquarters, rating=rating)]
    formation = "line" if deployed else "column"
    for number, (corps, hexes) in enumerate(zip(army, spots, strict=True), start=1):
        leader = f"{side}{number}"
        units.append(unit(leader, "hq", hexes[0], leader=side, temper=corps.temper))
        for letter, body, at in zip("abcdefgh", corps.bodies, hexes, strict=False):
            figures = {"strength": body.strength, "cool": body.cool, "formation": formation}
            units.append(unit(leader + letter, body.kind, at, leader=leader, **figures))
    return f"[[sides]]\nid = {side!r}\nretreat = {retreat!r}\nunits = {tables(units)}\n"

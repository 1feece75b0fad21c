"""A draft's forces. Both sides get the same, each around its own starting place."""

from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.ground import Ground

Row = dict[str, str | int | bool | list[str]]

_NAMES = {
    "blue": ("Dumont", "Girard", "Lambert", "Renaud", "Perrin"),
    "red": ("Ostheim", "Kessler", "Lindner", "Reuss", "Vogt"),
}
_COMMANDS = (
    ("I Corps", "bold", -2, ("1st Division", "2nd Division", "I Corps Guns")),
    ("II Corps", "cautious", 2, ("3rd Division", "4th Division", "II Corps Guns")),
    ("Cavalry Reserve", "steady", 0, ("Hussars", "Dragoons")),
)
_SECTION = ("rifleman", "rifleman", "gunner", "rifleman", "medic")
_TROOPS_BY_LAST_WORD = {"Division": ("infantry", 4500), "Guns": ("artillery", 450)}


class Placer:
    """Puts each unit in the nearest hex that is still free."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._taken: set[Hex] = set()

    def near(self, wanted: Hex) -> Hex:
        free = (s for s in disc(wanted, 6) if s in self._ground and s not in self._taken)
        self._taken.add(found := next(spot for spot in free if self._ground.at(spot).passable))
        return found


def section(place: Placer, side: str, home: Hex) -> list[Row]:
    chief = _NAMES[side][0]
    return [
        _row(name.lower(), name, kind, place.near(home), "" if name == chief else chief)
        for name, kind in zip(_NAMES[side], _SECTION, strict=True)
    ]


def army(place: Placer, side: str, home: Hex) -> list[Row]:
    chief, *others = _NAMES[side]
    rows = [_row(chief.lower(), chief, "hq", place.near(home), "") | {"rating": "average"}]
    for name, (command, temper, south, troops) in zip(others, _COMMANDS, strict=False):
        post = place.near(Hex(home.col, home.row + south))
        leader: Row = {"commands": command, "temper": temper, "seat": True}
        rows.append(_row(name.lower(), name, "hq", post, chief) | leader)
        for unit in troops:
            kind, strength = _TROOPS_BY_LAST_WORD.get(unit.split()[-1], ("cavalry", 1200))
            # Not r1, which a South African spreadsheet saves as one rand.
            id_ = f"{side}{sum('strength' in row for row in rows) + 1}"
            rows.append(_row(id_, unit, kind, place.near(post), name) | {"strength": strength})
    return rows


def _row(id_: str, name: str, kind: str, at: Hex, leader: str) -> Row:
    row: Row = {"id": id_, "name": name, "kind": kind, "at": str(at)}
    return row | {"leader": leader.lower()} if leader else row

"""Two like forces, each about its own starting place."""

from collections.abc import Iterator

from kriegsspiel_server.scenario.scales.defaults import Scale
from kriegsspiel_shared.geometry.hexes import Hex, disc
from kriegsspiel_shared.ground import Ground

Row = dict[str, str | int | bool]

_NAMES = {
    "blue": ("Dumont", "Girard", "Lambert", "Renaud", "Perrin"),
    "red": ("Ostheim", "Kessler", "Lindner", "Reuss", "Vogt"),
}
_COMMANDS = (
    ("I Corps", "bold", -2, ("1st Division", "2nd Division", "I Corps Guns")),
    ("II Corps", "cautious", 2, ("3rd Division", "4th Division", "II Corps Guns")),
    ("Cavalry Reserve", "steady", 0, ("Hussars", "Dragoons")),
)
_SQUAD = ("rifleman", "rifleman", "gunner", "rifleman", "medic")


def raise_army(scale: Scale, ground: Ground, side: str, home: Hex) -> list[Row]:
    taken: set[Hex] = set()

    def near(wanted: Hex) -> Hex:
        free = (spot for spot in disc(wanted, 6) if spot in ground and spot not in taken)
        taken.add(found := next(spot for spot in free if ground.at(spot).passable))
        return found

    chief, *others = _NAMES[side]
    if scale.rules.skirmish:
        return [
            _row(name.lower(), name, kind, near(home), chief * (name != chief))
            for name, kind in zip(_NAMES[side], _SQUAD, strict=True)
        ]
    rows = [_row(chief.lower(), chief, "hq", near(home), "") | {"rating": "average"}]
    for name, (command, temper, south, troops) in zip(others, _COMMANDS, strict=False):
        post = near(Hex(home.col, home.row + south))
        leader: Row = {"commands": command, "temper": temper, "seat": True}
        rows.append(_row(name.lower(), name, "hq", post, chief) | leader)
        for unit, kind, strength in _troops(troops):
            number = sum("strength" in row for row in rows) + 1
            # Not r1, which a South African spreadsheet saves as one rand.
            rows.append(
                _row(f"{side}{number}", unit, kind, near(post), name) | {"strength": strength}
            )
    return rows


def _row(id_: str, name: str, kind: str, at: Hex, leader: str) -> Row:
    row: Row = {"id": id_, "name": name, "kind": kind, "at": str(at)}
    return row | {"leader": leader.lower()} if leader else row


def _troops(names: tuple[str, ...]) -> Iterator[tuple[str, str, int]]:
    for name in names:
        if name.endswith("Division"):
            yield name, "infantry", 4500
        else:
            yield (name, "artillery", 450) if name.endswith("Guns") else (name, "cavalry", 1200)

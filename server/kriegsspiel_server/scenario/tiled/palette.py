"""What each tile means: by the scenario's `tiles` table, or else by its class."""

import re
from bisect import bisect_right

from kriegsspiel_server.scenario.enclosures import Enclosures
from kriegsspiel_server.scenario.fields import Fields, as_key, nearest_of
from kriegsspiel_server.scenario.tiled.files import Table, read_tiled
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.text import listed, shortened

Meaning = str | int
"""A terrain's symbol, or a height."""
_ALSO = {"bridge": "=", "ford": "=", "forest": "f", "wood": "f", "river": "~", "village": "T"}


class Palette:
    def __init__(self, fields: Fields, legend: dict[str, Terrain]) -> None:
        self._names: dict[str, Meaning] = {name: s for name, s in _ALSO.items() if s in legend}
        self._names |= {f"height_{level}": level for level in range(10)}
        self._names |= {as_key(terrain.name): symbol for symbol, terrain in legend.items()}
        self._table: dict[str, Meaning] = {}
        self._sets: dict[int, tuple[str, dict[int, str]]] = {}
        self.terrains = listed([terrain.name for terrain in legend.values()], "or")
        table = fields.table("tiles", "[map.tiles]", None)
        for key in table.given() if table else ():
            assert table
            said = table.text(key, required=True, most=80) or "open"
            meaning = said if said in legend else self._names.get(as_key(said))
            if meaning is None:
                hint = nearest_of(said, self._names) or f" It may be {self.terrains}."
                table.fault(key, f"'{said}' is no terrain of this scale.{hint}")
            self._table[key] = next(iter(legend)) if meaning is None else meaning

    def learn(self, tile_set: Table, enclosures: Enclosures, map_name: str) -> None:
        first = int(tile_set["firstgid"])
        if source := tile_set.get("source"):
            tile_set = read_tiled(enclosures.text(enclosures.read(source, map_name)[0]))
        classes = {
            int(tile["id"]): str(tile.get("class") or tile.get("type") or "")
            for tile in tile_set.get("tiles", ())
        }
        self._sets[first] = str(tile_set.get("name", "")), classes

    def _known_as(self, number: int) -> tuple[str, str]:
        """Its ID as Tiled shows it, with its set's name if that is not the first; and its class."""
        firsts = sorted(self._sets)
        first = firsts[max(0, bisect_right(firsts, number) - 1)]
        name, classes = self._sets[first]
        return f"{name}:" * (first != firsts[0]) + str(number - first), classes.get(
            number - first, ""
        )

    def meaning(self, number: int) -> Meaning | None:
        id_, class_ = map(as_key, self._known_as(number))
        class_ = re.sub(r"^height(?=\d)", "height_", class_)
        table = self._table
        return table.get(id_, table.get(class_, self._names.get(class_, table.get("other"))))

    def name(self, number: int) -> str:
        id_, class_ = self._known_as(number)
        return shortened(id_) + f" (class '{shortened(class_)}')" * bool(class_)

"""What each tile means: by the scenario's `tiles` table, or else by its class."""

import re

from kriegsspiel_server.scenario.formats.tiled.tile_sets import Tile
from kriegsspiel_server.scenario.formats.values import as_key
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.text import listed, shortened

Meaning = str | int
"""A terrain's symbol, or a height."""
_SYNONYMS = {"bridge": "=", "ford": "=", "forest": "f", "wood": "f", "river": "~", "village": "T"}


class Palette:
    def __init__(self, fields: Fields, legend: dict[str, Terrain]) -> None:
        self._names: dict[str, Meaning] = {name: s for name, s in _SYNONYMS.items() if s in legend}
        self._names |= {f"height_{level}": level for level in range(10)}
        self._names |= {as_key(terrain.name): symbol for symbol, terrain in legend.items()}
        self._table: dict[str, Meaning] = {}
        self.terrains = listed([terrain.name for terrain in legend.values()], "or")
        if (table := fields.table("tiles", "[map.tiles]", None)) is None:
            return
        for key in table.given():
            said = table.text(key, required=True, most=80) or "open"
            meaning = said if said in legend else self._names.get(as_key(said))
            if meaning is None:
                hint = nearest_of(said, self._names) or f" It may be {self.terrains}."
                table.fault(key, f"'{said}' is no terrain of this scale.{hint}")
            self._table[key] = next(iter(legend)) if meaning is None else meaning

    def meaning(self, tile: Tile) -> Meaning | None:
        id_, class_ = as_key(tile.id), re.sub(r"^height(?=\d)", "height_", as_key(tile.class_name))
        table = self._table
        return table.get(id_, table.get(class_, self._names.get(class_, table.get("other"))))


def tile_name(tile: Tile) -> str:
    name = shortened(tile.id)
    return f"{name} (class '{shortened(tile.class_name)}')" if tile.class_name else name

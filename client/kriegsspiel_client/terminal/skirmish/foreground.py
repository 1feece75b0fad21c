"""What is drawn over the ground in a skirmish: men, goals, and names that avoid walls."""

from itertools import product

from kriegsspiel_client.presentation import game_clock
from kriegsspiel_client.terminal.map.counters import Counter
from kriegsspiel_client.terminal.map.foreground import Foreground, Layers
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.skirmish.counters import draw_figures, overflow, spare_rows
from kriegsspiel_client.terminal.theme import GOAL, INK, LABEL, WHITE
from kriegsspiel_shared.ground import Place

_NIGHT = "#222846"
_ROWS_OFF = (0, -1, 1, -2, 2)


class SkirmishForeground(Foreground):
    def draw(self, layers: Layers) -> None:
        super().draw(layers)
        for side, goal in self._briefing.goals.items():
            self._dot(goal.at, GOAL, Cell("", WHITE, self._briefing.colour_of(side), "bold"))

    def _draw_stack(self, stack: list[Counter], left: int, top: int) -> None:
        """A counter is drawn over whatever has spilled from its neighbours, earlier or later."""
        rows = dict(zip(spare_rows(self._zoom), stack[1:], strict=False))
        for (x, y), cell in draw_figures(stack, self._zoom, self._look).items():
            self._lines.setdefault(top + y, {})[left + x] = cell
            self._note_counter((left + x, top + y), rows.get(y, stack[0]), stack)
        for (x, y), cell in overflow(stack, self._zoom, self._look).items():
            self._lines.setdefault(top + y, {}).setdefault(left + x, cell)

    def _label(self, place: Place) -> None:
        """A house's name stays within its walls, and a lane's without: on one line if it can, or
        else on two. One that fits nowhere is left to the notes, unless it decides the fight."""
        name = place.name.removeprefix("the ").removeprefix("The ")
        first, _, rest = name.rpartition(" ")
        matters = place.points or any(g.at == place.at for g in self._briefing.goals.values())
        like = Cell("", INK, None, "italic")
        if matters:
            like = Cell("", INK, LABEL, "bold")
        elif game_clock.is_dark(self._briefing, self._view):
            like = Cell("", LABEL, _NIGHT, "italic")
        forms = [([name], True)]
        forms += [([first, rest], True)] if first and not place.points else []
        forms += [([name], False)] if matters else []
        for parts, sparing in forms:
            lines = [self._label_cells(place, part) for part in parts]
            if not place.points:
                lines = [[like._replace(text=cell.text) for cell in line] for line in lines]
            if self._set_down(place, lines, sparing=sparing):
                return

    def _set_down(self, place: Place, lines: list[list[Cell]], *, sparing: bool) -> bool:
        zoom, width = self._zoom, max(map(len, lines))
        left, top = zoom.corner(zoom.tile_of(place.at))
        centred, middle = left + (zoom.width - width + 1) // 2, top + zoom.middle_row
        shifts = sorted(range(-width // 2 - 1, width // 2 + 2), key=abs)
        for down, across in product(_ROWS_OFF, shifts):
            start, y = centred + across, middle + down
            block = product(range(start, start + width), range(y, y + len(lines)))
            if all(self._is_clear(place, *cell, sparing=sparing) for cell in block):
                for row, line in enumerate(lines, y):
                    self._lines.setdefault(row, {}).update(enumerate(line, start))
                    self.named.update({(x, row): place for x, _ in enumerate(line, start)})
                return True
        return False

    def _is_clear(self, place: Place, x: int, y: int, *, sparing: bool) -> bool:
        ground, spot = self._briefing.ground, self._zoom.hex_of(self._zoom.tile_at(x, y))
        taken = self._lines.get(y, {})
        if spot not in ground or x in self._under.get(y, ()):
            return False
        if any(each in taken for each in (x - 1, x, x + 1)):
            return False
        terrain = ground.at(spot)
        built = terrain.shelter or terrain.swings_to or terrain.light_metres or not terrain.passable
        built = built or terrain.hazard or terrain.ladder
        alike = terrain.stronghold == ground.at(place.at).stronghold
        return not sparing or (alike and not built)

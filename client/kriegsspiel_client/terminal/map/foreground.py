"""What is drawn over the ground: counters, place names, fronts, routes and the command radius."""

from itertools import pairwise
from typing import NamedTuple

from attrs import frozen
from rich.cells import cell_len

from kriegsspiel_client.presentation import fronts, wording
from kriegsspiel_client.presentation.fronts import Stage
from kriegsspiel_client.terminal.map.counters import Counter, draw_stack, drawn_rows
from kriegsspiel_client.terminal.map.front_lines import front_cells, ordered_cells
from kriegsspiel_client.terminal.map.ground_painter import Cell
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.theme import ARROWS, INK, LABEL, WHITE, Look
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, Hex, direction, disc, distance
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.text import harmless, shortened
from kriegsspiel_shared.view import Briefing, View

ROUTE = Cell("", INK, "#ffe25c", "bold")
_SENT = Cell("", "#7a4a00", "#fff4c2", "italic")
_REPLACED = Cell("", INK, None, "dim")
_RING = "#5c1e96"
_NAMES_APART = 48
"""In cells, along a ridge, a road or a river."""
NEAR_RING, FAR_RING = "●", "○"
OURS, THEIRS, UNHELD = "◆", "▼", "◇"
_Layer = dict[int, dict[int, Cell]]
"""By line and by column."""


class Pen(NamedTuple):
    """How an order is drawn. The signs alone tell each stage from the others."""

    like: Cell
    end: str
    step: str | None = None
    """With none, each step is an arrow."""

    @property
    def sample(self) -> str:
        return (self.step or "→") + self.end


PENS = {
    Stage.WRITTEN: Pen(ROUTE, "◎"),
    Stage.SENT: Pen(_SENT, "◌", "∘"),
    Stage.CONFIRMED: Pen(Cell("", INK, None, "bold"), "◉"),
    Stage.REPLACED: Pen(_REPLACED, "⊘", "·"),
}


@frozen
class Layers:
    shown: frozenset[str] = frozenset({"routes"})
    """Any of routes and radii."""
    sketched: tuple[fronts.Line, ...] = ()
    """The front that is being drawn, and those of the line that is being written."""


class Foreground:
    def __init__(
        self,
        briefing: Briefing,
        view: View,
        pieces: list[Counter],
        zoom: Zoom,
        look: Look,
        layers: Layers,
    ) -> None:
        self._briefing, self._view, self._zoom, self._look = briefing, view, zoom, look
        self._holders = {each.name: each.holder for each in view.picture.objectives}
        self._side = wording.own_side(briefing, view)
        self.named: dict[tuple[int, int], Place] = {}
        """The place whose name covers each cell."""
        self.counters: dict[tuple[int, int], tuple[Hex, str]] = {}
        """For each cell that a counter covers: its hex, and in a stack, whose counter it is."""
        self._stacks: dict[int, dict[int, list[Counter]]] = {}
        for counter in pieces:
            col, row = zoom.tile_of(counter.at)
            self._stacks.setdefault(row, {}).setdefault(col, []).append(counter)
        self._places: dict[int, list[Place]] = {}
        self._courses: dict[int, list[tuple[Place, Hex]]] = {}
        self._named_at: dict[str, list[Hex]] = {}
        for place in sorted(briefing.ground.places, key=lambda place: -place.points):
            if not self.is_long(place):
                self._places.setdefault(zoom.tile_of(place.at).row, []).append(place)
            elif zoom.stride == 1:
                ends = len(place.course) // 6
                inner = place.course[ends : len(place.course) - ends]
                # A name must not hide a bridge or a ford.
                inner = tuple(spot for spot in inner if not briefing.ground.at(spot).crossing)
                for spot in sorted(inner, key=lambda spot: distance(spot, place.at)):
                    self._courses.setdefault(spot.row, []).append((place, spot))
        self._lines: _Layer = {}
        self.draw(layers)

    @staticmethod
    def is_long(place: Place) -> bool:
        """Its name is written along it. One that has points is named where they are."""
        return len(place.course) > 1 and not place.points

    def draw(self, layers: Layers) -> None:
        """Names already placed stay where they are."""
        self._under: _Layer = {}
        self._trails: _Layer = {}
        self._fronts: _Layer = {}
        self._sketch: _Layer = {}
        if "radii" in layers.shown:
            self._draw_radii()
        if "routes" in layers.shown:
            self._draw_fronts()
            self._draw_routes()
        for line in layers.sketched:
            self._dash(line, ROUTE, self._fronts)
            self._dash(line, ROUTE, self._sketch)

    def line(self, y: int) -> dict[int, Cell]:
        """The cells of one line of text, by column. Each counter and name is placed once, when a
        line near it is first wanted."""
        row = y // self._zoom.height + 1
        # A name may stand two rows from its place, and must know what is in its way there.
        for near in range(row - 4, row + 5):
            for col, stack in self._stacks.pop(near, {}).items():
                stack.sort(key=lambda counter: counter.rank, reverse=True)
                self._draw_stack(stack, *self._zoom.corner(Hex(col, near)))
        for near in range(row - 2, row + 3):
            for place in self._places.pop(near, ()):
                if place.points or self._zoom.stride == 1:
                    self._label(place)
        for place, spot in self._courses.pop(row, ()):
            self._label_along(place, spot)
        cells = self._trails.get(y, {}) | self._fronts.get(y, {}) | self._under.get(y, {})
        cells |= self._lines.get(y, {})
        # What he is drawing shows through a name, though not through a counter.
        return cells | {x: c for x, c in self._sketch.get(y, {}).items() if (x, y) in self.named}

    def _dot(self, spot: Hex, text: str, like: Cell) -> None:
        x, y = self._zoom.middle(spot)
        self._under.setdefault(y, {})[x] = like._replace(text=text)

    def _dash(self, line: fronts.Line, like: Cell, layer: _Layer) -> None:
        self._trace(ordered_cells(line, self._zoom), like, layer)

    def _trace(self, cells: dict[tuple[int, int], str], like: Cell, layer: _Layer) -> None:
        across, down = self._zoom.extent(self._briefing.ground)
        for (x, y), text in cells.items():
            if 0 <= x < across and 0 <= y < down:
                layer.setdefault(y, {})[x] = like._replace(text=text)

    def _draw_fronts(self) -> None:
        briefing, replaced = self._briefing, fronts.replaced_units(self._view)
        for unit in self._view.picture.units:
            if unit.front:
                attacked = fronts.is_attacking(briefing, unit)
                cells = front_cells(unit.front, self._zoom, attacked=attacked)
                like = Cell("", briefing.colour_of(unit.side), None, "bold")
                self._trace(cells, _REPLACED if unit.id in replaced else like, self._fronts)
        for stage, line in fronts.ordered_lines(self._view):
            self._dash(line, PENS[stage].like, self._fronts)

    def _draw_radii(self) -> None:
        """The last hexes within reach of a command, and of a dearer one."""
        ground, view, me = self._briefing.ground, self._view, self._view.me
        metres = view.picture.command_radius_metres or (me.radius_metres if me else None)
        if me is None or metres is None:
            return
        times = self._briefing.display.reach_rings if view.picture.command_radius_metres else (1,)
        glyphs = zip(times, (NEAR_RING, FAR_RING), strict=False)
        rings = {ground.hexes(n * metres): glyph for n, glyph in glyphs}
        for spot in disc(me.at, max(rings)):
            if spot in ground and (glyph := rings.get(distance(me.at, spot))):
                self._dot(spot, glyph, Cell("", _RING, None, "bold"))

    def _draw_routes(self) -> None:
        """A name gives way to an order on the desk, but the others pass under it."""
        for stage, route in fronts.routes(self._view):
            like, end, step = PENS[stage]
            signs = {a: step or ARROWS[DIRECTIONS[direction(a, b)]] for a, b in pairwise(route)}
            cells = {self._zoom.middle(spot): sign for spot, sign in signs.items()}
            self._trace(cells, like, self._under if stage is Stage.WRITTEN else self._trails)
            layer = self._trails if stage is Stage.REPLACED else self._under
            self._trace({self._zoom.middle(route[-1]): end}, like, layer)

    def _draw_stack(self, stack: list[Counter], left: int, top: int) -> None:
        rows = drawn_rows(stack, self._zoom)
        for (x, y), cell in draw_stack(stack, self._zoom, self._look).items():
            self._lines.setdefault(top + y, {})[left + x] = cell
            self._note_counter((left + x, top + y), rows.get(y, stack[0]), stack)

    def _note_counter(self, cell: tuple[int, int], counter: Counter, stack: list[Counter]) -> None:
        source = counter.source if len(stack) > 1 and not counter.ghost else None
        self.counters[cell] = counter.at, source.id if source else ""

    def _label(self, place: Place) -> None:
        """Over or under its hex, wherever it covers no counter and no other name."""
        zoom, cells = self._zoom, self._label_cells(place)
        left, top = zoom.corner(zoom.tile_of(place.at))
        centred = left + (zoom.width - len(cells) + 1) // 2
        widest = zoom.extent(self._briefing.ground)[0] - len(cells)
        near = (top - 1 if zoom.height == 1 else top, top + zoom.height)
        right = left + zoom.width
        starts = (centred, left, right - len(cells), right, left - len(cells))
        spots = [(x, y) for x in starts for y in near]
        spots += [(centred, near[0] - 1), (centred, near[1] + 1)] if place.points else []
        for start, y in ((max(0, min(x, widest)), y) for x, y in spots if y >= 0):
            if self._put_name(place, cells, start, y):
                return

    def _label_along(self, place: Place, spot: Hex) -> None:
        """On the course itself, wherever there is room, and again further along a long one."""
        zoom, cells = self._zoom, self._label_cells(place, place.name.upper())
        named_at = self._named_at.setdefault(place.name, [])
        if any(distance(spot, other) * zoom.width < _NAMES_APART for other in named_at):
            return
        x, y = zoom.middle(spot)
        start = max(0, min(x - len(cells) // 2, zoom.extent(self._briefing.ground)[0] - len(cells)))
        if not self._fronts.get(y, {}).keys() & range(start, start + len(cells)):
            named_at += [spot] if self._put_name(place, cells, start, y) else []

    def _put_name(self, place: Place, cells: list[Cell], start: int, y: int) -> bool:
        """Says whether there was room."""
        taken, span = self._lines.setdefault(y, {}), range(start - 1, start + len(cells) + 1)
        if any(x in taken or x in self._under.get(y, ()) for x in span):
            return False
        taken.update(enumerate(cells, start))
        self.named.update(dict.fromkeys(((x, y) for x in span[1:-1]), place))
        return True

    def _label_cells(self, place: Place, name: str = "") -> list[Cell]:
        name = shortened(harmless(name or place.name), 24)
        parts = [(name, Cell("", INK, None, "italic"))]
        if place.points:
            holder = self._holders.get(place.name)
            ink, paper = (WHITE, self._briefing.colour_of(holder)) if holder else (INK, LABEL)
            worth = Cell("", ink, paper, "bold")
            glyph = OURS if holder == self._side else THEIRS if holder else UNHELD
            parts = [(name, Cell("", INK, LABEL, "bold")), (f"{glyph}{place.points}", worth)]
        # A wide character fills two cells, and the second is left empty.
        return [
            like._replace(text=text)
            for words, like in parts
            for character in words
            for text in (character, "")[: cell_len(character)]
        ]

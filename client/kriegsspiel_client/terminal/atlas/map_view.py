"""The map widget. Only the lines in view are drawn, so a large map costs no more than a small."""

from functools import lru_cache
from itertools import groupby
from typing import ClassVar

from attrs import evolve
from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from kriegsspiel_client.terminal.atlas.counters import INK, Counter, counters
from kriegsspiel_client.terminal.atlas.marks import Layers, Marks
from kriegsspiel_client.terminal.atlas.tiles import Cell, Painter
from kriegsspiel_client.terminal.atlas.zoom import CLOSE, Zoom, zooms
from kriegsspiel_client.terminal.look import Colour, Look
from kriegsspiel_shared.hexes import Hex, distance
from kriegsspiel_shared.view import Briefing, View

_CURSOR: Colour = (255, 255, 255)
_RULER = 1
_LEAP = 5


@lru_cache(maxsize=1 << 12)
def rich_style(ink: Colour | None, paper: Colour | None, style: str) -> Style:
    colours = Style.from_color(ink and Color.from_rgb(*ink), paper and Color.from_rgb(*paper))
    return colours + Style.parse(style) if style else colours


class MapView(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        Binding("shift+left", f"step(-{_LEAP}, 0)", show=False),
        Binding("shift+right", f"step({_LEAP}, 0)", show=False),
        Binding("shift+up", f"step(0, -{_LEAP})", show=False),
        Binding("shift+down", f"step(0, {_LEAP})", show=False),
        Binding("enter,space", "pick", "Pick"),
        Binding("plus,equals_sign", "zoom(-1)", "Zoom", key_display="+-"),
        Binding("minus", "zoom(1)", show=False),
        Binding("n", "next('own')", "Unit"),
        Binding("p", "next('place')", show=False),
        Binding("e", "next('enemy')", show=False),
        Binding("r", "layer('radii')", "Radius"),
        Binding("o", "layer('routes')", show=False),
        Binding("l", "app.help('legend')", show=False),
    ]

    class Pointed(Message):
        """The cursor has moved."""

    class Picked(Message):
        def __init__(self, spot: Hex) -> None:
            super().__init__()
            self.spot = spot

    def __init__(self, briefing: Briefing, view: View, look: Look) -> None:
        super().__init__()
        self.briefing, self.view, self.look = briefing, view, look
        self.ground = briefing.ground
        self.zoom, self.drawn = CLOSE[2], Layers()
        own = [unit.at for unit in view.picture.units if unit.id == view.seat]
        self.cursor = (
            own[0] if own else Hex(self.ground.columns // 2 + 1, self.ground.rows // 2 + 1)
        )
        self.corner = Offset(0, 0)
        self._gutter = len(str(self.ground.rows)) + 1
        self._zoom_chosen = False
        self._dragged: bool | None = None
        self._pieces: list[Counter] = []
        self._sight: dict[int, list[range]] = {}
        self.show(view, look)

    def show(self, view: View, look: Look) -> None:
        self.view, self.look = view, look
        sides = [unit.side for unit in view.picture.units if unit.id == view.seat]
        self._pieces = counters(self.briefing, view, next(iter(sides or self.briefing.sides)))
        self._sight = {}
        for row, first, last in view.picture.in_sight:
            self._sight.setdefault(row, []).append(range(first, last + 1))
        self._repaint()

    def in_sight(self, spot: Hex) -> bool:
        return any(spot.col in run for run in self._sight.get(spot.row, ()))

    def _repaint(self) -> None:
        self._painter = Painter(self.ground, self.zoom, self.look, self._sight)
        self._remark()

    def _remark(self) -> None:
        self._marks = Marks(
            self.briefing, self.view, self._pieces, self.zoom, self.look, self.drawn
        )
        self.refresh()

    @property
    def _room(self) -> tuple[int, int]:
        return self.size.width - self._gutter, self.size.height - _RULER

    def on_resize(self) -> None:
        """It opens as close as still shows the whole field, or else close enough to read."""
        if self._zoom_chosen:
            self._pan_to(self.corner)
            self._bring_into_view(self.cursor)
            return
        width, height = self._room
        readable = CLOSE[2] if width >= 70 and height >= 26 else CLOSE[3]
        self._set_zoom(next((z for z in CLOSE[:3] if z.fits(self.ground, width, height)), readable))

    def _set_zoom(self, zoom: Zoom) -> None:
        self.zoom = zoom
        x, y = zoom.corner(zoom.tile_of(self.cursor))
        self._pan_to(Offset(x - self._room[0] // 2, y - self._room[1] // 2))
        self._repaint()

    def _pan_to(self, corner: Offset) -> None:
        """A map smaller than its frame lies in the middle of it."""
        (across, down), (width, height) = self.zoom.extent(self.ground), self._room
        x = clamp(corner.x, 0, across - width) if across > width else (across - width) // 2
        y = clamp(corner.y, 0, down - height) if down > height else (down - height) // 2
        if (x, y) != self.corner:
            self.corner = Offset(x, y)
            self.refresh()

    def _bring_into_view(self, spot: Hex) -> None:
        zoom, (width, height) = self.zoom, self._room
        x, y = zoom.corner(zoom.tile_of(spot))
        side, end = min(2 * zoom.width, width // 3), min(zoom.height, height // 3)
        left = clamp(self.corner.x, x + zoom.width + side - width, x - side)
        top = clamp(self.corner.y, y + zoom.height + end - height, y - end)
        self._pan_to(Offset(left, top))

    def point_at(self, spot: Hex) -> None:
        spot = Hex(clamp(spot.col, 1, self.ground.columns), clamp(spot.row, 1, self.ground.rows))
        for each in (self.cursor, spot):
            y = self.zoom.corner(self.zoom.tile_of(each))[1] - self.corner.y + _RULER
            self.refresh(Region(0, y, self.size.width, self.zoom.height))
        self.cursor = spot
        self._bring_into_view(spot)
        self.post_message(self.Pointed())

    def action_step(self, east: int, south: int) -> None:
        stride = self.zoom.stride
        self.point_at(Hex(self.cursor.col + east * stride, self.cursor.row + south * stride))

    def action_pick(self) -> None:
        self.post_message(self.Picked(self.cursor))

    def action_zoom(self, out: int) -> None:
        scales = zooms(self.ground, *self._room)
        now = scales.index(self.zoom) if self.zoom in scales else len(scales) - 1
        self._zoom_chosen = True
        self._set_zoom(scales[clamp(now + out, 0, len(scales) - 1)])

    def action_layer(self, name: str) -> None:
        self.drawn = evolve(self.drawn, **{name: not getattr(self.drawn, name)})
        self._remark()

    def action_next(self, what: str) -> None:
        if what == "place":
            spots = [p.at for p in sorted(self.ground.places, key=lambda place: -place.points)]
        else:
            spots = [piece.at for piece in self._pieces if piece.enemy == (what == "enemy")]
        spots = list(dict.fromkeys(spots))
        if self.cursor in spots:
            self.point_at(spots[(spots.index(self.cursor) + 1) % len(spots)])
        elif spots:
            nearest = min(spots, key=lambda spot: distance(spot, self.cursor))
            self.point_at(spots[0] if what == "place" else nearest)

    def offset_of(self, spot: Hex) -> Offset:
        """Where in this widget the middle of a hex is."""
        x, y = self.zoom.corner(self.zoom.tile_of(spot))
        middle = Offset(x + self.zoom.width // 2, y + self.zoom.middle_row)
        return middle - self.corner + Offset(self._gutter, _RULER)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragged = False
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragged is not None and event.delta != (0, 0):
            self._dragged = True
            self._pan_to(self.corner - event.delta)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click picks a hex; with another button it only points."""
        clicked, self._dragged = self._dragged is False, None
        self.release_mouse()
        x, y = event.offset + self.corner - Offset(self._gutter, _RULER)
        if clicked and (spot := self.zoom.hex_of(self.zoom.tile_at(x, y))) in self.ground:
            corner = self.corner
            self.point_at(spot)
            self._pan_to(corner)
            if event.button != 3:
                self.action_pick()

    def _wheel(self, event: events.MouseEvent, way: int) -> None:
        event.stop()
        if event.ctrl:
            self.action_zoom(way)
        else:
            self._pan_to(self.corner + (Offset(6 * way, 0) if event.shift else Offset(0, 2 * way)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_right(self) -> None:
        self._pan_to(self.corner + Offset(6, 0))

    def on_mouse_scroll_left(self) -> None:
        self._pan_to(self.corner - Offset(6, 0))

    def render_line(self, y: int) -> Strip:
        base, zoom = self.rich_style, self.zoom
        ruler = base + Style(dim=not self.has_focus, bold=self.has_focus)
        if y < _RULER:
            return Strip([Segment(self._column_numbers(), ruler)], self.size.width)
        row, within = divmod(y - _RULER + self.corner.y, zoom.height)
        number = zoom.hex_of(Hex(1, row + 1)).row
        numbered = within == zoom.middle_row and 0 < number <= self.ground.rows
        segments = [Segment(f"{number if numbered else '':>{self._gutter - 1}} ", ruler)]
        for (ink, paper, style), run in groupby(self._cells(row + 1, within), lambda c: c[1:]):
            text = "".join([cell[0] for cell in run])
            segments.append(Segment(text, base + rich_style(ink, paper, style)))
        return Strip(segments, self.size.width)

    def _cells(self, row: int, within: int) -> list[Cell]:
        zoom, left, width = self.zoom, self.corner.x, max(1, self._room[0])
        first, skip = divmod(left - zoom.indent(row), zoom.width)
        cells: list[Cell] = []
        for col in range(first + 1, first + 3 + width // zoom.width):
            cells += self._painter.tile(col, row)[within]
        cells = cells[skip : skip + width]
        marks = self._marks.line((row - 1) * zoom.height + within)
        tile = zoom.tile_of(self.cursor)
        if tile.row == row and within == zoom.middle_row:
            x = zoom.corner(tile)[0]
            like = (
                Cell("", style="bold") if self.look is Look.MONO else Cell("", _CURSOR, INK, "bold")
            )
            marks |= {x - 1: like._replace(text="["), x + zoom.width: like._replace(text="]")}
            if x == 0 and left >= 0:
                marks.setdefault(0, like._replace(text="["))
        for x, mark in marks.items():
            if 0 <= x - left < width:
                # Half of a wide character that is cut off, or covered, would push the line awry.
                whole = (mark.text.isascii() and mark.text) or self._whole(marks, x, left, width)
                paper = mark.paper or cells[x - left].paper
                cells[x - left] = Cell(mark.text if whole else " ", mark.ink, paper, mark.style)
        return cells

    @staticmethod
    def _whole(marks: dict[int, Cell], x: int, left: int, width: int) -> bool:
        if not marks[x].text:
            return x > left and x - 1 in marks and cell_len(marks[x - 1].text) == 2
        if cell_len(marks[x].text) == 2:
            return x + 1 < left + width and x + 1 in marks and not marks[x + 1].text
        return True

    def _column_numbers(self) -> str:
        zoom, line = self.zoom, [" "] * self.size.width
        every = 1 if zoom.width > 3 else 5
        first = max(1, self.corner.x // zoom.width + 1)
        for col in range(first, first + self.size.width // zoom.width + 1):
            number = zoom.hex_of(Hex(col, 1)).col
            x = zoom.corner(Hex(col, 1))[0] - self.corner.x + self._gutter + (zoom.width - 1) // 2
            text = str(number)
            fits = self._gutter <= x <= len(line) - len(text)
            if col % every == 0 and number <= self.ground.columns and fits:
                line[x : x + len(text)] = text
        return "".join(line)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

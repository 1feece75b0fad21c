"""The map widget. Only the lines in view are drawn, so a large map costs no more than a small."""

import asyncio
from collections.abc import Callable

from attrs import evolve
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from kriegsspiel_client.presentation import wording
from kriegsspiel_client.presentation.fronts import Line
from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_client.terminal.map import opening
from kriegsspiel_client.terminal.map.counters import Counter, couriers, ghosts
from kriegsspiel_client.terminal.map.foreground import Foreground, Layers
from kriegsspiel_client.terminal.map.ground_painter import Painter
from kriegsspiel_client.terminal.map.line_renderer import compose_line, segments
from kriegsspiel_client.terminal.map.zoom import BATTLE_ZOOMS, Zoom, zooms
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.view import Briefing, View

_RULER = 1
_LEAP = 5
_THINKING_SECONDS = 0.06


class MapView(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS = [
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
        Binding("ctrl+n", "next('own')", "Unit"),
        Binding("ctrl+p", "next('place')", show=False),
        Binding("ctrl+e", "next('enemy')", show=False),
        Binding("asterisk", "layer('radii')", "Radius"),
        Binding("greater_than_sign", "layer('routes')", show=False),
    ]

    class Picked(Message):
        """`start` is the other end of a front. `named` is the id of the unit or contact, or the
        name of the place, whose name was clicked."""

        def __init__(self, spot: Hex, start: Hex | None = None, named: str = "") -> None:
            super().__init__()
            self.spot, self.start, self.named = spot, start, named

    class Stretched(Message):
        """The front that is being drawn has changed."""

    class Zoomed(Message):
        """The player has chosen a zoom."""

    def __init__(
        self, briefing: Briefing, view: View, look: Look, pointed: Callable[[], None]
    ) -> None:
        """`pointed` is called at once when the cursor moves, so that one frame shows it all."""
        super().__init__()
        self._pointed, self._base = pointed, Style()
        self._first_briefing = self.briefing = briefing
        self.view, self.look = view, look
        self.ground = briefing.ground
        self._style = style_for(briefing)
        self.zoom, self.drawn = BATTLE_ZOOMS[2], Layers()
        middle = Hex(self.ground.columns // 2 + 1, self.ground.rows // 2 + 1)
        self.cursor = view.me.at if view.me else middle
        self.corner = Offset(0, 0)
        self._gutter = len(str(self.ground.rows)) + 1
        self._zoom_chosen = self._pointed_at = False
        self._dragged: bool | None = None
        self.drawing = False
        """The next two picks, or the next drag, will draw a front."""
        self.start: Hex | None = None
        self._pressed: Hex | None = None
        self._clicked = ""
        self._sketched: tuple[Line, ...] = ()
        self.show(view, look)

    def show(self, view: View, look: Look, beliefs: View | None = None) -> None:
        """`beliefs` is a leader's view, to lay over the truth with his field of sight."""
        if self.view.me and self.cursor == self.view.me.at and not self.has_focus:
            self.cursor = (view.me or self.view.me).at
            if self.briefing.display.follows_action and self.size.area and view is not self.view:
                self._bring_into_view(self.cursor)
        self.view, self.look = view, look
        self.briefing = with_known_ground(self._first_briefing, view)
        self.ground = self.briefing.ground
        self._pieces = self._counters(view) + couriers(self.briefing, view)
        self._pieces += ghosts(self._counters(beliefs), view) if beliefs else []
        self._sight: dict[int, list[range]] = {}
        for row, first, last in (beliefs or view).picture.in_sight:
            self._sight.setdefault(row, []).append(range(first, last + 1))
        self._painted: dict[Zoom, tuple[Painter, Foreground]] = {}
        self._repaint()

    def _counters(self, view: View) -> list[Counter]:
        return self._style.counters(self.briefing, view, wording.own_side(self.briefing, view))

    def in_sight(self, spot: Hex) -> bool:
        return any(spot.col in run for run in self._sight.get(spot.row, ()))

    def _canvas(self, zoom: Zoom) -> tuple[Painter, Foreground]:
        if zoom not in self._painted:
            lighting, marks = self._style.lighting(self.briefing, self.view), self._style.foreground
            self._painted[zoom] = (
                Painter(self.ground, zoom, self.look, self._sight, lighting),
                marks(self.briefing, self.view, self._pieces, zoom, self.look, self.drawn),
            )
        return self._painted[zoom]

    def _repaint(self) -> None:
        self._painter, self._foreground = self._canvas(self.zoom)
        self._foreground.draw(self.drawn)
        self.refresh()
        self._look_ahead()

    def _look_ahead(self) -> None:
        if self.is_mounted:
            self.run_worker(self._paint_ahead, group="ahead", exclusive=True)  # type: ignore[arg-type]

    async def _paint_ahead(self) -> None:
        """While the player thinks, paint what a zoom would show, a line between any two keys."""
        await asyncio.sleep(_THINKING_SECONDS)
        (width, height), levels = self._room, zooms(self.ground, *self._room, self._style.zooms)
        now = levels.index(self.zoom) if self.zoom in levels else 0
        for zoom in sorted(levels, key=lambda each: abs(levels.index(each) - now))[1:]:
            corner = self._within_map(self._centred(zoom, self.cursor), zoom)
            for y in range(corner.y, corner.y + height):
                painter, marks = self._canvas(zoom)
                painter.line(y, range(corner.x, corner.x + max(1, width)))
                marks.line(y)
                await asyncio.sleep(0.001)

    @property
    def _room(self) -> tuple[int, int]:
        return self.size.width - self._gutter, self.size.height - _RULER

    def on_resize(self) -> None:
        """It opens as close as still shows the whole field, or else close enough to read. It
        draws back further only to show all his own men, or for the umpire, both armies."""
        if not self.size.area:
            return
        if self._zoom_chosen:
            self._pan_to(self.corner)
            self._bring_into_view(self.cursor)
            return
        width, height = self._room
        readable = self._style.roomy_zoom if width >= 70 and height >= 26 else BATTLE_ZOOMS[3]
        zoom = next(
            (each for each in self._style.zooms if each.fits(self.ground, width, height)), readable
        )
        men = opening.men_to_show(self.view)
        levels = zooms(self.ground, width, height, self._style.zooms)
        further = [each for each in levels if opening.area(each) < opening.area(zoom)]
        zoom = next((z for z in (zoom, *further) if opening.fits(men, z, self._room)), zoom)
        middle = opening.middle(opening.widened(men or [self.cursor], self.view, zoom, self._room))
        self.cursor = self.cursor if self.view.me or self._pointed_at else middle
        self._set_zoom(zoom, middle)
        self._bring_into_view(self.cursor)

    def _set_zoom(self, zoom: Zoom, centre: Hex) -> None:
        self.zoom = zoom
        self._pan_to(self._centred(zoom, centre))
        self._repaint()

    def _centred(self, zoom: Zoom, centre: Hex) -> Offset:
        x, y = zoom.corner(zoom.tile_of(centre))
        return Offset(x - self._room[0] // 2, y - self._room[1] // 2)

    def _within_map(self, corner: Offset, zoom: Zoom) -> Offset:
        """A map smaller than its frame lies in the middle of it."""
        (across, down), (width, height) = zoom.extent(self.ground), self._room
        x = clamp(corner.x, 0, across - width) if across > width else (across - width) // 2
        y = clamp(corner.y, 0, down - height) if down > height else (down - height) // 2
        return Offset(x, y)

    def _pan_to(self, corner: Offset) -> None:
        if (corner := self._within_map(corner, self.zoom)) != self.corner:
            self.corner = corner
            self.refresh()
            self._look_ahead()

    def _bring_into_view(self, spot: Hex) -> None:
        zoom, (width, height) = self.zoom, self._room
        x, y = zoom.corner(zoom.tile_of(spot))
        side, end = min(zoom.width, width // 3), min(zoom.height, height // 3)
        left = clamp(self.corner.x, x + zoom.width + side - width, x - side)
        top = clamp(self.corner.y, y + zoom.height + end - height, y - end)
        self._pan_to(Offset(left, top))

    def point_at(self, spot: Hex) -> None:
        spot = Hex(clamp(spot.col, 1, self.ground.columns), clamp(spot.row, 1, self.ground.rows))
        for each in (self.cursor, spot):
            y = self.zoom.corner(self.zoom.tile_of(each))[1] - self.corner.y + _RULER
            self.refresh(Region(0, y, self.size.width, self.zoom.height))
        self.cursor, self._pointed_at = spot, True
        self._bring_into_view(spot)
        self._pointed()
        if self.start:
            self._stretch()

    def follow(self, spot: Hex) -> None:
        """Points there. If that is out of view, it comes to the middle."""
        corner = self.corner
        self.point_at(spot)
        if self.corner != corner:
            self._pan_to(self._centred(self.zoom, spot))

    def set_drawing(self, *, on: bool) -> None:
        self.drawing, self.start = on, None
        self._stretch()

    def sketch(self, lines: tuple[Line, ...]) -> None:
        """Shows the fronts that the order line draws."""
        self._sketched = lines
        self._redraw_sketches()

    def _stretch(self) -> None:
        self._redraw_sketches()
        self.post_message(self.Stretched())

    def _redraw_sketches(self) -> None:
        lines = (*self._sketched, *([(self.start, self.cursor)] if self.start else []))
        if lines != self.drawn.sketched:
            self.drawn = evolve(self.drawn, sketched=lines)
            self._repaint()

    def action_step(self, east: int, south: int) -> None:
        stride = self.zoom.stride
        self.point_at(Hex(self.cursor.col + east * stride, self.cursor.row + south * stride))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or not self.briefing.spectator

    def action_pick(self, named: str = "") -> None:
        if not self.drawing:
            self.post_message(self.Picked(self.cursor, named=named))
        elif self.start in (None, self.cursor):
            self.start = self.cursor
            self._stretch()
        else:
            self.post_message(self.Picked(self.cursor, self.start))
            self.set_drawing(on=False)

    def action_zoom(self, out: int) -> None:
        levels = zooms(self.ground, *self._room, self._style.zooms)
        now = levels.index(self.zoom) if self.zoom in levels else len(levels) - 1
        self._zoom_chosen = True
        self._set_zoom(levels[clamp(now + out, 0, len(levels) - 1)], self.cursor)
        self.post_message(self.Zoomed())

    def action_layer(self, name: str) -> None:
        self.drawn = evolve(self.drawn, shown=self.drawn.shown ^ {name})
        self._repaint()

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
        self._pressed = self._hex_under(event) if self.drawing and event.button != 3 else None
        self.capture_mouse()

    def _hex_under(self, event: events.MouseEvent) -> Hex | None:
        return self._under(event)[0]

    def _under(self, event: events.MouseEvent) -> tuple[Hex | None, str]:
        """The hex, and what is named there. A counter stands for its unit and a name for its
        place, but a front may end anywhere along a long one."""
        x, y = event.offset + self.corner - Offset(self._gutter, _RULER)
        if counter := self._foreground.counters.get((x, y)):
            return counter
        place = self._foreground.named.get((x, y))
        if place and not (self.drawing and Foreground.is_long(place)):
            return place.at, place.name
        spot = self.zoom.hex_of(self.zoom.tile_at(x, y))
        return spot if spot in self.ground else None, ""

    def _point_in_place(self, spot: Hex) -> None:
        corner = self.corner
        self.point_at(spot)
        self._pan_to(corner)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """While a front is being drawn, its end follows the mouse."""
        spot = self._hex_under(event) if self.drawing else None
        if self._pressed and spot and spot != self._pressed:
            self._dragged, self.start = True, self._pressed
        if self._pressed or self._dragged is None:
            if self.start and spot and spot != self.cursor:
                self._point_in_place(spot)
        elif event.delta != (0, 0):
            self._dragged = True
            self._pan_to(self.corner - event.delta)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click picks a hex; with another button it only points."""
        clicked, self._dragged = self._dragged is False, None
        drew, self._pressed = self._pressed and self.drawing and not clicked, None
        self.release_mouse()
        spot, named = self._under(event)
        if drew:
            self.action_pick()
        elif clicked and spot:
            # A second click goes on through a stack, to those who have no room to be drawn.
            again = (self.cursor, self._clicked) == (
                spot,
                named,
            ) and named not in self.ground.by_name
            self._point_in_place(spot)
            if event.button != 3:
                self._clicked = named
                self.action_pick("" if again else named)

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

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own would filter and restyle every segment, which takes most of a frame."""
        self._base = self.rich_style
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        zoom, base = self.zoom, self._base
        ruler = base + Style.parse("bold reverse" if self.has_focus and y < _RULER else "dim")
        if y < _RULER:
            return Strip([Segment(self._column_numbers(), ruler)], self.size.width)
        y += self.corner.y - _RULER
        number = zoom.hex_of(Hex(1, y // zoom.height + 1)).row
        numbered = y % zoom.height == zoom.middle_row and 0 < number <= self.ground.rows
        gutter = Segment(f"{number if numbered else '':>{self._gutter - 1}} ", ruler)
        columns = range(self.corner.x, self.corner.x + max(1, self._room[0]))
        cells = compose_line(
            self._painter, self._foreground, zoom, self.look, self.cursor, y, columns
        )
        return Strip([gutter, *segments(base, cells)], self.size.width)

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
        if self.drawing and self.screen.focused is not self:
            self.set_drawing(on=False)
        self.refresh()

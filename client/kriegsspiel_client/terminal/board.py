"""The main screen: the layout of its panes, and what a choice in one does to the others."""

import asyncio
from contextlib import suppress

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Input, OptionList, Static

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.presentation import fronts, wording
from kriegsspiel_client.presentation.choices import ASKING, choices
from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_client.terminal.desk import Desk
from kriegsspiel_client.terminal.dispatches import Dispatches, place_of
from kriegsspiel_client.terminal.forces import Forces
from kriegsspiel_client.terminal.hex_notes import hex_notes
from kriegsspiel_client.terminal.map.legend import Legend
from kriegsspiel_client.terminal.map.map_view import MapView
from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_client.terminal.order_line import OrderLine
from kriegsspiel_client.terminal.overlays.notes import Notes
from kriegsspiel_client.terminal.overlays.overlay import Page
from kriegsspiel_client.terminal.reading import Reading
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.skirmish import layout
from kriegsspiel_client.terminal.status_bar import StatusBar
from kriegsspiel_client.terminal.theme import Look, words
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import harmless, shortened
from kriegsspiel_shared.view import ContactView, LetterView, View, WrittenLine

_MIDDLING, _WIDE = 110, 170
_HIGH, _TALL = 34, 52
_PICK_SECONDS = 2
REFUSED = ("✗ Refused. ", "bold $text-error")


class Board(Screen[None]):
    AUTO_FOCUS = "OrderLine"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_MIDDLING, "-middling"), (_WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (_HIGH, "-high"), (_TALL, "-tall")]
    BINDINGS = [
        Binding("tab", "app.next_pane(1)", "Next"),
        Binding("shift+tab", "app.next_pane(-1)", show=False),
        Binding("escape", "back", show=False),
        Binding("f2", "go_to(1)", show=False),
        Binding("f3", "go_to(2)", show=False),
        Binding("f4", "go_to(3)", show=False),
        Binding("f5", "go_to(4)", show=False),
        Binding("f6", "layer('radii')", show=False),
        Binding("f7", "layer('routes')", show=False),
        Binding("ctrl+n", "next('own')", show=False),
        Binding("ctrl+p", "next('place')", show=False),
        Binding("ctrl+f", "draw", "Front", priority=True),
        Binding("ctrl+f", "explain_drawing", show=False, priority=True),
        Binding("ctrl+z", "take_back", show=False),
        Binding("pageup", "zoom(-1)", show=False),
        Binding("pagedown", "zoom(1)", show=False),
    ]

    def __init__(self, connection: Connection, look: Look) -> None:
        super().__init__()
        self.briefing, self.view, self.look = connection.briefing, connection.view, look
        self.beliefs: View | None = None
        """A leader's view, laid over the one that is shown."""
        self._connection = connection
        self._zoom: Zoom | None = None
        self.picking = asyncio.Lock()
        """Held while the server is asked about a pick. Later picks and keys wait for it."""
        self._keys_wait_until = 0.0
        self._telling_of_a_front = self._begun = False
        self.status = StatusBar(connection)
        self.map = MapView(self.briefing, self.view, look, self._describe_hex)
        self.forces, self.desk = Forces(), Desk()
        self.dispatches = Dispatches(self.briefing, self.view)
        self.reading = Reading(connection)
        self.line = OrderLine(connection, self.reading)
        self.notes = Static(id="notes", markup=False)
        self.reply = Static(id="reply", markup=False)
        self.hints = Static(id="hints", markup=False)
        self.legend = Legend(self.briefing, look)
        self.line.can_focus = not self.briefing.spectator
        self.set_class(self.briefing.spectator, "-watching")

    def body(self) -> ComposeResult:
        with Container(id="body"):
            with Vertical(id="field"):
                yield from (self.map, self.legend)
            yield from (self.forces, self.dispatches, self.desk)

    def compose(self) -> ComposeResult:
        yield self.status
        yield from self.body()
        yield from (self.notes, self.reply, self.reading)
        with Horizontal(id="writing"):
            yield Static(words("▶"), id="prompt")
            yield self.line
        yield self.hints
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        # Where there is room for only one list, it is the forces until there is news to read.
        self.set_class(not self.view.letters, "-forces")
        self.show(self.view, self.look)

    def one_list(self, width: int, height: int) -> bool:
        return width < _MIDDLING or (width < _WIDE and height < _HIGH)

    def fit_to_the_map(self, width: int, height: int) -> bool:
        """Says whether the log now lies under the map."""
        plan = layout.plan(self.briefing.ground, width, height, self._zoom)
        body = self.query_one("#body")
        self.set_class(plan.map_rows is not None, "-stacked")
        self.set_class(plan.slim, "-slim")
        body.styles.grid_rows = f"{plan.map_rows} 1fr auto" if plan.map_rows else None
        body.styles.grid_columns = f"1fr {plan.side}" if plan.side else None
        return plan.map_rows is not None

    @on(MapView.Zoomed)
    def _make_room(self) -> None:
        if style_for(self.briefing).fits_panes_to_map:
            self._zoom = self.map.zoom
            self.fit_to_the_map(*self.size)

    def on_resize(self, event: events.Resize) -> None:
        one_list = self.one_list(*event.size)
        if style_for(self.briefing).fits_panes_to_map:
            one_list = not self.fit_to_the_map(*event.size) and one_list
        self.legend.brief = event.size.height < _TALL
        self.set_class(one_list, "-one-list")
        news = self.briefing.display.phrases.news_title.lower()
        self.forces.border_subtitle = words(f"F4 {news}" if one_list else "")
        self.dispatches.border_subtitle = words("F3 forces" if one_list else "")

    def show(self, view: View, look: Look) -> None:
        before, self.view = self.view, view
        self.briefing, self.look = with_known_ground(self._connection.briefing, view), look
        self.legend.show(self.briefing, look)
        self.line.placeholder = self._example(view)
        self.set_class(view.me is None, "-truth")
        self.status.show(view, self.beliefs)
        self.map.show(view, look, self.beliefs)
        self.forces.show(self.briefing, view)
        self.dispatches.show(view)
        whose = self.briefing.name if self.briefing.spectator else None
        whose = "The computer" if view.desk.played_by == "computer" else whose
        self.desk.show(self.briefing, view, whose)
        self._describe_hex()
        if view.status.window != before.status.window:
            self.line.preview()
        if view.letters != before.letters and not self.forces.has_focus:
            self.remove_class("-forces")

    def _example(self, view: View) -> str:
        if advised := wording.untried(view):
            return harmless(f"try  {advised[0]}")
        begun = view.desk.written or (view.console and view.console.reviewing)
        if view.status.window == 1 and not begun and self.briefing.suggestions:
            return harmless(f"such as  {self.briefing.suggestions[0]}")
        return "" if view.status.result or self.briefing.is_umpire else "NAME: what to do"

    def say(self, *parts: str | tuple[str, str]) -> None:
        self._telling_of_a_front = False
        self.reply.update(words(*parts))

    def go_to(self, pane: Widget) -> None:
        if pane in (self.forces, self.dispatches):
            self.set_class(pane is self.forces, "-forces")
        self.set_focus(self.map if pane is self.line and self.briefing.spectator else pane)

    def panes(self) -> list[Widget]:
        desk = [self.desk] if self.view.desk.written else []
        every = [self.line, self.map, self.forces, self.dispatches, *desk]
        return [pane for pane in every if pane.can_focus]

    def next_pane(self, step: int) -> None:
        panes = self.panes()
        now = panes.index(self.focused) if self.focused in panes else 0
        self.go_to(panes[(now + step) % len(panes)])

    def write(self, text: str) -> None:
        self.line.replace_line(text)
        self.go_to(self.line)

    def take_up(self, line: str | None) -> None:
        """An overlay has closed, perhaps with a line to send."""
        if line is not None and self.line.can_focus:
            self.write(line)
            self.say(("Enter sends it. ", "bold"), "You may change it first.")
        self.go_to(self.line)

    def hand_back(self, answer: Answer, line: str, covering: str) -> None:
        """A line that was not taken returns, with any choice, unless he has begun another."""
        if answer.proposals:
            self.say(("Not sent. ", "bold"), f"'{shortened(line)}' is not exact.")
        else:
            self.say(REFUSED, answer.text)
        if self.line.value:
            return
        self.line.put(line, covering, explained=not answer.proposals)
        found = choices(self._connection.view, answer, line, covering)
        watching = self.is_current and self.focused is self.line
        if found and watching and answer.window == self.view.status.window:
            heading = words(ASKING) if answer.proposals else words(REFUSED, answer.text)
            self.reading.offer(heading, found, self.line.value)

    def action_go_to(self, number: int) -> None:
        pane = (self.line, self.map, self.forces, self.dispatches, self.desk)[number]
        if pane.can_focus:
            self.go_to(pane)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("draw", "explain_drawing"):
            draws = self.briefing.display.draws_fronts and not self.briefing.spectator
            return draws and bool(self.line.value.strip()) == (action == "draw")
        return action != "take_back" or not self.briefing.spectator

    def action_explain_drawing(self) -> None:
        self.say("First pick the unit whose front it is. Then Ctrl+F draws the front.")

    def action_draw(self) -> None:
        self.go_to(self.map)
        self.map.set_drawing(on=not self.map.drawing)

    @on(MapView.Stretched)
    def _tell_of_the_front(self) -> None:
        start, end = self.map.start, self.map.cursor
        if start:
            width = fronts.width(self.briefing, distance(start, end) + 1)
            heading = f"From {start} to {end}: {width}. "
            self.say((heading, "bold"), "Pick the other end. Esc stops.")
        elif self.map.drawing:
            self.say(("Pick one end of the front, ", "bold"), "or drag along it. Esc stops.")
        elif self._telling_of_a_front:
            self.say("")
        self._telling_of_a_front = self.map.drawing

    @on(Reading.Drawn)
    def _sketch(self, event: Reading.Drawn) -> None:
        if event.line == self.line.value:
            self.map.sketch(event.fronts)

    @on(Input.Changed)
    def _follow_the_line(self) -> None:
        """A front can be drawn only for a line that is begun."""
        if not (begun := bool(self.line.value.strip())):
            self.map.sketch(())
        if begun != self._begun:
            self._begun = begun
            self.refresh_bindings()

    def action_back(self) -> None:
        if self.line.has_focus:
            self.line.take()
            self.say("")
        self.go_to(self.line)

    def action_layer(self, name: str) -> None:
        self.map.action_layer(name)

    def action_next(self, what: str) -> None:
        self.go_to(self.map)
        self.map.action_next(what)

    def action_take_back(self) -> None:
        if written := self._connection.view.desk.written:
            self._offer_to_cancel(written[-1])
        else:
            self.say("There is nothing on your desk to take back.")

    def _offer_to_cancel(self, line: WrittenLine) -> None:
        self.write(f"cancel {line.id}")
        self.say(("Enter takes back: ", "bold"), shortened(line.order or line.text, 100))

    def action_zoom(self, out: int) -> None:
        self.map.action_zoom(out)

    @on(OrderLine.Offered)
    def _offer(self, event: OrderLine.Offered) -> None:
        first = max(0, (event.chosen or 0) - 2)
        options = [
            words((option.strip(), "reverse" if number == event.chosen else ""))
            for number, option in enumerate(event.options)
        ][first:]
        offering = options and self.line.has_focus and not self.reading.choices
        hint = words(("Tab ", "bold")) + Content(" · ").join(options)
        self._hint(hint if offering else Content())

    def _hint(self, hint: Content) -> None:
        self.hints.update(hint, layout=False)
        self.set_class(bool(hint), "-offering")

    @on(Reading.Changed)
    def _fit_the_reading(self) -> None:
        self.set_class(bool(self.reading.line) and not self.briefing.is_umpire, "-previewing")
        self.line.refresh()
        if self.reading.choices:
            self._hint(Content())

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.set_class(event.widget in (self.forces, self.dispatches), "-reading")
        if event.widget is not self.line:
            self._hint(Content())
        if self.focused is not self.line or not self.reading.choices:
            self.preview()

    def preview(self) -> None:
        self.line.preview()

    def _describe_hex(self) -> None:
        spot = self.map.cursor
        seen = self.map.in_sight(spot)
        notes = hex_notes(self.briefing, self.view, spot, in_sight=seen, beliefs=self.beliefs)
        self.notes.update(notes, layout=False)

    @on(MapView.Picked)
    def _pick(self, event: MapView.Picked) -> None:
        if not self.briefing.spectator:
            self._keys_wait_until = asyncio.get_running_loop().time() + _PICK_SECONDS
            self.run_worker(self._write_pick(event.spot, event.start, event.named))

    async def wait_for_picks(self) -> None:
        """Not for long, so that a silent server cannot freeze the keyboard."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._keys_wait_until), self.picking:
                pass

    async def _write_pick(self, spot: Hex, start: Hex | None, named: str) -> None:
        async with self.picking:
            picked = await self.line.pick(spot, start, named)
            if picked is None:
                self.say("The server did not answer. Type the order, or pick again in a moment.")
                return
            self.map.sketch(picked.drawn)
            self.say(("Enter sends it. " if picked.whole else "", "bold"), picked.hint)
            if picked.whole:
                self.go_to(self.line)

    @on(OptionList.OptionHighlighted)
    def _point_out(self, event: OptionList.OptionHighlighted) -> None:
        spot = None
        if event.option_list is self.forces and (unit := self.forces.current):
            spot = unit.at
        elif event.option_list is self.dispatches and (news := self.dispatches.current):
            spot = place_of(news)
        elif event.option_list is self.desk and (line := self.desk.current) and line.route:
            spot = line.route[-1]
        if spot:
            self.map.point_at(spot)

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self.forces and (unit := self.forces.current):
            self.map.point_at(unit.at)
            if isinstance(unit, ContactView):
                self.go_to(self.map)
                self.say("The cursor is on him. Enter picks him for the order line.")
            elif not self.briefing.spectator:
                letter = f"write {unit.name}: " if unit.leads else ""
                opening = self.briefing.display.line_opening.format(unit.address)
                self.write(opening if unit.address else letter)
                self.say("Type the rest, or pick a place on the map (F2).")
        elif event.option_list is self.desk and self.desk.can_focus and (line := self.desk.current):
            self._offer_to_cancel(line)
        elif event.option_list is self.dispatches and (news := self.dispatches.current):
            self.map.point_at(place_of(news) or self.map.cursor)
            if isinstance(news, LetterView) and (
                news.kind == LetterKind.NOTE or wording.offered(self.view, news)
            ):
                notes = Notes(self.briefing, [news], wording.offered(self.view, news))
                self.app.push_screen(notes, self.take_up)
            elif isinstance(news, LetterView):
                heading = wording.letter_heading(self.briefing, self.view, news)
                page = Page(heading, words(news.text))
                self.app.push_screen(page, lambda _: self.go_to(self.line))

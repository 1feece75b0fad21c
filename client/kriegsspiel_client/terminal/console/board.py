"""The umpire's screen: the board, with the seats, the queue and a held pulse."""

import re

from attrs import evolve
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.presentation import wording
from kriegsspiel_client.presentation.choices import Choice
from kriegsspiel_client.terminal.board import REFUSED, Board
from kriegsspiel_client.terminal.console import seats
from kriegsspiel_client.terminal.console.pages import Pages
from kriegsspiel_client.terminal.console.queue import Matters
from kriegsspiel_client.terminal.console.review import Happened, Told
from kriegsspiel_client.terminal.overlays.overlay import Confirmation, Page
from kriegsspiel_client.terminal.skirmish import layout
from kriegsspiel_client.terminal.theme import Look, words
from kriegsspiel_shared.console import MatterView, Review
from kriegsspiel_shared.forms import MENU
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import UnitView, View

_GLANCE = 400
_RESOLVES = re.compile(r"\s*resolve\b(?!\s+again)", re.I)


def _title(matter: MatterView) -> Content:
    return words(("Readings of: ", "$quiet"), wording.in_a_line(matter.text))


class ConsoleBoard(Board):
    BINDINGS = [
        Binding("ctrl+k", "forms", "Forms", priority=True),
        Binding("ctrl+g", "app.publish", "Publish"),
        Binding("ctrl+r", "resolve", "Resolve"),
        Binding("ctrl+r", "resolve_again", "Again"),
        # With priority, the focus has moved before a quick typist's next key is sent on.
        Binding("f9", "review", "Review", priority=True),
        Binding("f8", "queue", show=False, priority=True),
        Binding("f5", "seats", "Seats", priority=True),
        Binding("ctrl+l", "app.letter", show=False),
        Binding("ctrl+o", "eyes", "Eyes"),
        Binding("ctrl+y", "lay_over", "Over/alone"),
        Binding("ctrl+z", "undo", show=False),
    ]

    def __init__(self, connection: Connection, look: Look) -> None:
        super().__init__(connection, look)
        self.seats, self.matters = seats.Seats(self.briefing), Matters()
        self.happened, self.told = Happened(), Told()
        self.held: Review | None = None
        self._watched: str | None = None
        self._eyes: View | None = None
        self._over = False
        self.add_class("-console")

    def body(self) -> ComposeResult:
        yield self.seats
        with Container(id="table"):
            with Vertical(id="ground"):
                yield from (self.map, self.legend, self.happened)
            with Vertical(id="papers"):
                yield from (self.matters, self.desk, self.told, self.forces, self.dispatches)

    def one_list(self, width: int, height: int) -> bool:
        return height < 52

    def fit_to_the_map(self, width: int, height: int) -> bool:
        self.add_class("-skirmish")
        self.set_class(layout.is_tight(self.briefing.ground, width), "-slim")
        return False

    def panes(self) -> list[Widget]:
        review: list[Widget] = [self.told, self.happened] if self.held else []
        queue = [self.matters] if self.matters.items else []
        return [self.line, *review, *queue, self.map, self.forces, self.dispatches, self.seats]

    def show(self, view: View, look: Look) -> None:
        console, was_held = view.console, self.held is not None
        self.held = console.held if console else None
        eyes = self._eyes and self._at_the_held_hour(self._eyes)
        self.beliefs = eyes if self._over else None
        shown = eyes if eyes and not self._over else self._at_the_held_hour(view)
        super().show(shown, look)
        self.set_class(eyes is None, "-truth")
        if console:
            self.seats.show(console.seats, self._watched)
            self.matters.show(console)
            if eyes:
                self.desk.show(self.briefing, eyes, whose=wording.seat_name(console, eyes.seat))
            if self.held:
                self.happened.show(self.briefing, self.held)
                self.told.show(self.briefing, console, self.held)
        if was_held != (self.held is not None):
            self.set_class(not was_held, "-review")
            for listing in (self.happened, self.told):
                listing.highlighted = None
                listing.scroll_home(animate=False)
        hidden = self.has_class("-review") and self.focused in (self.forces, self.dispatches)
        if hidden or (self.focused and self.focused not in self.panes()):
            self.go_to(self.line)
        self.refresh_bindings()

    def _at_the_held_hour(self, view: View) -> View:
        """The picture is the held one, so the ages of its reports run to the held pulse's end."""
        if self.held is None:
            return view
        return evolve(view, status=evolve(view.status, clock=self.held.clock))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("review", "resolve_again"):
            return self.held is not None
        if action == "resolve":
            return self.held is None and self._connection.view.status.result is None
        if action == "lay_over":
            return self._watched is not None
        return super().check_action(action, parameters)

    def go_to(self, pane: Widget) -> None:
        """The review gives way to a pane that needs its room, until Esc or F9."""
        narrow = self.has_class("-narrow")
        if pane in (self.forces, self.dispatches) or (pane is self.map and narrow):
            self.remove_class("-review")
        elif pane in (self.told, self.happened):
            self.add_class("-review")
        super().go_to(pane)

    def _suggest(self, line: str, hint: str = "You may change it first.") -> None:
        """What he had half typed goes into the line's history."""
        kept = " ↑ brings back what you were typing." if self.line.take().strip() else ""
        self.write(line)
        self.say(("Enter sends it. ", "bold"), hint, (kept, "$quiet"))

    def action_back(self) -> None:
        if self.line.has_focus and not self.line.value:
            self._watch(None)
        self.set_class(self.held is not None, "-review")
        super().action_back()

    def action_resolve(self) -> None:
        self._suggest("resolve", f"The window closes, whoever is still writing. {self._unsettled}")

    @property
    def _unsettled(self) -> str:
        console = self._connection.view.console
        return console.unsettled if console else ""

    @on(Input.Submitted)
    def _warn_of_the_queue(self, event: Input.Submitted) -> None:
        """The app sends the line, unless it is stopped here."""
        if not (self._unsettled and _RESOLVES.match(event.value)):
            return
        event.stop()
        window = self._connection.view.status.window

        def decided(line: str | None) -> None:
            if line and window == self._connection.view.status.window:
                self.app.post_message(Input.Submitted(self.line, line))
            else:
                self.line.take()
                self.say("Not sent. F8 goes to the queue.")

        self.app.push_screen(Confirmation("Resolve now?", self._unsettled, event.value), decided)

    def action_resolve_again(self) -> None:
        self._suggest("resolve again", "The held pulse is played afresh.")

    def action_undo(self) -> None:
        async def explain() -> None:
            page = await self._connection.browse("undo")
            if page is None or self.line.value != "undo":
                return
            if page.forms:
                self.say(("Enter sends it. ", "bold"), page.text)
            else:
                self.line.take()
                self.say(page.text)

        self._suggest("undo", "It takes back your last change.")
        self.run_worker(explain())

    def _pointed_at(self) -> str:
        """The page for whatever has the cursor."""
        if self.focused is self.map:
            return f"hex:{self.map.cursor}"
        if self.focused is self.forces and (unit := self.forces.current):
            return f"unit:{unit.id}"
        if self.focused is self.seats and (seat := self.seats.current):
            return f"seat:{seat.id}"
        if self.focused is self.matters and (matter := self.matters.current):
            return f"seat:{matter.seat}" if matter.id is None else f"matter:{matter.id}"
        if self.focused is self.told and (told := self.told.current):
            return f"told:{told.id}"
        if self.focused is self.happened:
            now = self.happened.current
            return f"unit:{now.unit}" if now and now.unit else "results"
        unit = self._picked()
        return f"unit:{unit.id}" if unit else MENU

    def _picked(self) -> UnitView | None:
        """The unit, if the line is only what picking it writes."""
        opening, line = self.briefing.display.line_opening, self.line.value
        return next((u for u in self.view.picture.units if line == opening.format(u.address)), None)

    def action_forms(self) -> None:
        async def open_page(name: str) -> None:
            page = await self._connection.browse(name)
            if page is None:
                self.say("The forms cannot be had just now.")
            elif self.app.screen is self:
                if self._picked():
                    self.line.take()
                pages = Pages(self._connection, name, page, self._form_answered)
                self.app.push_screen(pages, self.take_up)

        self.run_worker(open_page(self._pointed_at()), group="forms")

    def _form_answered(self, answer: Answer, line: str) -> None:
        if answer.proposals:
            self.line.take()
            self.go_to(self.line)
            self.hand_back(answer, line, "")
        else:
            self.say(("✓ ", "bold $text-success") if answer.ok else REFUSED, answer.text)

    def action_review(self) -> None:
        self.go_to(self.happened if self.focused is self.told else self.told)

    def action_queue(self) -> None:
        if self.matters.items:
            self.go_to(self.matters)
        else:
            self.say("Nothing is waiting for you.")

    def action_seats(self) -> None:
        self.go_to(self.seats)

    def action_eyes(self) -> None:
        round_ = [None, *(seat.id for seat in self.seats.all)]
        now = round_.index(self._watched) if self._watched in round_ else 0
        self._watch(round_[(now + 1) % len(round_)])

    def action_lay_over(self) -> None:
        self._over = not self._over
        self._redraw()

    def _watch(self, seat: str | None) -> None:
        self._watched = seat
        if seat is None:
            self.workers.cancel_group(self, "eyes")
            self._eyes = None
            self._redraw()
        self.look_again()

    def look_again(self) -> None:
        if self._watched:
            self.run_worker(self._look, group="eyes", exclusive=True)  # type: ignore[arg-type]

    async def _look(self) -> None:
        if self._watched and (seen := await self._connection.look(self._watched)):
            self._eyes = seen
            self._redraw()

    def _redraw(self) -> None:
        self.show(self._connection.view, self.look)

    @on(seats.Seats.Pointed)
    def _describe_seat(self, event: seats.Seats.Pointed) -> None:
        seat = event.seat
        written = shortened(wording.in_a_line("; ".join(seat.written)), _GLANCE)
        facts = f"{wording.seat_facts(seat)}. Ctrl+K invites, or hands it over. {written}\n"
        self.say((f"{seat.name}: ", "bold"), facts, (seats.KEY, "$quiet"))

    @on(seats.Seats.Picked)
    def _pick_seat(self, event: seats.Seats.Picked) -> None:
        again = event.seat.id == self._watched
        self._watch(None if again else event.seat.id)
        if not again:
            if self.has_class("-narrow"):
                self.remove_class("-review")
            self.say("Ctrl+Y lays his picture over the truth. Pick him again for the truth alone.")

    def _in_full(self, pane: Widget | None) -> tuple[str, str] | None:
        """The heading and whole text of the row that is highlighted."""
        console = self._connection.view.console
        if console and pane is self.matters and (matter := self.matters.current):
            return wording.matter_heading(console, matter), matter.text
        if console and pane is self.told and (told := self.told.current):
            reader = wording.seat_name(console, told.seat)
            sender = f" from {told.sender}" if told.sender else ""
            return f"{told.id}. To {reader}{sender}: ", told.text or "(struck)"
        return None

    def preview(self) -> None:
        super().preview()
        if self.focused is self.matters and (matter := self.matters.current) and matter.proposals:
            self.reading.show(_title(matter), matter.proposals)

    @on(OptionList.OptionHighlighted)
    def _glance(self, event: OptionList.OptionHighlighted) -> None:
        if self.focused is self.matters:
            self.preview()
        if found := self._in_full(event.option_list):
            text = shortened(wording.in_a_line(found[1]), _GLANCE)
            self.notes.update(words((found[0], "bold"), text), layout=False)
        elif event.option_list is self.happened and (now := self.happened.current) and now.at:
            self.map.point_at(now.at)

    def action_read_whole(self) -> None:
        if found := self._in_full(self.focused):
            self.app.push_screen(Page(found[0].rstrip(": "), words(found[1])))

    def action_drop(self) -> None:
        if self.told.has_focus and (told := self.told.current):
            self._suggest(f"strike {told.id}", f"He is not told: {shortened(told.text, 100)}")
        elif self.matters.has_focus and (matter := self.matters.current) and matter.id is not None:
            self._suggest(f"dismiss {matter.id}", f"It drops: {shortened(matter.text, 100)}")

    @on(OptionList.OptionSelected)
    def _take_up(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self.matters and (matter := self.matters.current):
            heading, text = self._in_full(self.matters) or ("", "")
            line = matter.remedy[1] if matter.remedy else f"dismiss {matter.id}"
            self._suggest(line, f"{heading}{shortened(text, _GLANCE)}")
            if found := [Choice(each, self.view.status.window) for each in matter.proposals]:
                self.reading.offer(_title(matter), found, self.line.value)
        elif event.option_list is self.told and (told := self.told.current):
            self._suggest(f"reword {told.id}: {told.text}", "Change the words first.")
        elif event.option_list is self.happened:
            self._suggest(self.happened.why(), "It shows the dice and the rule.")

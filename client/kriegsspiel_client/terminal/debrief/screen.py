"""The truth beside one leader's picture, a step at a time."""

import asyncio
from contextlib import suppress

from attrs import evolve
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from kriegsspiel_client.connection import Connection, ConnectionLostError
from kriegsspiel_client.presentation import game_clock
from kriegsspiel_client.terminal.debrief import lists, scenes
from kriegsspiel_client.terminal.hex_notes import hex_notes
from kriegsspiel_client.terminal.map.map_view import MapView
from kriegsspiel_client.terminal.theme import Look, words
from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.view import Pointer

_TWO_MAPS, _ALL_LISTS = 150, 36
_PLAY_SECONDS, _SETTLE_SECONDS = 0.8, 0.15
_BAR = 24


class DebriefScreen(Screen[None]):
    AUTO_FOCUS = "TurningPoints"
    BINDINGS = [
        Binding("right,full_stop", "step(1)", "Step", key_display="←→"),
        Binding("left,comma", "step(-1)", show=False),
        Binding("shift+right", "step(10)", show=False),
        Binding("shift+left", "step(-10)", show=False),
        Binding("space", "play", "Play", priority=True),
        Binding("e,ctrl+o", "eyes", "Eyes"),
        Binding("v,ctrl+y", "beside", "Over/beside"),
        Binding("a", "all_letters", "All letters"),
        Binding("d", "dice", "Dice"),
        Binding("l", "lead", "Lead"),
        Binding("tab", "app.focus_next", show=False),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("plus,equals_sign,pageup", "zoom(-1)", show=False),
        Binding("minus,pagedown", "zoom(1)", show=False),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, connection: Connection, debrief: Debrief, look: Look) -> None:
        super().__init__()
        self._connection, self.debrief, self._look = connection, debrief, look
        own = connection.briefing.seat
        self.pointer = Pointer(0, own if own in debrief.steps[-1].beliefs else None)
        self._leading = self._playing = self._whole = self._led = False
        self._beside: bool | None = None
        briefing, truth = evolve(debrief.briefing, spectator=True), scenes.truth(debrief, 0)
        self.truth = MapView(briefing, truth, look, lambda: self._pointed(self.truth))
        self.belief = MapView(briefing, truth, look, lambda: self._pointed(self.belief))
        self.titles = Static(classes="title", markup=False), Static(classes="title", markup=False)
        self._second = Vertical(self.titles[1], self.belief)
        self.points, self.leaders = lists.TurningPoints(), lists.Leaders()
        self.post, self.happened = lists.Post(), lists.Events()
        self.heading = Static(id="heading", markup=False)
        self.notes = Static(id="telling", markup=False)

    def compose(self) -> ComposeResult:
        yield self.heading
        with Horizontal(id="uncovered"):
            yield from (Vertical(self.titles[0], self.truth), self._second)
            with Vertical(id="lists"):
                yield from (self.points, self.leaders, self.post, self.happened)
        yield self.notes
        yield Footer(show_command_palette=False, compact=True)

    def on_mount(self) -> None:
        self.points.show(self.debrief)
        self.set_interval(_PLAY_SECONDS, self._tick)
        self.follow(self._connection.view.status.pointer)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height < _ALL_LISTS, "-low")
        self.set_class(event.size.width < 100, "-narrow")
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over = self._connection.view.status.result is not None
        return action != "lead" or (over and self._connection.briefing.is_umpire)

    def follow(self, pointer: Pointer | None) -> None:
        """He may look about for himself, until the umpire moves again."""
        self._led = pointer is not None and not self._leading
        if pointer and self._led:
            self._playing = False
            known = pointer.letter is not None and pointer.letter < len(self.debrief.letters)
            self._go(evolve(pointer, letter=pointer.letter if known else None))
        else:
            self._show()

    def _go(self, pointer: Pointer) -> None:
        step = max(0, min(pointer.step, len(self.debrief.steps) - 1))
        stepped, self.pointer = step != self.pointer.step, evolve(pointer, step=step)
        self._show()
        point = next((each for each in self.debrief.turning_points if each.step == step), None)
        letter = None if pointer.letter is None else self.debrief.letters[pointer.letter]
        if letter:
            heading = f"{letter.sender_name} to {letter.to_name}. "
            self._tell(heading, f"{letter.story} “{letter.text}”")
        else:
            self._tell(*((f"{point.title}. ", point.text) if point else ("", "")))
        looks_about = (self.truth.has_focus or self.belief.has_focus) and not point
        if stepped and not looks_about and (spot := scenes.action(self.debrief, step, letter)):
            self.truth.follow(spot)
        if self._leading:
            self.run_worker(self._lead, group="lead", exclusive=True)  # type: ignore[arg-type]

    async def _lead(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        at = self.pointer
        line = f"lead {at.step}" + (f" through {at.leader}" if at.leader else "")
        line += f" with letter {at.letter}" if at.letter is not None else ""
        with suppress(ConnectionLostError):
            await self._connection.send(line if self._leading else "lead off")

    def _tell(self, heading: str, text: str) -> None:
        self.notes.update(words((heading, "bold $text-accent"), " ".join(text.split())))

    def _show(self) -> None:
        debrief, at = self.debrief, self.pointer
        beside = self.size.width >= _TWO_MAPS if self._beside is None else self._beside
        letter = None if at.letter is None else debrief.letters[at.letter]
        belief = scenes.belief(debrief, at.step, at.leader, whole=beside) if at.leader else None
        name = next((each.name for each in debrief.leaders if each.id == at.leader), "")
        truth = scenes.truth(debrief, at.step, letter)
        self.truth.show(truth, self._look, None if beside else belief)
        over = f", and ~ where {name} believed otherwise" if belief and not beside else ""
        self.titles[0].update(words(f"The truth{over}"))
        self._second.display = self.belief.display = bool(belief and beside)
        if belief and beside:
            self.belief.show(belief, self._look)
            self.titles[1].update(words(f"What {name} believed"))
        self.leaders.show(debrief, at.leader)
        self.post.show(debrief, at.step, at.leader, whole=self._whole)
        self.happened.show(debrief, at.step)
        last = len(debrief.steps) - 1
        done = round(_BAR * at.step / max(1, last))
        hour = game_clock.hour(debrief.briefing, debrief.steps[at.step].clock)
        bar = f"  {'━' * done}●{'─' * (_BAR - done)}  {at.step}/{last}  "
        who = "You lead. " if self._leading else "The umpire leads. " if self._led else ""
        heading = words((" DEBRIEF  ", "bold"), (hour, "bold $text-accent"), bar, (who, "bold"))
        self.heading.update(heading)

    def _pointed(self, shown: MapView) -> None:
        other = self.belief if shown is self.truth else self.truth
        if other.display and other.cursor != shown.cursor:
            other.point_at(shown.cursor)
        if shown.has_focus:
            self.notes.update(hex_notes(shown.briefing, shown.view, shown.cursor, in_sight=True))

    def _tick(self) -> None:
        self._playing &= self.pointer.step < len(self.debrief.steps) - 1
        if self._playing:
            self.action_step(1)

    def action_step(self, steps: int) -> None:
        step, number = self.pointer.step + steps, self.pointer.letter
        letter = None if number is None else self.debrief.letters[number]
        rides = letter and letter.first_step <= step <= letter.last_step
        self._go(evolve(self.pointer, step=step, letter=number if rides else None))

    def action_play(self) -> None:
        self._playing = not self._playing

    def action_eyes(self) -> None:
        round_ = [None, *(each.id for each in self.debrief.leaders)]
        now = round_.index(self.pointer.leader) if self.pointer.leader in round_ else 0
        self._go(evolve(self.pointer, leader=round_[(now + 1) % len(round_)]))

    def action_beside(self) -> None:
        self._beside = not self.belief.display
        self._show()

    def action_all_letters(self) -> None:
        self._whole = not self._whole
        self._show()
        self.post.focus()

    def action_dice(self) -> None:
        self.app.push_screen(lists.dice_page(self.debrief))

    def action_zoom(self, out: int) -> None:
        for each in (self.truth, self.belief):
            if each.display:
                each.action_zoom(out)

    def action_lead(self) -> None:
        self._leading, self._led = not self._leading, False
        self._show()
        self.run_worker(self._lead, group="lead", exclusive=True)  # type: ignore[arg-type]

    @on(OptionList.OptionHighlighted)
    def _glance(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self.points and (point := self.points.current) and not self._led:
            self._tell(f"{point.title}. ", f"{point.text} Enter goes there.")
        elif event.option_list is self.happened and (now := self.happened.current) and now.at:
            self.truth.point_at(now.at)

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        at = self.pointer
        if event.option_list is self.points and (point := self.points.current):
            self._go(Pointer(point.step, point.leader, point.letter))
            self.truth.point_at(point.at or self.truth.cursor)
            self._tell(f"{point.title}. ", point.text)
        elif event.option_list is self.leaders and (leader := self.leaders.current):
            self._go(evolve(at, leader=None if leader.id == at.leader else leader.id))
        elif event.option_list is self.post and (number := self.post.current) is not None:
            letter = self.debrief.letters[number]
            rides = letter.first_step <= at.step <= letter.last_step
            self._go(Pointer(at.step if rides else letter.first_step, at.leader, number))
            if letter.track:
                self.truth.point_at(letter.track[-1])
            self.app.push_screen(lists.letter_page(letter))

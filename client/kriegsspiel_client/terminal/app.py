"""The full-screen client: news from the connection to the board, and lines back."""

import gc

from textual import events, on
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Input

from kriegsspiel_client.connection import Connection, ConnectionLostError, Link, News
from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.board import REFUSED, Board
from kriegsspiel_client.terminal.console.board import ConsoleBoard
from kriegsspiel_client.terminal.debrief.screen import DebriefScreen
from kriegsspiel_client.terminal.drafts import Drafts, unsent
from kriegsspiel_client.terminal.overlays.briefing import BriefingPage, result_page
from kriegsspiel_client.terminal.overlays.correspondence import Correspondence
from kriegsspiel_client.terminal.overlays.help import Help
from kriegsspiel_client.terminal.overlays.letter_editor import LetterEditor
from kriegsspiel_client.terminal.overlays.long_answer import LongAnswer
from kriegsspiel_client.terminal.overlays.notes import Notes
from kriegsspiel_client.terminal.overlays.overlay import Confirmation, Overlay
from kriegsspiel_client.terminal.reading import Reading
from kriegsspiel_client.terminal.repeat_guard import RepeatGuard
from kriegsspiel_client.terminal.theme import THEMES, Look
from kriegsspiel_shared.protocol.messages import Answer, Update
from kriegsspiel_shared.text import duration, harmless
from kriegsspiel_shared.view import LetterView, View, WrittenLine

_PANE_KEYS = " ?+=-*>"
_BRIEF = 40
"""A digest shorter than this leaves room for a hint."""
_REPLY_ROWS = 5
_DRAFT_IS_KEPT = " Your draft is kept: Ctrl+L."
_BOARD_ACTIONS = ("ready", "publish", "letter", "search", "help", "next_pane")


def _is_held(view: View) -> bool:
    return view.console is not None and view.console.held is not None


def _next_step(view: View) -> tuple[object, ...]:
    """What Ctrl+R or Ctrl+G would act on."""
    held = view.console.held if view.console else None
    return view.status.window, view.desk.relieved, held and held.digest, _is_held(view)


def _pool_news(before: View, now: View) -> str:
    alone = now.picture.figure is not None and len(now.picture.units) == 1
    if now.status.clock <= before.status.clock or alone:
        return ""
    if now.picture.command_radius_metres and now.status.turn != before.status.turn:
        return "A new turn: your pool is filled afresh. "
    tied = now.desk.points > before.desk.points
    return "A tie for the initiative has added to your pool. " if tied else ""


class Arrived(Message):
    def __init__(self, news: News) -> None:
        super().__init__()
        self.news = news


class Terminal(App[ConnectionLostError | None]):
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+r", "ready", "Ready"),
        Binding("ctrl+l", "letter", "Letter"),
        Binding("ctrl+s", "search", "Search"),
        Binding("f12", "debrief", "Debrief", priority=True),
        Binding("f1,question_mark", "help", "Help", key_display="?"),
        Binding("ctrl+t", "light", show=False),
        Binding("ctrl+q", "quit", "Leave", priority=True),
    ]

    def __init__(self, connection: Connection, look: Look) -> None:
        super().__init__(ansi_color=look is Look.MONO or None)
        self.connection, self.look = connection, look
        self.briefing = connection.briefing
        self.board = (ConsoleBoard if self.briefing.is_umpire else Board)(connection, look)
        self._drafts, self._repeat_guard = Drafts(), RepeatGuard()
        self._unanswered: list[str] = []
        self._given_back = False
        self._shown = connection.view
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[look].name

    def get_default_screen(self) -> Board:
        return self.board

    def on_mount(self) -> None:
        self.set_class(self.look is Look.MONO, "-mono")
        self.connection.on_news = lambda news: self.post_message(Arrived(news))
        self.run_worker(self._watch_connection())
        briefing, result = self.briefing, self.connection.view.status.result
        self.board.say(self._what_now())
        if self.connection.view.status.pointer:
            self.action_debrief()
        elif result:
            self._open(result_page(briefing, result))
        elif self._notes():
            page = BriefingPage(briefing, note_follows=True)
            self.push_screen(page, lambda _: self._show_notes())
        else:
            self._open(BriefingPage(briefing))

    async def _watch_connection(self) -> None:
        try:
            await self.connection.wait_until(lambda _: False)
        except ConnectionLostError as error:
            self.exit(error)

    async def on_event(self, event: events.Event) -> None:
        """To start typing at the briefing, or in any pane, is to start an order. The focus must
        move before the key is sent on, or a quick typist's next keys would be lost."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self.board.wait_for_picks()
        if isinstance(event, events.Key) and event.is_printable and not event.is_forwarded:
            writes = not self.briefing.spectator and (event.character or " ") not in _PANE_KEYS
            if isinstance(self.screen, BriefingPage) and self.screen.note_follows:
                self.screen.dismiss(None)
                return
            paper = isinstance(self.screen, LongAnswer | Notes)
            if isinstance(self.screen, BriefingPage) or (writes and paper):
                self.screen.dismiss(None)
                self.board.go_to(self.board.line)
            elif self.screen is self.board and writes:
                self.board.go_to(self.board.line)
        await super().on_event(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _BOARD_ACTIONS and self.screen is not self.board:
            return False
        if action == "debrief":
            allowed = self.briefing.is_umpire or self.connection.view.status.result is not None
            return allowed and self._debrief is None
        if action == "publish":
            return _is_held(self._shown)
        if action == "ready":
            desk, closed = self._shown.desk, self._shown.status.state in ("review", "over")
            his = desk.played_by != "computer" or desk.relieved
            return his and not (self.briefing.is_umpire or self.briefing.spectator or closed)
        return action != "letter" or not self.briefing.spectator

    def _open(self, overlay: Overlay) -> None:
        self.push_screen(overlay, self.board.take_up)

    def _notes(self) -> list[LetterView]:
        return [] if self.briefing.spectator else wording.notes(self.connection.view)

    def _show_notes(self) -> None:
        if notes := self._notes():
            self.push_screen(Notes(self.briefing, notes), self._notes_closed)

    def _notes_closed(self, line: str | None) -> None:
        self.board.dispatches.mark_read(*self._notes())
        if advice := self._advice():
            self.board.say(*advice)
        self.board.take_up(line)

    def _advice(self) -> list[str | tuple[str, str]]:
        lines = wording.untried(self.connection.view)
        return ["Try  ", (lines[0], "bold $text-accent")] if lines else []

    def _what_now(self) -> str:
        view, phrases = self.connection.view, self.briefing.display.phrases
        if view.status.result:
            return view.status.result.text
        if self.briefing.spectator:
            return phrases.you_are
        if standstill := wording.standstill(self.briefing, view):
            can_return = view.desk.relieved and view.status.state != "review"
            return f"{standstill}. Ctrl+R takes it back." if can_return else f"{standstill}."
        if _is_held(view):
            return "Ctrl+G publishes. F9 goes to the review, and Ctrl+K corrects a result."
        if self.briefing.is_umpire:
            return "Ctrl+K has the invitations, and forms for what has the cursor. ? shows keys."
        return f"{phrases.how_to_order} Then Ctrl+R: you are ready."

    def _show(self) -> None:
        self.board.show(self.connection.view, self.look)

    @on(Arrived)
    async def _take_news(self, event: Arrived) -> None:
        if isinstance(event.news, Link | Update):
            self._show()
        if isinstance(event.news, Update):
            self._mark_the_moment(withdrawn=event.news.edition is not None)
        if isinstance(self.board, ConsoleBoard):
            self.board.look_again()

    def _mark_the_moment(self, *, withdrawn: bool) -> None:
        briefing, before, now = self.briefing, self._shown, self.connection.view
        self._shown = now
        self.refresh_bindings()
        if _next_step(now) != _next_step(before) and not now.desk.ready:
            self._repeat_guard.start()
        if not self.briefing.spectator:
            self._give_back(unsent(before, now))
        self._follow(before, now)
        opened = now.status.window != before.status.window
        hour = f"It is {game_clock.hour(briefing, now.status.clock)}. ", "bold"
        if opened and isinstance(self.screen, Notes):
            self.screen.dismiss(None)
        if now.status.result and not before.status.result:
            self.bell()
            self.board.say(now.status.result.text)
            self._open(result_page(briefing, now.status.result))
        elif _is_held(now) and not _is_held(before):
            self.bell()
            self.board.say(("The pulse is held. ", "bold"), self._what_now())
        elif opened and wording.runs_on(briefing, now):
            self.board.say(hour, ("Nothing new, and time runs on. Ctrl+R stops it.", "$quiet"))
        elif opened:
            self.bell()
            pool = "" if briefing.spectator else _pool_news(before, now)
            back = briefing.is_umpire and withdrawn and now.status.clock <= before.status.clock
            news = "The game has been turned back." if back else wording.digest(now)
            hint = self._what_now() if len(news) < _BRIEF else ""
            self.board.say(hour, (f"{news} ", "bold $text-accent"), pool, (hint, "$quiet"))
        elif wording.standstill(briefing, now) != wording.standstill(briefing, before):
            self.board.say((self._what_now(), "bold"))
        elif told := wording.rulings(before, now):
            self.board.say((" ".join(told), "bold"))
        if opened:
            self._show_notes()

    def _give_back(self, lines: list[WrittenLine]) -> None:
        """A letter becomes a draft again, and any other line goes into the history."""
        for line in lines:
            if line.to and line.to != self._shown.seat:
                self._drafts.give_back(line.to, line.text)
                self._given_back = True
            else:
                self.board.line.remember(line.text)

    @property
    def _debrief(self) -> DebriefScreen | None:
        return next((each for each in self.screen_stack if isinstance(each, DebriefScreen)), None)

    def _follow(self, before: View, now: View) -> None:
        if before.status.result and not now.status.result:
            self._back_to_the_board()
        elif now.status.pointer != before.status.pointer and self._debrief:
            self._debrief.follow(now.status.pointer)
        elif now.status.pointer and not before.status.pointer:
            self.action_debrief()

    def _back_to_the_board(self) -> None:
        while self.screen is not self.board:
            self.pop_screen()

    def action_debrief(self) -> None:
        async def uncover() -> None:
            found = await self.connection.debrief()
            self.board.say(self._what_now() if found else "The debrief cannot be had just now.")
            if found and self._debrief is None:
                self._back_to_the_board()
                self.push_screen(DebriefScreen(self.connection, found, self.look))

        self.board.say("Uncovering the map…")
        self.run_worker(uncover, group="debrief", exclusive=True)  # type: ignore[arg-type]

    @on(Input.Submitted)
    def _submit(self) -> None:
        words, line = self.board.line.words, self.board.line.take()
        if line.strip().lower() in ("quit", "exit"):
            self.exit()
        elif line.strip().lower() == "help":
            self.action_help("lines")
        elif line.strip().lower() == "letters":
            self.action_search()
        elif line.strip().lower() == "debrief" and self.check_action("debrief", ()):
            self.action_debrief()
        elif question := wording.ending_question(self.briefing, self._shown, line):
            asking = Confirmation("End the game?", question, line)
            self.push_screen(asking, lambda yes: self._send(yes) if yes else None)
        elif line.strip():
            self._send(line, words)
        else:
            self.board.say(self._what_now())

    @on(Reading.Chosen)
    def _take_proposal(self, event: Reading.Chosen) -> None:
        choice = event.choice
        if event.to_edit:
            self.board.line.put(choice.proposal.line, choice.words)
            goes = "Your own words go with it, unless you clear the line." if choice.words else ""
            self.board.say(("Change it, and Enter sends it. ", "bold"), goes)
        else:
            self.board.line.take()
            self._send(choice.proposal.line, choice.words, window=choice.window)

    def _send(
        self,
        line: str,
        words: str = "",
        *,
        window: int = 0,
        letter_to: str | None = None,
        typed: bool = True,
    ) -> None:
        """It is for the window that is on the screen, though another may just have opened."""
        waiting = "Not connected. It will be sent as soon as the connection is mended: "
        how = "Sending: " if self.connection.is_up else waiting
        self.board.say((how + line[:200], "$quiet"))
        if line.strip().lower().startswith(("ready", "wait")):
            self.board.dispatches.mark_read(*self.connection.view.letters)
        self._unanswered.append(line)
        window = window or self._shown.status.window
        self.run_worker(self._deliver(line, words, window, letter_to, typed))

    async def _deliver(
        self, line: str, words: str, window: int, letter_to: str | None, typed: bool
    ) -> None:
        try:
            answer = await self.connection.send(line, window=window, words=words)
        except ConnectionLostError:
            return
        self._unanswered.remove(line)
        # What the line changed came before its answer, and must be on the screen first.
        self.call_later(self._answered, line, words, answer, letter_to, typed)

    def _answered(
        self, line: str, words: str, answer: Answer, letter_to: str | None, typed: bool
    ) -> None:
        given_back, self._given_back = self._given_back, False
        overflows = len(answer.text) > _REPLY_ROWS * self.size.width
        if not answer.ok and typed and not letter_to:
            self.board.hand_back(answer, line, words)
        elif not answer.ok:
            self.board.say(REFUSED, answer.text, _DRAFT_IS_KEPT if letter_to else "")
            if letter_to:
                self._drafts.give_back(letter_to, line)
        elif given_back and not self._closed_window(answer):
            self.board.say(("✓ ", "bold $text-success"), answer.text, _DRAFT_IS_KEPT)
        elif "\n" in answer.text or (self.briefing.is_umpire and overflows):
            self.board.say(self._what_now())
            self._open(LongAnswer(line, answer.text))
        elif not self._closed_window(answer):
            view, then = self.connection.view, ""
            learning = answer.window == 1 or self._notes()
            if learning and not self.briefing.is_umpire and not view.desk.ready:
                minutes = duration(game_clock.covered(self.briefing, view))
                then = f" Write more, or Ctrl+R when you are ready for {minutes} to pass."
            hint = [" ", *advice] if (advice := self._advice()) else [(then, "$quiet")]
            self.board.say(("✓ ", "bold $text-success"), answer.text, *hint)

    def _closed_window(self, answer: Answer) -> bool:
        status = self.connection.view.status
        return answer.window < status.window or status.result is not None

    def action_ready(self) -> None:
        desk = self._shown.desk
        if desk.ready or desk.relieved:
            self._press("unready")
        elif not self._has_an_unsent_line():
            self._press("ready")

    def action_publish(self) -> None:
        if not self._has_an_unsent_line():
            self._press("publish")

    def _press(self, line: str) -> None:
        if self._repeat_guard.allows_a_press():
            self._send(line, typed=False)

    def _has_an_unsent_line(self) -> bool:
        """If he has, he is told."""
        if not self.board.line.value.strip():
            return False
        self.board.say(("That line is not sent yet. ", "bold"), "Enter sends it; Esc clears it.")
        self.board.go_to(self.board.line)
        return True

    def unsent_text(self) -> list[str]:
        letters = (f"To {to}: {text}" for to, text in self._drafts.items())
        return [each for each in (*self._unanswered, *letters, self.board.line.value) if each]

    def action_letter(self) -> None:
        view = self.connection.view
        if not any(unit.leads and unit.id != view.seat for unit in view.picture.units):
            self.board.say("There is no other leader to write to.")
            return

        def closed(line: str | None) -> None:
            self.board.go_to(self.board.line)
            if line:
                self._drafts.pop(editor.reader, None)
                self._send(line, letter_to=editor.reader)

        editor = LetterEditor(self.briefing, view, self._drafts)
        self.push_screen(editor, closed)

    def action_search(self) -> None:
        self._open(Correspondence(self.connection))

    def action_help(self, topic: str = "keys") -> None:
        self._open(Help(self.briefing, self.look, topic))

    def action_next_pane(self, step: int) -> None:
        self.board.next_pane(step)

    def action_light(self) -> None:
        if self.look is not Look.MONO:
            self.look = Look.LIGHT if self.look is Look.DARK else Look.DARK
            self.theme = THEMES[self.look].name
            self._show()


async def play_full_screen(connection: Connection, look: Look | None) -> None:
    # A full garbage collection while a key is being handled would show as a stutter.
    gc.freeze()
    gc.set_threshold(5_000, 10, 1_000)
    terminal = Terminal(connection, look or Look.of_terminal())
    lost = await terminal.run_async()
    if texts := terminal.unsent_text():
        print(harmless("\n\n".join(["You had typed this, and it may not have gone:", *texts, ""])))
    if lost:
        raise lost

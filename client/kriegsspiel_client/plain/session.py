"""Playing by lines: each one read is sent, and each answer and new window is printed."""

import asyncio
import shutil
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import evolve

from kriegsspiel_client.connection import Connection, Link, News
from kriegsspiel_client.plain import console, letter_search
from kriegsspiel_client.plain.json_output import answer_object, print_json, view_object
from kriegsspiel_client.plain.keyboard import Keyboard
from kriegsspiel_client.plain.pages import Pages, print_pages
from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.choices import Choice, choices, verdict
from kriegsspiel_client.presentation.columns import folded
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.messages import Answer, Update
from kriegsspiel_shared.text import harmless, listed
from kriegsspiel_shared.view import LetterView, LogLine

_RECAP = 8
_LOOKS: dict[str, Callable[[Pages], list[list[str]]]] = {
    "map": lambda pages: [pages.map() + pages.key()],
    "forces": lambda pages: [pages.forces()],
    "enemy": lambda pages: [pages.enemy() + pages.objectives()],
    "letters": lambda pages: [
        pages.letters(pages.view.letters) or ["No letter has reached you."],
        pages.wrap(letter_search.HOW),
    ],
    "log": lambda pages: [pages.log(pages.view.log)],
    "desk": lambda pages: [pages.desk()],
    "briefing": lambda pages: [pages.brief()],
    "view": lambda pages: pages.window(pages.view.letters[-_RECAP:], pages.view.log[-_RECAP:]),
}
"""The lines that the client answers by itself."""
_HOW_TO_LOOK = f"To look again: {listed(list(_LOOKS), 'or')}. To leave: quit."

T = TypeVar("T", LetterView, LogLine)


def pages_for(connection: Connection) -> Pages:
    width = min(120, max(60, shutil.get_terminal_size((100, 24)).columns - 1))
    return Pages(connection.briefing, connection.view, width)


def _unseen(now: Sequence[T], before: Sequence[T]) -> tuple[T, ...]:
    """What is new in a fresh edition, which may reach further back than the last one did."""
    seen = {evolve(each, id=0) for each in before}
    fresh = tuple(each for each in now if evolve(each, id=0) not in seen)
    return fresh[-_RECAP:] if len(before) >= limits.RECENT else fresh


async def play_by_lines(connection: Connection, keyboard: Keyboard, *, as_json: bool) -> None:
    """Until the input ends, or the game does."""
    screen = _Json(connection) if as_json else _Text(connection, keyboard)
    screen.open()
    connection.on_news = screen.show
    ended = asyncio.create_task(connection.wait_until(lambda view: view.status.result))
    try:
        while not ended.done() and not connection.view.status.result:
            screen.prompt()
            typed = asyncio.create_task(keyboard.line())
            await asyncio.wait([typed, ended], return_when=asyncio.FIRST_COMPLETED)
            if not typed.done():
                typed.cancel()
                break
            if (line := typed.result()) is None or line.strip().lower() in ("quit", "exit"):
                return
            question = wording.ending_question(connection.briefing, connection.view, line)
            if question and keyboard.is_terminal and not as_json:
                print(harmless(f"{question} Send it? [y/N] "), end="", flush=True)
                if (await keyboard.line() or "").strip().lower() not in ("y", "yes"):
                    continue
            if line.strip():
                await screen.take(line)
        await ended
    finally:
        ended.cancel()


class _Json:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def open(self) -> None:
        print_json(view_object(self._connection.view))

    def show(self, news: News) -> None:
        match news:
            case Update():
                self.open()
            case Answer():
                print_json(answer_object(news))
            case Link():
                print(_link_text(news), file=sys.stderr, flush=True)

    async def take(self, line: str) -> None:
        await self._connection.send(line)

    def prompt(self) -> None:
        pass


class _Text:
    def __init__(self, connection: Connection, keyboard: Keyboard) -> None:
        self._connection, self._interactive = connection, keyboard.is_terminal
        self._shown = connection.view
        self._prompting = False
        self._asked = ""
        self._search = letter_search.LetterSearch(connection)
        self._choices: dict[str, Choice] = {}

    def open(self) -> None:
        pages, view = pages_for(self._connection), self._connection.view
        window = pages.window(view.letters[-_RECAP:], view.log[-_RECAP:])
        window[1] += pages.key()
        start = "Type 'help' for the lines that you can write, and 'ready' when you have finished."
        if view.seat == "umpire":
            start = "Type 'help' for the umpire's lines."
        if self._connection.briefing.spectator:
            start = f"You may only watch. {_HOW_TO_LOOK}"
        print_pages(pages.brief(), *window, [] if view.status.result else pages.wrap(start))

    def show(self, news: News) -> None:
        pages = pages_for(self._connection)
        match news:
            case Update():
                shown = self._update(pages, news)
            case Answer():
                shown = self._answer(pages, news)
            case Link():
                shown = [[_link_text(news)]]
        if not any(shown):
            return
        if self._prompting:
            print()
        print_pages(*shown)
        if self._prompting and not self._connection.view.status.result:
            self.prompt()

    def _answer(self, pages: Pages, answer: Answer) -> list[list[str]]:
        if answer.ok and answer.window < pages.view.status.window:
            return []  # The new window, printed just now, says more than "it has been played".
        text = harmless(verdict(answer))
        # Help and tables come already laid out, a row to a line.
        lines = folded(text, pages.width) if "\n" in text else pages.wrap(text, "", "  ")
        if self._asked in ("help", "?"):
            lines += pages.wrap(_HOW_TO_LOOK)
        return [lines]

    def _update(self, pages: Pages, update: Update) -> list[list[str]]:
        before, now = self._shown, self._connection.view
        self._shown = now
        if update.edition is not None:
            letters, log = _unseen(now.letters, before.letters), _unseen(now.log, before.log)
            update = evolve(update, letters=letters, log=log)
        if now.status.window != before.status.window and wording.runs_on(pages.briefing, now):
            passing = [f"{pages.hour(now.status.clock)} You are still ready."]
            return [pages.log(update.log) or passing, pages.letters(update.letters)]
        if now.status.window != before.status.window or now.status.result:
            return pages.window(update.letters, update.log)
        lines = []
        standstill = wording.standstill(pages.briefing, now)
        if standstill and standstill != wording.standstill(pages.briefing, before):
            lines.append(f"{standstill}.")
        if now.status.state not in (before.status.state, "review"):
            lines.append(f"The game is {'paused' if now.status.state == 'paused' else 'going on'}.")
        if update.picture and self._connection.briefing.side:
            lines.append("Your picture of the field has changed: see 'map', 'forces' and 'enemy'.")
        if before.status.deadline and not now.status.deadline and now.status.state == "writing":
            lines.append("There is no deadline now.")
        timed = now.status.deadline and now.status.deadline != before.status.deadline
        if timed or (now.seat == "umpire" and now.desk != before.desk):
            lines += pages.desk()
        shown = [lines + pages.log(update.log), pages.letters(update.letters)]
        if before.console and now.console:
            shown += console.changes(pages.briefing, before.console, now.console, pages.wrap)
        return shown

    async def take(self, line: str) -> None:
        """A number takes one of the choices that the last line got, for that line's window."""
        offered, self._choices = self._choices, {}
        self._prompting, self._asked = False, line.strip().lower().rstrip(".")
        if not self._interactive:
            print_pages([f"> {line[:200]}".replace("\n", " ")])
        if look := _LOOKS.get("letters" if self._asked == "dispatches" else self._asked):
            print_pages(*look(pages_for(self._connection)))
            return
        if papers := await self._search.answer(line, pages_for(self._connection)):
            print_pages(papers)
            return
        window, words = None, ""
        if choice := offered.get(self._asked):
            line, window, words = choice.proposal.line, choice.window, choice.words
        elif self._asked.isdigit():
            print_pages(["No proposal with that number is on offer. Write the line again."])
            return
        answer = await self._connection.send(line, window=window, words=words)
        if found := choices(self._connection.view, answer, line, words):
            rows, wrap = [], pages_for(self._connection).wrap
            for number, each in enumerate(found, start=1):
                self._choices[str(number)] = each
                rows += wrap(each.text, f"  {number}. ", "     ")
            print_pages([*rows, "Type its number to send it, or write another line."])

    def prompt(self) -> None:
        if not self._interactive:
            return
        self._prompting, connection, view = True, self._connection, self._connection.view
        state = "ready" if view.desk.ready else f"{view.desk.points} pts"
        state = "umpire" if view.seat == "umpire" else state
        state = view.desk.played_by if view.desk.played_by != "person" else state
        state = "held" if view.status.state == "review" else state
        state = "watching" if connection.briefing.spectator else state
        hour = game_clock.hour(connection.briefing, view.status.clock)
        print(f"[{hour} {state}] > ", end="", flush=True)


def _link_text(link: Link) -> str:
    return "Connected again." if link.up else "The connection is lost. Trying to mend it..."

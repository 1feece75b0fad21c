"""The overlay in which the umpire reads the server's pages, and fills in their forms."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from kriegsspiel_client.connection import Connection, ConnectionLostError
from kriegsspiel_client.presentation.wording import in_a_line
from kriegsspiel_client.terminal.console.form import FormPane
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.overlays.overlay import Overlay
from kriegsspiel_client.terminal.theme import BLACK, WHITE, words
from kriegsspiel_shared.forms import MENU, Entry, Form, Invite, Page
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.text import shortened

_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
_LONGEST_TEXT = 600


class _Act(Enum):
    COPY = "Copy the link"
    QR = "Show the QR code"


_Item = Entry | Form | _Act


@dataclass(frozen=True)
class _Leaf:
    name: str
    page: Page
    window: int
    """A form is for the window in which it was read."""
    form: Form | None = None
    shows_qr: bool = False
    row: int | None = None
    """The row that he left it by."""


def _qr_code(invite: Invite) -> Content:
    rows = invite.qr
    pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
    lines = ("".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    return words(("\n".join(lines), f"{BLACK} on {WHITE}"))


def _entry(entry: Entry, *, timeline: bool) -> Content:
    bullet = {"current": "● ", "past": "┊ "}.get(entry.mark, "○ ") if timeline else ""
    facts = [*entry.facts, *([entry.invite.link or entry.invite.code] if entry.invite else [])]
    gap = "  " if timeline else "\n  "
    style = "$quiet" if entry.mark == "past" else "bold" if facts else ""
    title = words((bullet + in_a_line(entry.title), style), (" ›" if entry.page else "", "$quiet"))
    return title + words(*((gap + in_a_line(each), "$quiet") for each in facts))


def _rows(page: Page, *, links_first: bool) -> Iterator[tuple[_Item | None, Content]]:
    links = [(each, _entry(each, timeline=False)) for each in page.links]
    if links_first:
        yield from links
    if page.invite:
        acts = _Act if page.invite.qr else [_Act.COPY]
        yield from ((act, words(act.value)) for act in acts)
    group = ""
    items: list[Entry | Form] = [*page.entries, *page.forms]
    for each in items:
        if each.group != group:
            group = each.group
            yield None, words((in_a_line(group).upper(), "bold $text-accent"))
        if isinstance(each, Entry):
            yield each, _entry(each, timeline=page.timeline)
        else:
            yield each, words(in_a_line(each.title), "… ", (in_a_line(each.present), "bold"))
    if links and not links_first:
        yield None, words(("SEE", "bold $text-accent"))
        yield from links


def _heading(page: Page, done: str) -> Content:
    parts = [
        (f"✓ {done}" if done else "", "$text-success"),
        (shortened(page.text, _LONGEST_TEXT), ""),
    ]
    if invite := page.invite:
        parts += [(invite.link or invite.code, "bold $text-accent"), (invite.caution, "$quiet")]
    return Content("\n").join(words(each) for each in parts if each[0])


class Pages(Overlay):
    DEFAULT_CSS = """
    Pages .qr { text-align: center; }
    """
    BINDINGS = [Binding("escape", "back", "Back"), Binding("ctrl+k", "menu", priority=True)]

    def __init__(
        self, connection: Connection, name: str, page: Page, answered: Callable[[Answer, str], None]
    ) -> None:
        """`answered` is given the answer with which it closes, and the line."""
        super().__init__()
        self._connection, self._answered = connection, answered
        self._leaves = [self._leaf(name, page)]
        self._frame = Vertical(classes="frame")
        self._sending = self._finished = False

    def _leaf(self, name: str, page: Page) -> _Leaf:
        window = self._connection.view.status.window
        return _Leaf(name, page, window, page.forms[0] if page.asks else None)

    def compose(self) -> ComposeResult:
        yield self._frame

    async def on_mount(self) -> None:
        await self._draw()

    async def _draw(self, done: str = "") -> None:
        leaf, frame = self._leaves[-1], self._frame
        page, title, keys = leaf.page, leaf.page.title, ""
        parts: list[Widget]
        listing = Listing[_Item]()
        # The app's own style for a list outranks any that is given here by class.
        listing.styles.border = ("none", "transparent")
        if leaf.form:
            parts = [FormPane(leaf.form, page.text if page.asks else "")]
            title += "" if page.asks else f": {leaf.form.title}"
            keys = "Tab goes on, Ctrl+S sends, "
        elif leaf.shows_qr and page.invite:
            parts = [Static(_qr_code(page.invite), classes="qr")]
        else:
            heading = _heading(page, done)
            parts = [Static(heading, markup=False), listing] if heading else [listing]
            keys = "Enter picks, " + ("" if leaf.name == MENU else "Ctrl+K for the whole game, ")
        frame.styles.height = "90%" if listing in parts else "auto"
        frame.border_title = words(shortened(in_a_line(title), 60))
        frame.border_subtitle = words(keys, "Esc goes back" if self._leaves[1:] else "Esc closes")
        await frame.remove_children()
        await frame.mount_all(parts)
        if listing in parts:
            listing.fill(list(_rows(page, links_first=leaf.name == MENU)))
            listing.highlighted = leaf.row
            self.set_focus(listing)

    async def _go(self, name: str, under: list[_Leaf], done: str = "") -> None:
        if page := await self._connection.browse(name):
            self._leaves = [*under, self._leaf(name, page)]
            await self._draw(done)
        else:
            self._frame.border_subtitle = words("That cannot be had just now. Esc goes back")

    async def action_back(self) -> None:
        if len(self._leaves) == 1:
            self.dismiss(None)
        else:
            self._leaves.pop()
            await self._draw()

    async def action_menu(self) -> None:
        await self._go(MENU, [])

    @on(OptionList.OptionSelected)
    async def _chosen(self, event: OptionList.OptionSelected) -> None:
        if not isinstance(event.option_list, Listing) or not event.option_list.is_attached:
            return
        leaf = self._leaves[-1] = replace(self._leaves[-1], row=event.option_index)
        match event.option_list.items[event.option_index]:
            case Entry(page=name) if name:
                await self._go(name, self._leaves)
            case Form() as form:
                self._leaves.append(replace(leaf, form=form))
                await self._draw()
            case _Act.QR:
                self._leaves.append(replace(leaf, shows_qr=True))
                await self._draw()
            case _Act.COPY if invite := leaf.page.invite:
                self.app.copy_to_clipboard(invite.link or invite.code)
                await self._draw("Copied, if your terminal allows it.")
            case _:
                pass

    @on(FormPane.Filled)
    def _filled(self, event: FormPane.Filled) -> None:
        if not self._sending:
            self._sending = True
            # The line is answered even if he closes this first.
            self.app.run_worker(self._send(event.line, self._leaves[-1]))

    async def _send(self, line: str, leaf: _Leaf) -> None:
        with suppress(ConnectionLostError):
            answer = await self._connection.send(line, window=leaf.window)
            self._sending = False
            if self.is_attached and self._leaves[-1] is leaf:
                self.call_later(self._take, answer, line, leaf)
            else:
                self._answered(answer, line)

    async def _take(self, answer: Answer, line: str, leaf: _Leaf) -> None:
        if not answer.ok and not answer.proposals:
            self._leaves[-1] = replace(leaf, window=self._connection.view.status.window)
            for pane in self.query(FormPane):
                pane.refused(answer.text)
        elif answer.ok and leaf.form and leaf.form.then:
            names = [each.name for each in self._leaves]
            kept = names.index(leaf.form.then) if leaf.form.then in names else -1
            await self._go(leaf.form.then, self._leaves[:kept], answer.text)
        else:
            self._finished = True
            self.on_screen_resume()
            self.app.call_later(self._answered, answer, line)

    def on_screen_resume(self) -> None:
        """The result of the game may have opened over it."""
        if self._finished and self.app.screen is self:
            self._finished = False
            self.dismiss(None)

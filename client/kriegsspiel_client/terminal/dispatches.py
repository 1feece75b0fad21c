"""Letters and the log, the latest first."""

from itertools import groupby

from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.skirmish import exchanges
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.view import UMPIRE, Briefing, LetterView, LogLine, View

_PREVIEW = 600
_NOTE_PREVIEW = 60
"""A note has been shown in full already, and must not crowd out the reports."""

News = LetterView | LogLine


def place_of(news: News) -> Hex | None:
    return news.about or news.at if isinstance(news, LetterView) else news.at


class Dispatches(Listing[News]):
    """A letter is unread until it has been highlighted, or its reader has said `ready`."""

    BINDINGS = [Binding("enter", "select", "Read, and show the place")]

    def __init__(self, briefing: Briefing, view: View) -> None:
        super().__init__()
        self._briefing, self._view = briefing, view
        self._read = {(view.seat, x) for x in view.letters if _came(x) != view.status.clock}
        self._drawn: dict[tuple[News, bool], Content] = {}

    def _is_unread(self, news: News) -> bool:
        seat = self._view.seat
        return isinstance(news, LetterView) and seat != UMPIRE and (seat, news) not in self._read

    def mark_read(self, *letters: LetterView) -> None:
        self._read.update((self._view.seat, letter) for letter in letters)
        self.show(self._view)

    def show(self, view: View) -> None:
        was = self._view
        moved_on = (view.seat, view.letters, view.log) != (was.seat, was.letters, was.log)
        self._view = view
        briefing = self._briefing
        unread = sum(map(self._is_unread, view.letters))
        title = briefing.display.phrases.news_title
        self.border_title = words(title, (f" ● {unread} unread" if unread else "", "bold"))
        everything: list[News] = [*view.letters[-limits.RECENT :], *view.log[-limits.RECENT :]]
        rows: list[tuple[News | None, Content]] = []
        drawn, self._drawn = self._drawn if view.desk.in_hand == was.desk.in_hand else {}, {}
        for clock, batch in groupby(sorted(everything, key=_came, reverse=True), key=_came):
            heading = f"── {game_clock.hour(briefing, clock)} ──"
            rows.append((None, words((heading, "bold $text-accent"))))
            ordered = sorted(batch, key=lambda each: _weight(view, each))
            ordered = _once(ordered) if style_for(briefing).digest_quotes_log else ordered
            counts = exchanges.rows(ordered, self.size.width)
            for news in ordered:
                key = news, self._is_unread(news)
                self._drawn[key] = counts.get(news) or drawn.get(key) or _row(briefing, view, *key)
                rows.append((news, self._drawn[key]))
        self.fill(rows)
        if moved_on and not self.has_focus:
            self.scroll_home(animate=False, immediate=True)

    def on_resize(self) -> None:
        if any(line.counts for line in self._view.log):
            self.show(self._view)

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        if isinstance(letter := self.current, LetterView) and self._is_unread(letter):
            self.mark_read(letter)


def _once(batch: list[News]) -> list[News]:
    """Without the lines that the digest gives word for word."""
    digest = "".join(each.text for each in batch if isinstance(each, LogLine) and each.digest)
    return [x for x in batch if isinstance(x, LetterView) or x.digest or x.text not in digest]


def _came(news: News) -> str:
    return (news.arrived or news.written) if isinstance(news, LetterView) else news.clock


def _weight(view: View, news: News) -> int:
    """The digest, a player's letters, then what he saw. For the umpire, letters come last."""
    if isinstance(news, LetterView):
        return 3 if view.seat == UMPIRE else 1 if news.kind == LetterKind.NOTE else 0
    return -1 if news.digest else 1 if news.at or news.counts else 2


def _row(briefing: Briefing, view: View, news: News, unread: bool) -> Content:
    if isinstance(news, LogLine) and news.digest:
        first, *points = news.text.split("\n")
        return words((first, "bold"), *(f"\n· {point}" for point in points), "\n")
    if isinstance(news, LogLine):
        return words((news.text, "" if news.at else "$quiet"))
    # A letter is kept to one paragraph here, so that no line of it can pass for a heading.
    most = _NOTE_PREVIEW if news.kind == LetterKind.NOTE else _PREVIEW
    text = shortened(" ".join(news.text.split()), most)
    line = wording.offered(view, news) if news.kind != LetterKind.NOTE else None
    return words(
        ("● " if unread else "", "bold $text-warning"),
        (f"{wording.letter_heading(briefing, view, news)}: ", "bold $text-secondary"),
        (text, "italic" if news.kind in (LetterKind.PROSE, LetterKind.NOTE) else ""),
        (f"  Try  {line}" if line else "", "bold $text-accent"),
        "\n",
    )

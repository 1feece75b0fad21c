"""All that a seat has written and received, and searching it.

His own papers are made from his desks, and never from the post. So they cannot show whether a
letter arrived or was rewritten, and one that was forged in his name is not among them.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.player_lines import Entry, Give, Treat, Write
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.output.replacing import replaced
from kriegsspiel_server.table.records import Archive, Settlement
from kriegsspiel_server.table.state import Table
from kriegsspiel_shared.protocol.messages import Found, Search
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.view import UMPIRE, LetterView, Paper

PAGE = 40
_HIMSELF = "me"
_MOST_WORDS = 20
_ACCENTS = re.compile("[\u0300-\u036f]")
_RECEIVED = {
    LetterKind.ORDER: "Order from",
    LetterKind.REPORT: "Report from",
    LetterKind.PROSE: "Letter from",
    LetterKind.PARLEY: "Parley from",
    LetterKind.CAPTURED: "Enemy letter, taken by",
    LetterKind.NOTE: "Note from",
}
_REFERRED = {"question": "Your question to", "deed": "Your deed, put to"}
_SETTLED = {
    Settlement.ANSWERED: "He has answered it.",
    Settlement.LAID: "He put it on your desk as an order.",
    Settlement.SET_ASIDE: "He has set it aside.",
    Settlement.CANCELLED: "You took it back.",
}


def search(table: Table, archive: Archive, seat: str, question: Search) -> Found:
    letters = archive.letters(seat, 0, None)
    writers = sorted({letter.sender_name for letter in letters}, key=lambda n: (_folded(n), n))
    writer, papers = _folded(question.writer), []
    if writer != _HIMSELF:
        his = (each for each in letters if not writer or _folded(each.sender_name) == writer)
        papers += [_received(seat, letter) for letter in his]
    if writer in ("", _HIMSELF) and seat in table.game.setup.seats:
        outlook = table.game.outlook(seat)
        papers += [*_referred(table, archive, outlook), *_written(table, archive, outlook)]
    if words := _folded(question.words).split()[:_MOST_WORDS]:
        texts = (_folded(f"{paper.heading} {paper.text}") for paper in papers)
        papers = [p for p, text in zip(papers, texts, strict=True) if all(w in text for w in words)]
    papers = sorted(papers, key=lambda paper: paper.clock)[::-1]
    start = max(0, question.skip)
    return Found(question.id, tuple(papers[start : start + PAGE]), len(papers), tuple(writers))


def _folded(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return _ACCENTS.sub("", parts).strip()


def _received(seat: str, letter: LetterView) -> Paper:
    heading = f"{_RECEIVED[letter.kind]} {letter.sender_name}"
    if seat == UMPIRE and letter.to != letter.sender:
        heading += f" to {letter.to_name}"
    clock = letter.arrived or letter.written
    return Paper(f"letter {letter.id}", clock, heading, letter.text, letter=letter)


def _written(table: Table, archive: Archive, outlook: Outlook) -> Iterator[Paper]:
    """A rewind or an ending leaves a window unplayed. Of its desk, only what was said aloud has
    gone, and after a rewind even that lies on the next desk too."""
    session = table.session
    line, unplayed = session.line_of_play(), dict(session.rewinds)
    following = dict(zip(line[1:], line, strict=False)) | {session.window: 0}
    lines = (each for each in archive.written(outlook.me.id) if each.window in following)
    desks = {window: list(desk) for window, desk in groupby(lines, key=lambda each: each.window)}
    for window, desk in desks.items():
        void, after = replaced([each.entry for each in desk]), following[window]
        for each in desk:
            entry = each.entry
            spoken = isinstance(entry.note, Write) and entry.note.spoken
            if after in unplayed and (
                not spoken or any(x.entry == entry for x in desks.get(after, ()))
            ):
                continue
            if words := _in_words(outlook, entry):
                fate = "On your desk." if window == session.window and not spoken else ""
                fate = "Replaced by a later order." if entry.number in void else fate
                yield Paper(
                    f"line {window} {entry.number}", outlook.theatre.iso(each.clock), *words, fate
                )


def _in_words(outlook: Outlook, entry: Entry) -> tuple[str, str] | None:
    """A heading and a text, for a line that is correspondence."""

    def name(unit: str) -> str:
        return outlook.friends[unit].name if unit in outlook.friends else unit

    match entry.note:
        case Give(order):
            words = f"\nIn your own words: “{entry.words}”" if entry.words else ""
            return f"Your order to {name(order.to)}", (entry.canonical or entry.text) + words
        case Write(to, text) if to == outlook.me.id:
            return "Note on handing over", text
        case Write(to, text):
            return f"Your letter to {name(to)}", text
        case Treat(side, text):
            return f"Your parley with {outlook.theatre.sides[side]}", text
        case _:
            return None


def _referred(table: Table, archive: Archive, outlook: Outlook) -> Iterator[Paper]:
    """They are numbered among his own, since the queue's numbers would reveal other players'."""
    line = set(table.session.line_of_play())
    queued = {item.number for item in umpire_queue.waiting(table, outlook.me.id)}
    for number, each in enumerate(archive.referred(outlook.me.id), start=1):
        if each.number in queued:
            fate = "It is with the umpire."
        elif each.settlement and each.settled in line:
            fate = _SETTLED[each.settlement]
        elif each.window in line:
            fate = "What he made of it was undone by a rewind." if each.settlement else ""
        else:
            continue
        heading = f"{_REFERRED.get(each.kind, 'Your order, passed to')} the umpire"
        clock = outlook.theatre.iso(each.clock)
        yield Paper(f"matter {number}", clock, heading, each.text, fate)

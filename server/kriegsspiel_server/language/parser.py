"""From a typed line to its meaning."""

import re

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import names as naming
from kriegsspiel_server.language.checks import check_order
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.feats import read_feat, sounds_heroic
from kriegsspiel_server.language.meaning import meaning_of
from kriegsspiel_server.language.misreading import misread
from kriegsspiel_server.language.reading import Reading
from kriegsspiel_server.language.skirmish.parser import is_an_order, parse_skirmish
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.player_lines import (
    Attend,
    Give,
    HandOver,
    Help,
    Leave,
    Line,
    Query,
    RefusalError,
    Reporting,
    Several,
    Treat,
    Write,
)
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

_WRITE = re.compile(r"\s*(?:please\s+)?write\b(?:\s+to\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_PARLEY = re.compile(r"\s*parley\b(?:\s+with\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_QUERY = re.compile(
    r"\s*(?:(?:ask|write)\s+(?:to\s+)?(?:the\s+)?)?umpire\s*:\s?(.*)", re.I | re.DOTALL
)
_HAND_OVER = re.compile(r"\s*hand[\s-]?over\s*(?:[.!]\s*|:\s?(.*))?", re.I | re.DOTALL)
_REQUEST = re.compile(
    r"((?:^\s*(?:can|could|would)|\b(?:can|could|would|will) (?:you|u)|\b(?:may|might|could|can) i"
    r"|\b(?:ok|okay|please|won.t you)(?=\?))\b[^?]*)"
    r"\?[?!\s]*(?:(?:many )?thanks|thank you)?[.!\s]*$",
    re.I,
)
"""A question that is only a polite order."""
_COURTESY = re.compile(r"\bif you please\b,?", re.I)
_NO_UNIT = r"\b(?! (?:and|&|div|corps|brigade|bde|regiment|battalion))"
_FIRST = re.compile(rf"[:,] ?first{_NO_UNIT}", re.I)
_SECOND = re.compile(r"(?<=[,;.] )(?:second|third|fourth)(?=,| (?:go|march|take|attack)\b)", re.I)
"""After a 'first', these number the steps."""
_HAILED = re.compile(r"(.*), ?([^,;.!?0-9][^,;.!?]{0,80})[.!\s]*", re.DOTALL)
"""The addressee may come last: 'Not one step back, Ney!'"""
_HELP = re.compile(r"\s*(?:help\b|\?)\s*([^:]*?)[\s.!?]*", re.I | re.DOTALL)


def parse(outlook: Outlook, line: str) -> Line:
    """What a line means to the leader who wrote it. Raises RefusalError."""
    if query := _QUERY.fullmatch(line):
        return Query(_prose(query[1]))
    if letter := _WRITE.fullmatch(line):
        return _letter(outlook, letter[1], letter[2])
    if parley := _PARLEY.fullmatch(line):
        return _parley(outlook, parley[1].strip(), parley[2])
    if handing := _HAND_OVER.fullmatch(line):
        return HandOver(_prose(handing[1]) if handing[1] and handing[1].strip() else "")
    if len(line) > limits.ORDER_CHARACTERS:
        raise too_long("An order", limits.ORDER_CHARACTERS, line)
    if asking := _HELP.fullmatch(line):
        return Help(asking[1].lower())
    if feat := read_feat(outlook, line):
        return feat
    try:
        return _order_or_command(outlook, line)
    except RefusalError as refusal:
        if sounds_heroic(line):
            hint = "If it is a heroic deed, end it with a comma and a risk: ', risk +1'."
            raise RefusalError(refusal.code, f"{refusal.text} {hint}") from None
        raise


def _order_or_command(outlook: Outlook, line: str) -> Line:
    if not dialect(outlook.rules).has_short_orders:
        return parse_written(outlook, line)
    if is_an_order(line):
        return parse_skirmish(outlook, line)
    meant = parse_written(outlook, line)
    if isinstance(meant, Give | Several | Attend | Leave | Reporting):
        raise RefusalError(Code.CANNOT, "That is for armies. Here a point gives one man one order.")
    return meant


def parse_written(outlook: Outlook, line: str) -> Line:
    """By the grammar of written orders, which has the writer's own commands too."""
    if _FIRST.search(line):
        line = _SECOND.sub("then", line)
    reading = Reading(outlook, _COURTESY.sub(_blank, _REQUEST.sub(r"\1", line)))
    end = reading.whole()
    if end is None and ":" not in line and (hailed := _HAILED.fullmatch(line)):
        turned = Reading(outlook, f"{hailed[2]}: {hailed[1]}")
        if end := turned.whole():
            reading = turned
    if end is None:
        raise misread(outlook, reading)
    meaning = meaning_of(outlook, reading.tree(end))
    for give in meaning.gives if isinstance(meaning, Several) else (meaning,):
        if isinstance(give, Give):
            check_order(outlook, give.order)
    return meaning


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def too_long(what: str, limit: int, text: str) -> RefusalError:
    return RefusalError(
        Code.TOO_LONG, f"{what} may have at most {limit:,} characters, and this has {len(text):,}."
    )


def _prose(text: str) -> str:
    if len(text) > limits.LETTER_CHARACTERS:
        raise too_long("A letter", limits.LETTER_CHARACTERS, text)
    if not text.strip():
        raise RefusalError(Code.EMPTY, "The letter is empty. Put your words after the colon.")
    return text


def _parley(outlook: Outlook, named: str, text: str) -> Treat:
    """It is addressed to a side, since the name of its commander is not known."""
    others = {
        side: name for side, name in outlook.theatre.sides.items() if not outlook.is_ours(side)
    }
    key = key_of(named)
    meant = [s for s, name in others.items() if key in ((), ("enemy",), key_of(s), key_of(name))]
    if len(meant) != 1:
        choices = listed([f"'parley {side}: ...'" for side in others], "or")
        raise RefusalError(
            Code.AMBIGUOUS_NAME if meant else Code.UNKNOWN_NAME, f"With whom? Write {choices}."
        )
    return Treat(meant[0], _prose(text))


def _letter(outlook: Outlook, addressee: str, text: str) -> Write:
    if not addressee.strip():
        raise RefusalError(
            Code.NO_ADDRESSEE, "Say whom the letter is for: 'write NAME: your words'."
        )
    friend = naming.names_in(outlook).friend(addressee.strip())
    if friend.id in (outlook.me.id, outlook.figure.id):
        raise RefusalError(Code.CANNOT, "You need not write to yourself.")
    if not friend.leads:
        leader = outlook.leader_for(friend).name
        raise RefusalError(Code.CANNOT, f"Letters go to leaders. {friend.name} is under {leader}.")
    return Write(friend.id, _prose(text))

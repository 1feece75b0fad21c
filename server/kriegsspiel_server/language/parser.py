"""From an exact line to its meaning. Letters and deeds have free words, and are taken first."""

import re

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import names as naming
from kriegsspiel_server.language.feats import names_a_risk, read_feat
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model import player_lines
from kriegsspiel_server.model.player_lines import Line, RefusalError, Treat, Write
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

_WRITE = re.compile(r"\s*(?:please\s+)?write\b(?:\s+to\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_PARLEY = re.compile(r"\s*parley\b(?:\s+with\b)?([^:]{0,200}):\s?(.*)", re.I | re.DOTALL)
_QUERY = re.compile(
    r"\s*(?:(?:ask|write)\s+(?:to\s+)?(?:the\s+)?)?umpire\s*:\s?(.*)", re.I | re.DOTALL
)
_HAND_OVER = re.compile(r"\s*hand[\s-]?over\s*(?:[.!]\s*|:\s?(.*))?", re.I | re.DOTALL)
_HELP = re.compile(r"\s*(?:help\b|\?)\s*([^:]*?)[\s.!?]*", re.I | re.DOTALL)


def parse(outlook: Outlook, line: str) -> Line:
    """What a line means to the leader who wrote it. Raises RefusalError."""
    if query := _QUERY.fullmatch(line):
        return player_lines.Query(_prose(query[1]))
    if letter := _WRITE.fullmatch(line):
        return _letter(outlook, letter[1], letter[2])
    if parley := _PARLEY.fullmatch(line):
        return _parley(outlook, parley[1].strip(), parley[2])
    if handing := _HAND_OVER.fullmatch(line):
        return player_lines.HandOver(_prose(handing[1]) if (handing[1] or "").strip() else "")
    if len(line) > limits.ORDER_CHARACTERS:
        raise too_long("An order", limits.ORDER_CHARACTERS, line)
    if asking := _HELP.fullmatch(line):
        return player_lines.Help(asking[1].lower())
    if feat := read_feat(outlook, line):
        return feat
    meaning: Line = Reading(outlook, line).only_meaning()
    return meaning


def too_long(what: str, limit: int, text: str) -> RefusalError:
    most = f"{what} may have at most {limit:,} characters"
    return RefusalError(Code.TOO_LONG, f"{most}, and this has {len(text):,}.")


def _prose(text: str) -> str:
    if len(text) > limits.LETTER_CHARACTERS:
        raise too_long("A letter", limits.LETTER_CHARACTERS, text)
    if not text.strip():
        raise RefusalError(Code.EMPTY, "The letter is empty. Put your words after the colon.")
    return text


def _parley(outlook: Outlook, named: str, text: str) -> Treat:
    """It is addressed to a side, since the name of its commander is not known."""
    key, sides = key_of(named), outlook.theatre.sides
    others = {side: name for side, name in sides.items() if not outlook.is_ours(side)}
    meant = [s for s, name in others.items() if key in ((), ("enemy",), key_of(s), key_of(name))]
    if len(meant) != 1:
        choices = listed([f"'parley {side}: ...'" for side in others], "or")
        code = Code.AMBIGUOUS_NAME if meant else Code.UNKNOWN_NAME
        raise RefusalError(code, f"With whom? Write {choices}.")
    return Treat(meant[0], _prose(text))


def _letter(outlook: Outlook, addressee: str, text: str) -> Write:
    if not addressee.strip():
        text = "Say whom the letter is for: 'write NAME: your words'."
        raise RefusalError(Code.NO_ADDRESSEE, text)
    friend = naming.names_in(outlook).friend(addressee.strip())
    if friend.id in (outlook.me.id, outlook.figure.id):
        raise RefusalError(Code.CANNOT, "You need not write to yourself.")
    if not friend.leads:
        leader = outlook.leader_for(friend).name
        raise RefusalError(Code.CANNOT, f"Letters go to leaders. {friend.name} is under {leader}.")
    return Write(friend.id, _prose(text))


def is_free_text(line: str) -> bool:
    """Whether it is a letter, a question or a deed, whose words are never read as orders."""
    return names_a_risk(line) or any(each.fullmatch(line) for each in (_QUERY, _WRITE, _PARLEY))

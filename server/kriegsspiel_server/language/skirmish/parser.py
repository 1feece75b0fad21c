"""From a line to the orders that it gives to persons."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.skirmish.checks import check_acts
from kriegsspiel_server.language.skirmish.clauses import Clauses
from kriegsspiel_server.language.skirmish.cursor import Cursor
from kriegsspiel_server.language.words import Key, spellings
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Morale

_ALONE = (["wait"], ["first"])


def is_an_order(line: str) -> bool:
    """Or else it is one of the writer's own commands, which are the same at every scale."""
    cursor = Cursor(line)
    if any(word.plain == ":" for word in cursor.words):
        return True
    return not (cursor.ended or [w.plain for w in cursor.words] in _ALONE or cursor.take("OWN"))


def parse_skirmish(outlook: Outlook, line: str) -> Give | Several:
    cursor = Cursor(line)
    men, start, gives = _addressees(outlook, cursor), cursor.at, []
    for man in men:
        cursor.at = start
        acts = Clauses(outlook, cursor, man).read()
        # In an order to several, a man is not sent to himself.
        if len(men) == 1 or all(act.friend != man.id for act in acts):
            check_acts(outlook, man, acts)
            gives.append(Give(Order(man.id, acts)))
    if not gives:
        raise RefusalError(Code.CANNOT, "That leaves nobody to do it.")
    return gives[0] if len(gives) == 1 else Several(tuple(gives))


def _addressees(outlook: Outlook, cursor: Cursor) -> list[Friend]:
    """With none named, it is the writer himself."""
    colon = next((n for n, word in enumerate(cursor.words) if word.plain == ":"), None)
    men: dict[str, Friend] = {}
    while found := _one_name(outlook, cursor, addressed=colon is not None):
        men |= {man.id: man for man in found}
        if cursor.word in ("and", "&"):
            cursor.at += 1
    if colon is not None and cursor.at != colon:
        typed = cursor.line[cursor.words[cursor.at].start : cursor.words[colon].start]
        raise names_in(outlook).unknown(["UNIT"], typed.strip())
    if colon is not None and not men:
        raise RefusalError(Code.NO_ADDRESSEE, "Say whom the order is for: 'NAME: what to do'.")
    cursor.at += colon is not None
    return list(men.values()) or [outlook.figure]


def _one_name(outlook: Outlook, cursor: Cursor, *, addressed: bool) -> list[Friend]:
    names, start, me = names_in(outlook), cursor.at, outlook.me

    def known(key: Key) -> bool:
        return names.knows("UNIT", key) or (
            names.knows_in_part(key, addressed) and (addressed or len(key[0]) > 2)
        )

    if key := cursor.longest(known, names.longest, names=True):
        friend = names.find("UNIT", cursor.typed_since(start), key)
        assert isinstance(friend, Friend)
        return _team(outlook, friend) if key in spellings(friend.commands or "") else [friend]
    if cursor.take("OTHERS"):
        return _team(outlook, me, but=outlook.figure.id)
    return _team(outlook, me) if cursor.take("ALL") else []


def _team(outlook: Outlook, leader: Friend, but: str = "") -> list[Friend]:
    """Those of them who are thought to be on their feet."""
    mine = {leader.id, outlook.figure.id} if leader.id == outlook.me.id else {leader.id}
    team = [
        man
        for man in outlook.friends.values()
        if (man.id in mine or outlook.is_under(man, leader.id)) and man.id != but
        if man.morale is not Morale.BROKEN and man.presence is not Presence.GONE
    ]
    if not team:
        raise RefusalError(Code.CANNOT, "None of them is left to take an order.")
    return team

"""How a spoken order could go on."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.language.skirmish.parser import parse_skirmish
from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_shared.rulebook.battle import Morale

_AT_ENEMIES = (Verb.FIRE, Verb.COVER, Verb.THROW, Verb.CHARGE, Verb.FACE)
_AT_PLACES = (Verb.WALK, Verb.RUN, Verb.CRAWL, Verb.DIVE, *_AT_ENEMIES)
_AT_FRIENDS = (Verb.FOLLOW, Verb.AID, Verb.LIFT)
_AT_DOORS = (Verb.OPEN, Verb.SHUT)
_OWN = ("ready", "cancel ", "wait", "bid ", "first", "last", "ask about ", "write ", "help ")


def men_under(outlook: Outlook) -> list[Friend]:
    """Those whom he can order, himself last."""
    under = (f for f in outlook.friends.values() if outlook.is_under(f, outlook.me.id))
    men = [*(man for man in under if man.id != outlook.figure.id), outlook.figure]
    return [m for m in men if m.morale is not Morale.BROKEN and m.presence is not Presence.GONE]


def options_after(outlook: Outlook, beginning: str) -> list[str]:
    names, typed = names_in(outlook), key_of(beginning)
    if not typed:
        teams = [f"{man.commands}: " for man in men_under(outlook) if man.commands]
        return [*(f"{names.address(man)}: " for man in men_under(outlook)), "all: ", *_OWN, *teams]
    friends = [
        names.address(f) for f in outlook.friends.values() if f.presence is not Presence.GONE
    ]
    last = next((verb for verb in Verb if typed[-len(key_of(verb)) :] == key_of(verb)), None)
    if last in _AT_FRIENDS or typed == ("ask", "about"):
        return friends
    if last in _AT_PLACES:
        enemies = [contact_id(each) for each in outlook.threats] if last in _AT_ENEMIES else []
        return [
            *enemies,
            *(["will"] if last is Verb.FIRE else []),
            *(place.name for place in outlook.ground.places),
        ]
    if typed[-1] in (":", "then", "and"):
        # 'Fire at will' is offered after 'fire at', so as not to hide the enemies there.
        verbs = (verb for verb in Verb if verb is not Verb.OPEN_FIRE)
        return [
            verb + (" " if verb in (*_AT_PLACES, *_AT_FRIENDS, *_AT_DOORS) else "")
            for verb in verbs
        ]
    try:
        parse_skirmish(outlook, beginning)
    except RefusalError:
        return []
    return ["then "]

"""The names that one leader knows: his side's units, the places, and his contacts.

A unit of which he knows nothing is not here, so naming it is the same as naming nothing.
"""

from difflib import get_close_matches
from functools import lru_cache

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.register import Register, register_of
from kriegsspiel_server.language.words import Key, key_of
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

Named = Friend | Place | Contact | str
"""The string is a kind of troops."""

_MOST_OFFERED = 6
_ENGLISH = "am an as at be by do go he if in is it me my no of ok on or so to up us we".split()  # noqa: SIM905


class Names:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, common = outlook, register_of(outlook)
        self.has_days, self.places = dialect(outlook.rules).has_days, common.places
        own, figure = Register(), outlook.figure.id
        mine = (f"my {each}" for each in ("headquarters", "hq", "position", "side"))
        own.add("UNIT", figure, "me", "myself", "headquarters", "hq", *mine)
        for contact in outlook.knowledge.contacts:
            own.add("CONTACT", contact, contact.looks.name)
            own.add("CONTACT", contact, contact_id(contact))
        for friend in outlook.subordinates:
            if (kind := outlook.kind(friend)).serves_guns and not friend.ally:
                own.add_part(friend.id, *map(key_of, (kind.noun, friend.kind, *kind.aliases)))
        self._common, self._own = common, own
        self.longest = max(common.longest, own.longest)

    def _called(self, terminal: str, key: Key) -> list[Named]:
        first, friends = self._common.index[terminal].get(key, []), self._outlook.friends
        found = first + [
            each for each in self._own.index[terminal].get(key, ()) if each not in first
        ]
        return [friends[str(each)] if terminal == "UNIT" else each for each in found]

    def _in_part(self, key: Key) -> Friend | None:
        """What can mean only one of his units: its tag on the map, a word of its name such as
        'Jägers' or 'the garrison', or its arm."""
        if key not in self._common.parts and key not in self._own.parts:
            return None
        units = {*self._common.parts.get(key, ()), *self._own.parts.get(key, ())}
        return self._outlook.friends[units.pop()] if len(units) == 1 else None

    def knows(self, terminal: str, key: Key) -> bool:
        return key in self._common.index[terminal] or key in self._own.index[terminal]

    def begins_one(self, word: str) -> bool:
        return word in self._common.first_words or word in self._own.first_words

    def knows_in_part(self, key: Key, addressed: bool = False) -> bool:
        """A tag that is also a word, such as 'We', needs a colon after it."""
        return self._in_part(key) is not None and (addressed or key[0] not in _ENGLISH)

    def find(self, terminal: str, typed: str, key: Key | None = None) -> Named:
        """The one thing that is called so. Anything less certain is refused with a question."""
        key = key or key_of(typed)
        things = self._called(terminal, key)
        if not things and terminal == "UNIT" and (unit := self._in_part(key)):
            return unit
        if terminal == "RIVER":
            return typed
        if not things:
            raise self.unknown([terminal], typed)
        if terminal == "UNIT" and typed.strip().lower() == "me":
            return self._outlook.figure
        # An ally may have a I Corps too.
        things = [t for t in things if not (isinstance(t, Friend) and t.ally)] or things
        by_id = [t for t in things if isinstance(t, Friend) and t.id.lower() == typed.lower()]
        if len(things) == 1 or by_id:
            return (by_id or things)[0]
        choices = listed([self._apart(thing) for thing in things[:_MOST_OFFERED]], "or")
        raise RefusalError(
            Code.AMBIGUOUS_NAME, f"Which '{shortened(typed)}' do you mean: {choices}?"
        )

    def friend(self, typed: str) -> Friend:
        found = self.find("UNIT", typed)
        assert isinstance(found, Friend)
        return found

    def unknown(self, terminals: list[str], typed: str) -> RefusalError:
        """The refusal of a name that is not known, offering those that are near it."""
        key = key_of(typed)
        shown: dict[Key, str] = {}
        for terminal in terminals:
            common = self._common.shown[terminal]
            shown |= common | self._own.shown[terminal] | common
        near = [name for known, name in shown.items() if key and set(key) <= set(known)]
        if not near:
            spelt = {" ".join(known): name for known, name in shown.items()}
            near = [spelt[k] for k in get_close_matches(" ".join(key)[:60], spelt, 3, 0.7)]
        near = list(dict.fromkeys(near))
        what = "unit of your own"
        if "PLACE" in terminals:
            what = "place or enemy" if "CONTACT" in terminals else "place"
        text = f"You know of no {what} called '{shortened(typed)}'."
        if near:
            text += f" Do you mean {listed(near[:_MOST_OFFERED], 'or')}?"
        elif "PLACE" in terminals:
            places = [place.name for place in self._outlook.ground.places[:5]]
            enemies = self._outlook.enemies[:1] if "CONTACT" in terminals else []
            others = [
                "a hex such as 12,10",
                *(f"an enemy such as {contact_id(c)}" for c in enemies),
            ]
            text += f" Name {listed([*places, *others], 'or')}."
        return RefusalError(Code.UNKNOWN_NAME, text)

    def address(self, friend: Friend) -> str:
        """How to write to a unit so that no other can be meant."""
        if friend.id == self._outlook.figure.id:
            return "me"
        key = key_of(friend.name)
        unique = len(self._called("UNIT", key)) == 1 and not self.knows("PLACE", key)
        return friend.name if unique else friend.id

    def _apart(self, thing: Named) -> str:
        match thing:
            case Friend():
                return f"{thing.id} ({thing.name})"
            case Contact():
                return f"{contact_id(thing)} (at {thing.at})"
            case Place():
                return f"{thing.name} ({thing.at})"
            case str():
                return thing


def contact_id(contact: Contact) -> str:
    return f"E{contact.number}"


@lru_cache(maxsize=256)
def names_in(outlook: Outlook) -> Names:
    return Names(outlook)

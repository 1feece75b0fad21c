"""The names that one leader knows: his side's units, the places, and his contacts.

A unit of which he knows nothing is not here, so naming it is the same as naming nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.register import TERMINALS, Register, register_of
from kriegsspiel_server.language.words import PAUSES, Key, Word, key_of
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

Named = Friend | Place | Contact | str
"""The string is a kind of troops."""

_MOST_OFFERED = 6


class Names:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self.common, self.own = outlook, register_of(outlook), Register()
        self.own.add("UNIT", outlook.figure.id, "me", "myself", "headquarters", "hq")
        for contact in outlook.knowledge.contacts:
            self.own.add("CONTACT", contact, contact.looks.name)
            self.own.add("CONTACT", contact, contact_id(contact))
        for friend in outlook.subordinates:
            if (kind := outlook.kind(friend)).serves_guns and not friend.ally:
                self.own.add_part(friend.id, *map(key_of, (kind.noun, friend.kind, *kind.aliases)))
        self._meanings: dict[Key, dict[str, list[Named]]] = {}

    def starting(self, words: Sequence[Word], at: int) -> Iterator[tuple[int, Key]]:
        """Each run of words from there that is a name or begins one, and where it ends."""
        key: Key = ()
        for end in range(at, len(words)):
            if key and words[end].plain in PAUSES:
                continue
            key += (words[end].key,)
            if key not in self.common.beginnings and key not in self.own.beginnings:
                return
            yield end + 1, key

    def meanings(self, key: Key) -> dict[str, list[Named]]:
        """What is called so, by its sort. PART is a unit that is meant by its tag on the map, or
        by a word that only its name has."""
        if key not in self._meanings:
            found = {sort: things for sort in TERMINALS if (things := self._called(sort, key))}
            parts = {*self.common.parts.get(key, ()), *self.own.parts.get(key, ())}
            if len(parts) == 1 and "UNIT" not in found:
                found["PART"] = [self._outlook.friends[parts.pop()]]
            self._meanings[key] = found
        return self._meanings[key]

    def _called(self, sort: str, key: Key) -> list[Named]:
        first = self.common.index[sort].get(key, [])
        found = first + [each for each in self.own.index[sort].get(key, ()) if each not in first]
        if sort != "UNIT":
            return list(found)
        if key == ("me",):
            return [self._outlook.figure]
        friends = [self._outlook.friends[str(each)] for each in found]
        # An ally may have a I Corps too.
        friends = [each for each in friends if not each.ally] or friends
        return list([each for each in friends if key_of(each.id) == key] or friends)

    def friend(self, typed: str) -> Friend:
        """The one unit that is called so. Anything less certain is refused with a question."""
        meanings = self.meanings(key_of(typed)) if self.knows(key_of(typed)) else {}
        found = meanings.get("UNIT") or meanings.get("PART")
        if not found:
            raise self.unknown(["UNIT"], typed)
        if len(found) > 1 or not isinstance(found[0], Friend):
            raise which([described(thing) for thing in found])
        return found[0]

    def knows(self, key: Key) -> bool:
        return key in self.common.beginnings or key in self.own.beginnings

    def unknown(
        self, sorts: list[str], typed: str, fits: Callable[[str], bool] = bool
    ) -> RefusalError:
        """The refusal of a name that is not known, offering those near it that `fits` takes."""
        key, shown = key_of(typed), dict[Key, str]()
        for sort in sorts:
            shown |= self.own.shown[sort] | self.common.shown[sort]
        near = [name for known, name in shown.items() if key and set(key) <= set(known)]
        spelt = {" ".join(k): name for k, name in shown.items() if key and k[0][0] == key[0][0]}
        near = near or [spelt[k] for k in get_close_matches(" ".join(key)[:60], spelt, 3, 0.7)]
        near = list(filter(fits, list(dict.fromkeys(near))[:_MOST_OFFERED]))
        what = "unit of your own"
        if "PLACE" in sorts:
            what = "place or enemy" if "CONTACT" in sorts else "place"
        text = f"You know of no {what} called '{shortened(typed)}'."
        if near:
            text += f" Do you mean {listed(near, 'or')}?"
        elif "PLACE" in sorts:
            text += " Name a place on the map, or a hex such as 12,10."
        return RefusalError(Code.UNKNOWN_NAME, text)

    def address(self, friend: Friend) -> str:
        """How to write to a unit so that nothing else can be meant."""
        if friend.id == self._outlook.figure.id:
            return "me"
        meanings = self.meanings(key_of(friend.name))
        found = meanings.get("UNIT", [])
        unique = len(found) == 1 and found[0] is self._outlook.friends[friend.id]
        return friend.name if unique and "PLACE" not in meanings else friend.id


def described(thing: Named) -> str:
    match thing:
        case Friend():
            return f"{thing.id} ({thing.name})"
        case Contact():
            return f"{contact_id(thing)} (at {thing.at})"
        case Place():
            return f"{thing.name} ({thing.at})"
        case str():
            return thing


def which(choices: Sequence[str]) -> RefusalError:
    text = f"Which do you mean: {listed(choices[:_MOST_OFFERED], 'or')}?"
    return RefusalError(Code.AMBIGUOUS_NAME, text)


def contact_id(contact: Contact) -> str:
    return f"E{contact.number}"


@lru_cache(maxsize=256)
def names_in(outlook: Outlook) -> Names:
    return Names(outlook)

"""Every way of spelling every name. Most of it is the same for all the leaders of a side."""

from functools import lru_cache
from typing import NamedTuple

from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.words import Key, key_of, spellings
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_shared.ground import Place, PlaceKind
from kriegsspiel_shared.unit_tags import tags_of

TERMINALS = ("PLACE", "ARM", "UNIT", "CONTACT", "RIVER")
"""The sorts of thing that have names."""
_COMMON = {"line", "position", "advance", "guard", "reserve", "light", "heavy", "division"}
_COMMON |= {"corps", "corp"}
_WATERS = ("river", "brook", "stream", "creek")

_Entry = Place | Contact | str
"""The string is a unit's id, or a kind of troops."""


class Register:
    def __init__(self) -> None:
        self.index: dict[str, dict[Key, list[_Entry]]] = {terminal: {} for terminal in TERMINALS}
        self.shown: dict[str, dict[Key, str]] = {terminal: {} for terminal in TERMINALS}
        self.parts: dict[Key, set[UnitId]] = {}
        self.beginnings: set[Key] = set()

    def add(self, terminal: str, thing: _Entry, name: str | None, *aliases: str | None) -> None:
        if name is None:
            return
        for form in (name, *aliases):
            for key in spellings(form or ""):
                if thing not in (things := self.index[terminal].setdefault(key, [])):
                    things.append(thing)
                self.shown[terminal].setdefault(key, name)
                self._begin(key)

    def add_part(self, unit: UnitId, *keys: Key) -> None:
        for key in keys:
            self.parts.setdefault(key, set()).add(unit)
            self._begin(key)

    def _begin(self, key: Key) -> None:
        self.beginnings.update(key[:length] for length in range(1, len(key) + 1))


class _Title(NamedTuple):
    """All that decides what a unit may be called."""

    id: UnitId
    name: str
    commands: str | None
    leads: bool
    is_ally: bool
    is_person: bool


def _title(friend: Friend) -> _Title:
    ally, person = bool(friend.ally), bool(friend.person)
    return _Title(friend.id, friend.name, friend.commands, friend.leads, ally, person)


def register_of(outlook: Outlook) -> Register:
    mustered = outlook.muster.friends
    titles = map(_title, outlook.knowledge.friends.values())
    changed = (t for t in titles if t.id not in mustered or t != _title(mustered[t.id]))
    return _register(outlook.theatre, outlook.muster, tuple(changed))


@lru_cache(maxsize=128)
def _register(theatre: Theatre, muster: Muster, changed: tuple[_Title, ...]) -> Register:
    register, ground = Register(), theatre.ground
    has_banks = dialect(theatre.rules).has_described_places
    rivers = {p.name: p for p in ground.places if has_banks and p.kind is PlaceKind.RIVER}
    for place in ground.places:
        if place.name not in rivers:
            register.add("PLACE", place, place.name)
    titles = {each.id: each for each in (*map(_title, muster.friends.values()), *changed)}
    tags = tags_of({each.id: each.name for each in titles.values()})
    in_places = {word for place in ground.places for word in key_of(place.name)}
    for unit in titles.values():
        # A command answers to its first general's name, whoever has it now.
        first = muster.friends.get(unit.id, unit).name
        general = f"General {unit.name}" if unit.leads else None
        register.add("UNIT", unit.id, unit.name, unit.id, general, first)
        register.add("UNIT", unit.id, unit.commands)
        if not unit.is_ally:
            register.add_part(unit.id, (tags[unit.id].lower(),), *_parts(unit, in_places))
    for each in rivers.values():
        bare = " ".join(word for word in key_of(each.name) if word not in _WATERS)
        # The Lasne brook is also 'the Lasne', unless a village is.
        free = all(key_of(bare) not in register.index[sort] for sort in ("PLACE", "UNIT"))
        longer = (f"river {bare}", *(f"{bare} {word}" for word in _WATERS)) if bare else ()
        register.add("RIVER", each, each.name, bare if free else None, *longer)
    for river in ground.rivers:
        register.add("RIVER", "", river, f"river {river}", f"{river} river")
    for key, kind in theatre.rules.kinds.items():
        if kind.troops:
            register.add("ARM", key, kind.noun, key, *kind.aliases)
    return register


def _parts(unit: _Title, in_places: set[str]) -> list[Key]:
    found: list[Key] = []
    for key in (*spellings(unit.name), *spellings(unit.commands or "")):
        words = [w for w in key[1:] and key if w not in in_places and w not in _COMMON]
        words = [w for w in words if w.isalpha() and len(w) > (2 if unit.is_person else 3)]
        found += [(form,) for word in words for form in (word, f"{word}s")]
        if key[0].isdigit() and key[2:]:
            found.append(key[1:])
    return found

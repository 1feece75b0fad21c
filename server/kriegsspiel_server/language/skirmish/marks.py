"""What an order to a person points at: a place, a friend or an enemy."""

import re

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.skirmish.cursor import Cursor
from kriegsspiel_server.language.words import Key, key_of
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, along, disc, distance
from kriegsspiel_shared.ground import Place, Terrain
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

_HEX = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
_FEATURE_HEXES = 8
_MOST_METRES = 9_999


@frozen
class Mark:
    at: Hex | None = None
    name: str | None = None
    friend: UnitId | None = None
    foe: bool = False
    kind: str | None = None

    @property
    def is_bearing(self) -> bool:
        return self.at is None and self.name is not None


def _is_a_landmark(terrain: Terrain) -> bool:
    marks = (terrain.swings_to, terrain.shelter, terrain.cover, terrain.conceals, terrain.ladder)
    return any(marks) or terrain.light_metres > 0


class Marks:
    def __init__(self, outlook: Outlook, cursor: Cursor, man: Friend) -> None:
        self._outlook, self._cursor, self._names, self._man = (
            outlook,
            cursor,
            names_in(outlook),
            man,
        )
        self.here = man.at
        """Where the order so far will have brought him."""
        self._last: Mark | None = None

    def read(self) -> Mark | None:
        mark = self._offset() or self._named() or self._feature() or self._foe() or self._pronoun()
        self._last = mark or self._last
        return mark

    def metres(self) -> int | None:
        cursor, start = self._cursor, self._cursor.at
        if not (cursor.word.isascii() and cursor.word.isdigit()):
            return None
        number, cursor.at = min(_MOST_METRES, int(cursor.word[:9])), start + 1
        if cursor.take("METRES"):
            return number
        if cursor.take("HEXES"):
            return number * self._outlook.ground.hex_metres
        cursor.at = start
        return None

    def _offset(self) -> Mark | None:
        """'20 m north', 'north 20 m', '10 m north of the well', or only 'north'."""
        cursor, start, ground = self._cursor, self._cursor.at, self._outlook.ground
        if self._named():
            cursor.at = start
            return None
        metres, point = self.metres(), cursor.take_one_of("compass")
        if point is None:
            cursor.at = start
            return None
        metres, origin = metres or self.metres(), self.here
        if cursor.word == "of":
            cursor.at += 1
            if (named := self._named()) is None or named.at is None:
                raise cursor.stuck(f"{point.capitalize()} of what?")
            metres, origin = metres or 2 * ground.hex_metres, named.at
        if metres is None:
            return Mark(name=point)
        return Mark(self._on_the_map(along(origin, point, metres / ground.hex_metres)))

    def _on_the_map(self, spot: Hex) -> Hex:
        if spot not in (ground := self._outlook.ground):
            size = f"{ground.columns},{ground.rows}"
            raise RefusalError(
                Code.OFF_MAP, f"{spot} is off the map, which runs from 1,1 to {size}."
            )
        return spot

    def _named(self) -> Mark | None:
        cursor, names, start = self._cursor, self._names, self._cursor.at
        if figures := _HEX.fullmatch(cursor.word):
            cursor.at += 1
            return Mark(self._on_the_map(Hex(int(figures[1]), int(figures[2]))))

        def terminal(key: Key) -> str | None:
            known = (each for each in ("PLACE", "CONTACT", "UNIT") if names.knows(each, key))
            return next(known, "UNIT" if names.knows_in_part(key) and len(key[0]) > 2 else None)

        if not (key := cursor.longest(terminal, names.longest, names=True)):
            return None
        match found := names.find(terminal(key) or "", cursor.typed_since(start), key):
            case Place():
                return Mark(found.at, found.name)
            case Contact():
                return Mark(found.at, foe=True, kind=found.looks.kind)
            case Friend():
                cursor.take("POSITION")
                return Mark(found.at, friend=found.id)
            case str():
                return None

    def _feature(self) -> Mark | None:
        """'The door' or 'the wall' is the nearest, if one is. It may be 'of' a place."""
        cursor, ground = self._cursor, self._outlook.ground
        kinds = [each for each in ground.legend.values() if each.passable and _is_a_landmark(each)]

        def called(key: Key) -> list[Terrain]:
            return [each for each in kinds if key_of(each.name)[-len(key) :] == key]

        if not (key := cursor.longest(called, 2)):
            return None
        start, near = cursor.at, self.here
        if cursor.take("OF") and (anchor := self._named()) and anchor.at:
            near = anchor.at
        else:
            cursor.at = start
        spots = (spot for spot in disc(near, _FEATURE_HEXES) if spot in ground)
        found = [spot for spot in spots if ground.at(spot) in called(key)]
        nearest = [spot for spot in found if distance(spot, near) == distance(found[0], near)]
        # One stretch of wall or grass is as good as the next, but a door is not.
        nearest = nearest if any(e.swings_to or e.aperture for e in called(key)) else nearest[:1]
        if len(nearest) != 1:
            which = f"Which {key[-1]}: {listed([str(spot) for spot in nearest], 'or')}?"
            text = which if nearest else f"There is no {key[-1]} near {near}. Name its hex."
            raise RefusalError(Code.AMBIGUOUS_NAME if nearest else Code.UNKNOWN_NAME, text)
        return Mark(nearest[0])

    def _foe(self) -> Mark | None:
        cursor, names, start = self._cursor, self._names, self._cursor.at
        cursor.take("NEAREST")
        enemy, first = cursor.take("ENEMY"), cursor.at
        key = cursor.longest(lambda key: names.knows("ARM", key), names.longest, names=True)
        if not (enemy or key):
            cursor.at = start
            return None
        kind = str(names.find("ARM", cursor.typed_since(first), key)) if key else None
        if cursor.at_pause or not cursor.take("OF"):
            return Mark(foe=True, kind=kind)
        place = self._named() or self._feature()
        if place is None or place.friend:
            raise self.missing("Say where he is.")
        return Mark(place.at, foe=True, kind=kind)

    def _pronoun(self) -> Mark | None:
        cursor, last, figure = self._cursor, self._last, self._outlook.figure
        if cursor.take("SELF"):
            return Mark(self._man.at, friend=self._man.id)
        if cursor.take("HERE"):
            return Mark(figure.at)
        if last and (cursor.take("HIM") or (not last.friend and cursor.take("THERE"))):
            return last
        return None

    def missing(self, wanted: str) -> RefusalError:
        cursor = self._cursor
        if cursor.at_pause or cursor.word in ("him", "her", "it", "there", "then", "and"):
            return RefusalError(Code.INCOMPLETE, wanted)
        typed = re.split(r"(?i) (?:and|then) ", cursor.clause())[0]
        return self._names.unknown(["PLACE", "CONTACT", "UNIT"], typed)

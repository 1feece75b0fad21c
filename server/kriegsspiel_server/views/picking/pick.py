"""One pick: what is in the hex, what is typed, and putting words in at the cursor."""

import re
from typing import Self

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import ContactView, Picture, UnitView


@frozen
class MapPick:
    """It has one seat's picture, and nothing else that changes in play."""

    theatre: Theatre
    seat: str
    picture: Picture
    spot: Hex
    before: str
    after: str = ""
    """The line, on either side of the cursor."""
    start: Hex | None = None
    """The other end, if a front is drawn."""
    named: str = ""
    """If a name was picked: the id of its unit or contact, or the name of its place."""

    @property
    def line(self) -> str:
        return self.before + self.after

    @property
    def names_a_place(self) -> bool:
        place = self.theatre.ground.by_name.get(self.named)
        return place is not None and place.at == self.spot

    @property
    def place(self) -> str:
        ground = self.theatre.ground
        place = ground.by_name[self.named] if self.names_a_place else ground.named.get(self.spot)
        return place.name if place and place.at == self.spot else str(self.spot)

    @property
    def along(self) -> list[Self]:
        """Each hex of the front that is drawn, as if it had been picked."""
        hexes = traced((self.start or self.spot, self.spot))
        return [evolve(self, spot=spot, start=None, named="") for spot in hexes]

    @property
    def ends(self) -> str:
        return f"{self.along[0].place} to {self.place}"

    @property
    def friends(self) -> list[UnitView]:
        """Leaders come first. A name stands for its own unit alone, and a place's for none."""
        here = [u for u in self.picture.units if u.at == self.spot and u.state != UnitState.GONE]
        named = [unit for unit in here if unit.id == self.named]
        return [] if self.names_a_place else named or sorted(here, key=lambda unit: not unit.leads)

    @property
    def foes(self) -> list[ContactView]:
        """Those of whom the news is freshest come first, after one who is picked by name."""
        here = (each for each in self.picture.contacts if each.at == self.spot)
        active = (each for each in here if each.state not in (UnitState.DOWN, UnitState.MOVED_ON))
        return sorted(active, key=lambda c: (c.id == self.named, c.in_sight, c.as_of), reverse=True)

    def follows(self, words: str) -> bool:
        """Whether the cursor comes just after something that this pattern matches."""
        return re.search(rf"(?<!\w)({words})\s*\Z", self.before, re.I) is not None

    def begun(self, line: str) -> Self:
        return evolve(self, before=line, after="")

    def with_words(self, words: str) -> Self:
        left = " " if re.search(r"[^\s(]\Z", self.before) else ""
        right = " " if re.match(r"[^\s,;:.!?)]", self.after) else ""
        return evolve(self, before=self.before + left + words, after=right + self.after)

"""A sentence of news, and who is telling it."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Departed, Friend, Incident, Named
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import Hex


@frozen
class Sentence:
    text: str
    at: Hex | None = None
    unit: UnitId | None = field(default=None, eq=False)
    """The unit that it is chiefly about."""
    counts: tuple[tuple[int, str], ...] = ()
    """For an exchange in a skirmish: `text` again, as numbered counts."""


@frozen
class Teller:
    """Who is speaking. `self_word` is 'I' in a dispatch and 'you' in a log."""

    theatre: Theatre
    friends: Mapping[UnitId, Friend]
    speaker: UnitId | None
    self_word: str
    fallen: tuple[UnitId, str] | None = None
    """A command, and the general who had it at the time that is spoken of, and has it no more."""

    def at_the_time(self, incident: Incident) -> "Teller":
        """So that what a general did is never credited to his successor."""
        if not (isinstance(incident, Named) and incident.name):
            return self
        unit = self.speaker if isinstance(incident, Departed) else incident.unit
        now = self.friends.get(unit or "")
        is_his = now is None or now.name == incident.name
        return self if is_his or not unit else evolve(self, fallen=(unit, incident.name))

    def name(self, unit: UnitId) -> str:
        if self.fallen and self.fallen[0] == unit:
            return self.fallen[1]
        is_self = unit == self.speaker and self.friends[unit].leads
        return self.self_word if is_self else self.friends[unit].name

    def whom(self, unit: UnitId) -> str:
        """His name as an object."""
        return "me" if (name := self.name(unit)) == "I" else name

    @property
    def phrasing(self) -> Phrasing:
        return Phrasing.among(self.theatre, self.friends)

    def where(self, spot: Hex) -> str:
        return where(self.theatre.ground, spot)


Told = dict[int, Sentence]
"""Each sentence, by the position of the first incident that it tells of."""

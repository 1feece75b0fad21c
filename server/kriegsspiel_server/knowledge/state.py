"""One leader's knowledge, and the observations that can change it."""

from attrs import field, frozen

from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.judgements import Judgement
from kriegsspiel_server.model.letters import Instruction, Letter
from kriegsspiel_server.model.news import (
    Appearance,
    Contact,
    Friend,
    Holding,
    Incident,
    Rout,
    Surveyed,
)
from kriegsspiel_server.model.notes import Cue
from kriegsspiel_shared.geometry.hexes import Hex


@frozen(slots=False)
class Knowledge:
    owner: UnitId
    friends: dict[UnitId, Friend] = field(factory=dict)
    """Only those of whom he has had news. The others stand as in his side's muster."""
    contacts: tuple[Contact, ...] = ()
    contacts_made: int = 0
    last_reports: dict[UnitId, Time] = field(factory=dict)
    holdings: dict[str, Holding] = field(factory=dict)
    eyes: tuple[Hex, ...] = ()
    """Where he and the units in his radius last looked from."""
    sight_limit: int | None = None
    gunfire: tuple[str, ...] = ()
    """The bearings on which he heard firing in the last pulse."""
    hears_guns: bool = False
    """There was firing in earshot in the last pulse, seen or not."""
    latest: dict[UnitId, tuple[Incident, ...]] = field(factory=dict)
    """For each of his own side, the last things that he has heard of its doing."""
    points: int = 0
    attending: tuple[UnitId, ...] = ()
    told: dict[UnitId, Instruction] = field(factory=dict)
    in_hand: tuple[Instruction, ...] = ()
    """Orders that have reached a played leader, and that he has not complied with."""
    reports_on: bool = False
    letters_written: int = 0
    fresh: tuple[Incident, ...] = ()
    """What he has noticed in this pulse."""
    unreported: tuple[Incident, ...] = ()
    reported: Time = 0
    terrain: tuple[Surveyed, ...] = ()
    notes: tuple[str, ...] = ()
    """The ids of the scenario's notes that he has read."""
    cues: tuple[tuple[Cue, UnitId], ...] = ()
    """All that has happened for which a note might wait, and whom each concerned."""
    facings: tuple[int, ...] = ()
    """In a skirmish, the way that each of the `eyes` faced."""
    figure: UnitId | None = None
    """The person who has taken his place, if he has fallen."""
    last_firing: Time | None = None
    """On campaign, when he last knew of fighting at first hand."""
    army_wavers: bool = False
    """For a commander, by what he knows of his troops."""
    routs: tuple[Rout, ...] = ()
    judged: Judgement = Judgement()
    """What he last reported of his position."""
    told_heirs: dict[UnitId, str] = field(factory=dict)
    """For each order in `told` that went to a fallen general's successor, his name."""


@frozen
class Sighting:
    track: int
    """The same from look to look for as long as these troops stay in sight."""
    at: Hex
    looks: Appearance


@frozen
class Looked:
    time: Time
    eyes: tuple[Hex, ...]
    sight_limit: int | None
    friends: tuple[Friend, ...]
    """His own units in full; for others in sight, what he knew with what a glimpse can tell."""
    sightings: tuple[Sighting, ...]
    empty: frozenset[Hex]
    """Of the hexes where he believed there were enemies, those that he can see into."""
    holdings: tuple[Holding, ...]
    terrain: tuple[Surveyed, ...] = ()
    """What he can see of the ground that is not as he believed."""
    facings: tuple[int, ...] = ()
    figure: UnitId | None = None


@frozen
class Rumoured:
    """Word of the enemy from the umpire, which may be false."""

    time: Time
    at: Hex
    looks: Appearance


@frozen
class Mustered:
    """First-hand word of some of his own side."""

    friends: tuple[Friend, ...]
    holdings: tuple[Holding, ...] = ()
    terrain: tuple[Surveyed, ...] = ()
    """What they have changed themselves."""


@frozen
class Witnessed:
    incident: Incident


@frozen
class Listened:
    gunfire: tuple[tuple[str, bool], ...]
    """Each bearing, and whether it was cannon."""
    in_earshot: bool


@frozen
class Read:
    letter: Letter


@frozen
class Wrote:
    letter: Letter


@frozen
class Impersonated:
    """The umpire has forged a letter from him. It uses up a number, and leaves no other trace."""

    number: int


@frozen
class Joined:
    """He is new to the game, and knows only the muster and his own chain of command."""

    time: Time
    chain: tuple[Friend, ...]


@frozen
class Briefed:
    """He is given a command, and starts afresh from what his old leader knows of the field."""

    by: Knowledge


@frozen
class Funded:
    points: int


@frozen
class Attends:
    leaders: tuple[UnitId, ...]


@frozen
class InHand:
    orders: tuple[Instruction, ...]


@frozen
class Reports:
    on: bool


@frozen
class Cued:
    cues: tuple[tuple[Cue, UnitId], ...]


@frozen
class NearBattle:
    time: Time


@frozen
class Reckoned:
    """A commander has counted the men that he believes are still in the ranks."""

    army_wavers: bool


@frozen
class Corrected:
    """The umpire has changed what happened, before he has thought it over."""

    fresh: tuple[tuple[Incident, Incident | None], ...]
    """Each thing that he has noticed in this pulse, and what takes its place."""
    friends: dict[UnitId, Friend]
    contacts: tuple[Contact, ...]
    holdings: dict[str, Holding]


@frozen
class PulseEnded:
    time: Time
    forget_before: Time
    forget_vacated_before: Time
    reports: bool
    """Whether he saves what he has noticed for a report. A player writes his own."""


_News = Looked | Listened | Witnessed | Rumoured | Mustered | NearBattle | Cued | Corrected
_Post = Read | Wrote | Impersonated | InHand | Reports
_Command = Joined | Briefed | Funded | Attends | Reckoned
Observation = _News | _Post | _Command | PulseEnded

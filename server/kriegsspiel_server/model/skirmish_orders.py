"""What one person can be told to do."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged


class Verb(StrEnum):
    """Each is its words in a canonical line."""

    WALK = "move to"
    RUN = "run to"
    CRAWL = "crawl to"
    DIVE = "dive to"
    FOLLOW = "follow"
    TAKE_COVER = "take cover"
    HOLD = "hold"
    PRONE = "go prone"
    CROUCH = "crouch"
    STAND = "stand up"
    FACE = "face"
    FIRE = "fire at"
    COVER = "cover"
    THROW = "throw a grenade at"
    CHARGE = "charge"
    RELOAD = "reload"
    CEASE_FIRE = "cease fire"
    OPEN_FIRE = "fire at will"
    AID = "give first aid to"
    LIFT = "carry"
    PUT_DOWN = "put him down"
    OPEN = "open the door at"
    SHUT = "shut the door at"


GAITS = (Verb.WALK, Verb.RUN, Verb.CRAWL)
POSTURES = (Verb.PRONE, Verb.CROUCH, Verb.STAND)
AMENDING = (Verb.FACE, Verb.RELOAD, Verb.CEASE_FIRE, Verb.OPEN_FIRE)
"""An order of only these is done first, and then the standing order goes on."""


@frozen
class Act(Tagged, tag="act"):
    verb: Verb
    at: Hex | None = None
    """For a friend or an enemy, where the writer believed him to be."""
    name: str | None = None
    """The words for that place, or the point of the compass."""
    friend: UnitId | None = None
    foe: bool = False
    """It is aimed at an enemy: the one at or near `at`, or else the nearest."""
    kind: str | None = None
    metres: int = 0
    """For a cease-fire: he may fire again at whoever comes so near."""

    @property
    def endless(self) -> bool:
        at_a_place = self.verb is Verb.FIRE and not self.foe
        return at_a_place or self.verb in (Verb.COVER, Verb.FOLLOW)

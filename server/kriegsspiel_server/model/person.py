"""How one person or beast stands, and what he has about him."""

from attrs import frozen

from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.skirmish import Posture
from kriegsspiel_shared.rulebook.wounds import Care, Grade


@frozen(slots=False)
class Person:
    """He knows all this of himself."""

    posture: Posture = Posture.STANDING
    weapon: str | None = None
    magazines: int = 0
    grenades: int = 0
    radio: bool = False
    tough: bool = False
    reloading: int = 0
    """The pulses that it will yet take."""
    tending: int = 0
    """The pulses that he has spent on a wound."""
    aiming: Hex | None = None
    gait: Verb | None = None
    """How he moved in his latest turn, if he did."""
    suppression: int = 0
    adrenaline: int = 0
    """The pulses until it passes."""
    running: int = 0
    """For how many pulses together."""
    betrayed: int = 0
    """The pulses for which his own fire shows where he is."""
    threat: Hex | None = None
    """Where he last saw, heard or was warned of the enemy."""
    holds_fire: int | None = None
    """He is to fire only at those within so many metres."""
    keeps_down: bool = False
    """He is prone by order."""
    keeps_facing: bool = False


@frozen
class Injury:
    """A man's worst wound, as he or a friend beside him would tell it."""

    location: str
    grade: Grade
    care: Care
    """The least that any of his wounds has had."""

"""The rulebook's figures for falling, fire and the other hazards."""

from attrs import frozen

from kriegsspiel_shared.rulebook.wounds import Harm


@frozen
class Hazard:
    words: str
    """What it does to a man, after his name: 'is burned'."""
    every_seconds: int
    """One who stays in it runs its risk so often, and at most once in a pulse."""
    skill: str
    escape: int
    """The modifier on his check to come to no harm."""
    per_thousand: int
    """What a body of troops loses each time."""
    harm: Harm | None = None
    """As what it meets armour, if armour is of any use."""
    location: str | None = None
    mildness: int = 0
    """Added to the d100 for the kind of the wound, where high is light."""


@frozen
class HazardRules:
    hazards: dict[str, Hazard]
    fall_metres: int
    """A fall gives a wound for each whole multiple of this."""
    surfaces: dict[str, int]
    drunk: int
    back: str
    """The location of the first wound of one who can break a fall."""
    fall_per_thousand: int
    """What a body of troops loses for each of a fall's wounds."""
    level_metres: int
    """How far one falls from each level of a roof."""
    topple_up_to: int
    """One who goes down at the edge of a roof falls off it on a d6 of this or less."""

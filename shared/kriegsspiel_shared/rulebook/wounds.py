"""The rulebook's charts for wounds. Every scale has the same."""

from enum import StrEnum

from attrs import frozen


class Harm(StrEnum):
    BULLET = "bullet"
    FRAG = "frag"
    BLADE = "blade"


class Grade(StrEnum):
    """The three kinds of wound, between the two ways in which one ends. The worst is last."""

    HEALED = "healed"
    WIA = "WIA"
    INC = "INC"
    KIA = "KIA"
    DEAD = "dead"


class Care(StrEnum):
    NONE = "none"
    AID = "first aid"
    PHYSICIAN = "physician"


@frozen
class Location:
    share: int
    kia: int
    inc: int
    """The shares of its wounds that are of these kinds. The rest are WIA."""


@frozen
class Course:
    """What a wound comes to, and the least and most seconds that it takes."""

    becomes: Grade
    seconds: tuple[int, int]


@frozen
class Armour:
    covers: tuple[str, ...]
    rating: dict[Harm, int]
    """It stops a hit on a d6 of this or less."""


@frozen
class WoundRules:
    locations: dict[str, Location]
    courses: dict[Grade, dict[Care, Course]]
    armour: dict[str, Armour]
    hindrance: int
    """On every check of a wounded man."""
    difficulty: dict[Grade, int]
    """On the check to tend a wound."""
    physician_skill: int
    """That of whoever tends the wounded after the fight."""
    friends_seconds: int
    """How long after a fight first aid comes to those whose side has kept the field."""
    strangers_seconds: int
    """And to the others."""
    physician_seconds: int

"""A wound, and what came of a man's wounds in the end."""

from collections.abc import Iterable

from attrs import frozen

from kriegsspiel_server.model.ids import SideId, Time
from kriegsspiel_server.model.person import Injury
from kriegsspiel_shared.rulebook.wounds import Care, Grade, Harm

_ORDER = list(Grade)


@frozen
class Wound:
    location: str
    grade: Grade
    since: Time
    """When it became what it is."""
    due: Time
    """When it will change, if nobody tends it first."""
    care: Care = Care.NONE
    noticed: bool = True
    cause: str = ""
    """The hazard, if it was not a weapon."""


@frozen
class Blow:
    """What may become a wound. What is not given is rolled."""

    harm: Harm | None
    location: str | None = None
    mildness: int = 0
    cause: str = ""
    grade: Grade | None = None


def gravity(wound: Wound) -> int:
    return _ORDER.index(wound.grade)


def is_disabling(wound: Wound) -> bool:
    return gravity(wound) >= _ORDER.index(Grade.INC)


def worst(wounds: Iterable[Wound]) -> Wound | None:
    """Of two that are equally grave, the one that has had less care."""
    return max(wounds, key=lambda w: (gravity(w), -list(Care).index(w.care)), default=None)


@frozen
class Casualty:
    """A general who has been carried off."""

    name: str
    side: SideId
    key: str
    """For his dice."""
    wounds: tuple[Wound, ...]


@frozen
class Aftermath:
    name: str
    side: SideId
    location: str
    died: bool
    seconds: int
    """From the end of the fight to his death, or his recovery. Not above 0 if that came first."""
    care: Care
    """The best that he had."""
    cause: str = ""


def injury_from(wounds: Iterable[Wound]) -> Injury | None:
    noticed = [wound for wound in wounds if wound.noticed]
    if (gravest := worst(noticed)) is None:
        return None
    care = min((wound.care for wound in noticed), key=list(Care).index)
    return Injury(gravest.location, gravest.grade, care)

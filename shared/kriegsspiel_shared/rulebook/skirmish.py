"""The rulebook's figures for the skirmish, in which each unit is one person or beast.

A modifier is added to the skill of a check on 3d6, unless it says otherwise.
"""

from enum import StrEnum

from attrs import frozen


class Posture(StrEnum):
    """A person's stance."""

    STANDING = "standing"
    CROUCHING = "crouching"
    PRONE = "prone"


@frozen
class Reach:
    metres: int
    modifier: int


def within(bands: tuple[Reach, ...], metres: int) -> int | None:
    """The figure of the first band that reaches so far."""
    return next((band.modifier for band in bands if metres <= band.metres), None)


@frozen
class Weapon:
    bands: tuple[Reach, ...]
    magazine: int
    magazines: int
    """How many more are carried."""
    burst: int = 1
    """The checks to hit that one short action makes."""
    rounds: int = 1
    """And the rounds that it spends."""
    reload_pulses: int = 1
    suppression: int = 1


@frozen
class Body:
    """What a kind of person or beast can do, and carries unless a scenario says otherwise. Its
    kind's pace is its walk."""

    run_metres: int
    crawl_metres: int
    weapon: str | None = None
    grenades: int = 0
    blows: int = 1
    """The checks to hit that one short action makes, hand to hand."""
    night_metres: int = 0
    """How far it sees in the dark, if that is further than a man does."""
    tough: bool = False


@frozen
class ShotRules:
    cover: tuple[int, ...]
    """For each degree of a terrain's `cover` or `shelter`."""
    posture: dict[Posture, int]
    """Of the target. Only the better of this and cover counts."""
    running: int
    moved: int
    aimed: int
    aim_metres: int
    """An aim, or an ambush, serves for so far about the spot that is covered."""
    dark: int
    unseen: int
    repeating: int
    stray: dict[Posture, int]
    """Anyone else in the line of fire is hit on 3d6 of this or less."""
    stray_metres: int
    """How far a miss carries beyond its mark."""
    parry: int
    """For a blow at one who is up, and faces it."""


@frozen
class GrenadeRules:
    bands: tuple[Reach, ...]
    blast: tuple[Reach, ...]
    """One so near the burst is hit on 3d6 of this or less, less his stance or cover."""
    suppression: int


@frozen
class SuppressionRules:
    most: int
    per_modifier: int
    """Each so many points are -1 on friction and on shooting."""
    pinned: int
    """With so many, one who fails for friction drops prone."""


@frozen
class AdrenalineRules:
    pulses: int
    running_pulses: int
    """So long a run brings it on, as being under fire does."""
    deaf_up_to: int
    """He misses a spoken order on 2d6 of this or less."""
    handling: int
    """On first aid."""
    reloading: int
    """To finish reloading he must pass a check with this. Without adrenaline he needs none."""
    detail_metres: int
    """Beyond this he can say only that someone is there."""


@frozen
class VoiceRules:
    metres: int
    radio_metres: int
    radio_fails_up_to: int
    """Each set is dead for a pulse on 2d6 of this or less."""


@frozen
class SkirmishRules:
    weapons: dict[str, Weapon]
    shots: ShotRules
    grenade: GrenadeRules
    suppression: SuppressionRules
    adrenaline: AdrenalineRules
    voice: VoiceRules
    dash_metres: int
    carrying_metres: int
    """The fastest that one can go with a man on his back."""
    aid_pulses: int
    physician_pulses: int
    run_on_pulses: int
    """Out of contact, so many may go by before a player who is ready is asked again."""

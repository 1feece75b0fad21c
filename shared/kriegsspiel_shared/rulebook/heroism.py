"""The rulebook's figures for heroic deeds."""

from attrs import frozen


@frozen
class Impulse:
    """In each pulse of a crisis, one of some temper tries a deed on a d6 of `up_to` or less."""

    up_to: int
    risk: int


@frozen
class HeroismRules:
    scopes: dict[str, int]
    """The modifier for swaying the whole `battle`, one `part`, or only by chance: `indirect`."""
    most_risk: int
    skill: dict[str, int]
    """By his rating, for a general who names none."""
    front_metres: int
    """One who knows of an enemy so near is at the front."""
    success: int
    triumph: int
    failure: int
    """What each gives, on Cool tests, to those whom he sways."""
    triumph_margin: int
    danger: int
    """He is wounded on 3d6 of this and his risk, or less."""
    unasked: dict[str, Impulse]
    classic_base: int
    classic_skill: int
    """A skill of this or more is +1 under the classic rule."""
    classic: bool = False

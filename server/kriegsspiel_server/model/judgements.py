"""What a leader thinks of his own position."""

from enum import StrEnum

from attrs import frozen


class Prospect(StrEnum):
    GAINING = "gaining"
    HOLDING = "holding"
    OUTNUMBERED = "outnumbered"
    UNSTEADY = "unsteady"
    GIVING_WAY = "giving way"
    SPENT = "spent"
    """Half the command is lost or broken, and few of the enemy are near the rest."""


class Hand(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Need(StrEnum):
    HELP = "help"
    ORDERS = "orders"


IN_TROUBLE = (Prospect.GIVING_WAY, Prospect.UNSTEADY, Prospect.OUTNUMBERED)
"""The worst first."""


@frozen
class Judgement:
    prospect: Prospect | None = None
    """None for sound troops with no enemy near."""
    open_flank: Hand | None = None
    """The enemy is round it, and no friend is there."""
    need: Need | None = None

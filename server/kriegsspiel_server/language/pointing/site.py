"""What some words point at."""

from attrs import frozen

from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.orders import Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

TERRAIN = ("woods", "marsh", "rough", "road")


@frozen
class Enemy:
    kind: str | None = None
    contact: Contact | None = None
    sorts: frozenset[str] = frozenset()
    """Such as 'nearest' and 'fleeing'."""
    near: Spot | None = None


@frozen
class Site:
    """What some words point at. Which part of it is meant depends on the verb."""

    spot: Spot | None = None
    doubt: RefusalError | None = None
    """Why there is no spot."""
    friend: Friend | None = None
    enemy: Enemy | None = None
    feature: str | None = None
    """Such as 'river' or 'woods', if it was described and not named."""
    bearing: str | None = None
    metres: int | None = None
    """With `bearing`: a way to go from wherever he is. Either may be left out."""
    limit: tuple[Spot, str] | None = None
    """For 'east of the mill': the mill, and east."""
    leads_to: Spot | None = None
    beside_river: str | None = None
    """Which side of a river it is, if it is not the river itself."""
    over_there: bool = False
    """It is the side of the river on which he will not be by then."""
    moves_with: Friend | None = None
    """For 'behind the hussars': the spot is right only for as long as they stand still."""
    close_by: bool = False
    """It is just behind or beside him, with no distance given."""
    outside: bool = False
    """It is only near the place, and the side in `limit` is the one that he comes from."""
    measured: bool = False
    """Its distance from the place was given."""
    unsided: bool = False
    """It was called only by its arm, or 'he', so it might be friend or foe."""
    when: Condition | None = None
    """For 'any enemy who crosses'."""

    @property
    def is_a_way(self) -> bool:
        return bool(self.bearing or self.metres)

    @property
    def terrain(self) -> str | None:
        return self.feature if self.feature in TERRAIN else None

    def place(self) -> Spot:
        if self.spot is None:
            raise self.doubt or RefusalError(Code.CANNOT, "That needs a place, by its name or hex.")
        return self.spot

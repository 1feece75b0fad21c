"""The rulebook's figures for a game of many days: marches, weather, scouting and supply."""

from attrs import frozen


@frozen
class Weather:
    words: str
    """What everyone is told when it sets in."""
    then: tuple[str, ...]
    """The weather of the next watch, on a d6 of 1 to 6."""
    pace: int = 100
    hazard: str | None = None
    """What troops suffer in it, unless they are in or beside a town."""


@frozen
class DaysMarch:
    usual_seconds: int
    forced_seconds: int
    """The most that troops can be driven to, from one dawn to the next."""
    pressed_metres: int
    """So near the enemy, troops attack or retire though their day's march is done."""
    stragglers_per_thousand: int
    """For each hour beyond the usual, or in the dark."""
    fatigue: int
    """For each pulse with any such marching in it."""
    rejoin_share: int
    """Of its stragglers, at each dawn, if it has been fed and has not been driven."""


@frozen
class Patrols:
    """Horse sends these out, and sees what they see."""

    metres: int
    scouting_metres: int
    """When it is told to scout."""
    screen_metres: int
    """They are turned back by enemy horse that stands so near their way."""
    screening_metres: int
    """When that horse is told to screen."""


@frozen
class SupplyRules:
    carried_days: int
    depot_metres: int
    wagon_metres: int
    """How far each can send food along an open road."""
    off_road_metres: int
    forage_rations: int
    """What one hex yields before it is bare."""
    town_rations: int
    regrows_seconds: int
    hazard: str
    """Suffered once on the first day without food, twice on the second, and so on."""
    worst_days: int
    """Hunger grows no worse after so many."""
    morale: int
    """For each day of hunger."""


@frozen
class CampaignRules:
    watch_seconds: int
    """The day is cut into watches of this length, and the night is one. A window covers a watch."""
    lull_seconds: int
    """Firing is a new battle to one who has heard none for so long."""
    march: DaysMarch
    patrols: Patrols
    supply: SupplyRules
    weathers: dict[str, Weather]

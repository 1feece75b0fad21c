"""The rulebook's figures for a battle. The other scales use them too, and add their own."""

from enum import StrEnum

from attrs import field, frozen

from kriegsspiel_shared.geometry.routes import Pace
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.skirmish import Body


class Formation(StrEnum):
    COLUMN = "column"
    LINE = "line"
    SQUARE = "square"
    SKIRMISH = "skirmish"


class Rating(StrEnum):
    GOOD = "good"
    AVERAGE = "average"
    POOR = "poor"
    RANDOM = "random"
    """The scenario leaves it to a roll. No chart has a row for it."""


class Temper(StrEnum):
    """Those of every rulebook. House rules may add others, so a temper is stored as text."""

    TIMID = "timid"
    CAUTIOUS = "cautious"
    STEADY = "steady"
    BOLD = "bold"
    RASH = "rash"


class PoolKind(StrEnum):
    """What a point buys: a command to a leader, a new order for a unit, or a pulse for a unit."""

    LEADERS = "leaders"
    UNITS = "units"
    FLAT = "flat"


class Morale(StrEnum):
    STEADY = "steady"
    SHAKEN = "shaken"
    BROKEN = "broken"


@frozen
class Band:
    """Fire out to a range: the men hit by one volley of a thousand muskets, or of as many guns."""

    metres: int
    hits: int


@frozen
class Kind:
    noun: str
    paces: dict[Formation, Pace]
    """The formations that it can take, and how fast each moves."""
    aliases: tuple[str, ...] = ()
    """Other words for it in orders."""
    troops: bool = True
    """False for a general and his staff, who neither fight nor are fought."""
    fills_hex: bool = False
    mounted: bool = False
    serves_guns: bool = False
    fire: tuple[Band, ...] = ()
    ammunition: int = 0
    """In volleys."""
    charge_metres: int = 0
    weight: int = 1
    """What one man counts for, hand to hand."""
    reflex: int = 0
    training: int = 0
    """What it adds to `iq` to make Cool, unless a scenario says otherwise."""
    skills: dict[str, int] = field(factory=dict)
    hardiness: int = 0
    """Added to the d100 for the kind of a wound, where high is light."""
    beast: bool = False
    body: Body | None = None
    """For a kind that is one person or beast."""
    eats: int = 1
    """On campaign, the rations of one man for a day, with his share of the horses'."""
    load: int = 0
    """The rations that each man carts for others."""
    column_metres: int = 0
    """The length of road that a thousand fill."""

    @property
    def fights(self) -> bool:
        return bool(self.fire or self.charge_metres or self.body)

    @property
    def marching(self) -> Pace:
        return self.paces[Formation.COLUMN]

    @property
    def deployed(self) -> Formation:
        return Formation.LINE if Formation.LINE in self.paces else Formation.COLUMN

    def skills_with(self, own: dict[str, int]) -> dict[str, int]:
        """Those of one of this kind, whose own prevail."""
        return self.skills | own


@frozen
class Drill:
    """What a formation is good for."""

    fire: int
    under_muskets: int
    under_guns: int
    close_order: bool = True
    has_flanks: bool = True
    against_horse: int = 0
    against_foot: int = 0


@frozen
class Cover:
    fire: int
    """The share of fire that gets through."""
    weight: int
    """What the defenders count for, hand to hand."""
    morale: int


@frozen
class CommandRules:
    pool_tenths: dict[Rating, tuple[int, ...]]
    """For each rating, the multiplier on a d6 of 1 to 6."""
    commander_radius_metres: dict[Rating, int]
    leader_radius_metres: dict[Rating, int]
    random_rating: tuple[str, ...]
    """The rating on a d6 of 1 to 6."""
    pool: PoolKind = PoolKind.LEADERS
    flat_points: dict[Rating, tuple[int, ...]] = field(factory=dict)
    """For each rating, the flat pool on a d6 of 1 to 6."""

    def leader_radius_hexes(self, rating: Rating, ground: Ground) -> int:
        return max(1, ground.hexes(self.leader_radius_metres[rating]))


@frozen
class TemperRules:
    modifiers: dict[str, int]
    half_broken: int
    fall_back_up_to: int
    hold_up_to: int
    attack_from: int
    alert_pulses: int


@frozen
class CoolDice:
    """A way to roll a Cool test. Where a high roll is good, the figures are for the dice turned
    over, so that 8 or more on 2d6 is 6 or less."""

    count: int
    sides: int
    baseline: int
    """What a Cool of 10 must not exceed."""
    step: int
    """What each point of Cool adds to that."""
    always_passes: int
    always_fails: int
    high_is_good: bool = False


@frozen
class FrictionRules:
    always_passes: int
    always_fails: int
    close_order: int
    simple: bool = False
    """A test earns extra actions, and nobody repeats."""
    mercy: bool = False
    dice: str = "3d6"
    other_dice: dict[str, CoolDice] = field(factory=dict)
    training_halves: tuple[int, ...] = ()
    """The price of each level of training, in half points, from `least_training` up."""
    least_training: int = 0
    troops: dict[str, int] = field(factory=dict)
    """The training of each quality of troops."""

    @property
    def cool_dice(self) -> CoolDice:
        usual = CoolDice(3, 6, 10, 1, self.always_passes, self.always_fails)
        return self.other_dice.get(self.dice, usual)


@frozen
class BeatRules:
    lead: int
    ambush: int
    surprised: int


@frozen
class MarchRules:
    crossing_men: int
    drill_share: int
    """The share of a pulse that a change of formation takes."""
    alarm_metres: int
    """An unexpected enemy this near halts a march."""
    deploy_metres: int
    withdraw_metres: int
    entry_metres: int = 0
    """Reinforcements do not come on with unbroken enemy troops this near. With 0, they do."""


@frozen
class SightRules:
    troops_metres: int
    metres_per_level: int
    arm_metres: int
    name_metres: int
    concealed_metres: int
    smoke_metres: int
    night_metres: int
    weather_metres: dict[str, int]
    dawn_hour: int
    dusk_hour: int
    error_per_pip: int
    """An estimate is out by this share for each pip that 2d6 is from 7."""
    guns_heard_metres: int
    muskets_heard_metres: int
    forget_pulses: int
    forget_vacated_pulses: int
    guns_sound: str = "Cannon"
    muskets_sound: str = "Musketry"

    def is_dark(self, hour: int) -> bool:
        return not self.dawn_hour <= hour < self.dusk_hour

    def reach(self, level: int, limit: int | None) -> int:
        """How far one sees from a height, when night or weather may set a limit."""
        clear = self.troops_metres + level * self.metres_per_level
        return clear if limit is None else min(clear, limit)


@frozen
class FireRules:
    luck: tuple[int, ...]
    """The factor on a 2d6 of 2 to 12."""
    shaken: int
    tired: int
    """For each level of fatigue."""
    flank: int
    unseen: int
    resupply_volleys: int
    bombard_pulses: int
    at_horse: int = 100
    """Where a hex is wide, horse can keep out of the worst of it."""
    each_cool: int = 0
    """The percent that each point of the firer's Cool above 10 adds, or below it takes away."""


@frozen
class ChargeRules:
    odds: tuple[int, ...]
    """Each of these ratios that the heavier side reaches is worth +1 to it."""
    flank: int
    rear: int
    shaken: int
    tired: int
    horse_in_cover: int
    rout_margin: int
    winner_loss: int
    loser_loss: int
    ridden_down_loss: int
    taken_by_foot: int
    taken_by_horse: int
    carried_metres: int


@frozen
class MoraleRules:
    test_loss_tenths: int
    """A unit tests each time it has lost this many tenths of a percent."""
    loss_step: int
    """Each such share of its men that it has lost is -1."""
    flanked: int
    tired: int
    leader_near: int
    panic_metres: int
    flight_metres: int
    safe_metres: int
    beyond_rally_loss: int
    supported: int = 0
    """For a steady body of friends in the next hex."""
    commanded: int = 0
    """For a unit whose leader a command has reached in this pulse."""
    enemy_distant: int = 0
    """For no enemy in the next hex: a cannonade alone seldom breaks troops."""


@frozen
class FatigueRules:
    march: int
    fight: int
    charge: int
    rest: int
    per_level: int
    levels: int


@frozen
class PostRules:
    courier: Pace
    late_up_to: int
    """A courier loses a pulse on a 2d6 of this or less."""
    lost_up_to: int
    """On this or less of the same roll, he never comes at all."""
    taken_up_to: int
    """Each body of the enemy that he passes takes him on a 2d6 of this or less."""
    staff_pulses: int
    report_pulses: int
    heavy_loss: int


@frozen
class SuccessionRules:
    falls_up_to: int
    """A general with or beside troops of his side who lose men is hit on a 3d6 of this or less."""
    pulses: int
    """His successor needs so many whole pulses to take over."""


@frozen
class EndRules:
    least_turns_above: int
    army_breaks_at: int
    lasts_seconds: int | None = None
    """The closing time of a scenario that gives none. With None, the dice end it."""
    army_wavers_at: int = 100
    """As `army_breaks_at`: the share of its men that are lost or broken."""
    retreat_pulses: int = 0
    """The most that a beaten army is given to get off the map. With 0, the game ends at once."""

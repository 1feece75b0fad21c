"""Each roll that the referee makes: its dice, and its rule in words."""

from attrs import evolve, frozen

from kriegsspiel_shared.rulebook.rulebook import Rulebook


@frozen
class Roll:
    dice: int
    rule: str
    """With `r` for the rulebook."""
    sides: int = 6
    of_a_unit: bool = True
    of_cool: bool = False
    """A test of Cool, whose rule follows that for the game's Cool dice."""

    def in_game(self, rules: Rulebook) -> "Roll":
        """A scenario may choose other dice for Cool."""
        dice = rules.friction.cool_dice
        return evolve(self, dice=dice.count, sides=dice.sides) if self.of_cool else self


_CHECK = "3d6 must not exceed his skill, or else his Cool, with its modifiers. "
_POOL = "The leader's rating and a d6 give a multiplier for the leaders under him, rounded up."
_CHARGE = (
    "The charger's 2d6 with its modifiers must beat the target's 2d6. By {r.charge.rout_margin} or "
    "more, or {r.line.shaken_rout_margin} if it is shaken, the target breaks."
)
ROLLS = {
    "initiative": Roll(2, "Each commander adds his bid to 2d6. The highest goes first or last."),
    "pool": Roll(1, _POOL),
    "tie": Roll(1, f"A tied initiative adds to every commander's pool. {_POOL}"),
    "red die": Roll(1, "The turn ends if a d6 does not exceed the coming pulse.", of_a_unit=False),
    "weather": Roll(1, "A d6 gives the weather of the next watch.", of_a_unit=False),
    "end": Roll(2, "The game ends if no commander's 2d10 exceeds the turn.", sides=10),
    "temper": Roll(
        2,
        "A leader left to himself near the enemy falls back on {r.temper.fall_back_up_to} or less, "
        "holds on {r.temper.hold_up_to} or less, and attacks on {r.temper.attack_from} or more.",
    ),
    "friction": Roll(3, "{friction}", of_cool=True),
    "morale": Roll(3, "A unit that fails is shaken, or if already shaken, breaks.", of_cool=True),
    "rally": Roll(3, "A unit that passes recovers one step.", of_cool=True),
    "square": Roll(3, "A unit in the grip of friction must pass to form square.", of_cool=True),
    "rein in": Roll(3, "Cavalry that fails after a charge rides on.", of_cool=True),
    "limber up": Roll(3, "Guns that fail when they are overrun are taken.", of_cool=True),
    "reflex": Roll(
        2, "The highest acts first, and once more for each {r.beats.lead} by which it leads."
    ),
    "volley": Roll(2, "Hits are firers × rate ÷ 1,000, times each percentage and luck on 2d6."),
    "charge": Roll(2, _CHARGE),
    "stand": Roll(2, _CHARGE),
    "courier to": Roll(
        2,
        "A courier is lost on {r.post.lost_up_to} or less, and a pulse late on "
        "{r.post.late_up_to} or less, unless the addressee is at hand.",
    ),
    "courier passing": Roll(
        2, "A courier near the enemy is taken on {r.post.taken_up_to} or less."
    ),
    "general's risk": Roll(
        3, "A general beside troops who lose men is hit on {r.succession.falls_up_to} or less."
    ),
    "wound's place": Roll(1, "A d100 gives head, torso, arm or leg, in that order.", sides=100),
    "armour": Roll(1, "Armour stops a hit on a d6 of its rating or less."),
    "wound's kind": Roll(1, "A d100 gives KIA, INC or WIA, in that order.", sides=100),
    "wound's clock": Roll(1, "A d100 gives a time between the least and the most.", sides=100),
    "shot": Roll(3, _CHECK + "A miss may hit anyone else in its line."),
    "stray": Roll(3, "Anyone else in the line of a shot is hit on the figure for his stance."),
    "blow": Roll(3, _CHECK + "A blow that lands is a hit by a blade."),
    "throw": Roll(3, _CHECK + "A grenade that misses scatters."),
    "scatter": Roll(1, "A d6 gives the side of the hex, clockwise from the east."),
    "blast": Roll(3, "One near a burst is hit on the figure for his distance, less his shelter."),
    "reloading": Roll(3, _CHECK + "With his blood up, a man who fails is a pulse longer about it."),
    "staying awake": Roll(3, "A tough one who passes stays awake with an INC wound.", of_cool=True),
    "hearing": Roll(2, "With his blood up, a man misses an order on a low 2d6."),
    "radio": Roll(2, "On a low 2d6, a radio is dead for a pulse."),
    "heroism": Roll(3, "3d6 must not exceed the sum. A deed that fails disheartens the men."),
    "danger": Roll(3, "A hero is wounded on 3d6 of {r.heroism.danger} and his risk, or less."),
    "impulse": Roll(1, "In a crisis, a bold leader tries a heroic deed unasked on a low d6."),
    "hazard": Roll(3, _CHECK + "One who fails is wounded."),
    "topple": Roll(1, "One who goes down at the edge of a roof falls off it on a low d6."),
    "check": Roll(3, _CHECK + "The umpire says what comes of it."),
    "care": Roll(3, _CHECK + "If it fails, the wound goes on as it was."),
}
ROLLS_OF_A_UNIT = [name for name, roll in ROLLS.items() if roll.of_a_unit]
_UNFORCED = {
    "estimate of": "An estimate errs by {r.sight.error_per_pip}% for each pip that 2d6 is from 7.",
    "rating": "A rating that the scenario leaves to chance is a d6.",
    "arrival": "An uncertain arrival is a d100: 1 gives the earliest time, and 100 the latest.",
    "least turns": "The least number of turns is 2d10, again until over {r.end.least_turns_above}.",
}


def family(purpose: str) -> str:
    """The name of a roll without the unit that it concerns: 'courier to' of 'courier to duval'."""
    return next(name for name in (*ROLLS, *_UNFORCED) if f"{purpose} ".startswith(f"{name} "))


def rule_for(rules: Rulebook, purpose: str) -> str:
    name = family(purpose)
    if name in _UNFORCED:
        return _UNFORCED[name].format(r=rules)
    roll = ROLLS[name]
    rule = roll.rule.format(r=rules, friction=_friction_rule(rules))
    return f"{_cool_rule(rules)} {rule}" if roll.of_cool else rule


def _friction_rule(rules: Rulebook) -> str:
    rule = "A unit in combat that fails repeats its last action."
    if rules.friction.simple:
        rule = "A pass earns one extra action, and a roll of half Cool or less earns two."
    return f"{rule} A player's own never fails twice running." if rules.friction.mercy else rule


def _cool_rule(rules: Rulebook) -> str:
    dice = rules.friction.cool_dice
    if rules.friction.dice not in rules.friction.other_dice:
        return (
            f"3d6 must not exceed modified Cool; {dice.always_passes} or less always passes, and "
            f"{dice.always_fails} or more always fails."
        )
    needs = f"{dice.baseline} or less"
    if dice.high_is_good:
        needs = f"{dice.count * (dice.sides + 1) - dice.baseline} or more"
    return f"Cool 10 needs {needs} on {rules.friction.dice}, and each point is worth {dice.step}."

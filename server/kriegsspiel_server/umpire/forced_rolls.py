"""Saying what a coming roll will be."""

import re

from attrs import evolve

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS, ROLLS_OF_A_UNIT
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.world.game import Forced, World
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened


def with_forced(world: World, forced: Forced) -> World:
    """It replaces any that was forced for the same roll."""
    others = (f for f in world.forced if (f.purpose, f.unit) != (forced.purpose, forced.unit))
    return evolve(world, forced=(*others, forced))


def force(pulse: Pulse, words: str, typed: str) -> str:
    """`words` is a unit and a purpose, or a purpose alone."""
    words = words.replace("\u2019", "'")
    found = re.fullmatch(rf"(?:(.+?)(?:'s)? )?({'|'.join(ROLLS)})", words, re.I)
    if found is None or bool(found[1]) != ROLLS[found[2].lower()].of_a_unit:
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            f"There is no roll '{shortened(words)}'. Write 'red die', or a unit and then "
            f"{listed(ROLLS_OF_A_UNIT, 'or')}.",
        )
    purpose, roll = found[2].lower(), ROLLS[found[2].lower()].in_game(pulse.rules)
    unit = name_lookup.unit(pulse, found[1]) if found[1] else None
    dice = f"{roll.dice}d{roll.sides}"
    total = name_lookup.number(f"A roll of {dice}", typed, roll.dice, roll.dice * roll.sides)
    pulse.world = with_forced(pulse.world, Forced(purpose, unit.id if unit else "", total))
    whose = f"{unit.name}'s" if unit else "The"
    return f"{whose} next '{purpose}' roll will be {total} on {dice}."

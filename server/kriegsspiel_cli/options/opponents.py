"""Choosing how the computer plays."""

from collections.abc import Sequence

import click

from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_shared.opponent_levels import OPPONENTS, USUAL
from kriegsspiel_shared.text import harmless, listed

opponent_option = click.option(
    "--opponent",
    multiple=True,
    metavar="[SIDE=]HOW",
    help=f"How the computer plays, or plays one side: {listed(list(OPPONENTS), 'or')}. "
    f"[default: {USUAL}]",
)


def chosen_opponents(scenario: Scenario, given: Sequence[str]) -> dict[str, str]:
    """A choice for one side overrides a choice for all sides. Both override the scenario's."""
    sides = {side.lower(): side for side in scenario.game.setup.musters}
    chosen = dict(scenario.opponents)
    words = (word.lower() for each in given for word in each.split(","))
    for word in sorted(words, key=lambda word: "=" in word):
        side, _, how = (part.strip() for part in word.rpartition("="))
        if how not in OPPONENTS:
            raise _bad(f"There is no opponent '{how}'. Choose {listed(list(OPPONENTS), 'or')}.")
        if side and side not in sides:
            raise _bad(f"There is no side '{side}'. The sides are {listed(list(sides))}.")
        chosen |= dict.fromkeys([sides[side]] if side else sides.values(), how)
    return chosen


def _bad(text: str) -> click.BadParameter:
    return click.BadParameter(harmless(text), param_hint="--opponent")

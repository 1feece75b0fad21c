"""What a scenario is, and how large and long, for a list of them."""

import shutil
import textwrap

from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_shared.text import counted, duration, harmless


def extent(scenario: Scenario) -> str:
    """Man to man, a player cares for metres and minutes, and not for hexes and pulses."""
    theatre, ground = scenario.game.setup.theatre, scenario.game.setup.theatre.ground
    if theatre.rules.skirmish:
        size = f"{ground.columns * ground.hex_metres} x {ground.rows * ground.hex_metres} m"
        figures = counted(len(scenario.game.world.units), "figure")
        return f"{figures}, {size}, {duration(theatre.ends or 0)}"
    facts = [counted(len(scenario.game.world.units), "unit")]
    facts.append(f"{theatre.ground.columns} x {theatre.ground.rows} hexes")
    if theatre.ends is not None:
        facts.append(counted(-(-theatre.ends // theatre.rules.pulse_seconds), "pulse"))
    return ", ".join(facts)


def indented(text: str, indent: int) -> list[str]:
    width, margin = max(indent + 30, shutil.get_terminal_size().columns - 1), " " * indent
    return textwrap.wrap(harmless(text), width, initial_indent=margin, subsequent_indent=margin)

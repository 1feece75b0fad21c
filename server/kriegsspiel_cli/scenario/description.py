"""A scenario's size and summary, as the menu and `scenarios` list them."""

import shutil
import textwrap

from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_shared.text import harmless


def extent(scenario: Scenario) -> str:
    return scenario.scale.describe_size(scenario.game.theatre, len(scenario.game.world.units))


def indented(text: str, indent: int) -> list[str]:
    width, margin = max(indent + 30, shutil.get_terminal_size().columns - 1), " " * indent
    return textwrap.wrap(harmless(text), width, initial_indent=margin, subsequent_indent=margin)

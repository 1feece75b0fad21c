"""How an umpire's line could go on."""

import re
from collections.abc import Sequence

from kriegsspiel_server.language.completion import Completion, best_completion
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.umpire.lines import FORMS, QUALITIES, Control
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.hexes import DIRECTIONS
from kriegsspiel_shared.rulebook import Formation, Morale

_VALUES: dict[str, Sequence[str]] = {
    "morale": list(Morale),
    "formation": list(Formation),
    "facing": DIRECTIONS,
}


def complete_umpire(game: Game, line: str) -> Completion:
    return best_completion(line, lambda beginning: _options(game, beginning))


def _options(game: Game, beginning: str) -> list[str]:
    units = [unit for unit in game.world.units.values() if unit.presence is not Presence.GONE]
    names = [name for unit in units for name in (unit.id, unit.name)]
    match re.split(r"\s+", beginning.lower().strip()):
        case [""]:
            return [*map(str, Control), *(f"{verb} " for verb in FORMS)]
        case ["deadline"]:
            return ["90s", "3m", "5m", "off"]
        case ["tell"]:
            return [f"{unit.id}: " for unit in units if unit.leads]
        case ["move"]:
            return [f"{name} to " for name in names]
        case ["move", _, *_, "to"]:
            return [place.name for place in game.setup.theatre.ground.places]
        case ["set"] | ["remove"]:
            return [f"{name} " for name in names]
        case ["set", _, *_, last] if last in QUALITIES:
            return [str(value) for value in _VALUES.get(last, ())]
        case ["set", _, *rest] if not set(rest) & set(QUALITIES):
            return [f"{quality} " for quality in QUALITIES]
        case _:
            return []

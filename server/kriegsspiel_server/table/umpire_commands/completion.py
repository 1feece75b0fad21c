"""How an umpire's line could go on."""

import re
from collections.abc import Iterable

from kriegsspiel_server.language.completion import Completion, best_completion
from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS_OF_A_UNIT
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands.catalogue import COMMANDS, TOPICS
from kriegsspiel_server.umpire import ground_and_clock
from kriegsspiel_server.umpire.true_picture import letter_id
from kriegsspiel_server.umpire.unit_settings import QUALITIES, choices

_BARE = {each.verb for each in COMMANDS if each.verb == each.example}
_VERBS = [each.verb if each.verb in _BARE else f"{each.verb} " for each in COMMANDS]


def complete_umpire(table: Table, line: str) -> Completion:
    pulse = new_pulse(table.truth, table.dice)
    return best_completion(line, lambda beginning: _options(pulse, beginning.lower().split()))


def _options(pulse: Pulse, words: list[str]) -> list[str]:
    units = [unit for unit in pulse.units.values() if not unit.gone]
    names = [name for unit in units for name in (unit.id, unit.name)]
    leaders, sides = [unit.id for unit in units if unit.leads], list(pulse.setup.theatre.sides)
    places, seats = [place.name for place in pulse.ground.places], list(pulse.setup.seats)
    letters = [letter_id(courier.letter) for courier in pulse.world.couriers]
    quality = "|".join(QUALITIES)
    # What has been typed, what may come next, and what goes after that. The first to fit is used.
    rows: list[tuple[str, Iterable[str], str]] = [
        ("", _VERBS, ""),
        ("help", TOPICS, ""),
        ("erase", ["note"], " "),
        ("deadline", ["90s", "3m", "5m", "off"], ""),
        ("finish", ["in 30m", "in 1h", "off"], ""),
        ("review|rulings", ["on", "off"], ""),
        ("resolve", ["again", "again same dice", "3", "until contact"], ""),
        ("tell", [*leaders, *sides, "all"], ": "),
        ("move|reveal", names, " to "),
        ("merge", names, " into "),
        ("inflict", [*pulse.rules.hazards.hazards, "a wound", "a fall of 9 m"], " on "),
        ("inflict( .+)? on|check", names, " "),
        ("impose", names, ": "),
        ("move .+ to|blow", places, ""),
        ("terrain|worth|(add|plant)( .+)? at", places, " "),
        (r"set|remove|force|why|merge .+ into|split \S+ from", names, " "),
        ("set .+ leader|seat|show|orders|add( .+)? under", leaders, ""),
        (f"set .+ ({quality})", choices(pulse, words[-1]) if words else [], ""),
        (rf"set \S+( (?!({quality})( |$))\S+)*", QUALITIES, " "),
        (r"force \S+", ROLLS_OF_A_UNIT, " "),
        ("terrain .+", ground_and_clock.terrain_names(pulse.ground), ""),
        ("weather", ground_and_clock.weathers(pulse), ""),
        ("end|award", sides, ""),
        ("delay|lose|deliver|rewrite", letters, ""),
        ("forge", ["order", "letter"], " from "),
        (r"forge \S+ from", leaders, " to "),
        (r"forge \S+ from \S+ to", leaders, ": "),
        ("reveal .+ to|plant( .+)? for", [*leaders, *sides], ""),
        ("invite|revoke|desk", seats, ""),
        ("hand", seats, " to "),
        (r"hand \S+ to", ["computer", "referee", "player"], ""),
        (r"admit \S+ to", [*seats, "truth"], ""),
    ]
    for typed, options, tail in rows:
        if re.fullmatch(typed, " ".join(words)):
            return [option + tail for option in options]
    return []

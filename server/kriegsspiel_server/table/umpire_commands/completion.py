"""How an umpire's line could go on."""

from kriegsspiel_server.language.completion import Completion, best_completion
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.referee.dice import roll_catalogue
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands.catalogue import COMMANDS, TOPICS
from kriegsspiel_server.umpire import ground_and_clock, unit_settings
from kriegsspiel_server.umpire.true_picture import letter_id


def complete_umpire(table: Table, line: str) -> Completion:
    pulse = new_pulse(table.truth, table.dice)
    return best_completion(line, lambda beginning: _options(pulse, beginning.lower().split()))


def _options(pulse: Pulse, words: list[str]) -> list[str]:
    units = [unit for unit in pulse.units.values() if unit.presence is not Presence.GONE]
    names = [name for unit in units for name in (unit.id, unit.name)]
    leaders, sides = [unit.id for unit in units if unit.leads], list(pulse.setup.theatre.sides)
    places, seats = [place.name for place in pulse.ground.places], list(pulse.setup.seats)
    letters = [letter_id(courier.letter) for courier in pulse.world.couriers]

    def then(options: list[str], tail: str = " ") -> list[str]:
        return [option + tail for option in options]

    match words:
        case []:
            bare = {each.verb for each in COMMANDS if each.verb == each.example}
            return [each.verb if each.verb in bare else f"{each.verb} " for each in COMMANDS]
        case ["help"]:
            return list(TOPICS)
        case ["deadline"]:
            return ["90s", "3m", "5m", "off"]
        case ["finish"]:
            return ["in 30m", "in 1h", "off"]
        case ["review" | "rulings"]:
            return ["on", "off"]
        case ["resolve"]:
            return ["again", "again same dice"]
        case ["tell"]:
            return then([*leaders, *sides, "all"], ": ")
        case ["move" | "reveal"]:
            return then(names, " to ")
        case ["merge"]:
            return then(names, " into ")
        case ["inflict"]:
            hazards = list(pulse.rules.hazards.hazards)
            return then([*hazards, "a wound", "a fall of 9 m"], " on ")
        case ["inflict", *_, "on"] | ["check"]:
            return then(names)
        case ["impose"]:
            return then(names, ": ")
        case ["move", _, *_, "to"] | ["blow"]:
            return places
        case ["terrain" | "worth"] | ["add" | "plant", *_, "at"]:
            return then(places)
        case ["set" | "remove" | "force" | "why"] | ["merge", _, *_, "into"] | ["split", _, "from"]:
            return then(names)
        case ["set", _, *_, "leader"] | ["show" | "orders"] | ["add", *_, "under"]:
            return leaders
        case ["set", _, *_, last] if last in unit_settings.QUALITIES:
            return unit_settings.choices(pulse, last)
        case ["set", _, *rest] if not set(rest) & set(unit_settings.QUALITIES):
            return then(list(unit_settings.QUALITIES))
        case ["force", _]:
            return then([name for name, roll in roll_catalogue.ROLLS.items() if roll.of_a_unit])
        case ["terrain", _, *_]:
            return list(ground_and_clock.terrain_names(pulse.ground))
        case ["weather"]:
            return ground_and_clock.weathers(pulse)
        case ["end" | "award"]:
            return sides
        case ["delay" | "lose" | "deliver" | "rewrite"]:
            return letters
        case ["forge"]:
            return ["order from ", "letter from "]
        case ["forge", _, "from"]:
            return then(leaders, " to ")
        case ["forge", _, "from", _, "to"]:
            return then(leaders, ": ")
        case ["reveal", _, *_, "to"] | ["plant", *_, "for"]:
            return [*leaders, *sides]
        case ["invite" | "revoke" | "desk"]:
            return seats
        case ["hand"]:
            return then(seats, " to ")
        case ["hand", _, "to"]:
            return ["computer", "referee", "player"]
        case ["admit", _, "to"]:
            return [*seats, "truth"]
        case _:
            return []

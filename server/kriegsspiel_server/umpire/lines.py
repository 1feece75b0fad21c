"""Reading the umpire's lines. He may name any unit of any side."""

import re
from difflib import get_close_matches
from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.language.parser import too_long
from kriegsspiel_server.language.words import key_of, spellings
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared import limits
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.text import listed, shortened


class Control(StrEnum):
    RESOLVE = "resolve"
    PAUSE = "pause"
    RESUME = "resume"
    HELP = "help"


@frozen
class Move:
    unit: UnitId
    to: Hex


@frozen
class Set:
    unit: UnitId
    quality: str
    value: str


@frozen
class Tell:
    leader: UnitId
    text: str


@frozen
class Deadline:
    seconds: int | None


@frozen
class Remove:
    unit: UnitId


Override = Move | Set | Remove
UmpireLine = Control | Override | Tell | Deadline

QUALITIES = ("strength", "guns", "cool", "morale", "formation", "facing")
FORMS = {
    "deadline": "deadline 5m",
    "move": "move b1 to 12,10",
    "set": "set b1 strength 3000",
    "remove": "remove b1",
    "tell": "tell NAME: your words",
}
HELP = f"""\
  resolve                close the window and play the pulse now
  pause / resume         while paused, only 'resolve' closes a window
  {FORMS["deadline"]:21}  or 90s, 1h30m, off: for this window and each later one
  {FORMS["move"]:21}  put a unit on a hex or a place
  {FORMS["set"]:21}  or its {listed(QUALITIES[1:], "or")}
  {FORMS["remove"]:21}  take troops off the field, or relieve a general
  {FORMS["tell"]:21}  a note that reaches one leader at once
A unit is its id or its name. Players learn of a change only as their leaders would."""

SUGGESTIONS = (FORMS["deadline"], "pause", "resolve")

_LONGEST_DEADLINE_DAYS = 365
_SPAN = r"([0-9]{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?) ?"
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}
_TELL = re.compile(r"\s*tell\s([^:]{1,200}):\s?(.*\S.*)", re.I | re.DOTALL)


def parse_umpire(game: Game, line: str) -> UmpireLine:
    if len(line) > limits.LETTER_CHARACTERS + 210:
        raise too_long("A letter", limits.LETTER_CHARACTERS, line)
    if telling := _TELL.fullmatch(line):
        return _tell(game, telling[1].strip(), telling[2])
    if len(line) > limits.ORDER_CHARACTERS:
        raise too_long("A line", limits.ORDER_CHARACTERS, line)
    tidy = " ".join(line.split()).removesuffix(".")
    verb = "help" if tidy == "?" else tidy.partition(" ")[0].lower()
    if verb in list(Control) and " " not in tidy:
        return Control(verb)
    if verb == "deadline":
        return read_deadline(tidy.lower().removeprefix(verb).strip())
    if moving := re.fullmatch(r"move (.+) to (.+)", tidy, re.I):
        return Move(_unit(game, moving[1]).id, _hex(game, moving[2]))
    if removing := re.fullmatch(r"remove (.+)", tidy, re.I):
        return Remove(_unit(game, removing[1]).id)
    if setting := re.fullmatch(rf"set (.+) ({'|'.join(QUALITIES)}) (?:to |= )?(.+)", tidy, re.I):
        return Set(_unit(game, setting[1]).id, setting[2].lower(), setting[3].lower())
    hint = "Try 'help'."
    if verb in FORMS:
        hint = f"Write it as '{FORMS[verb]}'."
        hint += f" You can set {listed(QUALITIES, 'or')}." if verb == "set" else ""
    elif near := get_close_matches(verb[:20], [*Control, *FORMS], 1):
        hint = f"Do you mean '{near[0]}'?"
    raise RefusalError("not-understood", f"I do not understand '{shortened(tidy)}'. {hint}")


def read_deadline(typed: str) -> Deadline:
    if typed in ("off", "none"):
        return Deadline(None)
    if not re.fullmatch(f"(?:{_SPAN})+", typed):
        raise RefusalError(
            "not-understood", "Write a deadline with its unit, as 90s, 5m or 1h30m, or as 'off'."
        )
    seconds = sum(int(count) * _SECONDS[unit[0]] for count, unit in re.findall(_SPAN, typed))
    if not 0 < seconds <= _LONGEST_DEADLINE_DAYS * _SECONDS["d"]:
        raise RefusalError(
            "bad-value", f"A deadline is from 1 second to {_LONGEST_DEADLINE_DAYS} days."
        )
    return Deadline(seconds)


def _tell(game: Game, name: str, text: str) -> Tell:
    if len(text) > limits.LETTER_CHARACTERS:
        raise too_long("A letter", limits.LETTER_CHARACTERS, text)
    unit = _unit(game, name)
    if not unit.leads:
        raise RefusalError("cannot", f"{unit.name} is not a leader. Tell {unit.leader} instead.")
    return Tell(unit.id, text)


def _unit(game: Game, typed: str) -> Unit:
    units, key = game.world.units.values(), key_of(typed)
    found = [unit for unit in units if unit.id.lower() == typed.lower()] or [
        unit for unit in units if key in spellings(unit.name) | spellings(unit.commands or "")
    ]
    if len(found) == 1:
        return found[0]
    if found:
        ids = listed([unit.id for unit in found[:8]], "or")
        raise RefusalError("ambiguous-name", f"Which '{shortened(typed)}' do you mean: {ids}?")
    raise _unknown("unit", typed, [name for unit in units for name in (unit.id, unit.name)])


def _hex(game: Game, typed: str) -> Hex:
    ground = game.setup.theatre.ground
    if figures := re.fullmatch(r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})", typed):
        spot = Hex(int(figures[1]), int(figures[2]))
        if spot not in ground:
            size = f"{ground.columns},{ground.rows}"
            raise RefusalError("off-map", f"{spot} is off the map, which runs from 1,1 to {size}.")
        return spot
    for place in ground.places:
        if key_of(typed) in spellings(place.name):
            return place.at
    raise _unknown("place", typed, [place.name for place in ground.places])


def _unknown(noun: str, typed: str, names: list[str]) -> RefusalError:
    near = get_close_matches(typed[:80], names, 3)
    hint = f" Do you mean {listed(near, 'or')}?" if near else ""
    return RefusalError("unknown-name", f"There is no {noun} called '{shortened(typed)}'.{hint}")

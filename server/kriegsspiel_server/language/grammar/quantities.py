"""Names, numbers, distances, bearings and times, which are the same at every scale."""

from itertools import product

from kriegsspiel_server.language.days import Dated, time_of
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.forms import COMMON
from kriegsspiel_server.language.grammar.scope import Scope, bad_value
from kriegsspiel_server.language.names import Named
from kriegsspiel_server.language.times import next_time
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.answer_codes import Code

_MOST_HEXES = 1000


@COMMON.form("friend", "{things:UNIT}")
@COMMON.form("addressee", "{things:ADDRESS}")
@COMMON.form("command", "{things:COMMAND}")
@COMMON.form("place_name", "{things:PLACE}")
@COMMON.form("contact", "{things:CONTACT}")
@COMMON.form("arm", "{things:ARM}")
def _named(scope: Scope, things: list[Named]) -> Named:
    return scope.choose(things)


COMMON.same("unit", "{addressee}", "{command}")


@COMMON.form("hex", "{at:HEX}")
def on_the_map(scope: Scope, at: Hex) -> Hex:
    if at not in scope.ground:
        size = f"{scope.ground.columns},{scope.ground.rows} (column, row)"
        raise RefusalError(Code.OFF_MAP, f"{at} is off the map, which runs from 1,1 to {size}.")
    return at


@COMMON.form("whole", "{number:NUMBER}")
def _whole(_: Scope, number: float) -> int:
    if not isinstance(number, int):
        raise bad_value(f"Give a whole number, not {number}.")
    return number


COMMON.words("sun", {"dawn": "dawn", "dusk": "dusk"})
COMMON.same("amount", "{NUMBER}")
COMMON.words("amount", {"(a|an)": 1, "half (a|an)": 0.5})
COMMON.words("bearing", {point: point for point in ("north", "south", "east", "west")})
for _one, _two in product(("north", "south"), ("east", "west")):
    COMMON.words("bearing", {f"{_one} {_two}|{_one}{_two}": f"{_one}-{_two}"})
COMMON.words("length", {"m|metre|metres|meter|meters": 1, "mile|miles": 1609, "hex|hexes": None})
COMMON.words("length", {"km|kilometre|kilometres|kilometer|kilometers": 1000})
COMMON.words("period", {"minute|minutes": 60, "hour|hours": 3600, "day|days": 86_400})
COMMON.words("period", {"pulse|pulses": None})


@COMMON.form("distance", "{amount} {length}")
def _metres(scope: Scope, amount: float, length: int | None) -> int:
    hex_metres = scope.ground.hex_metres
    unit = length or hex_metres
    metres = round(amount * unit)
    if not 0 < metres <= _MOST_HEXES * hex_metres:
        raise bad_value(f"Nobody can go {metres:,} m on this map.")
    return metres


@COMMON.form("span", "{amount} {period}")
def _seconds(scope: Scope, amount: float, period: int | None) -> int:
    rules = scope.outlook.rules
    unit = period or rules.pulse_seconds
    seconds = 60 * round(amount * unit / 60)
    longest, words_for_it = dialect(rules).longest_wait
    if not 0 < seconds <= longest:
        raise bad_value(f"Give a time within the next {words_for_it}.")
    return seconds


@COMMON.form("time", "{second:CLOCK}")
def _clock(scope: Scope, second: int) -> Time:
    return next_time(scope.outlook, second)


@COMMON.form("time", "{sun}")
def _by_the_sun(scope: Scope, sun: str) -> Time:
    sight = scope.outlook.rules.sight
    return _clock(scope, 3600 * (sight.dawn_hour if sun == "dawn" else sight.dusk_hour))


@COMMON.form("time", "{dated:HOUR_AND_DAY}", "{dated:DAY_AND_HOUR}")
@COMMON.form("day", "{dated:DAY_AND_HOUR}")
def _dated(scope: Scope, dated: Dated) -> Time:
    return time_of(scope.outlook.theatre, scope.outlook.clock, dated)

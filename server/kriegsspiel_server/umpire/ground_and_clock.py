"""Changing the ground, the weather, the clock and the terms of victory."""

import re
from contextlib import suppress

from attrs import evolve

from kriegsspiel_server.language.days import dated_times, time_of
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.language.words import spellings, words_of
from kriegsspiel_server.model.events import Announced
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee import arrivals
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.views.places import where
from kriegsspiel_server.world.game import Verdict
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Place
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.states import ResultReason
from kriegsspiel_shared.text import counted, listed, shortened

_MOST_POINTS = 999
_MOST_WORDS_IN_A_TIME = 6


def terrain_names(ground: Ground) -> dict[str, str]:
    """'Bridge or ford' answers to either."""
    return {
        n.lower(): symbol for symbol, each in ground.legend.items() for n in each.name.split(" or ")
    }


def set_terrain(pulse: Pulse, words: str) -> str:
    """`words` is a place and then a terrain, and each may be several."""
    names = terrain_names(pulse.ground)
    fitting = (name for name in names if words.lower().endswith(f" {name}"))
    name = max(fitting, key=len, default=words.rpartition(" ")[2])
    place = re.sub("(?i) (to|is)$", "", words[: -len(name)].strip())
    spot = name_lookup.spot(pulse, place)
    return _remake(pulse, spot, names[name_lookup.choice("terrain", name, names)])


def blow(pulse: Pulse, place: str) -> str:
    spot = name_lookup.spot(pulse, place)
    terrain, names = pulse.ground.at(spot), terrain_names(pulse.ground)
    if not (terrain.crossing or names.get("bridge") == pulse.ground.symbol(spot)):
        raise RefusalError(Code.CANNOT, f"{spot} is {terrain.name}, and no bridge.")
    if "water" not in names:
        raise RefusalError(Code.CANNOT, "This game has no water. Use 'terrain'.")
    return _remake(pulse, spot, names["water"])


def _remake(pulse: Pulse, spot: Hex, symbol: str) -> str:
    terrain = pulse.ground.legend[symbol]
    there = pulse.standing_in(spot)
    if there and not terrain.passable:
        names = listed([unit.name for unit in there])
        raise RefusalError(Code.OCCUPIED, f"{spot} holds {names}. Move or remove them first.")
    for unit in there:
        pulse.put(unit.with_troops(garrison=unit.troops.garrison and terrain.stronghold))
    pulse.remake(spot, symbol)
    place = where(pulse.ground, spot)
    return f"{spot}, {place}, is now {terrain.name}. Leaders find out when they see or hear of it."


def weathers(pulse: Pulse) -> list[str]:
    return ["clear", *pulse.rules.sight.weather_metres]


def set_weather(pulse: Pulse, name: str) -> str:
    pulse.world = evolve(pulse.world, weather=name_lookup.choice("weather", name, weathers(pulse)))
    return _announce(pulse, f"The weather is now {pulse.world.weather}.")


def time_ahead(pulse: Pulse, typed: str) -> Time:
    """Later today, or on the day that it names."""
    words = [word.plain for word in words_of(typed)]
    for length, _, dated in dated_times(words):
        if length == len(words):
            return time_of(pulse.setup.theatre, pulse.world.clock, dated)
    word = typed.lower().replace(" ", "")
    if (second := second_of_day(word)) is None:
        raise RefusalError(Code.BAD_VALUE, f"Write a time as 09:30, not as '{shortened(typed)}'.")
    now = pulse.setup.theatre.moment(pulse.world.clock)
    ahead = second - now.hour * 3600 - now.minute * 60 - now.second
    if ahead <= 0:
        raise RefusalError(
            Code.BAD_VALUE, f"It is {now:%H:%M} now. Add 'tomorrow', or go back with 'rewind'."
        )
    return pulse.world.clock + ahead


def leading_time(pulse: Pulse, typed: str) -> tuple[Time, str]:
    """The time with which a line begins, and the rest of it as it was typed."""
    parts = typed.split(None, _MOST_WORDS_IN_A_TIME)
    for count in range(len(parts) - 1, 1, -1):
        with suppress(RefusalError):
            return time_ahead(pulse, " ".join(parts[:count])), typed.split(None, count)[count]
    return time_ahead(pulse, parts[0].rstrip(",:")), typed.split(None, 1)[1]


def set_clock(pulse: Pulse, typed: str) -> str:
    """Nobody moves meanwhile, but those who were due arrive."""
    pulse.world = evolve(pulse.world, clock=time_ahead(pulse, typed))
    arrivals.troops_arrive(pulse)
    hour = pulse.setup.theatre.hour(pulse.world.clock)
    return _announce(pulse, f"The clock is put forward to {hour}.")


def set_end(pulse: Pulse, typed: str) -> str:
    ends = time_ahead(pulse, typed)
    pulse.world = evolve(pulse.world, ends=ends)
    when = pulse.setup.theatre.dated(ends, pulse.world.clock)
    return _announce(pulse, f"The battle now ends at {when}.")


def set_worth(pulse: Pulse, name: str, typed: str) -> str:
    place = pulse.ground.named.get(name_lookup.spot(pulse, name))
    if place is None:
        raise RefusalError(Code.CANNOT, "Only a place with a name can be worth points.")
    points = name_lookup.number("Points", typed, 0, _MOST_POINTS)
    worth = dict(pulse.world.worth) | {place.name: points}
    pulse.world = evolve(pulse.world, worth=tuple(worth.items()))
    pulse.ground = pulse.game().theatre.ground
    return _announce(pulse, f"{place.name} is now worth {counted(points, 'point')}.")


def name_place(pulse: Pulse, typed: str, name: str) -> str:
    spot, ground = name_lookup.spot(pulse, typed), pulse.ground
    name = " ".join(name_lookup.new_name(name).split())
    if old := next((place for place in ground.places if place.at == spot), None):
        raise RefusalError(Code.CANNOT, f"{spot} is called {old.name} already.")
    if re.search(r"\d\s*,\s*\d", name):
        raise RefusalError(Code.BAD_VALUE, f"'{name}' could be taken for a hex. Use plain words.")
    names = [place.name for place in ground.places] + [unit.name for unit in pulse.units.values()]
    if twin := next((each for each in names if spellings(each) & spellings(name)), None):
        raise RefusalError(Code.BAD_VALUE, f"An order could not tell it from '{twin}'.")
    if len(pulse.world.named) >= limits.SCRIPTED:
        raise RefusalError(Code.CANNOT, f"You may name at most {limits.SCRIPTED} places.")
    text = f"The ground at {spot} is now called {name}."
    pulse.world = evolve(pulse.world, named=(*pulse.world.named, Place(name, spot)))
    pulse.ground = pulse.game().theatre.ground
    return _announce(pulse, text)


def award(pulse: Pulse, name: str, typed: str) -> str:
    side, awarded = name_lookup.side(pulse, name), pulse.world.awarded
    total = awarded.get(side, 0) + name_lookup.number("Points", typed, -_MOST_POINTS, _MOST_POINTS)
    pulse.world = evolve(pulse.world, awarded=awarded | {side: total})
    name = pulse.setup.theatre.sides[side]
    return f"{name} has {counted(total, 'point')} from you. Nobody is told."


def end(pulse: Pulse, name: str) -> str:
    drawn = name.lower() in ("draw", "drawn") and not name_lookup.side_if_any(pulse, name)
    winners = () if drawn else pulse.camps[name_lookup.side(pulse, name)]
    pulse.world = evolve(pulse.world, verdict=Verdict(winners, ResultReason.UMPIRE))
    names = listed([pulse.setup.theatre.sides[side] for side in winners])
    return f"The battle is over, and {f'goes to {names}' if winners else 'is drawn'}."


def _announce(pulse: Pulse, text: str) -> str:
    pulse.events.append(Announced(pulse.world.clock, text))
    return text

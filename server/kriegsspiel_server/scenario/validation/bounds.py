"""The least and greatest value that a house rule may give each figure.

Outside them, the referee would divide by zero or take minutes over a pulse.
"""

import re

from kriegsspiel_server.scenario.formats.toml_document import KeyPath

CLOSED = frozenset(
    {
        *("pool_tenths", "flat_points", "commander_radius_metres", "leader_radius_metres"),
        *("skill", "scopes", "courses", "difficulty", "surfaces"),
    }
)
"""The tables to which no entry can be added."""
REMOVABLE = frozenset({"kinds", "terrain", "unasked"})
"""The tables from which an entry is removed by setting it to `false`."""

_MOST_HEXES = 100
_YEAR = 365 * 86_400
_MODIFIER = (-50, 50)
_BOUNDS = (
    (r"pulse_seconds", (1, 86_400)),
    (r"campaign\.watch_seconds", (3600, 86_400)),
    (r"campaign\.march\.(usual|forced)_seconds", (1, 86_400)),
    (r"campaign\.march\.rejoin_share|campaign\.march\..*_per_thousand", (0, 100)),
    (r"campaign\.march\.fatigue|campaign\.supply\.morale", _MODIFIER),
    (r"campaign\.supply\.(carried|worst)_days", (1, 60)),
    (r"campaign\.supply\.off_road_metres", (0, 20_000)),
    (r"campaign\.weathers\..*\.pace", (10, 100)),
    (r"kinds\..*\.eats", (1, 1000)),
    (r".*seconds", (1, _YEAR)),
    (r".*(heard_metres|radio_metres)", (0, 1_000_000)),
    (r"hazards\.(fall|level)_metres", (1, 20)),
    (r"sight\.(dawn|dusk)_hour", (0, 24)),
    (r"sight\.error_per_pip", (0, 19)),
    (r"end\.least_turns_above", (0, 18)),
    (r"end\.army_(breaks|wavers)_at", (1, 100)),
    (r"end\.retreat_pulses", (0, 50)),
    (r"command\.(pool_tenths|flat_points).*", (0, 1000)),
    (r"friction\.other_dice\..*\.count", (1, 4)),
    (r"friction\.other_dice\..*\.sides", (2, 100)),
    (r"friction\.(close_order|least_training|troops\..*)", _MODIFIER),
    (r"beats\.lead", (1, 50)),
    (r"beats\..*|temper\..*|wounds\.(hindrance|difficulty\..*)", _MODIFIER),
    (r"march\.crossing_men", (100, 1_000_000)),
    (r"march\.drill_share|wounds\.locations\..*|.*_loss|charge\.taken_.*", (0, 100)),
    (r"formations\..*\.against_.*", _MODIFIER),
    (r"charge\.(flank|rear|shaken|tired|horse_in_cover)|cover\.morale", _MODIFIER),
    (r"morale\.(flanked|tired|leader_near|supported|commanded|enemy_distant)", _MODIFIER),
    (r"line\.(flanks_secure|stands_firm|turned|cut_off)", _MODIFIER),
    (r"morale\.loss_step|fatigue\.per_level", (1, 1000)),
    (r"fatigue\.levels", (0, 5)),
    (r"fatigue\..*", _MODIFIER),
    (r"kinds\..*\.(reflex|training)", _MODIFIER),
    (r"kinds\..*\.hardiness|.*\.mildness", (-100, 100)),
    (r"kinds\..*\.weight", (1, 1000)),
    (r".*\.(blows|burst|reload_pulses)", (1, 10)),
    (r".*\.(magazine|rounds)|.*\.per_modifier|persons\.(aid|physician)_pulses", (1, 1000)),
    (r".*\.modifier|persons\.adrenaline\.(handling|reloading)", _MODIFIER),
    (
        r"persons\.shots\.(cover|posture\..*|running|moved|aimed|dark|unseen|repeating|parry)",
        _MODIFIER,
    ),
    (r"heroism\.(success|triumph)", (1, 10)),
    (r"heroism\.failure", (-10, 0)),
    (r"heroism\.most_risk", (0, 10)),
    (r"heroism\.(danger|classic_base)", (0, 18)),
    (r"heroism\.(scopes\..*|unasked\..*\.risk)", _MODIFIER),
    (r"heroism\.unasked\..*\.up_to|hazards\.topple_up_to|wounds\.armour\..*\.rating\..*", (0, 6)),
    (r"post\..*_up_to", (0, 11)),
    (r"friction\.always_passes", (0, 17)),
    (r"friction\.other_dice\..*\.baseline", (0, 100)),
    (r"hazards\.(surfaces\..*|drunk|hazards\..*\.escape)", (-10, 10)),
    (r".*per_thousand|.*pulses", (0, 1000)),
    (r".*\.levels", (0, 9)),
    (r".*\.obstacle", (0, 90)),
)
_LENGTH = re.compile(r".*(metres|metres_per_level|metres\..*|\.road|\.open)")
_NEVER_ZERO = re.compile(r".*(run|crawl|carrying)_metres|sight\.(troops|night|weather)_metres.*")


def bounds_of(path: KeyPath, hex_metres: int) -> tuple[int, int]:
    name = ".".join(part for part in path[1:] if isinstance(part, str))
    if found := next((bounds for pattern, bounds in _BOUNDS if re.fullmatch(pattern, name)), None):
        return found
    if _LENGTH.fullmatch(name):
        return 1 if _NEVER_ZERO.fullmatch(name) else 0, _MOST_HEXES * hex_metres
    return 0, 1_000_000

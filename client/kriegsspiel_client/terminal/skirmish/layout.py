"""The sizes of the panes in a skirmish, chosen so that the whole map shows."""

from attrs import frozen

from kriegsspiel_client.terminal.map.zoom import SKIRMISH_ZOOMS, Zoom
from kriegsspiel_shared.ground import Ground

_OTHER_ROWS = 8
"""The status bar, the notes, the answer, the order line and the keys."""
_LEAST_LOG, _FULL_LOG = 6, 9
_SLIM, _LEAST_SIDE, _MOST_SIDE = 20, 32, 50


@frozen
class Plan:
    map_rows: int | None = None
    """The map's height, where the log goes under it."""
    side: int | None = None
    """And then the width of the forces."""
    slim: bool = False
    """The lists are narrowed until they are read, so that the whole map shows."""


def plan(ground: Ground, width: int, height: int, chosen: Zoom | None = None) -> Plan:
    """A closer zoom that the player has chosen takes what rows the log can spare."""
    free = width - _gutter(ground)
    roomy = [(zoom, _LEAST_SIDE, _FULL_LOG) for zoom in SKIRMISH_ZOOMS]
    for zoom, side, log in (*roomy, (SKIRMISH_ZOOMS[-1], _SLIM, _LEAST_LOG)):
        if zoom.fits(ground, free - side, height - _OTHER_ROWS - log - 1):
            across, down = zoom.extent(ground)
            wanted = chosen.extent(ground)[1] if chosen else 0
            down = max(down, min(wanted, height - _OTHER_ROWS - _LEAST_LOG - 1))
            return Plan(down + 1, min(_MOST_SIDE, free - across))
    return Plan(slim=is_tight(ground, width))


def is_tight(ground: Ground, width: int) -> bool:
    """Whether the whole map shows beside narrowed lists, and only so."""
    return _SLIM <= width - _gutter(ground) - SKIRMISH_ZOOMS[-1].extent(ground)[0] < _LEAST_SIDE - 1


def _gutter(ground: Ground) -> int:
    return len(str(ground.rows)) + 1

"""What a pick writes when it is made on a name."""

import pytest

from kriegsspiel_server.table.output.seat_views import picture_for
from kriegsspiel_server.views import display
from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import alde

WESTHEIM = Hex(5, 10)


@pytest.fixture(scope="module")
def game():
    found = alde()
    found.write("umpire", "move b1 to 5,10")
    return found


@pytest.mark.parametrize(
    ("seat", "line", "named", "new"),
    [
        ("duval", "", "", "me: "),
        ("duval", "", "b1", "1st Division: "),
        ("duval", "1st Division: ", "b1", "1st Division: "),
        ("duval", "Leclerc: ", "b1", "1st Division: "),
        ("duval", "Leclerc: support ", "b1", "Leclerc: support 1st Division"),
        ("duval", "1st Division: ", "Westheim", "1st Division: march to Westheim"),
        ("duval", "", "Westheim", ""),
        ("duval", "", "r1", "me: "),
        ("duval", "", "Aldenau", "me: "),
        ("umpire", "", "b1", "move b1 to "),
    ],
)
def test_a_name_stands_for_one_of_the_things_in_its_hex(game, seat, line, named, new):
    theatre, picture = game.game.theatre, picture_for(game.running.table, seat)
    pick = MapPick(theatre, seat, picture, WESTHEIM, line, named=named)
    assert display.picking(theatre.rules, seat).picked(pick).line == new

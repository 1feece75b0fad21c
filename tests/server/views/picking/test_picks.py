"""What the server writes when a hex is picked."""

import pytest

from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Pick
from tests.support.battle import alde


def pick(game, seat, line, spot):
    running = game.running
    return seat_views.consult(running.table, running.file, seat, Pick("1", line, Hex(*spot)))


@pytest.mark.parametrize(
    ("line", "spot", "written"),
    [
        ("", (8, 10), "Marchand: "),
        ("", (1, 1), ""),
        ("Marchand: ", (9, 10), "1st Division: "),
        ("Marchand: ", (16, 10), "Marchand: march to Stone Bridge"),
        ("Marchand: march to 1,1", (17, 10), "Marchand: attack Aldenau"),
        ("Marchand: march to Aldenau via", (15, 4), "Marchand: march to Aldenau via Mill Bridge"),
        ("Marchand: withdraw, then ", (2, 2), "Marchand: withdraw, then march to 2,2"),
        ("lec: defend ", (17, 16), "lec: defend Saint-Rémy"),
        ("I Corps Guns: ", (3, 10), "I Corps Guns: bombard the cavalry at 3,10"),
        ("me: ", (17, 10), "me: move to Aldenau"),
        ("write Marchand: Sir,", (9, 10), "write Marchand: Sir,"),
        ("Hussars: scout ", (17, 10), "Hussars: scout Aldenau"),
        ("Leclerc: support", (8, 10), "Leclerc: support Marchand"),
        ("me: move", (17, 10), "me: move to Aldenau"),
        ("ask umpire: is there a ford at", (2, 2), "ask umpire: is there a ford at"),
        ("Marchand: ", (999, -1), "Marchand: "),
        ("Marchand: " + "x" * 1000, (2, 2), "Marchand: " + "x" * 1000),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_a_pick_writes(line, spot, written):
    game = alde()
    game.write("umpire", "move r7 to 3,10")
    assert pick(game, "duval", line, spot).line == written


def test_an_enemy_who_is_not_known_of_is_picked_as_empty_ground():
    game = alde()
    known = {contact.at for contact in game.view("duval").picture.contacts}
    at = next(unit.at for unit in game.view("umpire").picture.units if unit.id == "r7")
    assert at not in known
    assert pick(game, "duval", "Marchand: ", at).line.startswith("Marchand: march to ")


def test_the_umpire_picks_a_unit_and_then_where_to_move_it():
    game = alde()
    begun = pick(game, "umpire", "", (8, 10))
    assert (begun.line, begun.whole) == ("move marchand to ", False)
    finished = pick(game, "umpire", begun.line, (17, 10))
    assert (finished.line, finished.whole) == ("move marchand to 17,10", True)

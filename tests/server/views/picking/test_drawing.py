"""What the server writes when a front is drawn, and the lines that it gives to be shown."""

import pytest

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Pick, Preview
from tests.support.battle import alde
from tests.support.campaign import campaign, corps
from tests.support.skirmish import man, skirmish

QUIET, HELD, NAMED = ((11, 7), (11, 13)), ((2, 10), (4, 10)), ((5, 10), (16, 10))
LINE = "the line from 11,7 to 11,13"


def draw(game, seat, line, ends):
    """A bar marks the cursor, where it is not at the end."""
    cursor = line.find("|") if "|" in line else None
    return game.consult(
        seat, Pick("1", line.replace("|", ""), Hex(*ends[1]), cursor, Hex(*ends[0]))
    )


@pytest.fixture(scope="module")
def game():
    found = alde()
    found.write("umpire", "move r7 to 3,10")
    return found


@pytest.mark.parametrize(
    ("line", "ends", "new"),
    [
        ("Marchand: ", QUIET, f"Marchand: defend {LINE}"),
        ("Marc|hand:", QUIET, f"Marchand: defend {LINE}"),
        ("Marchand: ", HELD, "Marchand: attack the line from 2,10 to 4,10"),
        ("I Corps Guns: ", HELD, "I Corps Guns: bombard the line from 2,10 to 4,10"),
        ("Marchand: ", NAMED, "Marchand: defend the line from Westheim to Stone Bridge"),
        ("Marchand: attack", QUIET, f"Marchand: attack {LINE}"),
        ("Marchand: withdraw", QUIET, f"Marchand: withdraw to {LINE}"),
        ("Marchand: defend the", QUIET, f"Marchand: defend {LINE}"),
        ("Marchand: defend the line ", QUIET, f"Marchand: defend {LINE}"),
        ("Marchand: defend the line from", QUIET, f"Marchand: defend {LINE}"),
        ("Marchand: defend|; do not retreat", QUIET, f"Marchand: defend {LINE}; do not retreat"),
        ("Marchand: march to 9,9 then", QUIET, f"Marchand: march to 9,9 then defend {LINE}"),
    ],
)
def test_a_drawn_front_makes_an_order_that_has_those_ends(game, line, ends, new):
    picked = draw(game, "duval", line, ends)
    assert (picked.line, picked.whole, picked.drawn) == (new, True, (ends,))


@pytest.mark.parametrize(
    ("line", "ends", "new"),
    [
        ("move marchand to ", QUIET, f"impose marchand: defend {LINE}"),
        ("impose marchand", QUIET, f"impose marchand: defend {LINE}"),
        ("impose on Marchand: ", HELD, "impose on Marchand: attack the line from 2,10 to 4,10"),
        ("impose r7: ", HELD, "impose r7: defend the line from 2,10 to 4,10"),
        ("impose marchand: march", QUIET, f"impose marchand: march to {LINE}"),
    ],
)
def test_the_umpire_imposes_a_front(game, line, ends, new):
    picked = draw(game, "umpire", line, ends)
    assert (picked.line, picked.whole, picked.drawn) == (new, True, (ends,))


@pytest.mark.parametrize(
    ("seat", "line"), [("duval", "write Marchand:"), ("umpire", "tell duval:")]
)
def test_in_a_letter_it_is_only_named(game, seat, line):
    picked = draw(game, seat, line, QUIET)
    assert (picked.line, picked.drawn) == (f"{line} {LINE}", ())


@pytest.mark.parametrize(
    ("seat", "line", "ends", "hint"),
    [
        ("duval", "", QUIET, "Pick a unit"),
        ("umpire", "remove b1", QUIET, "Pick a unit"),
        ("duval", "Marchand: ", ((0, 99), (11, 7)), "off the map"),
    ],
)
def test_where_it_has_no_place_the_line_is_left(game, seat, line, ends, hint):
    picked = draw(game, seat, line, ends)
    assert (picked.line, picked.whole, hint in picked.hint) == (line, False, True)


def test_a_front_of_one_hex_is_a_plain_pick(game):
    assert draw(game, "duval", "Marchand: ", [(11, 7)] * 2).line == "Marchand: march to 11,7"


def test_an_enemy_who_is_not_known_of_does_not_make_it_an_attack():
    game = alde()
    col, row = game["r7"].at
    line = draw(game, "duval", "Marchand: ", ((col, row), (col - 1, row))).line
    assert line.startswith("Marchand: defend")


def test_a_campaign_has_fronts_and_a_skirmish_has_none():
    ends = ((2, 2), (2, 5))
    assert draw(campaign(blue=corps()), "blue", "all: ", ends).drawn == (ends,)
    fight = skirmish(blue=[man("blue", "1,1")], red=[man("red", "6,2")])
    for seat, line in (("blue", "me: "), ("umpire", "impose blue: ")):
        picked = draw(fight, seat, line, ends)
        assert (picked.line, picked.whole) == (line, False)


@pytest.mark.parametrize(
    ("seat", "line", "drawn"),
    [
        ("duval", f"Marchand and Leclerc: defend {LINE}", (QUIET,)),
        ("duval", f"Marchand: hold; if attacked, withdraw to {LINE}", (QUIET,)),
        ("duval", "Marchand: defend Aldenau", ()),
        ("duval", "Marchand: defend the line from 11,7 to 99,99", ()),
        ("umpire", f"impose marchand: defend {LINE}", (QUIET,)),
        ("umpire", f"impose nobody: defend {LINE}", ()),
    ],
)
def test_a_preview_gives_the_lines_of_its_orders(game, seat, line, drawn):
    assert game.consult(seat, Preview("1", line)).drawn == drawn

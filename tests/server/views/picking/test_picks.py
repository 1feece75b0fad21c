"""What the server writes when a hex is picked."""

from random import Random

import pytest

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Pick
from tests.support.battle import alde
from tests.support.campaign import campaign, corps
from tests.support.skirmish import man, skirmish

MARCHAND, ALDENAU, HORSE = (8, 10), (17, 10), (3, 10)
STEPS = "Marchand: march to 9,9, then attack Aldenau, then "


def pick(game, seat, line, spot, cursor=None):
    return game.consult(seat, Pick("1", line, Hex(*spot), cursor))


def written(game, seat, line, spot):
    """A bar marks the cursor, where it is not at the end."""
    picked = pick(game, seat, line.replace("|", ""), spot, line.find("|") if "|" in line else None)
    return f"{picked.line[: picked.cursor]}|{picked.line[picked.cursor :]}".removesuffix("|")


@pytest.fixture(scope="module")
def game():
    found = alde()
    found.write("umpire", "move r7 to 3,10")
    return found


def patrol():
    blue = [man("blue", "1,1"), man("ames", "2,2"), man("cole", "3,3")]
    found = skirmish(blue=blue, red=[man("red", "6,2")])
    found.write("umpire", "set cole health INC")
    return found


@pytest.mark.parametrize(
    ("line", "spot", "new"),
    [
        ("", MARCHAND, "Marchand: "),
        ("", (1, 1), ""),
        ("Marchand: ", (9, 10), "1st Division: "),
        ("Marchand: ", (16, 10), "Marchand: march to Stone Bridge"),
        ("Marc|hand:", ALDENAU, "Marchand: attack Aldenau"),
        ("all: ", (9, 10), "all: march to 9,10"),
        ("I Corps Guns: ", HORSE, "I Corps Guns: bombard the cavalry at 3,10"),
        ("me: ", ALDENAU, "me: move to Aldenau"),
        (STEPS, (2, 2), f"{STEPS}march to 2,2"),
        (f"{STEPS}hold", (24, 18), f"{STEPS}hold 24,18"),
        (
            "Marchand: hold; if the enemy reaches ",
            ALDENAU,
            "Marchand: hold; if the enemy reaches Aldenau",
        ),
        ("Marchand: march to Aldenau via", (15, 4), "Marchand: march to Aldenau via Mill Bridge"),
        ("Marchand: march|, then hold", ALDENAU, "Marchand: march to Aldenau|, then hold"),
        ("Marchand: attack |by road", HORSE, "Marchand: attack the cavalry at 3,10| by road"),
        ("Marchand: march to ", HORSE, "Marchand: march to 3,10"),
        ("|: hold", MARCHAND, "Marchand|: hold"),
        ("Leclerc and", MARCHAND, "Leclerc and Marchand"),
        ("lec: defend ", (17, 16), "lec: defend Saint-Rémy"),
        ("Leclerc: support", MARCHAND, "Leclerc: support Marchand"),
        ("write Marchand: ", ALDENAU, "write Marchand: Aldenau"),
        ("write Marchand: 🐎 to|.", ALDENAU, "write Marchand: 🐎 to Aldenau|."),
        ("Marchand: ", (999, -1), "Marchand: "),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_a_pick_writes(game, line, spot, new):
    assert written(game, "duval", line, spot) == new


@pytest.mark.parametrize(
    ("line", "spot", "new"),
    [
        ("", (2, 2), "Ames: "),
        ("", (4, 4), "me: run to 4,4"),
        ("Ames: ", (6, 2), "Ames: fire at E1"),
        ("Ames: ", (3, 3), "Ames: give first aid to Cole"),
        ("Ames: carry Cole", (2, 2), "Ames: carry Cole to 2,2"),
        ("Ames: crawl to 4,4 then", (6, 2), "Ames: crawl to 4,4 then fire at E1"),
        ("Ames: throw a grenade at", (6, 2), "Ames: throw a grenade at E1"),
    ],
)
def test_what_a_pick_writes_in_a_skirmish(line, spot, new):
    assert written(patrol(), "blue", line, spot) == new


@pytest.mark.parametrize(
    ("line", "spot", "new"),
    [
        ("move", HORSE, "move r7"),
        ("move b2 to ", HORSE, "move r7 to "),
        ("move b1 to ", MARCHAND, "move b1 to 8,10"),
        ("move r7", MARCHAND, "move r7 to 8,10"),
        ("set | strength 5", HORSE, "set r7| strength 5"),
        ("blow", (16, 10), "blow Stone Bridge"),
        ("impose b1: march", ALDENAU, "impose b1: march to Aldenau"),
    ],
)
def test_what_a_pick_writes_for_the_umpire(game, line, spot, new):
    assert written(game, "umpire", line, spot) == new


def test_only_a_line_that_can_be_sent_is_whole(game):
    lines = ("Marchand: ", "Marchand: march to", "flibble the wombat", "write Marchand: Take")
    assert [pick(game, "duval", x, ALDENAU).whole for x in lines] == [True, True, False, False]


def test_the_cursor_and_the_line_are_bounded(game):
    assert pick(game, "duval", ": hold", MARCHAND, -5).line == "Marchand: hold"
    assert pick(game, "duval", "Leclerc: join", MARCHAND, 99).cursor == len(
        "Leclerc: join Marchand"
    )
    assert pick(game, "duval", "x" * 1001, MARCHAND).line == "x" * 1001


@pytest.mark.parametrize(
    ("make", "player"),
    [(alde, "duval"), (lambda: campaign(blue=corps()), "blue"), (patrol, "blue")],
    ids=["battle", "campaign", "skirmish"],
)
def test_all_that_is_typed_survives_a_pick(make, player):
    game, rng = make(), Random(1)
    words = ["then", "to", "at", "aid", "move", "attack", "write", "3,4", "é🐎", *"(,;: \n"]
    for seat in (player, "umpire"):
        picture, changed = game.view(seat).picture, 0
        names = [unit.address for unit in picture.units if unit.address]
        spots = [each.at for each in (*picture.units, *picture.contacts, *picture.objectives)]
        bare = {form.format(name) for name in names for form in ("{}:", "move {} to")}
        for _ in range(120):
            opening = rng.choice(["", "{}: ", "move {} to "]).format(rng.choice(names))
            line = opening + " ".join(rng.choices(words + names[:3], k=rng.randint(1, 5)))
            if line.strip() in ("", *bare):
                continue
            cursor = rng.choice([len(line), rng.randint(0, len(line))])
            spot = rng.choice([*spots, (rng.randint(0, 20), rng.randint(0, 9))])
            new = pick(game, seat, line, spot, cursor)
            kept = ((line[:at], line[at:]) for at in (cursor, len(line)))
            assert any(
                new.line[: new.cursor].startswith(before)
                and new.line[new.cursor :] in (after, f" {after}")
                for before, after in kept
            ), (line, cursor, new)
            changed += new.line != line
        assert changed > 80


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
    finished = pick(game, "umpire", begun.line, (12, 10))
    assert (finished.line, finished.whole) == ("move marchand to 12,10", True)


def test_a_friend_is_picked_for_a_reserve_and_a_name_settles_which_of_a_hex(game):
    line = "Leclerc: stay in reserve behind "
    assert written(game, "duval", line, MARCHAND) == f"{line}Marchand"
    game = alde()
    game.write("umpire", "move b1 to 8,10")
    picks = (Pick("1", "", Hex(*MARCHAND), named=each) for each in ("b1", "marchand"))
    assert [game.consult("duval", each).line for each in picks] == ["1st Division: ", "Marchand: "]

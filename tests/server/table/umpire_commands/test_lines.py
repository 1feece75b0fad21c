import pytest

from tests.support.battle import alde


def test_his_view_is_the_truth_with_every_letter_even_on_the_road():
    game = alde().play()
    game.write("hohenberg", "write Lindner: Make haste.")
    view = game.play().view("umpire")
    assert {(unit.id, unit.side, unit.at) for unit in view.picture.units} == {
        (unit.id, unit.side, unit.at) for unit in game.world.units.values()
    }
    assert [(each.to, each.arrived) for each in view.letters if each.kind == "prose"] == [
        ("lindner", None)
    ]


def test_while_paused_lines_are_taken_and_only_he_closes_a_window():
    game = alde()
    game.write("umpire", "pause")
    game.write("duval", "Marchand: hold", "ready")
    game.write("hohenberg", "ready")
    assert (game.window, game.view("duval").status.state) == (1, "paused")
    game.write("umpire", "resume")
    assert (game.window, game.view("duval").status.state) == (2, "writing")


def test_move_and_set_change_the_truth_and_a_player_learns_only_as_his_leader_would():
    game = alde()
    game.write("umpire", "move Uhlans to 3,10", "set b1 strength 3,000", "move r2 to Gross Oster")
    assert (game.at("r7"), game["b1"].strength, game.at("r2")) == ("3,10", 3000, "26,10")
    assert [contact.at for contact in game.contacts("duval")] == [(3, 10)]
    assert (game.known("duval", "b1").strength, game.known("marchand", "b1").strength) == (
        5200,
        3000,
    )


@pytest.mark.parametrize(
    ("line", "quality", "value"),
    [
        ("set b3 guns 6", "guns", 6),
        ("set b3 cool to 14", "cool", 14),
        ("SET b3 morale Shaken", "morale", "shaken"),
        ("set b3 formation line", "formation", "line"),
        ("set b3 facing west", "facing", 3),
        ("set b3 strength 900", "strength", 900),
    ],
)
def test_what_he_can_set(line, quality, value):
    game = alde()
    game.write("umpire", "set b3 strength 430", line)
    assert getattr(game["b3"], quality) == value


def test_tell_reaches_one_leader_at_once():
    game = alde()
    game.write("umpire", "tell duval: A peasant says: the bridge is mined.")
    (letter,) = game.view("duval").letters
    assert (letter.sender, letter.text) == ("umpire", "A peasant says: the bridge is mined.")
    assert not game.view("marchand").letters


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("move b1 to 0,4", "off-map"),
        ("move b1 to 16,1", "impassable"),
        ("move b1 to 8,11", "occupied"),
        ("move b3 to Aldenau", "occupied"),
        ("move b1 to Atlantis", "unknown-name"),
        ("move zz to 1,1", "unknown-name"),
        ("set b1 strength -5", "bad-value"),
        ("set b6 formation square", "bad-value"),
        ("set b1 guns 3", "cannot"),
        ("set duval strength 5", "cannot"),
        ("set b1 luck 5", "not-understood"),
        ("tell b1: hello", "cannot"),
        ("tell duval: " + "x" * 8001, "too-long"),
        ("resolve twice", "not-understood"),
        ("ready", "not-understood"),
        ("set marchand leader marchand", "cannot"),
        ("set duval leader marchand", "cannot"),
        ("set b1 leader weiss", "cannot"),
        ("set b1 leader b2", "cannot"),
        ("set duval pool -1", "bad-value"),
        ("set b1 name \x1b[2J", "bad-value"),
        ("set lindner arrival 06:00", "bad-value"),
        ("add -5 infantry at 3,3 under duval called Ghosts", "bad-value"),
        ("add 500 dragons at 3,3 under duval called Ghosts", "bad-value"),
        ("add 500 infantry at 99,3 under duval called Ghosts", "off-map"),
        ("add 500 infantry at 9,10 under duval called Ghosts", "occupied"),
        ("add 500 infantry at 3,3 under duval called Hussars", "cannot"),
        ("split 5200 from b1", "bad-value"),
        ("split 1 from b3", "bad-value"),
        ("merge b1 into b6", "cannot"),
        ("merge b1 into r1", "cannot"),
        ("merge b1 into b1", "cannot"),
        ("blow Aldenau", "cannot"),
        ("terrain 9,10 water", "occupied"),
        ("terrain 3,3 lava", "bad-value"),
        ("weather snow", "bad-value"),
        ("clock 06:00", "bad-value"),
        ("worth 3,3 2", "cannot"),
        ("award green 2", "unknown-name"),
        ("end green", "unknown-name"),
        ("impose b1: attack Atlantis", "unknown-name"),
        ("lose duval/9", "unknown-name"),
        ("forge order from duval to weiss: hold", "unknown-name"),
        ("force b1 morale 19", "bad-value"),
        ("force b1 luck 3", "not-understood"),
        ("publish", "not-held"),
        ("strike 1", "not-held"),
        ("undo", "cannot"),
        ("undo 4", "cannot"),
        ("rewind 1", "cannot"),
        ("answer 1: Yes.", "no-such-line"),
        ("invite b1", "cannot"),
        ("revoke umpire", "cannot"),
        ("assistant Duval", "cannot"),
        ("admit Tom to duval 2 pulses late", "cannot"),
        ("set duval \u017ftrength 10", "bad-value"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_refused_and_changes_nothing(line, code):
    game = alde()
    before = game.running.table
    assert game.say("umpire", line).code == code
    assert game.running.table is before

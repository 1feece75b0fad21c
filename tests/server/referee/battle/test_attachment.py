"""A unit passes from one leader to another, and each learns of it only as he could."""

from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import battle, foot, general, open_ground


def army(chief="3,4", terrain=None):
    blue = [
        general("blue", chief),
        general("ney", "3,5"),
        foot("one", "3,5", leader="ney"),
        foot("two", "4,5", leader="ney"),
        general("soult", "24,5"),
        foot("three", "24,5", leader="soult"),
    ]
    return battle(terrain or open_ground(70), blue=blue, red=[foot("far", "70,1", 20000)])


def leaders_of_two(game):
    """As Ney, Soult and the commander believe."""
    return [game.game.outlook(who).friends["two"].leader for who in ("ney", "soult", "blue")]


def play_until(game, done, most=16):
    for _ in range(most):
        if done():
            return
        game.play()
    raise AssertionError("It never came about.")


def test_it_is_paid_for_and_the_new_leader_learns_of_it_when_the_unit_comes_up():
    game = army()
    answer = game.write("blue", "attach Two to Soult")
    assert "Ney is commanded this pulse, for 1 point" in answer.text
    assert "Two will then make for Soult, 5 km off." in answer.text
    game.play()
    assert (game["two"].leader, leaders_of_two(game)) == ("soult", ["soult", "ney", "soult"])
    assert "Two passed under Soult, as ordered." in game.news("blue")
    play_until(game, lambda: "Two joined me" in game.news("blue"))
    assert leaders_of_two(game) == ["soult"] * 3
    assert distance(game["two"].at, game["soult"].at) <= 4


def test_it_follows_its_new_leader_and_not_its_old():
    game = army()
    game.write("blue", "attach Two to Soult", "Ney: march to 3,1", "Soult: march to 40,5")
    game.play(20)
    assert game["one"].at.row <= 2
    assert game["two"].at.col >= 37


def test_by_courier_nothing_changes_until_the_order_arrives_or_is_known_until_it_is_reported():
    game = army(chief="45,5")
    assert game.write("blue", "attach Two to Soult").text.startswith("By courier")
    assert game.play()["two"].leader == "ney"
    play_until(game, lambda: game["two"].leader == "soult")
    assert leaders_of_two(game) == ["soult", "ney", "ney"]
    play_until(game, lambda: leaders_of_two(game)[2] == "soult")


def test_the_old_leader_sends_on_an_order_for_a_unit_that_has_gone():
    game = army(chief="45,5")
    game.write("blue", "attach Two to Soult")
    play_until(game, lambda: game["two"].leader == "soult")
    game.write("blue", "Two: form square")
    play_until(game, lambda: game["two"].duty.formation)
    letters = [event.letter for event in game.running.file.events() if hasattr(event, "letter")]
    assert ("ney", "soult") in {(letter.sender, letter.to) for letter in letters}


def test_the_later_of_two_attachments_stands_and_another_order_cancels_neither():
    game = army()
    game.write("blue", "attach Two to Soult", "attach Two to me", "Two: march to 5,2")
    game.play(3)
    assert (game["two"].leader, game.at("two")) == ("blue", "5,2")


def test_a_detached_unit_gives_up_its_officer_and_no_pool_changes():
    game = army()
    pools = dict(game.game.setup.leaders_under)
    game.write("blue", "detach Two")
    game.play().write("blue", "attend Two", "attach One to Two")
    assert game.play()["one"].leader == "two"
    game.write("blue", "attach Two to Soult")
    outlook = game.play(2).game.outlook("blue")
    assert [(game[unit].leader, game[unit].leads) for unit in ("one", "two")] == [
        ("soult", False)
    ] * 2
    assert [each.id for each in outlook.leaders_under(outlook.me)] == ["ney", "soult"]
    assert (outlook.knowledge.attending, game.game.setup.leaders_under) == ((), pools)


def test_a_garrison_beyond_its_leaders_radius_leaves_when_his_courier_reaches_it():
    rows = [row.split() for row in open_ground(70).splitlines()]
    rows[4][3] = "T"
    game = army(terrain="\n".join(map(" ".join, rows)))
    game.write("blue", "Two: hold")
    game.play().write("umpire", "move ney to 12,9", "move one to 12,9", "move blue to 12,8")
    assert game["two"].troops.garrison
    game.write("blue", "attach Two to Soult")
    assert game.play()["two"].leader == "ney"
    play_until(game, lambda: distance(game["two"].at, game["soult"].at) <= 4)
    assert (game["two"].leader, game["two"].troops.garrison) == ("soult", False)


def test_a_leader_whom_a_person_plays_gives_up_the_unit_only_when_he_complies():
    blue = [
        general("blue", "3,4"),
        general("ney", "3,5", seat=True),
        foot("two", "4,5", leader="ney"),
    ]
    game = battle(blue=blue, red=[foot("far", "30,1", 20000)])
    game.write("ney", "ready", "unready")
    game.write("blue", "attach Two to me")
    assert game.play()["two"].leader == "ney"
    game.write("ney", "comply")
    assert game.play()["two"].leader == "blue"

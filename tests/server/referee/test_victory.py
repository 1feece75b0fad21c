from tests.support.battle import battle, foot, general, open_ground

PLACES = [{"name": "Mill", "at": "5,5", "points": 2}, {"name": "Inn", "at": "25,5", "points": 1}]


def short_battle(blue, red):
    return battle(top='ends = "07:40"', places=PLACES, blue=blue, red=red)


def result(game):
    return game.view("blue").status.result


def test_a_place_belongs_to_whoever_last_had_troops_in_it_even_in_passing():
    game = short_battle([foot("b", "4,5", orders="march to 9,5")], [foot("r", "Inn")]).play(2)
    assert game.at("b") == "9,5"
    assert (result(game).winners, result(game).reason) == (("blue",), "points")
    assert "on points, 2 to 1" in game.news("red")


def test_a_general_alone_takes_nothing_and_nor_do_broken_troops():
    game = short_battle(
        [general("blue", "Mill"), foot("b", "3,5"), foot("c", "3,6", 500)], [foot("r", "Inn")]
    )
    game.write("umpire", "set c morale broken", "move c to Mill")
    assert game.play(2).world.holders == {"Inn": "red"}


def test_with_points_level_the_smaller_share_of_losses_wins():
    game = short_battle([foot("b", "2,2", 10_000)], [foot("r", "29,2", 1000)])
    game.write("umpire", "set b strength 9500", "set r strength 900")
    ended = result(game.play(2))
    assert (ended.winners, ended.reason) == (("blue",), "losses")
    assert (ended.sides["blue"].strength, ended.sides["blue"].losses) == (10_000, 500)


def test_an_army_breaks_when_half_its_men_are_lost_or_broken():
    red = [foot("r", "Inn", 6000), foot("s", "26,5", 4000)]
    game = battle(places=PLACES, blue=[foot("b", "2,2")], red=red)
    game.write("umpire", "set s morale broken", "set r strength 5001")
    assert result(game.play()) is None
    game.write("umpire", "set r strength 5000")
    assert (result(game.play()).winners, result(game).reason) == (("blue",), "broken")


def test_with_three_sides_the_battle_goes_on_when_one_concedes():
    armies = {
        side: [foot(side[0], at)]
        for side, at in (("blue", "2,2"), ("red", "29,2"), ("green", "15,29"))
    }
    game = battle(open_ground(30, 30), **armies)
    game.write("green", "concede confirm")
    assert game.say("green", "ready").code == "over"
    assert "green is beaten, and leaves the field." in game.news("blue")
    game.write("blue", "ready")
    game.write("red", "ready")
    assert (game.window, result(game), game["g"].present) == (2, None, True)
    assert game["g"].at.col < 15
    game.write("red", "concede confirm")
    assert result(game).winners == ("blue",)

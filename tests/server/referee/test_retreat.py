"""An army wavers, is beaten, and marches off the map. Red's edge is the east."""

import pytest

from kriegsspiel_server.model.orders import Delay, Withdraw
from kriegsspiel_server.rules.turns import margin
from kriegsspiel_shared.states import Margin
from tests.support.battle import battle, foot, general, guns, horse, open_ground
from tests.support.campaign import campaign

RULES = "[rules]\nend.army_breaks_at = 50\nend.army_wavers_at = 35\nend.retreat_pulses = 6\n"


def red_army(column=16):
    return [
        general("red", f"{column + 1},5"),
        general("mack", f"{column},3", seat=True),
        foot("m1", f"{column},3", leader="mack"),
        guns("m2", f"{column},3", leader="mack"),
        general("kray", f"{column},7"),
        horse("k1", f"{column},7", 1400, leader="kray"),
        foot("mob", f"{column + 1},4", 6000, leader="mack"),
    ]


def field(top=RULES, column=16, blue=None, **more):
    blue = blue or [foot("b", f"{column - 4},5"), horse("hussars", f"{column - 4},4")]
    return battle(top=top, blue=blue, red=red_army(column), **more)


def broken(**more):
    game = field(**more)
    game.write("umpire", "set mob morale broken")
    return game.play()


def retreating(**more):
    game = field(**more)
    game.write("red", "retreat confirm")
    return game.play()


def status(game, seat="blue"):
    return game.view(seat).status


def to_the_end(game):
    for _ in range(6):
        if not status(game).result:
            game.play()
    return status(game).result


def test_a_commander_is_told_once_that_his_army_wavers_and_again_when_it_steadies():
    game = field(column=26, blue=[foot("b", "2,2")])
    game.write("umpire", "set mob strength 1700")
    game.write("red", "attend mack")
    assert game.play().digest("red").startswith("The army is wavering")
    assert "'retreat'" in game.digest("red")
    assert game.view("red").desk.army_wavers
    assert "wavering" not in game.play().digest("red") + game.news("blue") + game.news("mack")
    game.write("umpire", "set mob strength 6000")
    assert "no longer wavering" in game.play().digest("red")
    assert not game.view("red").desk.army_wavers


def test_he_is_not_told_of_losses_that_have_not_been_reported():
    def seen(*lines):
        red = [general("red", "60,5"), foot("r", "60,5"), general("kray", "20,5")]
        red.append(foot("k1", "20,5", 6000, leader="kray"))
        game = battle(open_ground(60), top=RULES, blue=[foot("b", "2,2")], red=red)
        game.write("umpire", "seats", *lines)
        return game.play().view("red")

    assert seen("set k1 strength 2000") == seen()


def test_a_broken_army_turns_about_behind_its_horse_and_the_game_goes_on():
    game = broken()
    assert (status(game).result, status(game).beaten) == (None, ("red",))
    assert status(game).retreating == ("red",)
    assert isinstance(game["mack"].duty.task, Withdraw)
    assert isinstance(game["kray"].duty.task, Delay)
    assert game["mack"].duty.task.to.at.col == 30
    assert "red has broken, and is in retreat." in game.news("blue")
    assert "pursue, for prisoners" in game.digest("blue")
    assert "Your army is beaten" in game.digest("mack")
    assert "Kray took the rearguard" in game.digest("red")
    assert "Kray" not in game.news("blue")
    assert game.play(2)["m1"].at.col > 17


def test_no_leaders_temper_turns_him_back():
    game = broken()
    game.play(dice={"temper": 12})
    assert not game.rolls("temper")


def test_troops_at_the_edge_leave_with_their_men_and_guns():
    game = retreating(column=27)
    ended = to_the_end(game)
    assert [game[unit].present for unit in ("m1", "m2", "mob", "k1", "mack")] == [False] * 5
    assert "got away from the field" in game.news("mack")
    assert "Lost:" not in game.news("red")
    red = ended.sides["red"]
    assert (red.in_order, red.guns, red.guns_lost, red.prisoners) == (12_000, 24, 0, 0)
    assert (ended.reason, ended.margin, ended.decided) == ("conceded", "narrow", 0)
    assert ended.text.startswith("blue wins: red has retreated. It is a narrow defeat")


def test_a_player_who_has_left_the_field_may_still_write_but_not_order():
    game = retreating(column=27)
    assert not game["mack"].present
    assert game.say("mack", "me: withdraw").code == "gone"
    game.write("mack", "help", "ask about Kray", "write red: We are safe.", "wait")
    assert to_the_end(game).winners == ("blue",)


def test_it_ends_as_soon_as_the_army_is_well_clear():
    game = broken(blue=[foot("b", "2,2")])
    assert (status(game).result.reason, status(game).result.pulses) == ("broken", 1)
    assert game["m1"].present


def test_it_ends_when_its_pulses_are_spent_or_at_the_closing_time():
    short = broken(top=RULES.replace("pulses = 6", "pulses = 1")).play()
    closed = broken(top=f'ends = "07:40"\n{RULES}').play()
    for game in (short, closed):
        ended = status(game).result
        assert (ended.winners, ended.reason) == (("blue",), "broken")
        assert (ended.decided, ended.pulses) == (1, 2)


def test_with_no_pulses_for_it_the_game_ends_at_once_and_none_can_be_ordered():
    top = RULES.replace("pulses = 6", "pulses = 0")
    ended = status(broken(top=top)).result
    assert (ended.text, ended.margin, ended.decided) == ("blue wins: red has broken.", None, 1)
    assert "no time for a retreat" in field(top).say("red", "retreat confirm").text


def test_prisoners_taken_in_the_pursuit_count_in_the_result():
    game = broken()
    game.write("umpire", "move mob to 18,5", "move hussars to 17,5", "move blue to 15,5")
    game.write("umpire", "impose hussars: charge the enemy at 18,5")
    ended = to_the_end(game)
    assert 0 < ended.sides["red"].prisoners <= ended.sides["red"].losses
    assert ended.margin is not Margin.NARROW
    assert f"{ended.sides['red'].prisoners:,} prisoners" in ended.text


@pytest.mark.parametrize(
    ("in_order", "prisoners", "guns_lost", "grade"),
    [
        (700, 10, 2, Margin.NARROW),
        (450, 10, 2, Margin.HEAVY),
        (700, 80, 2, Margin.HEAVY),
        (300, 10, 2, Margin.ROUT),
        (700, 200, 2, Margin.ROUT),
        (700, 10, 12, Margin.ROUT),
    ],
)
def test_the_margin_goes_by_men_in_order_prisoners_and_guns(in_order, prisoners, guns_lost, grade):
    assert margin(1000, in_order, prisoners, 20, guns_lost) is grade


def test_the_loser_cannot_win_even_if_the_winner_breaks():
    game = broken()
    game.write("umpire", "set b morale broken", "set mob morale steady")
    assert to_the_end(game).winners == ("blue",)


def test_the_beaten_may_only_withdraw_and_then_go_on_to_the_edge():
    game = broken()
    for line in ("Kray: attack the nearest infantry", "Mack: hold", "Kray: do not retreat"):
        assert "The army is in retreat" in game.say("red", line).text
    assert not game.say("red", "retreat confirm").ok
    game.write("red", "Kray: withdraw to 18,7", "me: move to 19,5")
    assert game.play().at("k1") == "18,7"
    assert game["kray"].duty.task.to.at.col == 30


def test_an_order_to_retreat_is_secret_until_the_window_closes_and_can_be_cancelled():
    game, before = field(), field().view("blue")
    assert "'retreat confirm'" in game.write("red", "retreat").text
    assert not game.view("red").desk.written
    assert game.say("mack", "retreat confirm").code == "not-commander"
    game.write("red", "retreat confirm")
    assert game.view("blue") == before
    game.write("red", "cancel all")
    assert game.play().world.beaten == ()


def test_it_voids_the_attacks_that_were_written_with_it_and_wakes_those_who_wait():
    game = field()
    game.write("blue", "wait")
    game.write("red", "Mack: march to 13,3", "retreat confirm")
    assert game.play()["m1"].at.col > 16
    assert not game.view("blue").desk.ready
    assert "is yours" in game.say("blue", "retreat confirm").text


def test_if_both_order_it_the_battle_is_judged_as_it_stands():
    game = field()
    game.write("blue", "retreat confirm")
    game.write("red", "retreat confirm")
    assert status(game.play()).result.reason == "draw"


@pytest.mark.parametrize(("seat", "graded"), [("red", False), ("blue", True)])
def test_either_commander_ends_a_retreat_at_once_by_conceding(seat, graded):
    game = broken()
    game.write(seat, "concede confirm")
    ended = status(game).result
    assert (ended.winners, ended.reason, bool(ended.margin)) == (("blue",), "broken", graded)


def test_garrisons_come_out_and_reinforcements_never_come():
    terrain = open_ground().replace(".", "T")
    red = [foot("r", "16,5", orders="hold"), foot("late", "30,5", arrives="08:00")]
    game = battle(terrain, top=RULES, blue=[foot("b", "12,5")], red=red).play()
    assert game["r"].troops.garrison
    game.write("red", "retreat confirm")
    assert to_the_end(game).sides["red"].losses == 0
    assert game["r"].at.col > 16
    assert game.known("red", "late").state == "gone"


def test_the_way_out_is_one_that_can_be_reached():
    rows = open_ground().split("\n")
    terrain = "\n".join(row if n > 6 else f"{row[:-3]}~ ~" for n, row in enumerate(rows))
    game = retreating(terrain=terrain)
    assert game["mack"].duty.task.to.at.row > 7


def test_on_the_flat_chart_a_retreat_needs_no_points():
    game = field(RULES + 'pool = "flat"\n')
    game.write("red", f"bid {game.points('red')}", "retreat confirm")
    assert game.play()["m1"].at.col > 16


def allied():
    green = [foot("g", "5,9")]
    red = [foot("r", "20,5")]
    blue = [general("blue", "16,5"), foot("b", "16,5")]
    return battle(
        open_ground(60),
        top=RULES.replace("pulses = 6", "pulses = 2"),
        blue=blue,
        red=red,
        green=green,
        dice={("initiative", "green"): 2},
        allies={"green": ["blue"]},
    )


def test_an_ally_who_is_beaten_marches_all_the_way_off_while_the_other_fights_on():
    game = allied()
    game.write("blue", "retreat confirm")
    assert "blue is beaten, and is retreating." in game.play().digest("green")
    assert game.say("blue", "me: withdraw to 1,5").ok
    game.play()
    assert game["b"].present
    assert "out of the battle" in game.digest("blue")
    assert game.say("blue", "ready").code == "over"
    game.play(5)
    assert (game["b"].present, game["blue"].present, game.lost("b")) == (False, False, 0)
    assert game["b"].at.col <= 2
    assert (status(game).result, game.known("green", "b").state) == (None, "gone")
    game.write("red", "concede confirm")
    assert status(game).result.winners == ("blue", "green")


def test_a_campaigns_window_stops_when_a_retreat_begins():
    game = campaign(blue=[foot("b", "20,5")], red=[foot("r", "23,5")])
    game.write("red", "retreat confirm")
    assert (game.play().world.pulses, status(game).retreating) == (1, ("red",))
    ended = to_the_end(game)
    assert (ended.winners, ended.margin) == (("blue",), "narrow")
    assert game["r"].at.col > 23

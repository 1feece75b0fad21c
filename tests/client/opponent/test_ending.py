"""The computer orders a retreat, keeps out of its way, and pursues."""

from attrs import evolve

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.table.output import seat_views
from tests.support.battle import battle, foot, general, horse

PLACES = [{"name": "Mill", "at": "12,5", "points": 1}]


def losing(top=""):
    """Red is near to breaking, and faces an army three times its size."""
    blue = [
        general("blue", "11,5"),
        general("ney", "12,5"),
        foot("n1", "12,5", 20_000, leader="ney"),
        general("murat", "12,3"),
        horse("m1", "12,3", leader="murat"),
        general("soult", "2,9"),
        foot("s1", "2,9", leader="soult"),
    ]
    red = [
        general("red", "16,5"),
        general("mack", "15,5"),
        foot("r1", "15,5", 3000, leader="mack"),
        foot("r2", "16,5", 2400, leader="mack"),
    ]
    game = battle(top=f"[rules]\nend.army_breaks_at = 50\n{top}", places=PLACES, blue=blue, red=red)
    game.write("umpire", "set r2 morale broken")
    return game


def lines(game, seat, view=None):
    briefing = seat_views.briefing(game.running.table, seat)
    written = write_orders(briefing, view or game.view(seat), "normal")
    game.write(seat, *written, "help")
    return written


def test_it_orders_the_retreat_and_then_gives_no_order_against_it():
    game = losing()
    assert lines(game, "red") == ["retreat confirm"]
    game.play().write("umpire", "move m1 to 17,3")
    assert lines(game, "red") == ["attend mack"]


def test_a_stand_in_only_withdraws_and_so_does_one_whose_rules_have_no_retreat():
    game = losing()
    view = game.view("red")
    standing_in = evolve(view, desk=evolve(view.desk, relieved=True))
    for written in (
        lines(game, "red", standing_in),
        lines(losing("end.retreat_pulses = 0"), "red"),
    ):
        assert written[0].startswith("mack: withdraw")


def test_it_pursues_with_its_horse_and_leaves_those_who_are_far_behind():
    game = losing()
    game.write("red", "retreat confirm")
    orders = dict(line.split(": ") for line in lines(game.play(), "blue") if ": " in line)
    assert orders["murat"].startswith("pursue the enemy at")
    assert "soult" not in orders
    assert game.play()["m1"].at.col > 12

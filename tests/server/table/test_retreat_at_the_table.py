"""Fog, the umpire, notices, stored games and the debrief, through a retreat."""

from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.table.records import Notified
from kriegsspiel_server.table.requests import handle
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Request
from tests.support.battle import battle, foot, general, horse, open_ground

RULES = "[rules]\nend.retreat_pulses = 4\n"


def retreating(*far, seed="retreat", **others):
    """Red's far column is beyond anyone's sight."""
    red = [
        general("red", "17,5"),
        general("mack", "16,3"),
        foot("m1", "16,3", leader="mack"),
        general("kray", "16,7"),
        horse("k1", "16,7", leader="kray"),
        *far,
    ]
    blue = [general("blue", "12,5"), horse("hussars", "12,5")]
    game = battle(open_ground(70), top=RULES, seed=seed, blue=blue, red=red, **others)
    game.write("red", "retreat confirm")
    game.write("blue", "hussars: pursue the nearest infantry")
    return game.play()


def column(at, men):
    return general("alvinczy", at), foot("a1", at, men, leader="alvinczy")


def test_the_pursuer_cannot_tell_whether_troops_out_of_sight_have_got_away():
    def frames(*far):
        game = retreating(*far)
        return [pack(game.view("blue")), *(pack(game.play().view("blue")) for _ in range(2))], game

    (first, one), (second, other) = frames(*column("69,5", 900)), frames(*column("50,2", 900))
    assert (one["a1"].present, other["a1"].present) == (False, True)
    assert first == second


def test_nor_can_an_ally_who_fights_on():
    def frames(at):
        others = {"green": [foot("g", "3,9")], "allies": {"green": ["red"]}}
        game = retreating(*column("60,5", 900), **others)
        game.write("umpire", f"move alvinczy to {at}", f"move a1 to {at}")
        return [pack(game.play().view("green")) for _ in range(6)]

    assert frames("69,5") == frames("45,2")


def test_the_beaten_commander_does_not_know_that_they_have_until_he_is_told():
    game = retreating(*column("69,5", 900))
    assert not game["a1"].present
    assert game.known("red", "a1").state == "steady"


def test_the_umpire_rewinds_to_before_it_and_the_order_is_on_the_desk_again():
    game = retreating()
    game.write("umpire", "rewind 1")
    assert game.view("blue").status.beaten == ()
    assert [line.text for line in game.view("red").desk.written] == ["retreat confirm"]
    game.write("red", "cancel all")
    assert game.play().world.retreats == {}


def test_he_ends_it_as_he_likes_and_takes_it_up_again():
    game = retreating()
    before = game.world
    game.write("umpire", "end red")
    ended = game.view("blue").status.result
    assert (ended.winners, ended.reason, ended.margin) == (("red",), "umpire", None)
    game.write("umpire", "rewind 2")
    assert game.world == before
    assert game.view("blue").status.retreating == ("red",)


def test_his_changes_are_made_and_undone_and_his_orders_are_obeyed():
    game = retreating()
    before = game["m1"]
    game.write("umpire", "move m1 to 20,1", "undo")
    assert game["m1"] == before
    game.write("umpire", "impose mack: march to 16,1", "add 900 cavalry at 40,5 under red called X")
    assert game.play(2)["mack"].at.row < 3


def test_a_held_pulse_shows_nobody_the_retreat_until_it_is_published():
    game = retreating()
    game.write("umpire", "rewind 1", "review on", "resolve")
    assert game.view("blue").status.beaten == ()
    game.write("umpire", "publish")
    assert game.view("blue").status.beaten == ("red",)


def test_the_evenings_end_gives_the_battle_to_the_pursuer():
    game = retreating()
    game.write("umpire", "award red 5", "finish in 1m")
    assert game.wait_until(60).view("red").status.result.winners == ("blue",)


def test_both_sides_have_notice_of_each_window():
    running = (game := retreating()).running
    outcome = handle(running.table, running.file, "umpire", Request("n", game.window, "resolve"), 0)
    told = {each.holder: each.body for each in outcome.records if isinstance(each, Notified)}
    assert "The retreat goes on, until 08:20" in told["red"]
    assert "The pursuit goes on, until 08:20" in told["blue"]


def test_it_is_stored_and_the_debrief_runs_to_the_end_of_the_pursuit():
    game = retreating(*column("69,5", 900))
    assert game.running.file.state(game.window).world == game.world
    while not game.running.table.over:
        game.play()
    told = debrief(StoredGame(game.running.file, game.running.table))
    assert (len(told.steps), told.audit.faults) == (game.world.pulses + 1, ())
    assert (told.result.decided, told.result.winners) == (0, ("blue",))
    assert told.result.margin

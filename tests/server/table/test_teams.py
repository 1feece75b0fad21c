"""Several players on a side, and the pace of an evening."""

from contextlib import AsyncExitStack

import pytest

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.timing.timetable import Timetable
from tests.support.battle import Battle, alde, battle, foot, general, open_ground, scenario_text
from tests.support.serving import Server


def marchand_with_orders(*orders):
    game = alde()
    game.write("marchand", "help")
    game.write("duval", *orders)
    return game.play()


def test_an_order_to_a_player_moves_nothing_until_he_complies():
    game = marchand_with_orders("Marchand: march to Stone Bridge", "b3: form line")
    assert (game.at("b1"), game.view("marchand").desk.to_comply_with) == ("9,10", 2)
    assert game.write("marchand", "comply").cost == 0
    assert [line.order for line in game.view("marchand").desk.written] == [
        "me: march to Stone Bridge",
        "I Corps Guns: form line",
    ]
    assert game.say("marchand", "comply").code == "cannot"
    assert game.play().at("b1") != "9,10"
    assert game.view("marchand").desk.to_comply_with == 0


def test_orders_that_he_leaves_undone_are_taken_up_when_he_stands_down():
    game = marchand_with_orders("Marchand: march to Stone Bridge")
    game.write("marchand", "stand down")
    assert game.play().at("b1") == "15,10"


def test_a_player_with_leaders_under_him_passes_the_order_on_from_his_own_pool():
    blue = [general("blue", "1,5"), general("wing", "3,5", seat=True, briefing="Go east.")]
    blue += [general("ney", "4,5", leader="wing"), foot("div", "4,5", leader="ney")]
    game = battle(blue=blue, red=[foot("r", "30,1")])
    game.write("wing", "help")
    game.write("blue", "Wing: march to 12,5")
    assert game.play().write("wing", "comply").cost == 1
    assert game.play().at("div") == "8,5"


def test_with_reports_on_his_staff_writes_for_him():
    def reports(*lines):
        game = alde()
        game.write("marchand", "me: march to Stone Bridge", *lines)
        return [x.text for x in game.play(4).view("duval").letters if x.sender == "marchand"]

    assert reports() == reports("reports on", "reports off") == []
    assert "I have reached Stone Bridge." in " ".join(reports("reports on"))
    assert alde().say("duval", "reports on").code == "cannot"


def quiet(**dice):
    blue = [general("blue", "1,5"), general("ney", "2,5"), foot("div", "2,5", leader="ney")]
    return battle(open_ground(60), blue=blue, red=[foot("r", "60,5")], dice=dice)


def test_while_everyone_waits_quiet_pulses_run_by_until_the_turn_ends():
    game = quiet(**{"red die": [6, 6, 1]})
    game.write("blue", "attend Ney", "wait")
    game.write("red", "wait")
    assert (game.world.pulses, game.world.turn, game.view("blue").desk.ready) == (3, 2, False)


@pytest.mark.parametrize("typed", ["10:00", "1000", "10am", "10.00 a.m."])
def test_or_until_a_time(typed):
    game = quiet(**{"red die": 1})
    game.write("blue", f"wait until {typed}")
    game.write("red", "wait until noon")
    assert game.view("blue").status.clock[11:16] == "10:00"
    assert (game.view("blue").desk.ready, game.view("red").desk.ready) == (False, True)


@pytest.mark.parametrize("typed", ["06:00", "07:00", "25:00", "10", "13pm"])
def test_a_time_that_has_gone_or_is_no_time_is_refused(typed):
    assert not quiet().say("blue", f"wait until {typed}").ok


def test_news_wakes_only_the_one_who_has_it():
    game = quiet()
    game.write("blue", "Ney: march to 10,5", "wait until noon")
    game.write("red", "wait until noon")
    assert "taken post" in game.view("blue").letters[-1].text
    assert (game.world.pulses, game.view("red").desk.ready) == (3, True)


def test_unready_ends_a_wait():
    game = quiet()
    game.write("blue", "wait", "unready", "ready")
    game.write("red", "wait")
    assert game.world.pulses == 1


def test_the_first_pulse_and_its_deadline_wait_for_the_players():
    game = Battle(read_source("alde"), players=3, timetable=Timetable(60))
    for seat in ("duval", "hohenberg"):
        game.write(seat, "ready")
    assert (game.wait_until(500).window, game.view("duval").status.deadline) == (1, None)
    game.write("weiss", "help")
    assert (game.wait_until(559).window, game.wait_until(560).window) == (1, 2)


def test_at_the_end_of_the_evening_the_last_pulse_is_played_and_the_points_are_counted():
    game = Battle(read_source("alde"), timetable=Timetable(60), finish_ms=90_000)
    assert game.wait_until(60).view("duval").status.deadline[11:19] == "00:01:30"
    game.write("duval", "d'Aubry: march to Obermühle")
    result = game.wait_until(90).view("duval").status.result
    assert (result.pulses, result.winners, result.places["Obermühle"]) == (2, ("red",), "blue")


async def test_six_players_and_a_sighting_that_reaches_the_commander_only_by_courier(tmp_path):
    def army(side, at, wings):
        units = [general(side, at)]
        for name, spot in wings.items():
            units += [general(name, spot, seat=True), foot(f"{name}-div", spot, leader=name)]
        return units

    source = scenario_text(
        "\n".join(["..f" + "." * 54 + "f.."] * 9),
        blue=army("blue", "1,5", {"ney": "20,5", "soult": "5,5"}),
        red=army("red", "60,5", {"mack": "36,5", "auersperg": "55,5"}),
    )
    async with Server(tmp_path, source) as server, AsyncExitStack() as joined:
        seats = ("blue", "ney", "soult", "red", "mack", "auersperg")
        players = {seat: await joined.enter_async_context(server.seat(seat)) for seat in seats}
        assert (await players["ney"].send("reports on")).ok
        assert (await players["mack"].send("me: march to 31,5")).ok
        first_knew = {}
        for window in range(2, 7):
            for player in players.values():
                assert (await player.send("ready")).ok
            for seat, player in players.items():
                view = await player.wait_until(lambda view, n=window: view.status.window == n)
                if view.picture.contacts:
                    first_knew.setdefault(seat, (view.status.clock, view.picture.contacts[0].as_of))
        report = players["blue"].view.letters[0]
    seen = first_knew["ney"][0]
    assert first_knew["blue"] == (report.arrived, seen)
    assert (report.sender, report.written < report.arrived, report.written) == ("ney", True, seen)
    assert "soult" not in first_knew


async def test_a_seat_is_handed_over_with_its_desk_a_summary_and_a_note(tmp_path):
    async with Server(tmp_path, read_source("alde")) as server:
        async with server.seat("marchand") as first:
            for line in ("me: attack Aldenau", "ready", "hand over: Mind the bridge."):
                assert (await first.send(line)).ok
        async with server.seat("duval") as duval, server.seat("hohenberg") as hohenberg:
            await duval.send("ready")
            await hohenberg.send("ready")
            assert (duval.view.desk.waiting_for, duval.view.letters) == (("marchand",), ())
            async with server.seat("marchand") as second:
                view = second.view
                assert [line.order for line in view.desk.written] == ["me: attack Aldenau", None]
                assert view.letters[-1].text == "Mind the bridge."
                assert "handed over.\nMarchand, 750 m east of Westheim" in view.log[-1].text
                await second.send("ready")
                assert second.view.status.window == 2


def test_a_seat_may_be_taken_in_mid_game_with_all_that_its_leader_knows():
    game = alde()
    game.write("duval", "Marchand: march to Stone Bridge")
    game.play(2).write("marchand", "me: withdraw")
    assert game.view("marchand").letters[0].text == "Marchand: march to Stone Bridge"
    assert game.view("duval").desk.waiting_for == ("duval", "marchand")
    assert game.play()["b1"].at.col < 15

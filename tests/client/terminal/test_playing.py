"""Real keys against a real server."""

import pytest

from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.serving import Server
from tests.support.terminal import sitting


@pytest.mark.long
async def test_from_the_briefing_to_the_result_at_80_by_24_with_no_mouse(tmp_path):
    async with (
        Server(tmp_path, computer=("hohenberg",)) as server,
        sitting(server, size=(80, 24), begin=False) as player,
    ):
        for words in ("You are Duval", "Force the Alde", "Victory.", "Marchand: attack Aldenau"):
            assert words in player.text()
        await player.press("enter", "enter")
        await player.sees("Marchand is commanded this pulse")
        await player.say("Leclerc: attack St Remy", "Leclerc is commanded")
        while player.view.status.result is None:
            window = player.view.status.window
            await player.press("ctrl+r")
            await player.until(lambda window=window: player.view.status.window > window)
        result = player.view.status.result
        await player.sees("VICTORY" if result.winners == ("blue",) else "DEFEAT")
        assert result.text in player.text_of(player.app.screen.query_one("Static"))
        assert player.bells == result.pulses
        await player.press("escape")
        await player.sees("THE BATTLE IS OVER")


@pytest.mark.parametrize("opening", ["question_mark", "f1", "ctrl+l", "f3,question_mark"])
@pytest.mark.long
async def test_escape_closes_any_overlay_and_leaves_the_cursor_in_the_order_line(server, opening):
    async with sitting(server) as player:
        await player.press(*opening.split(","))
        assert player.app.screen is not player.board
        await player.press("escape", "x")
        assert (player.app.screen, player.line) == (player.board, "x")


async def test_help_explains_the_keys_and_the_rules(server):
    async with sitting(server, size=(80, 24)) as player:
        assert "? Help" in player.text()
        await player.press("question_mark")
        await player.sees("pick a unit, then a place")
        await player.press("right", "right", "right")
        await player.sees("costs 1 point within 1,500 m")


async def test_typing_at_the_briefing_begins_an_order(server):
    async with sitting(server, begin=False) as player:
        await player.type("bid 1")
        await player.until(lambda: player.line == "bid 1")


@pytest.mark.parametrize("pane", ["f2", "f3", "f4"])
@pytest.mark.long
async def test_so_does_typing_in_any_pane(server, pane):
    async with sitting(server) as player:
        await player.press(pane)
        await player.type("leclerc: hold")
        await player.until(lambda: player.line == "leclerc: hold")


async def test_ctrl_z_offers_to_take_back_the_last_line(server):
    async with sitting(server) as player:
        await player.say("Leclerc: hold")
        await player.press("ctrl+z", "enter")
        await player.sees("Cancelled 'Leclerc: hold'")


@pytest.mark.long
async def test_a_new_window_opens_with_what_matters_most(server):
    async with sitting(server, size=(200, 60)) as player, server.seat("umpire") as umpire:
        for unit in ("duval", "aubry", "b6"):
            assert (await umpire.send(f"move {unit} to 11,4")).ok
        await player.say("Hussars: march to Obermühle")
        await umpire.send("resolve")
        await player.sees("It is 07:20. Obermühle is ours.")
        assert "points held: 2 to 0" in player.text_of(player.board.status)


async def test_a_click_on_a_name_picks_the_place_that_it_names(server):
    async with sitting(server, size=(80, 24)) as player:
        await player.click(Hex(8, 10))
        y, row = next(
            (y, row) for y, row in enumerate(player.text().split("\n")) if "Obermühle" in row
        )
        await player.pilot.click(offset=(row.index("Obermühle"), y))
        await player.until(lambda: player.line == "Marchand: attack Obermühle")


async def test_a_refusal_keeps_the_line_and_history_brings_back_earlier_ones(server):
    async with sitting(server) as player:
        await player.say("bid 1")
        await player.say("Marchand: attack Paris", "no place or enemy called")
        assert player.line == "Marchand: attack Paris"
        await player.press("escape", "x", "up", "up")
        assert player.line == "bid 1"
        await player.press("down", "down")
        assert player.line == "x"


async def test_tab_completes_names_and_verbs_and_goes_round_the_choices(server):
    async with sitting(server) as player:
        for typed in ("marc", "bom"):
            await player.type(typed)
            await player.press("tab")
        await player.sees("Aldenau · Gallows Hill")
        await player.press("tab", "tab")
        assert player.line == "Marchand: bombard Gallows Hill"


async def test_ready_does_not_pass_over_a_line_that_is_not_sent(server):
    async with sitting(server) as player:
        await player.type("Marchand: hold")
        await player.press("ctrl+r")
        await player.sees("not sent yet")
        assert not player.view.desk.ready


async def test_picking_by_keys_writes_the_order_and_does_not_send_it(server):
    async with sitting(server, size=(80, 24)) as player:
        await player.press("tab", "right", "right", "right", "enter")
        assert player.line == "Marchand: "
        await player.press("ctrl+p", "enter")
        assert (player.line, player.view.desk.written) == ("Marchand: attack Aldenau", ())
        await player.press("enter")
        await player.sees("1. Marchand: attack")


@pytest.mark.long
async def test_picking_by_mouse_does_too_and_the_route_is_drawn(server):
    async with sitting(server, size=(200, 60)) as player:
        await player.click(Hex(9, 10))
        await player.click(Hex(14, 8))
        assert player.line == "1st Division: march to 14,8"
        await player.press("enter")
        await player.until(lambda: "◎" in player.text_of(player.board.map))
        await player.press("f7")
        assert "◎" not in player.text_of(player.board.map)


@pytest.mark.long
async def test_the_forces_give_price_order_and_news_and_start_an_order(server):
    async with sitting(server, size=(200, 60)) as player:
        await player.say("Leclerc, by courier: withdraw")
        async with server.seat("umpire") as umpire:
            await umpire.send("resolve")
        await player.sees("It is 07:20")
        shown = player.text_of(player.board.forces)
        for words in ("Leclerc costs 1", "▸ hold", "sent: withdraw", "news of 07:00, 20 min old"):
            assert words in shown
        await player.press("f3", "down", "enter")
        assert (player.line, player.board.map.cursor) == ("Marchand: ", (8, 10))


@pytest.mark.long
async def test_the_desk_the_pool_the_bid_the_deadline_and_who_is_writing(server):
    async with sitting(server, size=(80, 24)) as player:
        async with server.seat("marchand"), server.seat("umpire") as umpire:
            await umpire.send("deadline 30m")
        points = player.view.desk.points
        await player.say("bid 2")
        await player.sees(f"Pool {points - 2} bid 2")
        status = player.text_of(player.board.status)
        assert ("writing: Marchand" in status, " left" in status, "07:00" in status) == (True,) * 3
        await player.press("f5", "enter")
        assert player.line == "cancel 1"
        await player.press("enter")
        await player.sees("Nothing written")


async def test_a_dispatch_is_unread_until_chosen_and_then_the_map_jumps_to_its_place(server):
    async with sitting(server) as player:
        async with server.seat("umpire") as umpire:
            await umpire.send("tell duval: Fires have been seen in Black Wood.")
        await player.sees("1 unread")
        await player.press("f4")
        await player.until(lambda: "unread" not in player.text())
        await player.sees("22,16 Black Wood")


@pytest.mark.long
async def test_a_letter_of_several_lines_keeps_its_draft_and_is_sent_whole(server):
    async with sitting(server) as player:
        await player.press("ctrl+l")
        await player.type("Sir,")
        await player.press("enter", "escape", "ctrl+l")
        await player.type("Wait.")
        await player.press("ctrl+s")
        await player.sees("Marchand is at the council of war")
        assert player.view.desk.written[0].text == "write Marchand: Sir,\nWait."
        await player.press("ctrl+l")
        assert "Wait." not in player.text_of(player.app.screen.query_one("TextArea"))


async def test_a_lost_connection_shows_keeps_what_was_typed_and_mends_itself(server):
    async with sitting(server) as player:
        await server.stop()
        await player.sees("CONNECTION LOST")
        await player.say("bid 1", "as soon as the connection")
        await player.type("Marchand: ho")
        await server.start()
        await player.sees("You bid 1")
        assert (player.line, "CONNECTION LOST" in player.text()) == ("Marchand: ho", False)


@pytest.mark.long
async def test_the_umpire_sees_the_truth_looks_through_any_seats_eyes_and_moves_a_unit(server):
    async with sitting(server, "umpire", size=(200, 60), look=Look.LIGHT) as umpire:
        assert "/r7" in umpire.text_of(umpire.board.map)
        await umpire.press("ctrl+o")
        await umpire.sees("Through Duval's eyes")
        assert "r7" not in umpire.text()
        await umpire.say("move r7 to 3,10")
        await umpire.until(lambda: "/E1" in umpire.text_of(umpire.board.map))
        await umpire.press(*["ctrl+o"] * 5)
        await umpire.sees("Umpire: the truth")
        await umpire.click(Hex(3, 10))
        await umpire.click(Hex(2, 2))
        assert umpire.line == "move r7 to 2,2"

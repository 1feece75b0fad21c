"""The umpire's screen, with real keys against a real server."""

import pytest

from kriegsspiel_client.terminal.overlays.long_answer import LongAnswer
from tests.support.battle import foot, general, scenario_text
from tests.support.serving import Server
from tests.support.terminal import sitting


async def hold(umpire):
    await umpire.say("review on")
    await umpire.say("resolve", "HELD")


def notes_at(umpire, spot):
    umpire.board.map.point_at(spot)
    return str(umpire.board.notes.content)


async def test_a_courier_is_on_the_true_map_and_in_the_notes(tmp_path):
    blue = [general("blue", "2,5"), general("ney", "29,5"), foot("div", "29,5", leader="ney")]
    async with (
        Server(tmp_path, scenario_text(blue=blue, red=[foot("r", "15,1")])) as server,
        sitting(server, "umpire", size=(200, 60)) as umpire,
        server.seat("blue") as player,
    ):
        await player.send("ney, by courier: withdraw")
        await umpire.say("resolve", "It is 07:20")
        courier = next(each for each in umpire.view.console.couriers if each.id[:4] == "blue")
        assert "✉" in umpire.text_of(umpire.board.map)
        assert "✉ courier" in umpire.text_of(umpire.board.legend)
        assert f"✉ {courier.id}: {courier.text}" in notes_at(umpire, courier.at)


@pytest.mark.long
async def test_a_leaders_picture_is_shown_alone_or_as_ghosts_over_the_truth(server):
    async with sitting(server, "umpire", size=(200, 60)) as umpire:
        await umpire.say("resolve", "It is 07:20")
        await umpire.press("ctrl+o")
        await umpire.sees("Through Duval's eyes")
        assert "/r7" not in umpire.text_of(umpire.board.map)
        await umpire.press("ctrl+y")
        await umpire.sees("Truth, and Duval's")
        assert all(each in umpire.text_of(umpire.board.map) for each in ("/r7", "~"))
        contact = umpire.board.beliefs.picture.contacts[0]
        assert f"He believes: {contact.id}" in notes_at(umpire, contact.at)
        await umpire.press("escape")
        await umpire.sees("Umpire: the truth")
        assert "~" not in umpire.text_of(umpire.board.map)


async def test_the_seats_say_who_is_ready_and_picking_one_shows_his_desk(server):
    async with sitting(server, "umpire") as umpire, server.seat("duval") as duval:
        await duval.send("Leclerc: hold")
        await duval.send("ready")
        async with server.seat("hohenberg"):
            await umpire.sees("●Hohenberg")
        await umpire.sees("○Hohenberg")
        seats = umpire.text_of(umpire.board.seats)
        assert f"●Duval ✓ {duval.view.desk.points}p ✎1" in seats
        await umpire.press("f5", "enter")
        await umpire.sees("Duval's desk")
        assert "1. Leclerc: hold" in umpire.text_of(umpire.board.desk)
        assert "Through Duval's eyes" in umpire.text()


@pytest.mark.parametrize("size", [(80, 24), (120, 38)])
async def test_twenty_seats_are_all_on_show(tmp_path, size):
    sides = {
        side: [
            each
            for n, letter in enumerate("abcdefghi", start=1)
            for each in (
                general(f"{letter}{side}", f"{column},{n}", seat=True),
                foot(f"{letter}{side}s", f"{column},{n}", leader=f"{letter}{side}"),
            )
        ]
        for side, column in (("blue", 2), ("red", 29))
    }
    async with (
        Server(tmp_path, scenario_text(**sides)) as server,
        sitting(server, "umpire", size=size) as umpire,
    ):
        shown = umpire.text_of(umpire.board.seats)
        assert len(umpire.view.console.seats) == 20
        assert all(seat.name in shown for seat in umpire.view.console.seats)
        assert umpire.board.seats.size.height <= 4


@pytest.mark.long
async def test_picking_a_matter_begins_its_answer_or_its_restatement(server):
    async with sitting(server, "umpire", size=(80, 24)) as umpire, server.seat("duval") as duval:
        await umpire.say("rulings on")
        await duval.send("ask umpire: Is the [b]ford[/b] deep?")
        await duval.send("refer: Marchand: amuse the enemy")
        await umpire.sees("queue 2")
        assert "1. Duval, question" in umpire.text_of(umpire.board.matters)
        await umpire.press("f8", "down", "enter")
        assert umpire.line == "restate 2: Marchand: amuse the enemy"
        await umpire.press("f8", "up", "enter")
        assert umpire.line == "answer 1: "
        await umpire.sees("Is the [b]ford[/b] deep?")
        await umpire.say("Knee deep.")
        await umpire.sees("queue 1")


@pytest.mark.parametrize("size", [(80, 24), (120, 38)])
@pytest.mark.long
async def test_a_held_pulse_is_one_screen_and_one_key_that_waits_for_an_unsent_line(server, size):
    async with sitting(server, "umpire", size=size) as umpire, server.seat("duval") as duval:
        await duval.send("d'Aubry: attack Obermühle")
        await hold(umpire)
        held = umpire.view.console.held
        assert held.digest[:30] in umpire.text_of(umpire.board.happened)
        assert held.told[0].text[:30] in umpire.text_of(umpire.board.told)
        assert "review on" in umpire.text_of(umpire.board.status)
        assert bool(umpire.board.map.region.area) == (size == (120, 38))
        await umpire.type("reword 1: Ha")
        await umpire.press("ctrl+g")
        await umpire.sees("not sent yet")
        assert (umpire.line, duval.view.status.state) == ("reword 1: Ha", "review")
        await umpire.press("escape", "ctrl+g")
        await duval.wait_until(lambda view: view.status.window == 2)
        await umpire.until(lambda: "HELD" not in umpire.text())
        assert "About to be told" not in umpire.text()


@pytest.mark.long
async def test_keys_in_the_review_write_the_lines_that_change_it(server):
    async with sitting(server, "umpire") as umpire, server.seat("duval") as duval:
        await duval.send("d'Aubry: attack Obermühle")
        await hold(umpire)
        await umpire.press("f9")
        first = umpire.board.told.current
        await umpire.press("space")
        assert first.text in umpire.text_of(umpire.app.screen.query_one("Static"))
        await umpire.press("escape", "enter")
        assert umpire.line == f"reword {first.id}: {first.text}"
        await umpire.say(" [b]Ha!")
        await umpire.until(lambda: "✎" in umpire.text_of(umpire.board.told))
        await umpire.press("f9", "delete")
        assert umpire.line == f"strike {first.id}"
        await umpire.press("enter")
        await umpire.until(lambda: "struck" in umpire.text_of(umpire.board.told))
        await umpire.press("f9", "f9", "enter")
        assert umpire.line == "why"
        row = next(
            n for n, each in enumerate(umpire.board.happened.items) if "d'Aubry took" in each.text
        )
        await umpire.press("f9", "f9", *["down"] * row, "enter")
        assert umpire.line == "why aubry"
        await umpire.press("ctrl+r")
        assert umpire.line == "resolve again"
        await umpire.press("up")
        assert umpire.line == "why aubry"


@pytest.mark.long
async def test_a_wide_table_keeps_its_columns_and_scrolls_both_ways(server):
    rows = [f"row {n:<3}" + "  ".join(f"cell{n}-{c:<6}" for c in range(9)) for n in range(60)]
    async with sitting(server, "umpire", size=(80, 24)) as umpire:
        await umpire.app.push_screen(LongAnswer("seats", "\n".join(rows)))
        await umpire.sees(rows[1][:70])
        await umpire.press("end", *["right"] * 8)
        await umpire.sees("cell59-8")
        await umpire.type("why")
        await umpire.until(lambda: umpire.line == "why")


async def test_a_long_answer_opens_under_the_line_that_asked_for_it(server):
    async with sitting(server, "umpire") as umpire:
        await umpire.say("seats", "Esc closes")
        assert "Hohenberg" in umpire.text_of(umpire.app.screen.query_one("Static"))


@pytest.mark.long
async def test_with_twenty_players_every_digest_is_on_the_first_screen(tmp_path):
    def army(side, column):
        leaders = [general(f"{side}{n}", f"{column},{n}", seat=True) for n in range(1, 10)]
        troops = [foot(f"{each['id']}x", each["at"], leader=each["id"]) for each in leaders]
        return [general(side, f"{column},5"), *leaders, *troops]

    async with (
        Server(tmp_path, scenario_text(blue=army("blue", 10), red=army("red", 20))) as server,
        sitting(server, "umpire", size=(120, 38)) as umpire,
    ):
        for seat in umpire.app.connection.briefing.seats:
            async with server.seat(seat) as player:
                await player.send("me: march to 15,5")
        await hold(umpire)
        told = umpire.view.console.held.told
        digests = [each for each in told if each.kind == "digest"]
        assert len(digests) == 20 and len(told) > 38
        for each in digests:
            await umpire.sees(f" {each.id} {each.text[:20]}")

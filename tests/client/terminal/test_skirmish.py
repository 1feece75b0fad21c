"""The full-screen client, in a skirmish."""

from contextlib import asynccontextmanager

import pytest

from kriegsspiel_client.terminal.map.zoom import SKIRMISH_ZOOMS
from kriegsspiel_client.terminal.skirmish import exchanges
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import LogLine
from tests.client.yard import yard
from tests.support.serving import Server
from tests.support.terminal import sitting


@asynccontextmanager
async def playing(folder, source=None, seat="ames", **options):
    async with (
        Server(folder, source or yard()) as server,
        server.seat("umpire") as connection,
        sitting(server, seat, **options) as player,
    ):

        async def umpire(*lines):
            for line in lines:
                answer = await connection.send(line)
                assert answer.ok, answer.text

        yield player, umpire


def paper_at(player, spot):
    board = player.board.map
    x, y = board.offset_of(spot) + board.region.offset
    return next(iter(player.strips()[y].crop(x, x + 1))).style.bgcolor.triplet


@pytest.mark.parametrize("size", [(80, 24), (120, 38), (200, 60)], ids=str)
async def test_it_opens_on_the_whole_map_with_the_log_the_men_and_the_goal(tmp_path, size):
    async with playing(tmp_path, size=size) as (player, _):
        board = player.board
        assert all(each in player.text_of(board.map) for each in ("Barn", "⚑", "E1", "Du", "╬"))
        assert board.dispatches.region.y >= board.map.region.bottom
        assert "12:00:00" in player.text_of(board.dispatches)
        assert all(each in player.text_of(board.status) for each in ("12:00:00", "⚑", "3:00"))
        await player.press("f3")
        forces = player.text_of(board.forces)
        assert "rifle 5+10, 1 grenade" in forces
        assert forces.count("out of earshot") == 1


@pytest.mark.parametrize("look", list(Look))
@pytest.mark.long
async def test_a_house_and_a_mans_stance_and_facing_show_at_every_zoom(tmp_path, look):
    async with playing(tmp_path, size=(200, 60), look=look) as (player, _):
        await player.press(*["pageup"] * len(SKIRMISH_ZOOMS))
        for zoom in SKIRMISH_ZOOMS:
            assert player.board.map.zoom == zoom
            drawn = player.text_of(player.board.map)
            assert all(sign in drawn for sign in '═╬▄"∴▁→'), zoom
            if look is Look.MONO:
                assert "▒" in drawn
            else:
                assert sum(paper_at(player, Hex(2, 1))) < sum(paper_at(player, Hex(3, 2))) * 0.7
            await player.press("pagedown")


async def test_at_night_lamplight_is_brighter_than_the_dark(tmp_path):
    async with playing(tmp_path, yard(hour=23)) as (player, _):
        assert sum(paper_at(player, Hex(15, 4))) > sum(paper_at(player, Hex(12, 1))) + 100
        await player.click(Hex(15, 4))
        assert ", lit" in player.text_of(player.board.notes)


@pytest.mark.long
async def test_pointing_writes_spoken_orders_that_the_server_takes(tmp_path):
    async with playing(tmp_path) as (player, umpire):
        await umpire("set bell health INC")
        await player.sees("✕")
        for typed, spots, line in (
            ("", [(9, 5), (12, 3)], "Cole: fire at E1"),
            ("", [(9, 5), (3, 3)], "Cole: run to the Barn"),
            ("", [(9, 5), (7, 6)], "Cole: give first aid to Bell"),
            ("", [(20, 6), (12, 3)], "Dunn: charge E1"),
            ("", [(10, 1)], "me: run to 10,1"),
            ("all: crawl", [(10, 1)], "all: crawl to 10,1"),
            ("me: throw a grenade at", [(12, 3)], "me: throw a grenade at E1"),
            ("Cole: carry", [(7, 6), (3, 3)], "Cole: carry Bell to the Barn"),
        ):
            await player.type(typed)
            for spot in spots:
                await player.click(Hex(*spot))
            assert player.line == line
            await player.press("enter")
            await player.sees("✓")
            assert player.line == ""
        await player.click(Hex(9, 5))
        await player.click(Hex(1, 1))
        assert player.line == "Cole: "
        await player.sees("Nobody can go there")


async def test_the_notes_give_cover_from_the_nearest_enemy(tmp_path):
    async with playing(tmp_path) as (player, _):
        for spot, note in (
            ((5, 6), "good cover from E1"),
            ((3, 2), "no line of fire from E1"),
            ((10, 1), "no cover from E1"),
            ((12, 3), "E1: a civilian, crouching"),
        ):
            await player.click(Hex(*spot))
            assert note in player.text_of(player.board.notes)


async def test_news_ages_in_seconds(tmp_path):
    async with playing(tmp_path, size=(200, 60)) as (player, umpire):
        await umpire("move rolf to 4,2", "resolve")
        await player.sees("12:00:05")
        assert "no word for 5 s" in player.text_of(player.board.forces)
        assert "5″" in player.text_of(player.board.map)
        assert "ends in 2:55" in player.text_of(player.board.status)


async def test_you_are_the_man_who_takes_over_and_the_end_says_who_lived(tmp_path):
    async with playing(tmp_path) as (player, umpire):
        await umpire("set ames health INC", "resolve")
        await player.until(lambda: player.view.picture.figure != "ames")
        name = player.view.picture.figure.title()
        await player.sees(f"{name} you")
        assert player.text_of(player.board.status).startswith(name)
        await umpire("end red")
        await player.sees("DEFEAT")
        page = player.text_of(player.app.screen.query_one(".frame"))
        assert "The Section had 1 of 4 hit." in page
        assert player.view.status.result.epilogue[0][:20] in page
        assert " men" not in page


async def test_the_keys_and_the_legend_speak_of_this_scale(tmp_path):
    async with playing(tmp_path) as (player, _):
        await player.press("f1")
        await player.sees("how far your voice carries")
        await player.press("left", "left")
        await player.sees("crouching")
        page = player.text_of(player.app.screen.query_one("#page"))
        assert all(each in page for each in ("open door", "window", "pinned", "30″"))
        assert not any(each in page for each in ("courier", "square", "cavalry", "radius"))


async def test_a_mans_name_stays_text(tmp_path):
    async with playing(tmp_path, yard(bell="[b]Bell[/b]")) as (player, _):
        assert "[b]Bell[/b]" in player.text_of(player.board.forces)


async def test_the_umpire_sees_every_man_and_a_held_pulse_to_the_second(tmp_path):
    async with playing(tmp_path, seat="umpire") as (console, umpire):
        assert "earshot" not in console.text()
        assert all(tag in console.text_of(console.board.map) for tag in ("Am", "Ro", "Co"))
        await umpire("review on", "resolve")
        await console.sees("What happened, to 12:00:05")


def test_each_exchange_has_a_bracket_and_a_long_count_hangs_inside_it():
    counts = (
        [(1, "Ames fires.")],
        [(2, "Cole fires at [b]E1, who is hit.")],
        [(1, "Bell runs.")],
        [],
    )
    log = [LogLine(number, "", "", None, counts=tuple(each)) for number, each in enumerate(counts)]
    assert [row.plain for row in exchanges.rows(log, 26).values()] == [
        "┌1  Ames fires.",
        "└2  Cole fires at [b]E1,\n    who is hit.",
        "─1  Bell runs.",
    ]


def test_counts_that_share_a_line_of_the_log_each_have_a_row():
    counts = [(1, "Ames runs."), (2, "Bell is hit.")], [(3, "Cole fires."), (4, "Bell runs.")]
    log = [LogLine(number, "", "", None, counts=tuple(each)) for number, each in enumerate(counts)]
    assert [row.plain for row in exchanges.rows(log, 26).values()] == [
        "┌1  Ames runs.\n│2  Bell is hit.",
        "│3  Cole fires.\n└4  Bell runs.",
    ]


async def test_what_the_digest_says_is_not_said_again_below_it(tmp_path):
    async with playing(tmp_path, size=(200, 60)) as (player, umpire):
        await umpire("impose bell: run 5 m north", "resolve")
        await player.sees("is in position")
        assert player.text_of(player.board.dispatches).count("is in position") == 1

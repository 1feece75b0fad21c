"""A server that is left to run."""

import asyncio
import logging
from contextlib import closing

import pytest
from attrs import evolve

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store import folder_watch
from kriegsspiel_server.store.data_folder import create_game, listing, new_terms
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.saved_games import address, replace_code
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_server.table.timing.timetable_parser import read_timetable
from kriegsspiel_shared.protocol.invitations import Invitation
from tests.support.club import Listener
from tests.support.serving import FakeClock, Server, moment

DAY = 86_400


def on_disk(game):
    with closing(GameFile.open(game.path)) as file:
        return file.load()


def another_game(server, **terms):
    terms = evolve(new_terms("another", ()), **terms)
    folder = server.game.path.parent
    return create_game(folder, load(read_source("alde")), terms, now=server.clock())


async def play_a_window(server, seat):
    """Gives what he found on coming in."""
    async with server.seat(seat) as player:
        found = player.view
        if found.status.result is None:
            for line in write_orders(player.briefing, found):
                await player.send(line)
            await player.send("ready")
    return found


@pytest.mark.long
async def test_the_hundred_days_is_played_out_over_weeks_with_absences_and_restarts(
    tmp_path, public_inbox
):
    inbox = public_inbox
    clock = FakeClock("2027-03-15T07:00Z")
    timetable = read_timetable("20:00 Europe/Brussels except Sun")
    source = read_source("hundred-days")
    async with Server(tmp_path, source, clock=clock, timetable=timetable) as server:
        async with server.seat("umpire") as umpire:
            for holder in ("me", "blucher"):
                assert (await umpire.send(f"notify {holder}: {inbox.address(holder)}")).ok
        # Wellington only ever looks in, so no window closes before its time.
        away = {"blucher": range(2, 9), "reille": range(4, 12)}
        found, closings = {}, []
        for day in range(60):
            for seat in ("napoleon", "blucher", "reille"):
                if day not in away.get(seat, ()):
                    found[seat, day] = await play_a_window(server, seat)
            async with server.seat("wellington") as wellington:
                status = wellington.view.status
            if status.result:
                break
            closings.append(status.deadline)
            if day in (3, 10, 14):
                await server.stop()
                clock.now += 3 * DAY if day == 14 else 30
                await server.start()
            await server.run_until(clock.now - clock.now % DAY + DAY + 7 * 3600)
            assert on_disk(server.game).session.window - status.window in (0, 1)

    assert status.clock == "1815-06-18T22:00:00" and clock.now > moment("2027-04-05T00:00Z")
    assert all(side.losses for side in status.result.sides.values())
    hours = {(each[:10] > "2027-03-27", each[11:16]) for each in closings}
    assert hours == {(False, "19:00"), (True, "18:00")}
    assert not {each[:10] for each in closings} & {"2027-03-21", "2027-03-28", "2027-04-04"}
    assert found["napoleon", 15].status.window == found["napoleon", 14].status.window
    assert "The server was down" in str(inbox.texts("blucher"))
    told = [text for text in inbox.texts("me") if text.startswith("Absent")]
    assert [text.split()[-1] for text in told] == ["Blücher.", "Reille."]
    for seat, stand_in in (("blucher", "computer"), ("reille", "referee")):
        digest = [line.text for line in found[seat, away[seat].stop].log if line.digest][-1]
        assert digest.startswith(f"The {stand_in} gives you back") and "You have missed" in digest
    assert inbox.texts("blucher")[-1].startswith("The game is over.")
    assert server.registry.next_alarm is None


async def test_deadlines_run_in_a_game_that_was_added_and_that_nobody_has_opened(tmp_path):
    async with Server(tmp_path, clock=FakeClock("2027-01-04T07:00Z")) as server:
        game = another_game(server, timetable=Timetable(3600))
        await server.run_until(server.clock.now + 120)
        await server.run_until(server.clock.now + 2 * 3600)
        assert on_disk(game).session.window == 3


async def test_an_open_game_is_read_again_only_when_an_unknown_code_is_tried(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(folder_watch, "listing", lambda path: read.append(path) or listing(path))
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock) as server, server.seat("duval") as duval:
        await duval.send("Marchand: hold")
        replace_code(server.game.path, "hohenberg")
        added = another_game(server)
        await server.run_until(clock.now + 120)
        assert read == [added.path]
        server.game = listing(server.game.path)
        async with server.seat("hohenberg") as hohenberg:
            assert (await hohenberg.send("Pálffy: hold")).ok
        assert read == [added.path, server.game.path]


async def test_a_machine_that_has_slept_does_not_close_the_window(tmp_path):
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=Timetable(3600)) as server:
        clock.now += 5 * DAY
        await server.run_until(clock.now + 1)
        sitting = on_disk(server.game).session
        assert (sitting.window, sitting.closes_ms // 1000) == (1, clock.now + 3599)


async def test_a_deadline_that_cannot_be_stored_is_tried_each_minute(tmp_path, monkeypatch, caplog):
    def full(*_):
        raise StoreError("The disk is full.")

    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=Timetable(60)) as server:
        await server.run_until(clock.now + 1)
        with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
            patch.setattr(GameFile, "commit", full)
            await server.run_until(clock.now + 150)
        assert caplog.text.count("The disk is full.") == 2
        await server.run_until(clock.now + 30)
        assert on_disk(server.game).session.window == 2


async def test_a_game_that_is_put_out_of_memory_plays_on_and_betrays_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("kriegsspiel_server.host.game_registry._MOST_IN_MEMORY", 1)
    async with (
        Server(tmp_path) as server,
        Listener(server.invitation("duval")) as duval,
        server.seat("hohenberg") as hohenberg,
    ):
        url = server.invitation("duval").url
        async with Listener(Invitation(url, another_game(server).codes["duval"])) as stranger:

            async def put_away():
                await stranger.send("help")
                await server.registry.settled()
                assert server.registry._open[server.game.path]._game_cache.loaded is None

            await duval.send("ready")
            await put_away()
            had = len(duval.updates)
            await hohenberg.send("Lindner: hold")
            await duval.complete("")
            assert len(duval.updates) == had
            await put_away()
            await hohenberg.send("ready")
            view = await asyncio.wait_for(duval.wait_until(lambda v: v.status.window == 2), 20)
            async with server.seat("duval") as afresh:
                assert view == afresh.view


@pytest.mark.parametrize("error", [365 * DAY, -365 * DAY])
@pytest.mark.parametrize("seconds", [DAY, 240])
async def test_a_clock_that_is_wrong_for_a_tick_leaves_the_deadline_where_it_was(
    tmp_path, inbox, error, seconds
):
    clock = FakeClock("2027-01-04T07:00Z")
    finish = round((clock.now + 9 * DAY) * 1000)
    server = Server(tmp_path, clock=clock, timetable=Timetable(seconds), finish_ms=finish)
    address(server.game.path, "duval", inbox.address("duval"))
    async with server:
        await server.run_until(clock.now + 10)
        before = on_disk(server.game).session
        for step in (error, -error):
            clock.now += step
            await server.run_until(clock.now + 1)
        after = on_disk(server.game).session
        assert (after.window, after.closes_ms, after.finish_ms) == (1, before.closes_ms, finish)
        await server.run_until(before.closes_ms / 1000)
        assert on_disk(server.game).session.window == 2
    assert "The server was down" not in str(inbox.got)


async def test_a_server_that_starts_with_a_wrong_clock_is_put_right_by_the_next_start(tmp_path):
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=Timetable(DAY)) as server:
        closes = on_disk(server.game).session.closes_ms
        for step in (365 * DAY, -365 * DAY):
            await server.stop()
            clock.now += step
            await server.start()
            await server.run_until(clock.now + 1)
        assert on_disk(server.game).session.closes_ms == closes


async def test_a_window_that_opens_by_a_wrong_clock_gets_an_ordinary_deadline(tmp_path):
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=Timetable(DAY)) as server:
        async with server.seat("umpire") as umpire:
            clock.now += 365 * DAY
            await umpire.send("resolve")
            clock.now -= 365 * DAY
        await server.run_until(clock.now + 1)
        assert 0 <= clock.now + DAY - on_disk(server.game).session.closes_ms / 1000 <= 1


async def test_a_deadline_from_a_wrong_clock_is_put_right_after_a_full_disk(tmp_path, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    clock = FakeClock("2027-01-04T07:00Z")
    async with (
        Server(tmp_path, clock=clock, timetable=Timetable(DAY)) as server,
        server.seat("umpire") as umpire,
    ):
        clock.now += 365 * DAY
        await umpire.send("resolve")
        clock.now -= 365 * DAY
        with monkeypatch.context() as patch:
            patch.setattr(GameFile, "commit", full)
            await server.run_until(clock.now + 1)
        await umpire.send("seats")
        await server.run_until(clock.now + 120)
        assert on_disk(server.game).session.closes_ms / 1000 <= clock.now + DAY

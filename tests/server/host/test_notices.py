import asyncio
import logging
import sys

import pytest
from apprise.plugins.custom_json import NotifyJSON

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.timing.timetable import Timetable
from tests.support.battle import alde
from tests.support.serving import FakeClock, Server, moment

DAILY = Timetable(times=(20 * 3600,), zone="Europe/London")


@pytest.fixture
async def post(tmp_path, inbox, public_inbox):
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=DAILY) as server:
        holders = ("duval", "marchand", "hohenberg", "me", "all")
        await say(server, "umpire", *(f"notify {each}: {inbox.address(each)}" for each in holders))
        await later(server, 1)
        assert inbox.texts("duval") == ["Notices of this game will come here."]
        inbox.got.clear()
        yield server


async def say(server, seat, *lines):
    async with server.seat(seat) as player:
        for line in lines:
            answer = await player.send(line)
            assert answer.ok, answer.text
    return answer.text


async def later(server, minutes):
    await server.run_until(server.clock.now + 60 * minutes)


async def test_those_who_are_not_ready_are_reminded_and_each_gets_his_own_digest(post, inbox):
    await say(post, "hohenberg", "ready")
    await post.run_until(moment("2027-01-04T19:00Z"))
    assert inbox.texts("duval") == [
        "Write by 20:00 on Monday 4 January, Europe/London. You are not ready yet. "
        "Your orders stand."
    ]
    assert len(inbox.got) == 1
    await post.run_until(moment("2027-01-04T20:01Z"))
    opening = "Write by 20:00 on Tuesday 5 January, Europe/London. Window 2 is open."
    assert inbox.texts("all") == [opening]
    for seat in ("duval", "hohenberg"):
        async with post.seat(seat, take_seat=False) as player:
            digest = [line.text for line in player.view.log if line.digest][-1]
        assert inbox.texts(seat)[-1] == f"{opening} {digest}"


async def test_the_umpire_and_the_player_are_told_of_an_absence_and_nobody_else(post, inbox):
    await say(post, "umpire", "absent after 1")
    await say(post, "duval", "ready")
    await post.run_until(moment("2027-01-04T20:01Z"))
    assert inbox.texts("me") == ["Absent, and relieved: Hohenberg."]
    assert any("the computer runs your seat" in text for text in inbox.texts("hohenberg"))
    assert "Hohenberg" not in str(inbox.texts("duval") + inbox.texts("all"))


async def test_a_players_words_ping_nobody_and_no_code_goes_out(post, inbox):
    code = post.game.codes["marchand"]
    await say(post, "marchand", "help")
    deed = f"Marchand: shout @everyone <!channel> <@&1> {code.lower()}, risk +1"
    await say(post, "duval", deed, "write Marchand: @here")
    await later(post, 6)
    await say(post, "umpire", "resolve")
    await later(post, 1)
    word, digest = inbox.texts("marchand")
    assert word == "There is word for you from Duval."
    assert "shout ＠everyone ‹!channel› ‹＠&1› (a code)" in digest
    sent = str(inbox.got).upper()
    assert "@" not in sent and not any(each in sent for each in post.game.codes.values())


async def test_a_notice_is_tried_again_even_over_a_restart_and_logs_no_address(post, inbox, caplog):
    caplog.set_level(logging.INFO)
    inbox.refusing = True
    await say(post, "umpire", "resolve")
    await later(post, 10)
    assert "failing, 3 times running" in await say(post, "umpire", "notices")
    await post.stop()
    inbox.refusing = False
    await post.start()
    await later(post, 60)
    assert len(inbox.texts("duval")) == 1
    assert "failing" not in await say(post, "umpire", "notices")
    assert "did not get through" in caplog.text and "/duval" not in caplog.text


async def test_one_that_never_gets_through_is_given_up(post, inbox):
    await say(post, "umpire", "deadline off")
    await later(post, 1)
    told = "The umpire has changed the deadline. There is no deadline for now."
    assert inbox.texts("duval") == [told]
    inbox.refusing, inbox.tries = True, 0
    await say(post, "umpire", "tell duval: Hello.")
    await later(post, 10_000)
    assert (inbox.tries, post.registry.next_alarm) == (8, None)


async def test_a_service_that_hangs_delays_neither_play_nor_a_stop(post, inbox):
    inbox.answering.clear()
    inbox.reached.clear()
    await say(post, "umpire", "resolve")
    await asyncio.to_thread(inbox.reached.wait, 20)
    assert "has been played" in await say(post, "umpire", "resolve")
    await post.stop()
    assert inbox.reached.is_set() and inbox.got == []
    inbox.answering.set()
    await post.start()
    await later(post, 5)
    assert "Window 3 is open" in str(inbox.texts("duval"))


async def test_a_held_pulse_is_told_to_the_umpire_alone(post, inbox):
    await say(post, "umpire", "review on", "resolve")
    await later(post, 1)
    assert [path for path, _ in inbox.got] == ["/me"]


async def test_a_seat_that_is_handed_to_another_person_loses_its_addresses(post, inbox):
    await say(post, "umpire", "hand duval to Anna", "notify hohenberg off", "resolve")
    await later(post, 1)
    assert {path for path, _ in inbox.got} == {"/all", "/marchand"}


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("somewhere", "no address"),
        ("nosuch://127.0.0.1/box", "no address"),
        ("json://127.0.0.1/a json://127.0.0.1/b", "no address"),
        ("json://127.0.0.1/box?template=notes.txt", "name a file"),
        ("json://127.0.0.1/" + "x" * 1000, "at most 1,000"),
    ],
)
def test_a_bad_address_is_refused(address, said, public_inbox):
    game = alde()
    assert said in game.say("umpire", f"notify duval: {address}").text
    assert game.running.file.addresses() == []


def test_an_address_is_never_shown_and_an_assistant_sets_none(public_inbox):
    game, address = alde(), "json://me:hunter2@127.0.0.1/box"
    game.write("umpire", f"notify duval: {address}", "assistant Anna")
    assert not game.say("umpire:Anna", f"notify duval: {address}").ok
    shown = [game.write("umpire", line).text for line in ("notices", "overrides")]
    assert "json://…" in shown[0] and "hunter2" not in str(shown) + game.news("umpire")


async def test_a_notice_is_cut_to_a_text_message_and_keeps_its_deadline(
    tmp_path, public_inbox, monkeypatch
):
    monkeypatch.setattr(NotifyJSON, "body_maxlen", 160)
    monkeypatch.setattr(NotifyJSON, "title_maxlen", 0)
    source = read_source("alde").replace('title = "', 'title = "' + "A long title. " * 12, 1)
    clock = FakeClock("2027-09-28T07:00Z")
    daily = Timetable(times=(20 * 3600,), zone="America/Argentina/Buenos_Aires")
    async with Server(tmp_path, source, clock=clock, timetable=daily) as server:
        await say(server, "umpire", f"notify duval: {public_inbox.address('duval')}")
        await server.run_until(moment("2027-09-29T00:00Z"))
    text = public_inbox.texts("duval")[-1]
    assert 150 < len(text) <= 160
    assert "Write by 20:00 on Wednesday 29 September, America/Argentina/Buenos_Aires." in text


def test_without_the_extra_the_umpire_is_told_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert "'notices' extra" in alde().say("umpire", "notify duval: json://127.0.0.1/").text

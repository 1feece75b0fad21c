"""The wire protocol, spoken raw and through the Python API."""

import asyncio
import time
import urllib.request

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from kriegsspiel_client.connection import Connection, ConnectionLostError, JoinError, Link
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.host import computer_seats
from kriegsspiel_server.host.game_registry import GameRegistry
from kriegsspiel_server.host.rate_limits import RequestAllowance, WrongCodes
from kriegsspiel_server.host.server import listening
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_server.store.game_file import GameFile
from tests.support.serving import Server
from tests.support.wire import hello, raw, receive, request


async def test_a_line_brings_what_is_new_and_then_its_answer(server):
    async with raw(server) as socket:
        await socket.send(request("a", "Marchand: hold"))
        update, answer = await receive(socket), await receive(socket)
    assert (update["picture"], update["desk"]["written"][0]["text"]) == (None, "Marchand: hold")
    assert (answer["type"], answer["id"], answer["ok"]) == ("answer", "a", True)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"code": "AAAA-AAAA-AAAA"}, "wrong-code"),
        ({"protocol": 99, "novelty": 1}, "protocol"),
        ({"take_seat": "yes"}, "bad-frame"),
        ({"after_log": 2**63}, "bad-frame"),
    ],
)
async def test_a_bad_hello_is_turned_away_with_a_reason(server, change, code):
    async with raw(server, greet=False) as socket:
        await socket.send(hello(server, **change))
        assert (await receive(socket))["code"] == code
        with pytest.raises(ConnectionClosed):
            await receive(socket)


async def test_a_bad_frame_gets_a_plain_message_and_the_connection_goes_on(server):
    async with raw(server) as socket:
        for frame in (b"\xc1", "text", request(5, "ready"), hello(server)):
            await socket.send(frame)
            assert (await receive(socket))["code"] == "bad-frame"
        await socket.send(request("a", "help", window=2**64 - 1))
        await socket.send(request("", "help"))
        assert [(await receive(socket))["code"] for _ in range(2)] == ["accepted", "bad-id"]


async def test_a_frame_over_the_limit_closes_the_connection_and_names_the_limit(server):
    async with raw(server) as socket:
        await socket.send(request("a", "x" * 66_000))
        with pytest.raises(ConnectionClosed, match="65536"):
            await receive(socket)
    async with server.seat("duval") as duval:
        assert "64 KiB" in (await duval.send("x" * 66_000)).text


async def test_a_flood_is_refused_after_the_burst(server, monkeypatch):
    class Frozen:
        monotonic = staticmethod(lambda: 0.0)

    monkeypatch.setattr("kriegsspiel_server.host.server.time", Frozen)
    async with raw(server) as socket:
        for number in range(205):
            await socket.send(request(str(number), "nonsense"))
        answers = [await receive(socket) for _ in range(205)]
    assert [each["code"] for each in answers] == ["not-understood"] * 200 + ["too-fast"] * 5
    assert "50 a second" in answers[-1]["text"]


async def test_previews_use_up_the_same_allowance_and_then_wait_their_turn(server, monkeypatch):
    class Frozen:
        monotonic = staticmethod(lambda: 0.0)

    monkeypatch.setattr("kriegsspiel_server.host.server.time", Frozen)
    async with raw(server) as socket:
        for _ in range(201):
            await socket.send(msgpack.packb({"type": "preview", "id": "p", "line": "ready"}))
        await socket.send(request("r", "ready"))
        codes = [(await receive(socket))["code"] for _ in range(202)]
    assert codes == ["accepted"] * 201 + ["too-fast"]


def test_the_allowance_refills_at_its_rate():
    allowance = RequestAllowance(50, now=0)
    assert sum(allowance.take(0) for _ in range(300)) == 200
    assert sum(allowance.take(1) for _ in range(300)) == 50


def test_after_ten_wrong_codes_in_a_minute_tries_are_taken_one_a_second():
    codes = WrongCodes()
    for _ in range(10):
        assert codes.wait("a", 0) == 0
        codes.note("a", 0)
    assert [codes.wait("a", 0) for _ in range(11)] == [*range(1, 11), None]
    assert (codes.wait("b", 0), codes.wait("a", 61)) == (0, 0)


async def test_a_browser_is_told_how_to_join(server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with await asyncio.to_thread(opener.open, server.invitation("duval").url) as page:
        assert b"kriegsspiel" in page.read().lower()


async def test_join_takes_a_seat_a_look_does_not_and_a_dropped_connection_keeps_it(server):
    async with server.seat("marchand"), server.seat("leclerc", take_seat=False):
        pass
    async with server.seat("duval") as duval:
        assert duval.view.desk.waiting_for == ("duval", "marchand")


async def test_everyone_gets_the_new_window_when_the_last_is_ready(server):
    async with server.seat("duval") as blue, server.seat("hohenberg") as red:
        await blue.send("ready")
        await red.send("ready")
        assert red.view.status.window == 2
        await asyncio.wait_for(blue.wait_until(lambda view: view.status.window == 2), 10)


async def test_a_client_rejoins_by_itself_sends_again_and_gets_each_letter_once(server):
    links = []
    async with server.seat("duval") as duval, server.seat("umpire") as umpire:
        duval.on_news = lambda news: isinstance(news, Link) and links.append(news.up)
        await umpire.send("tell duval: Before.")
        await server.stop()
        sending = asyncio.create_task(duval.send("Marchand: hold"))
        await server.start()
        assert (await sending).ok
        await umpire.send("tell duval: After.")
        view = await asyncio.wait_for(duval.wait_until(lambda view: len(view.letters) == 2), 10)
    assert [letter.text for letter in view.letters] == ["Before.", "After."]
    assert (len(view.desk.written), links) == (1, [False, True])
    assert len({line.id for line in view.log}) == len(view.log)


async def test_one_players_reconnecting_does_not_trouble_another(server):
    async with server.seat("hohenberg") as red, server.seat("duval"):
        for number in range(10):
            async with server.seat("duval"):
                assert (await red.send(f"write Weiß: {number}")).ok
        assert len(red.view.desk.written) == 10


async def test_a_client_that_runs_out_of_patience_says_that_the_outcome_is_unknown(server):
    async with server.seat("duval", patience=0.1) as duval:
        await server.stop()
        with pytest.raises(ConnectionLostError):
            await duval.send("ready")
    with pytest.raises(JoinError, match="No server answers"):
        await Connection(server.invitation("duval")).__aenter__()


async def test_the_umpire_is_told_when_a_letter_on_the_road_arrives(server):
    async with server.seat("hohenberg") as red, server.seat("umpire") as umpire:
        await umpire.send("resolve")
        await red.wait_until(lambda view: view.status.window == 2)
        await red.send("write Lindner: Make haste.")
        arrivals = set()
        for _ in range(7):
            await umpire.send("resolve")
            arrivals |= {x.arrived for x in umpire.view.letters if x.text == "Make haste."}
    assert arrivals == {None, "1809-05-03T09:00:00"}


async def test_a_view_holds_the_latest_two_hundred_letters_unless_all_are_asked_for(server):
    async with server.seat("umpire") as umpire:
        for number in range(205):
            await umpire.send(f"tell duval: {number}")
    async with server.seat("duval") as recent, server.seat("duval", history=True) as whole:
        assert [letter.id for letter in recent.view.letters] == list(range(6, 206))
        assert len(whole.view.letters) == 205


async def test_a_lone_surrogate_is_carried_as_a_replacement_character(server):
    async with server.seat("duval") as duval:
        await duval.send("write Marchand: a\ud800b")
        assert duval.view.desk.written[0].text == "write Marchand: a\ufffdb"


async def test_a_line_that_cannot_be_stored_is_refused_and_can_be_sent_again(server, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    async with server.seat("duval") as duval:
        with monkeypatch.context() as patch:
            patch.setattr(GameFile, "commit", full)
            assert (await duval.send("Marchand: hold", id="a")).code == "not-stored"
        assert duval.view.desk.written == ()
        assert (await duval.send("Marchand: hold", id="a")).ok


async def test_against_the_computer_a_players_ready_plays_the_pulse(tmp_path):
    async with Server(tmp_path, computer=("hohenberg",)) as server, server.seat("duval") as duval:
        for window in (2, 3, 4):
            await duval.send("ready")
            assert duval.view.status.window == window
        async with server.seat("hohenberg") as red:
            assert (await red.send("Weiß: hold")).code == "computer-seat"
            assert any(unit.told for unit in red.view.picture.units)


@pytest.mark.parametrize(
    "player", [lambda *_: 1 / 0, lambda *_: time.sleep(0.5)], ids=["fails", "slow"]
)
async def test_a_computer_that_fails_or_is_slow_does_not_hold_the_game(
    tmp_path, monkeypatch, player
):
    monkeypatch.setattr(computer_seats, "THINKING_SECONDS", 0.05)
    async with (
        Server(tmp_path, computer=("hohenberg",), player=player) as server,
        server.seat("duval") as duval,
    ):
        await duval.send("ready")
        assert duval.view.status.window == 2


@pytest.mark.long
async def test_a_game_of_computers_starts_paused_and_plays_itself_once_resumed(tmp_path):
    async with (
        Server(tmp_path, computer=("duval", "hohenberg")) as server,
        server.seat("umpire") as umpire,
    ):
        assert (umpire.view.status.state, umpire.view.status.window) == ("paused", 1)
        await umpire.send("resume")
        view = await asyncio.wait_for(umpire.wait_until(lambda view: view.status.result), 60)
    assert view.status.result.pulses > 5


async def test_a_game_that_nobody_is_in_is_closed_and_opens_again(server, monkeypatch):
    monkeypatch.setattr("kriegsspiel_server.host.game_registry._LINGER_SECONDS", 0)
    async with server.seat("duval") as duval:
        await duval.send("Marchand: hold")
    async with asyncio.timeout(10):
        while server.registry._open:
            await server.registry.check_alarms()
            await asyncio.sleep(0.01)
    async with server.seat("duval") as duval:
        assert len(duval.view.desk.written) == 1


async def test_a_player_who_rejoins_gets_his_own_history_and_nothing_of_the_enemys(server):
    async with server.seat("duval") as duval, server.seat("hohenberg") as hohenberg:
        for window in range(3):
            await hohenberg.send(f"Pálffy: march to 2{window + 5},2")
            await hohenberg.send(f"write Weiß: Secret {window}.")
            await duval.send(f"Marchand: march to {window + 9},10")
            await hohenberg.send("ready")
            await duval.send("ready")
            await hohenberg.wait_until(lambda view, n=window: view.status.window == n + 2)
        stayed = duval.view
    async with server.seat("duval") as again:
        assert again.view == stayed
        assert len({letter.id for letter in stayed.letters}) == len(stayed.letters) >= 3
        assert not any(word in repr((again.briefing, stayed)) for word in ("Pálffy", "Secret"))


@pytest.mark.parametrize(("proxied", "blamed"), [(True, "192.0.2.7"), (False, "127.0.0.1")])
async def test_a_forwarded_address_is_believed_only_behind_a_proxy(
    server, monkeypatch, proxied, blamed
):
    noted = []
    monkeypatch.setattr(WrongCodes, "note", lambda _, address, now: noted.append(address))
    header = {"X-Forwarded-For": "192.0.2.99, 192.0.2.7"}
    async with (
        listening(GameRegistry(write_orders), "127.0.0.1", 0, proxied=proxied) as port,
        connect(f"ws://127.0.0.1:{port}/", proxy=None, additional_headers=header) as socket,
    ):
        await socket.send(hello(server))
        assert ((await receive(socket))["code"], noted) == ("wrong-code", [blamed])


@pytest.mark.parametrize("changes", [False, True])
async def test_only_a_client_that_asks_is_sent_just_the_units_that_changed(server, changes):
    async with raw(server, greet=False) as socket, server.seat("umpire") as umpire:
        await socket.send(hello(server, changes=changes))
        _, first = await receive(socket), await receive(socket)
        await umpire.send("plant troops at 20,3 for duval")
        update = await receive(socket)
    assert update["picture"]["contacts"] != first["picture"]["contacts"]
    assert update["changes"] is changes
    assert update["picture"]["units"] == ([] if changes else first["picture"]["units"])

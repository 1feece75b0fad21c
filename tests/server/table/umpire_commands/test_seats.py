"""Codes, assistants and spectators, and who may give the umpire's lines."""

import pytest
from websockets.asyncio.client import connect

from kriegsspiel_client.connection import ConnectionLostError, JoinError
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_shared.protocol.codec import pack, unpack_plain
from kriegsspiel_shared.protocol.messages import ClientFrame, Hello, Request


@pytest.mark.parametrize("rulings", ["on", "off"])
async def test_every_umpires_line_is_refused_from_a_player_or_a_spectator(club, rulings):
    await club.rule(f"rulings {rulings}", "resolve")
    lines = "admit Tom to duval", "admit Ida to truth"
    others = [*club.players.values(), *[await club.join(await club.issue(x)) for x in lines]]
    before, codes = pack(club.table), await club.ask("codes")
    sent = len(club.umpire.updates)
    for command in catalogue.COMMANDS:
        assert catalogue.read(command.example)[0] is command
        for other in others:
            assert not (await other.send(command.example)).ok, command.example
    assert (pack(club.table), await club.ask("codes")) == (before, codes)
    assert len(club.umpire.updates) == sent


async def turned_out(connection):
    with pytest.raises(ConnectionLostError, match="revoked"):
        await connection.wait_until(lambda view: False)


async def test_a_revoked_code_stops_at_once_and_stays_stopped(club):
    marchand, old = club.players.pop("marchand"), club.server.game.codes["marchand"]
    assert await club.rule("revoke marchand") == set()
    await turned_out(marchand)
    new = await club.issue("invite marchand")
    for _ in range(2):
        with pytest.raises(JoinError, match="opens no seat"):
            await club.join(old)
        async with type(marchand)(f"{marchand.invitation.url}/#{new}") as again:
            assert (await again.send("me: hold")).ok
        await club.restart()
    assert new in await club.ask("codes") and new not in club.umpire.news


async def test_a_client_that_ignores_its_dismissal_can_do_and_hear_nothing(club):
    code = club.server.game.codes["leclerc"]
    async with connect(club.umpire.invitation.socket_url, proxy=None) as socket:
        await socket.send(pack(Hello(1, code), ClientFrame))
        for _ in range(2):
            await socket.recv()
        socket.transport.pause_reading()
        await club.rule("revoke leclerc", "tell leclerc: A secret.")
        await socket.send(pack(Request("a", 1, "me: attack Aldenau"), ClientFrame))
        socket.transport.resume_reading()
        assert [unpack_plain(frame).get("code") async for frame in socket] == ["revoked"]
    assert club.table.desks == {}


async def test_a_seat_is_handed_to_another_person_with_its_desk(club):
    await club.write("duval", "Marchand: hold", "ready")
    old = club.players.pop("duval")
    heir = await club.join(await club.issue("hand duval to Berthe"))
    await turned_out(old)
    assert (heir.view.desk.written[0].text, heir.view.desk.ready) == ("Marchand: hold", False)


async def test_a_seat_is_handed_to_the_computer_and_back(club):
    assert "duval" not in await club.rule("hand hohenberg to computer")
    await club.hohenberg.wait_until(lambda view: view.desk.ready)
    assert (await club.hohenberg.send("unready")).code == "computer-seat"
    await club.rule("hand hohenberg to player")
    await club.write("hohenberg", "cancel all")
    await club.rule("hand hohenberg to computer")
    await club.hohenberg.wait_until(lambda view: view.desk.ready)
    await club.restart()
    assert club.table.computer == ("hohenberg",)


async def test_an_absent_subordinate_is_handed_to_the_referee(club):
    await club.write("duval", "ready")
    await club.write("hohenberg", "ready")
    await club.rule("hand marchand to referee")
    assert club.table.session.window == 2
    assert (await club.umpire.send("hand duval to referee")).code == "cannot"


async def test_an_assistant_has_every_power_but_over_umpires(club):
    anna = await club.join(await club.issue("assistant Anna"))
    assert anna.view.picture == club.umpire.view.picture
    assert await club.rule("set b1 strength 7", by=anna) == {"marchand"}
    assert "Overruled by Anna: 1st Division: strength is now 7." in club.umpire.news
    for line in ("assistant Otto", "invite umpire", "revoke Anna"):
        assert (await anna.send(line)).code == "cannot"
    assert club.server.game.codes["umpire"] not in (await anna.send("codes")).text
    await club.rule("revoke anna")
    await turned_out(anna)


async def test_the_umpire_can_replace_his_own_code(club):
    old = club.server.game.codes["umpire"]
    intruder = await club.join(old)
    assert (await club.join(await club.issue("invite umpire"))).view.console
    await turned_out(intruder)


async def test_a_spectator_of_a_seat_sees_what_its_player_does_and_does_not_take_it(club):
    tom = await club.join(await club.issue("admit Tom to duval"))
    ida = await club.join(await club.issue("admit Ida to leclerc"))
    await club.rule("tell duval: Psst.", "resolve")
    assert (await tom.complete("Mar")).options == () and await tom.look("hohenberg") is None
    assert tom.briefing.spectator and tom.view == club.duval.view
    assert "Psst" not in ida.news and "leclerc" not in club.table.session.taken


async def test_a_spectator_of_the_truth_sees_it_late_and_never_a_held_or_abandoned_pulse(club):
    tom = await club.join(await club.issue("admit Tom to truth 2 pulses late"))
    await club.rule("impose leclerc: march to 14,18", "impose weiss: march to 27,2")
    truths = [club.umpire.view.picture]

    async def seen_after(*lines):
        await club.rule(*lines)
        await tom.complete("")
        truths.append(club.umpire.view.picture)
        return tom.view.picture

    assert (await seen_after("resolve")).units == ()
    assert await seen_after("resolve") == truths[0]
    assert await seen_after("resolve") == truths[1]
    assert tom.view.status.clock.endswith("07:20:00")
    assert await seen_after("review on", "resolve") == truths[1]
    assert await seen_after("rewind 3") == truths[0]
    assert (tom.view.letters, tom.view.log, tom.view.console) == ((), (), None)
    assert tom.view.desk.waiting_for == () and tom.briefing.orders == ""

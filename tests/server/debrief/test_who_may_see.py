from websockets.asyncio.client import connect

from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import (
    PROTOCOL,
    ClientFrame,
    Hello,
    Recall,
    Recalled,
    ServerFrame,
)
from kriegsspiel_shared.view import Pointer


async def test_before_the_end_only_an_umpire_can_have_the_debrief(club):
    await club.rule("resolve", "resolve")
    spectator = await club.join(await club.issue("admit Ida to truth 3 pulses late"))
    found = await club.umpire.debrief()
    assert len(found.steps) == 3 and found.audit.secret is None
    assert await club.duval.debrief() is None and await spectator.debrief() is None
    assert not (await club.umpire.send("lead 1")).ok

    invitation = club.server.invitation("duval")
    async with connect(invitation.socket_url, proxy=None, max_size=None) as socket:
        for frame in (Hello(PROTOCOL, invitation.code), Recall()):
            await socket.send(pack(frame, ClientFrame))
        assert [await socket.recv() for _ in range(3)][-1] == pack(Recalled(None), ServerFrame)

    await club.rule("end draw")
    assert (await club.duval.debrief()).audit.secret == club.duval.view.status.dice_secret
    assert (await spectator.debrief()).result.reason == "umpire"


async def test_the_umpire_leads_everyone_and_is_still_leading_after_a_restart(club):
    await club.rule("resolve", "resolve", "end draw")
    assert not (await club.duval.send("lead 1")).ok
    assert await club.rule("lead 2 through Marchand") == set(club.players)
    await club.restart()
    assert club.hohenberg.view.status.pointer == Pointer(2, "marchand")
    assert not (await club.umpire.send("lead 9")).ok
    await club.rule("lead off")
    assert club.duval.view.status.pointer is None

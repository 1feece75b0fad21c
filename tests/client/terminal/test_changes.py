"""What the umpire's powers look like from another chair."""

import pytest

from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.terminal import code_in, sitting


async def test_changed_ground_is_drawn_and_described(server):
    async with sitting(server, size=(200, 60)) as player, server.seat("umpire") as umpire:
        marshes = player.text_of(player.board.map).count('"')
        assert (await umpire.send("terrain 6,11 marsh")).ok
        await umpire.send("resolve")
        await player.until(lambda: player.text_of(player.board.map).count('"') > marshes)
        player.board.map.point_at(Hex(6, 11))
        await player.sees("marsh, ")


async def test_a_rewind_takes_the_abandoned_dispatches_off_the_screen(server):
    async with sitting(server) as player, server.seat("umpire") as umpire:
        await umpire.send("resolve")
        await umpire.send("tell duval: Fires.")
        await player.sees("Fires")
        assert (await umpire.send("rewind 1")).ok
        await player.until(lambda: "Fires" not in player.text())
        await player.sees("It is 07:00. The umpire has turned the game back to 07:00")


@pytest.mark.parametrize(("whom", "heading"), [("duval", "Duval"), ("truth", "the truth")])
async def test_a_spectator_is_told_whom_he_watches_and_offered_nothing_else(server, whom, heading):
    async with server.seat("umpire") as umpire:
        code = code_in(await umpire.send(f"admit Tom to {whom}"))
    async with sitting(server, code=code) as tom:
        await tom.sees(f"Watching {heading}")
        await tom.type("ready")
        await tom.press("enter", "ctrl+r", "ctrl+l", "ctrl+o", "ctrl+z", "ctrl+g", "f3", "enter")
        assert (tom.line, tom.app.screen, tom.board.line.region.area) == ("", tom.board, 0)
        for offer in ("Ready", "Letter", "Resolve", "Queue", "Refused", "Ctrl+R"):
            assert offer not in tom.text()


async def test_a_revoked_code_closes_the_screen_with_the_reason(server):
    async with sitting(server) as player, server.seat("umpire") as umpire:
        assert (await umpire.send("revoke duval")).ok
        await player.until(lambda: player.app.return_value)
        assert "revoked" in str(player.app.return_value)

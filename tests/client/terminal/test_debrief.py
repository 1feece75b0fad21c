import pytest

from kriegsspiel_client.terminal.debrief.screen import DebriefScreen
from kriegsspiel_shared.view import Pointer
from tests.support.terminal import sitting

LETTER = "[bold]Come at once[/bold]"


async def fought(server):
    async with server.seat("umpire") as umpire, server.seat("duval") as duval:
        await duval.send(f"write Marchand: {LETTER}")
        for line in ("move hohenberg to 30,3", *["resolve"] * 4, "end draw"):
            await umpire.send(line)


async def test_a_player_cannot_open_it_before_the_end(server):
    async with sitting(server) as duval:
        await duval.press("f12")
        assert duval.app.screen is duval.board and "Debrief" not in duval.text()


@pytest.mark.long
async def test_after_the_end_he_steps_through_the_truth_his_picture_and_his_letters(server):
    await fought(server)
    async with sitting(server, size=(170, 45), begin=False) as duval:
        await duval.sees("F12")
        await duval.press("f12")
        await duval.sees("What Duval believed")
        await duval.sees(LETTER)
        screen = duval.app.screen
        assert "hohenberg" in {unit.id for unit in screen.truth.view.picture.units}
        assert "hohenberg" not in {unit.id for unit in screen.belief.view.picture.units}
        await duval.press("right", "right")
        await duval.sees("07:40")
        await duval.press("a", "enter")
        await duval.sees("It arrived")
        await duval.press("escape", "d")
        await duval.sees("move hohenberg to 30,3")
        await duval.press("escape", "escape")
        assert duval.app.screen is duval.board


async def test_his_screen_opens_and_moves_as_the_umpire_leads(server):
    await fought(server)
    async with (
        server.seat("umpire") as umpire,
        sitting(server, size=(80, 24), begin=False) as duval,
    ):
        await umpire.send("lead 1")
        await duval.sees("The umpire leads")
        await umpire.send("lead 3 through hohenberg")
        await duval.sees("08:00")
        assert isinstance(duval.app.screen, DebriefScreen)
        assert duval.app.screen.pointer == Pointer(3, "hohenberg")


@pytest.mark.long
async def test_the_umpire_leads_with_his_keys(server):
    await fought(server)
    async with server.seat("duval") as duval, sitting(server, "umpire", begin=False) as umpire:
        await umpire.press("f12")
        await umpire.sees("DEBRIEF")
        await umpire.press("l", "right", "e")
        await umpire.until(lambda: duval.view.status.pointer == Pointer(1, "duval"))
        await umpire.press("l")
        await umpire.until(lambda: duval.view.status.pointer is None)

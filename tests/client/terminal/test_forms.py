"""The umpire's pages and forms, with real keys against a real server."""

import pytest

from kriegsspiel_client.terminal.console.form import FormPane
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.terminal import sitting

pytestmark = pytest.mark.long


async def pick(umpire, beginning):
    """Goes down the page's list to a row, and presses Enter."""

    def row():
        for listing in umpire.app.screen.query(Listing):
            rows = (each.prompt.plain for each in listing.options if not each.disabled)
            found = [n for n, text in enumerate(rows) if text.startswith(beginning)]
            if found and listing.has_focus and umpire.app.screen is not umpire.board:
                return found[0]
        return None

    await umpire.until(lambda: row() is not None)
    await umpire.press("home", *["down"] * row(), "enter")


async def form_opens(umpire):
    await umpire.until(
        lambda: umpire.app.screen.query(FormPane) and "It will send" in umpire.text()
    )


async def test_a_seat_has_its_link_and_qr_code_and_is_handed_over(server):
    async with sitting(server, "umpire", size=(80, 24)) as umpire:
        await umpire.press("f5", "right", "ctrl+k")
        await umpire.sees(link := str(server.invitation("marchand")))
        await pick(umpire, "Copy the link")
        await umpire.until(lambda: umpire.app.clipboard == link)
        await pick(umpire, "Show the QR code")
        await umpire.until(lambda: umpire.text().count("█▀▀▀▀▀█") == 3)
        await umpire.press("escape")
        await pick(umpire, "Hand to a new person")
        await form_opens(umpire)
        await umpire.type("[b]Tom")
        await umpire.sees("It will send: hand marchand to a person called [b]Tom")
        await umpire.press("enter")
        await umpire.sees("[b]Tom has the seat of Marchand")
        assert link not in umpire.text() and link.partition("#")[0] in umpire.text()


async def test_he_changes_what_has_the_cursor_undoes_it_and_rewinds(server):
    async with sitting(server, "umpire") as umpire, server.seat("umpire") as other:
        await other.send("resolve")
        await umpire.sees("It is 07:20")
        await umpire.click(Hex(9, 10))
        await umpire.press("ctrl+k")
        await pick(umpire, "1st Division")
        await pick(umpire, "Strength… 5,200")
        await form_opens(umpire)
        await umpire.type("x")
        await umpire.press("enter")
        await umpire.sees("must be a whole number")
        await umpire.press("backspace", "9", "9", "enter")
        await umpire.sees("✓ 1st Division: strength is now 99.")
        assert (umpire.app.screen, umpire.line) == (umpire.board, "")
        await umpire.press("ctrl+z")
        await umpire.sees("It takes back 'set b1 strength 99'")
        await umpire.press("escape", "ctrl+k")
        await pick(umpire, "Timeline")
        await pick(umpire, "○ Window 1, 07:00")
        await form_opens(umpire)
        await umpire.press("enter", "down", "enter")
        await umpire.sees("It will send: rewind 1 same dice")
        await umpire.press("ctrl+s")
        await umpire.sees("Window 3 is open, as window 1 stood at 07:00")


async def test_resolving_warns_of_the_queue_and_a_happening_leads_to_its_unit(server):
    async with sitting(server, "umpire") as umpire, server.seat("duval") as duval:
        await duval.send("ask umpire: Is the ford deep?")
        await umpire.say("review on")
        for key in ("enter", "y"):
            assert umpire.view.console.held is None
            await umpire.press("ctrl+r", "enter")
            await umpire.sees("Resolve now?")
            assert "Duval's question 'Is the ford deep?'" in umpire.text()
            await umpire.press(key)
        await umpire.sees("HELD")
        await umpire.press("f9", "f9", "down", "ctrl+k")
        await umpire.sees("A pulse is held.")
        assert "━ Weiß ━" in umpire.text()

"""The player's papers, and keeping his place among them."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.client.web.test_for_everyone import serious_faults
from tests.support.browser import PHONE, Seat

pytestmark = pytest.mark.long

_KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


async def tap(seat, *labels):
    """Each is an offer, which may be among those that *More* lays out."""
    for label in labels:
        offer = seat.page.locator(".offers").get_by_role("button", name=label, exact=True)
        await expect(offer).to_be_attached()
        row, box = await seat.page.locator(".offers").bounding_box(), await offer.bounding_box()
        if box["x"] + box["width"] > row["x"] + row["width"]:
            await seat.page.get_by_role("button", name="More").tap()
        await offer.tap()


async def test_a_plan_is_given_by_tapping_alone_and_send_stays_above_a_keyboard(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    page, send = duval.page, duval.page.get_by_role("button", name="Send", exact=True)
    plans = {
        "Marchand: march to Stone Bridge then pin Aldenau": (
            "Marchand:|march to|Stone Bridge|then|pin|Aldenau"
        ),
        "Leclerc: stay in reserve behind Marchand": "Leclerc:|stay in reserve behind|Marchand",
        "Marchand: withdraw": "Marchand:|withdraw",
    }
    for line, taps in plans.items():
        await tap(duval, *taps.split("|"))
        await expect(duval.line).to_have_value(line)
        await send.tap()
        await expect(duval.reply).to_contain_text("✓")
    await tap(duval, "Hussars:")
    await duval.tap((10, 12))
    await expect(duval.line).to_have_value("Hussars: march to 10,12")
    await page.get_by_label("Undo the last tap").tap()
    await tap(duval, "scout towards")
    await duval.tap((10, 12))
    await tap(duval, "then", "hold")
    await expect(duval.line).to_have_value("Hussars: scout towards 10,12 then hold")
    await expect(duval.line).not_to_be_focused()

    await page.evaluate(_KEYBOARD, 400)
    box = await send.bounding_box()
    assert 300 < box["y"] + box["height"] <= 400
    await send.tap()
    await page.evaluate(_KEYBOARD, 780)
    desk = await duval.tab("Desk")
    await expect(desk.get_by_role("listitem")).to_have_count(4)
    await expect(desk.locator(".replaced")).to_have_text(re.compile("^1. Marchand.*by line 3"))


async def test_old_letters_are_found_and_back_and_reload_keep_his_place(server, browser):
    async with server.seat("umpire") as umpire, server.seat("marchand") as marchand:
        await marchand.send("write Duval: The ford is deep.")
        await asyncio.gather(*(umpire.send(f"tell duval: Note {n}.") for n in range(205)))
        duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
        page, dialog = duval.page, duval.page.get_by_role("dialog")
        await duval.say("write Leclerc: Mind the ford.")
        await umpire.send("resolve")
        letters = await duval.tab("Letters")
        cards = letters.get_by_role("listitem")
        await expect(cards).to_have_count(40)
        await duval.press("Older letters")
        await expect(cards).to_have_count(80)
        await page.get_by_label("Search the letters").fill("the FORD")
        await expect(cards).to_have_count(2)
        await page.get_by_label("Writer").select_option("me")
        await expect(cards).to_have_text([re.compile("Your letter to Leclerc")])
        assert await serious_faults(page) == []
        await page.get_by_label("Writer").select_option("Marchand")
        await duval.line.fill("Leclerc: def")
        await letters.get_by_role("button", name="Letter from Marchand").click()

        await page.reload()
        await expect(dialog).to_contain_text("The ford is deep.")
        await page.go_back()
        await expect(dialog).to_have_count(0)
        await expect(cards).to_have_count(1)
        await expect(duval.line).to_have_value("Leclerc: def")
        await duval.press("Reply")
        await page.reload()
        await expect(page.get_by_label("To whom")).to_have_value("marchand")
        await page.go_back()
        await page.go_back()
        await expect(page.get_by_role("tab", name="Map")).to_have_attribute("aria-selected", "true")

        await umpire.send("end draw")
        await duval.press("Uncover the map")
        await expect(page.locator(".review")).to_be_visible()
        await page.reload()
        await expect(page.locator(".review")).to_be_visible()
        await page.go_back()
        await expect(page.locator(".board")).to_be_visible()
        await duval.tab("Briefing")
        await duval.press("Leave this seat")
        await expect(page.locator(".door form")).to_be_visible()
        await page.go_back()
        assert await page.evaluate("history.state") is None


async def test_a_subordinate_is_told_how_things_stand_and_complies_on_the_card(server, browser):
    async with server.seat("umpire") as umpire:
        marchand = await Seat.at(browser, server.invitation("marchand"), **PHONE)
        page = marchand.page
        await marchand.press("Ready")
        await expect(page.locator(".top")).to_contain_text("Seat not taken: Duval")
        await marchand.say("ask umpire: Is it wet?")
        desk = await marchand.tab("Desk")
        await expect(desk).to_contain_text("Nobody has taken the seat of Duval")
        await expect(desk).to_contain_text("With the umpireIs it wet?")
        await umpire.send("dismiss 1")
        await expect(marchand.reply).to_have_text("The umpire will not answer 'Is it wet?'.")
        await umpire.send("deadline 30h")
        when = r"\w{3} \d+ \w{3}, \d\d:\d\d"
        await expect(page.get_by_role("timer")).to_have_text(re.compile(f"30 h left, to {when}"))

        async with server.seat("duval") as duval:
            await duval.send("Marchand: attack Aldenau")
            await umpire.send("resolve")
            await duval.send("hand over")
        card = (await marchand.tab("News")).locator(".letter", has_text="attack Aldenau")
        await card.get_by_role("button", name="Comply").click()
        await expect(marchand.reply).to_contain_text("✓")
        await expect(card.get_by_role("button", name="Comply")).to_have_count(0)

        forces = await marchand.tab("Forces")
        await expect(forces).to_contain_text(re.compile(r"infantry, Cool \d+"))
        await umpire.send("plant 3000 cavalry at 12,9 for marchand")
        await page.get_by_role("button", name="Known enemy").click()
        await forces.get_by_role("button", name=re.compile("E.*cavalry")).first.click()
        await expect(page.locator(".note")).to_contain_text("12,9")

    heir = await Seat.at(browser, server.invitation("duval"), **PHONE)
    points = heir.page.get_by_role("dialog", name="How things stand").get_by_role("listitem")
    await expect(points).to_contain_text(["Marchand, ", "Leclerc, ", "d'Aubry, "])
    assert await serious_faults(heir.page) == []

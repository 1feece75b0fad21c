import re

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from kriegsspiel_server.scenario.formats.source import read_source
from tests.support.browser import PHONE, Seat
from tests.support.hostile_text import ACTIVE, NASTY, SHOWN, nasty_scenario
from tests.support.serving import Server
from tests.support.stored_games import MARKUP

pytestmark = pytest.mark.long

NAME = "<img src=x><i>Ney"


async def serious_faults(page):
    found = (await Axe().run(page)).response["violations"]
    grave = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in grave]


async def test_axe_finds_no_serious_fault_on_any_screen(server, browser):
    assert await serious_faults(await browser.open(server.invitation("duval").url)) == []
    duval = Seat(await browser.open(str(server.invitation("duval")), **PHONE))
    await expect(duval.page.get_by_role("dialog")).to_be_visible()
    assert await serious_faults(duval.page) == []
    await duval.press("To the map")
    umpire = await Seat.at(browser, server.invitation("umpire"))
    for line in ("resolve", "resolve", "deadline 5m", "review on"):
        await umpire.say(line)
    await duval.say("Marchand: attack Aldenau")
    await duval.say("ask umpire: Well?")
    for tab in ("Map", "News", "Forces", "Briefing", "Desk"):
        await duval.tab(tab)
        assert await serious_faults(duval.page) == []
    await duval.write_letter("marchand", "Dear sir")
    assert await serious_faults(duval.page) == []
    await umpire.say("resolve", "")
    await umpire.press("Resolve anyway")
    await expect(umpire.reply).to_contain_text("held")
    assert await serious_faults(umpire.page) == []
    await umpire.say("publish")
    await umpire.say("end draw", "")
    await umpire.press("End the game")
    await umpire.press("Uncover the map")
    await expect(umpire.page.locator(".review")).to_be_visible()
    assert await serious_faults(umpire.page) == []


async def test_a_window_is_played_by_keyboard_alone(server, browser):
    duval = Seat(await browser.open(str(server.invitation("duval"))))
    page = duval.page

    async def press(*keys):
        for key in keys:
            await page.keyboard.press(key)

    async def tab_to(wanted):
        for _ in range(40):
            if await wanted.evaluate("each => each === document.activeElement"):
                return
            await press("Tab")
        raise AssertionError("Tab does not reach it")

    await expect(page.get_by_role("dialog")).to_be_visible()
    await press("Enter")
    await tab_to(page.get_by_role("application"))
    while "Marchand" not in await page.locator(".note").inner_text():
        await press("n")
    await press("Enter", "Shift+ArrowUp", "Enter")
    await expect(duval.line).to_have_value(re.compile("^Marchand: march to"))
    await press("Enter")
    await expect(duval.reply).to_contain_text("✓")
    await page.keyboard.type("Lec")
    await expect(page.locator(".offers button")).to_have_text(["Leclerc:"])
    await press("ArrowRight")
    await expect(duval.line).to_have_value("Leclerc: ")
    await press("Escape")
    await tab_to(page.get_by_role("tab", name="Forces"))
    await press("ArrowLeft", "ArrowLeft")
    await tab_to(page.get_by_role("button", name="Take back line 1"))
    await expect(page.locator(":focus")).to_be_enabled()
    await press("Enter")
    await expect(page.get_by_text("Standing orders go on")).to_be_visible()
    await expect(page.locator(".next")).to_be_enabled()
    await press("Control+Enter")
    await expect(page.locator(".next")).to_have_text("✓ Ready")


async def test_markup_in_a_name_or_a_letter_is_text(tmp_path, browser):
    text = read_source("alde").replace('name = "Marchand"', f'name = "{NAME}"')
    text = text.replace('"Westheim"', '"<u>Westheim"')
    assert NAME in text
    async with Server(tmp_path, text) as server, server.seat("marchand") as writer:
        await writer.send(f"write Duval: {MARKUP}")
        duval = await Seat.at(browser, server.invitation("duval"))
        umpire = await Seat.at(browser, server.invitation("umpire"))
        await writer.send(f"ask umpire: {MARKUP}")
        await expect(await duval.tab("Forces")).to_contain_text(NAME)
        await expect(await duval.tab("News")).to_contain_text(MARKUP)
        await expect(duval.page.locator(".names")).to_contain_text("<u>Westheim")
        await expect(await umpire.tab("Console")).to_contain_text(f"{NAME}, question: {MARKUP}")
        await duval.say(MARKUP, "Not sent")
        assert await duval.page.locator("img, body script").count() == 0
        # The proposals underline words, so they are closed before any <u> is looked for.
        await duval.press("Back")
        await duval.say("<img onerror=alert(1)>", "Not sent")
        await duval.press("Back")
        for seat in (duval, umpire):
            assert await seat.page.locator("img, u, body script").count() == 0
            assert await seat.page.title() != "run"


async def test_so_are_escape_codes_and_direction_overrides(tmp_path, browser):
    async with Server(tmp_path, nasty_scenario()) as server:
        umpire = await Seat.at(browser, server.invitation("umpire"))
        for line in (f"tell blue: {NASTY}", "resolve", "end blue"):
            await umpire.say(line, "")
        await umpire.press("End the game")
        await umpire.press("Uncover the map")
        await expect(umpire.page.locator(".review")).to_contain_text(SHOWN)
        assert not ACTIVE.search(await umpire.page.content())
        blue = await browser.open(str(server.invitation("blue")))
        await expect(blue.locator("body")).to_contain_text(SHOWN)
        assert not ACTIVE.search(await blue.content())

"""A double tap acts once, nothing that is typed is lost, and the address shows no code."""

import pytest
from playwright.async_api import expect

from kriegsspiel_server.table.timing.timetable import Timetable
from tests.support.browser import PHONE, Seat
from tests.support.serving import FakeClock, Server

pytestmark = pytest.mark.long


async def double_tap(seat, button, changed):
    """The second tap comes 450 ms after the first by the page's clock, once the screen has
    changed. That clock stands still meanwhile, so a slow machine makes no difference."""
    page = seat.page
    await expect(button).to_be_enabled()
    box = await button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    await page.touchscreen.tap(*spot)
    await changed()
    await page.clock.run_for(450)
    await page.touchscreen.tap(*spot)
    await page.clock.resume()
    await seat.say("help", "✓")


def button(seat, name):
    return seat.page.get_by_role("button", name=name, exact=True)


def letter(seat):
    return seat.page.get_by_label("The letter", exact=True)


async def test_ready_plays_one_pulse(tmp_path, browser):
    async with Server(tmp_path, computer=("hohenberg",)) as server:
        duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
        await double_tap(duval, button(duval, "Ready"), lambda: duval.it_is("07:20"))
        await duval.it_is("07:20")
        await expect(duval.page.locator(".next")).to_have_text("Ready")


async def test_resolve_does_not_publish_and_players_are_told_of_the_review(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    umpire = await Seat.at(browser, server.invitation("umpire"), **PHONE)
    await umpire.say("review on", "Each pulse")
    await umpire.say("deadline 5m", "Each window")
    await expect(duval.page.get_by_role("timer")).to_contain_text("left")
    await double_tap(umpire, button(umpire, "Resolve"), lambda: umpire.it_is("07:20"))
    await duval.it_is("07:00")
    await expect(duval.page.locator(".top")).to_contain_text("The umpire is at work")
    await expect(duval.page.get_by_role("timer")).to_have_count(0)
    await expect(button(duval, "Ready")).to_have_count(0)

    await umpire.press("Close")
    await umpire.line.fill("reword 1: A lark sings.")
    await expect(button(umpire, "Publish")).to_be_enabled()
    await umpire.line.press("Control+Enter")
    await expect(umpire.reply).to_contain_text("not sent yet")
    await duval.it_is("07:00")


async def test_take_back_cancels_one_order_which_can_be_brought_back(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    await duval.say("Marchand: hold", "Marchand")
    await duval.say("Leclerc: hold", "Leclerc is")
    desk = await duval.tab("Desk")
    gone = expect(desk).not_to_contain_text
    await double_tap(duval, button(duval, "Take back line 1"), lambda: gone("Marchand: hold"))
    await duval.press("Close")
    await expect(desk).to_contain_text("Leclerc: hold")
    for _ in range(2):
        await duval.press("An earlier line")
    await expect(duval.line).to_have_value("Marchand: hold")
    await duval.press("Wait for news")
    await expect(duval.reply).to_contain_text("not sent yet")


async def test_a_letter_taken_back_is_a_draft_that_a_reply_leaves_alone(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"))
    async with server.seat("marchand") as marchand, server.seat("umpire") as umpire:
        await marchand.send("write Duval: Where to?")
        await umpire.send("resolve")
    await duval.it_is("07:20")
    await duval.write_letter("aubry", "Marchand is a fool.\nTell nobody.")
    await duval.press("Send the letter")
    await duval.press("Take back line 1")
    await duval.press("Open the draft")
    await expect(letter(duval)).to_have_value("Marchand is a fool.\nTell nobody.")
    await duval.press("Keep the draft")
    await duval.tab("News")
    await duval.press("Reply")
    await expect(letter(duval)).to_have_value("")
    await letter(duval).fill("To the bridge.")
    await duval.page.get_by_label("To whom").select_option("aubry")
    await expect(letter(duval)).to_have_value("Marchand is a fool.\nTell nobody.")
    await duval.page.get_by_label("To whom").select_option("marchand")
    await expect(letter(duval)).to_have_value("To the bridge.")


async def test_a_second_tab_erases_neither_draft_nor_line(server, browser):
    first = await Seat.at(browser, server.invitation("duval"))
    second = Seat(await first.page.context.new_page())
    await second.page.goto(str(server.invitation("duval")))
    await second.it_is("07:00")
    await first.line.fill("Leclerc: def")
    await first.write_letter("marchand", "Hold the")
    await second.say("Marchand: hold")
    await second.tab("Desk")
    await second.press("Write a letter")
    await expect(letter(second)).to_have_value("Hold the")
    await letter(first).fill("Hold the bridge.")
    await expect(letter(second)).to_have_value("Hold the bridge.")
    await first.page.reload()
    await expect(letter(first)).to_have_value("Hold the bridge.")
    await expect(first.line).to_have_value("Leclerc: def")


async def test_ending_asks_first_and_the_game_is_taken_up_again(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"))
    umpire = await Seat.at(browser, server.invitation("umpire"))
    await umpire.say("end red", "")
    await expect(umpire.page.get_by_role("dialog")).to_contain_text("End the game?")
    await expect(button(umpire, "Go on playing")).to_be_focused()
    await umpire.press("Go on playing")
    await umpire.say("windows", "✓")
    await expect(umpire.page.get_by_role("dialog")).not_to_contain_text("the ending")
    await umpire.press("Close")
    await umpire.say("end red", "")
    await umpire.press("End the game")
    await expect(duval.page.get_by_role("dialog")).to_contain_text("Defeat")
    await umpire.press("Close")
    await umpire.press("Take the game up again")
    await umpire.press("Send")
    await expect(duval.reply).to_contain_text("turned the game back")
    await expect(duval.page.get_by_role("dialog")).to_have_count(0)


async def test_the_code_leaves_the_address_bar_and_the_page_still_reloads(server, browser):
    invitation = server.invitation("umpire")
    umpire = await Seat.at(browser, invitation)
    await umpire.page.reload()
    await umpire.it_is("07:00")
    assert umpire.page.url == f"{invitation.url}/"
    await umpire.tab("Briefing")
    await umpire.press("Leave this seat")
    await expect(umpire.page.get_by_text("Your seats")).to_be_visible()
    assert invitation.code not in await umpire.page.content()


async def woken(page, _):
    await page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")


async def reloaded(page, _):
    await page.reload()


async def by_his_link(page, link):
    await page.goto(link)


async def by_the_button(page, _):
    await page.get_by_role("button", name="Take it back").click()


@pytest.mark.parametrize("comes_back", [woken, reloaded, by_his_link, by_the_button])
async def test_a_relieved_player_has_his_seat_again_in_the_same_tab(tmp_path, browser, comes_back):
    clock = FakeClock("2027-01-04T07:00Z")
    async with Server(tmp_path, clock=clock, timetable=Timetable(60), absent_after=1) as server:
        link = str(server.invitation("duval"))
        duval = await Seat.at(browser, link)
        await server.run_until(clock.now + 61)
        await expect(duval.page.locator(".top")).to_contain_text("The computer plays your seat")
        await expect(await duval.tab("Desk")).to_contain_text("Written by the computer")
        await comes_back(duval.page, link)
        await expect(duval.page.locator(".next")).to_have_text("Ready")
        await expect(duval.page.get_by_role("dialog")).to_contain_text("You have missed 1 window")
        await duval.press("Close")
        await expect(await duval.tab("News")).to_contain_text("gives you back your seat")

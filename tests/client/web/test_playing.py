import re

import pytest
from playwright.async_api import expect

from kriegsspiel_server.scenario.formats.source import read_source
from tests.support.browser import PHONE, Seat
from tests.support.serving import Server
from tests.support.terminal import sitting

pytestmark = pytest.mark.long


def unit(connection, name):
    return next(each for each in connection.view.picture.units if each.id == name)


async def test_a_phone_a_terminal_and_an_umpire_play_a_game_through_a_restart(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    umpire = await Seat.at(browser, server.invitation("umpire"))
    async with sitting(server, "hohenberg") as hohenberg, server.seat("umpire") as truth:
        flag = await duval.page.locator("[data-piece=marchand] .body").bounding_box()
        await duval.page.touchscreen.tap(flag["x"] + flag["width"] / 2, flag["y"] + 1)
        await expect(duval.line).to_have_value("Marchand: ")
        await duval.tap((10, 12))
        await expect(duval.line).to_have_value("Marchand: march to 10,12")
        await duval.press("Send")
        await expect(await duval.tab("Desk")).to_contain_text("Marchand: march to 10,12")
        await expect(duval.page.locator(".route")).to_have_count(1)
        await duval.say("ask umpire: Is the ford deep?")

        await umpire.press("Answer")
        await umpire.say(await umpire.line.input_value() + "To the knee.")
        await umpire.press("Review off")
        await expect(umpire.reply).not_to_contain_text("Sending")
        await duval.press("Ready")
        await hohenberg.press("ctrl+r")
        await expect(umpire.page.get_by_text("Duval will be told")).to_be_visible()
        await umpire.page.get_by_role("button", name="Why, of Marchand").first.click()
        await expect(umpire.page.get_by_role("dialog")).to_contain_text("Marchand")
        await umpire.press("Close")
        await umpire.page.get_by_role("button", name="Reword").first.click()
        await umpire.say((await umpire.line.input_value()).partition(":")[0] + ": A lark sings.")

        await server.stop()
        await expect(duval.page.locator(".top")).to_contain_text("Connection lost")
        await server.start()
        await duval.it_is("07:00")
        await umpire.press("Publish")
        await duval.it_is("07:20")
        await hohenberg.sees("07:20")
        news = await duval.tab("News")
        await expect(news).to_contain_text("A lark sings.")
        await expect(news.get_by_text("To the knee.")).to_have_count(1)

        await truth.wait_until(lambda view: view.status.window == 2)
        await umpire.page.mouse.move(*await umpire.place_of(unit(truth, "r4").at))
        await umpire.page.mouse.down()
        await umpire.page.mouse.move(*await umpire.place_of((25, 12)), steps=4)
        await umpire.page.mouse.up()
        await umpire.press("Send")
        await truth.wait_until(lambda _: unit(truth, "r4").at == (25, 12))
        await umpire.page.locator(".seats button").first.click()
        await expect(umpire.page.locator(".ghost").first).to_be_attached()

        await umpire.say("end blue", "")
        await umpire.press("End the game")
        await expect(duval.page.get_by_role("dialog")).to_contain_text("Victory")
        await umpire.press("Uncover the map")
        await umpire.press("Lead everyone")
        await expect(duval.page.locator(".review .clock")).to_have_text("07:00")
        await umpire.press("A step on")
        await expect(duval.page.locator(".review .clock")).to_have_text("07:20")
        await hohenberg.until(lambda: "DEBRIEF  07:20" in hohenberg.text())


async def test_a_half_written_letter_outlives_the_page_and_is_sent_once(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    await duval.line.fill("Leclerc: def")
    await duval.write_letter("marchand", "Hold the")
    await duval.page.reload()
    letter = duval.page.get_by_label("The letter", exact=True)
    await expect(letter).to_have_value("Hold the")
    await expect(duval.line).to_have_value("Leclerc: def")

    # The letter reaches the server, but the phone is asleep before the answer comes.
    await duval.page.evaluate(
        "() => { window.MessagePack = {...MessagePack, decode: () => ({})}; }"
    )
    await letter.fill("Hold the bridge.")
    await duval.press("Send the letter")
    async with server.seat("marchand") as marchand:
        await marchand.wait_until(lambda view: view.letters)
        await expect(duval.reply).to_contain_text("Sending")
        await duval.page.reload()
        await expect(duval.reply).to_contain_text("✓")
        await marchand.send("help")
        assert [each.text for each in marchand.view.letters] == ["Hold the bridge."]
    await expect(letter).to_have_count(0)


async def test_a_phone_that_wakes_on_a_dead_socket_joins_again_and_keeps_a_late_letter(
    server, browser
):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    await duval.page.evaluate(
        """() => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function () {
            this.onmessage = this.send = () => {};
            WebSocket.prototype.send = send;
          };
        }"""
    )
    await duval.write_letter("marchand", "Too late?")
    await duval.press("Send the letter")
    async with server.seat("umpire") as umpire:
        await umpire.send("resolve")
    await duval.it_is("07:00")
    await duval.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
    await duval.it_is("07:20")
    await duval.press("Open the draft")
    await expect(duval.page.get_by_label("The letter", exact=True)).to_have_value("Too late?")


async def test_the_bare_address_asks_for_a_code_and_remembers_the_seat(server, browser):
    invitation = server.invitation("duval")
    page = await browser.open(invitation.url)
    field = page.get_by_label("The code from your host")
    await field.fill("0000 0000 0000")
    await field.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("opens no seat")
    await field.fill(invitation.code.lower().replace("-", " "))
    await field.press("Enter")
    await expect(page.get_by_role("dialog")).to_contain_text("You are Duval")
    page = await page.context.new_page()
    await page.goto(invitation.url)
    await page.get_by_role("button", name=re.compile("^Duval")).click()
    await Seat(page).it_is("07:00")
    assert not any(invitation.code[:4] in url.partition("#")[0] for url in browser.fetched)

    async with server.seat("umpire") as umpire:
        await umpire.send("revoke duval")
    await expect(page.get_by_role("alert")).to_contain_text("revoked")


async def test_in_a_skirmish_a_tap_sends_a_man_running_and_a_rewind_withdraws_the_news(
    tmp_path, browser
):
    async with (
        Server(tmp_path, read_source("street-crossing")) as server,
        server.seat("umpire") as umpire,
    ):
        hale = await Seat.at(browser, server.invitation("hale"), **PHONE)
        await hale.press("Close")
        news = await hale.tab("News")
        await (await hale.tab("Forces")).get_by_role("button", name="Novak").click()
        await hale.tap((6, 11))
        await expect(hale.line).to_have_value("Novak: run to 6,11")
        await hale.press("Ready")
        await expect(hale.reply).to_contain_text("not sent yet")
        await hale.say(await hale.line.input_value())
        for line in ("resolve", "tell hale: A dog barks."):
            await umpire.send(line)
        await hale.press("Close")
        await hale.tab("News")
        await expect(news).to_contain_text("A dog barks.")
        await umpire.send("rewind 1")
        await expect(news).not_to_contain_text("A dog barks.")


async def test_two_fingers_zoom_the_map_and_one_pans_it(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    touch = await duval.page.context.new_cdp_session(duval.page)

    async def stroke(*moments):
        for kind, points in zip(("Start", "Move", "End"), (*moments, ()), strict=True):
            fingers = [{"x": x, "y": 300, "id": n} for n, x in enumerate(points)]
            event = {"type": f"touch{kind}", "touchPoints": fingers}
            await touch.send("Input.dispatchTouchEvent", event)
        (left, _), (right, _) = [await duval.place_of((col, 10)) for col in (5, 6)]
        return round(left), round(right - left)

    left, width = await stroke((200,), (200,))
    assert await stroke((200,), (140,)) == (left - 60, width)
    assert (await stroke((150, 250), (100, 300)))[1] == 2 * width


async def test_picks_and_typing_keep_their_order_when_the_answer_is_slow(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    await duval.page.evaluate(
        """() => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (data) {
            setTimeout(() => send.call(this, data), 1500);
          };
        }"""
    )
    await duval.line.fill("Hussars: scout ")
    await duval.tap((17, 10))
    await duval.line.press("End")
    await duval.line.press_sequentially(", then hold")
    await expect(duval.line).to_have_value("Hussars: scout Aldenau, then hold")

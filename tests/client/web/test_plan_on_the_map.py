"""Standing orders, names that can be tapped, and where the map looks, in a browser."""

import pytest
from playwright.async_api import expect

from kriegsspiel_server.scenario.formats.source import read_source
from tests.client.map_views import (
    GIBBET,
    far_march,
    name_a_place,
    play_the_far_march,
    replace_the_first_line,
)
from tests.support.browser import PHONE, Seat
from tests.support.serving import Server

pytestmark = pytest.mark.long

OUT_OF_VIEW = """(pieces) => {
  const frame = pieces[0].closest(".frame").getBoundingClientRect();
  return pieces.filter((piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    const [u, v] = [x + width / 2, y + height / 2];
    return u < frame.left || u > frame.right || v < frame.top || v > frame.bottom;
  }).map((piece) => piece.dataset.piece);
}"""
READS_OFTEN = """(tiles) =>
  tiles.map((tile) => tile.getContext("2d").getContextAttributes().willReadFrequently)"""
LOOKS = """(line) => {
  const { stroke, strokeDasharray, strokeWidth } = getComputedStyle(line);
  return [stroke, strokeDasharray, strokeWidth].join();
}"""


async def tap_name(seat, words):
    name = seat.page.locator(".board .names text").filter(has_text=words).first
    await seat.place_of((1, 1))
    box = await name.evaluate("(name) => name.getBoundingClientRect().toJSON()")
    await seat.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def out_of_view(page, screen):
    await expect(page.locator(f"{screen} .sheet")).to_have_attribute("data-painted", "yes")
    return await page.locator(f"{screen} .block").evaluate_all(OUT_OF_VIEW)


async def settled(page, screen):
    """Where the map is, and how large, once it has been drawn there."""
    await page.wait_for_function(
        "(world) => document.querySelector(world)?.style.transform.endsWith('scale(1)')",
        arg=f"{screen} .world",
    )
    return await page.locator(f"{screen} .world > svg").evaluate(
        "(sheet) => [sheet.parentNode.style.transform, Math.round(sheet.getAttribute('width'))]"
    )


async def test_an_order_stays_on_the_map_and_each_stage_looks_different(
    server, browser, monkeypatch
):
    duval = await Seat.at(browser, server.invitation("duval"))
    page = duval.page
    marchand = page.locator(".confirmed[data-order=marchand]")
    async with server.seat("umpire") as umpire:
        await duval.say("Marchand: march to 3,18, then defend the line from 2,2 to 2,5")
        await duval.say("Leclerc, by courier: at 12:00 march to 13,18")
        await umpire.send("impose aubry: defend the line from 7,6 to 7,9")
        await expect(page.locator(".order.written")).to_have_count(2)
        looks = [await page.locator(".written .route").first.evaluate(LOOKS)]
        lengths = []
        for hour in ("07:20", "07:40"):
            await umpire.send("resolve")
            await duval.it_is(hour)
            lengths.append(await marchand.locator(".way").evaluate("(way) => way.getTotalLength()"))
    assert lengths[0] > lengths[1] > 0
    await expect(marchand.locator(".ordered")).to_have_count(1)
    looks.append(await marchand.locator(".way").evaluate(LOOKS))
    looks.append(await page.locator(".sent[data-order=leclerc] .way").evaluate(LOOKS))

    replace_the_first_line(monkeypatch)
    await expect(page.locator(".line.held")).to_have_count(1)
    await expect(page.locator(".replaced")).to_have_count(0)
    await duval.say("Aubry: march to 3,3")
    await duval.say("Aubry: march to 9,3")
    await duval.say("Marchand: form line")
    await expect(page.locator(".replaced .line.held")).to_have_count(1)
    await expect(page.locator(".replaced:not([data-order]) .way")).to_have_count(1)
    await expect(marchand).to_have_count(1)
    await expect(page.locator(".order.written")).to_have_count(1)
    await duval.say("Marchand: hold")
    await expect(marchand).to_have_count(0)
    looks.append(await page.locator(".replaced[data-order=marchand] .way").evaluate(LOOKS))
    assert len(set(looks)) == 4
    await duval.say("cancel 4")
    await expect(marchand).to_have_count(1)


async def test_a_tap_on_a_name_picks_what_it_names(server, browser, monkeypatch):
    name_a_place(monkeypatch)
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    await settled(duval.page, ".board")
    for name in ("Chapel Hill", GIBBET.name, "Post road"):
        await duval.line.fill("")
        await tap_name(duval, "Leclerc")
        await expect(duval.line).to_have_value("Leclerc: ")
        await tap_name(duval, name)
        await expect(duval.line).to_have_value(f"Leclerc: march to {name}")
        await expect(duval.page.locator(".note b")).to_contain_text(name)


@pytest.mark.parametrize(
    ("scenario", "seat"),
    [("waterloo", "umpire"), ("hundred-days", "blucher"), ("street-crossing", "hale")],
)
async def test_a_phone_opens_on_his_own_men_and_a_reload_keeps_its_place(
    tmp_path, browser, scenario, seat
):
    async with Server(tmp_path, read_source(scenario)) as server, server.seat(seat) as his:
        own = {unit.id for unit in his.view.picture.units if unit.address}
        player = await Seat.at(browser, server.invitation(seat), **PHONE)
        page = player.page
        # A scenario's first note points at its own place.
        await page.keyboard.press("Escape")
        assert len(own) > 1 and own.isdisjoint(await out_of_view(page, ".board"))
        # Without this, WebKit leaves the ground blank when the window narrows.
        assert set(await page.locator(".sheet canvas").evaluate_all(READS_OFTEN)) == {True}
        at_first = await settled(page, ".board")
        await player.press("Closer")
        moved = await settled(page, ".board")
        await page.reload()
        assert await settled(page, ".board") == moved != at_first


async def test_the_debrief_follows_the_action_and_keeps_its_step(tmp_path, browser):
    async with Server(tmp_path, far_march()) as server:
        await play_the_far_march(server)
        page = await browser.open(str(server.invitation("blue")), **PHONE)
        review, uncover = (
            page.locator(".review"),
            page.get_by_role("button", name="Uncover the map"),
        )
        await uncover.click()
        assert await out_of_view(page, ".review") == []
        await review.get_by_role("button", name="A step on").click()
        await expect(review.locator("[data-piece=red]")).not_to_be_in_viewport()
        await expect(review.locator("[data-piece=ney]")).to_be_in_viewport()
        await review.get_by_role("application").press("Shift+ArrowLeft")
        for _ in range(4):
            await page.keyboard.press("Shift+ArrowLeft")
        await expect(review.locator("[data-piece=ney]")).not_to_be_in_viewport()
        await review.get_by_role("button", name="A step on").click()
        await expect(review.locator("[data-piece=ney]")).to_be_in_viewport()
        there = await settled(page, ".review")

        await page.reload()
        await expect(review.locator(".clock")).to_have_text("07:40")
        assert await settled(page, ".review") == there


async def test_a_new_window_leaves_the_map_on_the_men_whom_he_is_watching(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    async with server.seat("umpire") as umpire:
        x, y = await duval.place_of((12, 14))
        await duval.page.mouse.move(x, y)
        await duval.page.mouse.down()
        await duval.page.mouse.move(x - 100, y, steps=4)
        await duval.page.mouse.up()
        before = await duval.place_of((5, 10))
        assert before[0] < 0
        await umpire.send("resolve")
        await duval.it_is("07:20")
        assert (await duval.place_of((5, 10)))[0] == pytest.approx(before[0], abs=2)

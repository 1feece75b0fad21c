"""Drawing fronts, and seeing them, in a browser."""

import re

import pytest
from attrs import evolve
from playwright.async_api import expect

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Place
from tests.support.browser import PHONE, Seat
from tests.support.serving import Server

pytestmark = pytest.mark.long
ORDER = "Marchand: defend the line from 11,7 to 11,13"


async def touch(seat, *spots):
    """One finger, by way of some hexes."""
    screen = await seat.page.context.new_cdp_session(seat.page)
    points = [[dict(zip("xy", await seat.place_of(spot), strict=True))] for spot in spots]
    kinds = ["touchStart", *["touchMove"] * (len(spots) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*points, []], strict=True):
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


async def test_a_finger_draws_a_front_and_the_map_shows_it_taken_up(server, browser):
    duval = await Seat.at(browser, server.invitation("duval"), **PHONE)
    page = duval.page
    await expect(page.get_by_role("button", name="Draw a front")).to_be_hidden()
    await duval.line.fill("Marchand: ")
    await duval.press("Draw a front")
    before = await duval.place_of((11, 7))
    await touch(duval, (11, 7), (11, 10), (11, 13))
    await expect(duval.line).to_have_value(ORDER)
    await expect(page.locator(".ordered")).to_have_count(1)
    assert await duval.place_of((11, 7)) == before
    await duval.press("Send")
    await expect(duval.reply).to_contain_text("✓")
    await expect(page.locator(".ordered")).to_have_count(1)

    await duval.line.fill("Leclerc: ")
    await touch(duval, (11, 10), (9, 10), (7, 10))
    await expect(duval.line).to_have_value("Leclerc: ")
    assert await duval.place_of((11, 7)) != before

    async with server.seat("umpire") as umpire:
        await umpire.send("resolve")
        await expect(page.locator(".line.held")).to_have_count(1)
        await expect(page.locator(".ordered")).to_have_count(0)
        await umpire.send("end blue")
    await duval.press("Uncover the map")
    await duval.press("A step on")
    await expect(page.locator(".review .line.held").first).to_be_attached()


async def test_the_umpire_draws_with_shift_or_by_two_clicks(server, browser):
    umpire = await Seat.at(browser, server.invitation("umpire"))
    page, mouse = umpire.page, umpire.page.mouse
    await umpire.line.fill("impose marchand: attack")
    await page.keyboard.down("Shift")
    await mouse.move(*await umpire.place_of((8, 10)))
    await mouse.down()
    await mouse.move(*await umpire.place_of((8, 13)), steps=3)
    await expect(page.locator(".drawing")).to_contain_text("1,000 m")
    await mouse.up()
    await page.keyboard.up("Shift")
    await expect(umpire.line).to_have_value("impose marchand: attack the line from 8,10 to 8,13")

    await umpire.line.fill("impose marchand: attack")
    await expect(page.locator(".ordered")).to_have_count(0)
    await umpire.press("Draw a front")
    await mouse.click(*await umpire.place_of((9, 7)))
    await page.keyboard.press("Escape")
    await expect(page.locator(".ordered")).to_have_count(0)
    await umpire.press("Draw a front")
    for spot in ((5, 10), (16, 10)):
        await mouse.click(*await umpire.place_of(spot))
    await expect(umpire.line).to_have_value(
        "impose marchand: attack the line from Westheim to Stone Bridge"
    )
    await umpire.say("impose marchand: attack Gross Oster", "Marchand is to")
    await umpire.say("resolve", "")
    await expect(page.locator(".line.attacked").first).to_be_attached()


async def test_a_long_place_is_named_the_way_that_it_runs(server, browser, monkeypatch):
    briefing = seat_views.briefing
    road = Place("Old Road", Hex(12, 10), course=traced((Hex(12, 5), Hex(12, 15))))

    def with_road(*asked):
        found = briefing(*asked)
        return evolve(found, ground=evolve(found.ground, places=(road,)))

    monkeypatch.setattr(seat_views, "briefing", with_road)
    duval = await Seat.at(browser, server.invitation("duval"))
    name = duval.page.locator(".names .feature")
    await expect(name).to_have_text("Old Road")
    await expect(name).to_have_attribute("transform", re.compile(r"rotate\(-90\)"))


async def test_a_skirmish_offers_no_front(tmp_path, browser):
    async with Server(tmp_path, read_source("street-crossing")) as server:
        hale = await Seat.at(browser, server.invitation("hale"))
        await hale.line.fill("me: ")
        await expect(hale.page.locator(".offers button").first).to_be_visible()
        await expect(hale.page.get_by_role("button", name="Draw a front")).to_be_hidden()

"""A short game in Firefox and in WebKit."""

import pytest

from tests.support.other_browsers import ENTER, firefox, webkit

pytestmark = pytest.mark.long

_GROUND = "document.querySelector('.board .sheet')"
_REPAINTED = "(done) => setTimeout(() => requestAnimationFrame(() => done(true)), 500)"
_LINE = "document.querySelector('[aria-label=\"Order line\"]')"


async def ground_is_drawn(page):
    """A picture of the page is much smaller without it."""
    await page.until(f"{_GROUND}.dataset.painted === 'yes'")
    await page.run(f"new Promise({_REPAINTED})")
    drawn = len(await page.picture())
    await page.run(f"{_GROUND}.style.opacity = 0")
    await page.run(f"new Promise({_REPAINTED})")
    bare = len(await page.picture())
    await page.run(f"{_GROUND}.style.opacity = ''")
    return drawn > 1.3 * bare


@pytest.mark.parametrize("launch", [firefox, webkit])
async def test_a_player_orders_reads_his_news_and_sees_the_debrief(server, tmp_path, launch):
    (home := tmp_path / "home").mkdir()
    async with launch(home) as page, server.seat("umpire") as umpire:
        await page.open(str(server.invitation("duval")))
        await page.resize(1200, 800)
        await page.click("button", "To the map")
        assert await ground_is_drawn(page)

        await page.click("[data-piece=marchand] .body")
        await page.until(f"{_LINE}.value === 'Marchand: '")
        await page.run(f"{_LINE}.focus()")
        await page.type("march to Aldenau" + ENTER)
        await page.shows(".reply", "✓")
        await page.click("button", "Ready")
        await umpire.wait_until(lambda view: "duval" not in view.desk.waiting_for)
        await umpire.send("resolve")
        await page.shows(".top .clock", "07:20")
        await page.shows(".letter", "I am marching on Aldenau")

        await page.resize(500, 800)
        await page.until("matchMedia('(max-width: 760px)').matches")
        await page.shows("[role=tab][aria-selected=true]", "Map")
        assert await ground_is_drawn(page)

        await umpire.send("end blue")
        await page.click("dialog button", "Uncover the map")
        await page.shows("[role=tab]", "Turning points")

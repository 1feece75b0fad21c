import pytest
from playwright.async_api import expect

from kriegsspiel_server.generator.tiled_map import tile_files
from tests.support.browser import Seat
from tests.support.scenario_files import FIELD, scenario
from tests.support.serving import Server

pytestmark = pytest.mark.long

PAINT = "() => [...document.querySelectorAll('.board canvas')].map((c) => c.toDataURL()).join()"


async def test_a_scenarios_picture_lies_under_the_hexes(tmp_path, browser):
    source = scenario(FIELD + '\npicture = "scan.png"')
    async with Server(tmp_path, source, files={"scan.png": tile_files()["kriegsspiel.png"]}) as it:
        seat = await Seat.at(browser, it.invitation("ney"))
        toggle = seat.page.get_by_role("button", name="Show the picture")
        await expect(toggle).to_have_attribute("aria-pressed", "true")
        await seat.place_of((1, 1))
        with_it = await seat.page.evaluate(PAINT)
        await toggle.click()
        await seat.page.wait_for_function(f"old => ({PAINT})() !== old", arg=with_it)

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP
from tests.support.processes import run
from tests.support.stored_games import MARKUP, short_battle


@pytest.mark.long
async def test_the_review_opens_with_no_network_and_a_letter_is_only_text(tmp_path, browser):
    file = tmp_path / "review.html"
    assert run("review", short_battle(tmp_path), "--out", file).returncode == 0
    page = await browser.open(file.as_uri(), offline=True, **DESKTOP)
    await expect(page.locator(".clock")).to_have_text("07:00")
    await expect(page.locator(".sheet")).to_have_attribute("data-painted", "yes")
    marchand = page.locator("[data-piece=marchand]")
    at_first = await marchand.get_attribute("style")

    await page.get_by_label("Time").fill("9")
    await expect(page.locator(".clock")).to_have_text("10:00")
    assert await marchand.get_attribute("style") != at_first
    await page.get_by_label("Whose picture").select_option("duval")
    assert await page.locator(".ghost").count() > 0
    await page.get_by_role("button", name="Play").click()
    await expect(page.locator(".clock")).to_have_text("10:20")

    await page.get_by_role("tab", name="Letters").click()
    await page.get_by_label("Search the letters").fill("<script>")
    await expect(page.locator(".letter:visible .text")).to_have_text([MARKUP])
    await page.locator(".letter:visible button").click()
    await expect(page.locator(".caption q")).to_have_text(MARKUP)
    assert await page.title() != "run" and await page.locator("img").count() == 0

    await expect(page.locator(".chart")).to_have_count(4)
    await expect(page.locator(".appendix")).to_contain_text("force red die 1")
    await expect(page.locator(".appendix")).to_contain_text("was forced to 1")
    assert [url for url in browser.fetched if not url.startswith("data:")] == [file.as_uri()]

"""The machine's own Chromium, driven by Playwright."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1400, "height": 860}}
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
expect.set_options(timeout=30_000)


class Browser:
    def __init__(self, chromium):
        self._chromium, self.errors, self.fetched = chromium, [], []

    async def open(self, url, **options):
        """Each page has storage of its own, as on another machine."""
        page = await (await self._chromium.new_context(**options or DESKTOP)).new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.on("request", lambda request: self.fetched.append(request.url))
        await page.goto(url)
        return page

    def _note(self, message):
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.errors.append(message.text)


@asynccontextmanager
async def chromium():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed. On Debian: apt install chromium")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield launched
        await launched.close()


class Seat:
    """A player or an umpire, in a browser."""

    def __init__(self, page):
        self.page = page
        self.line, self.reply = page.get_by_label("Order line"), page.locator(".reply")

    @classmethod
    async def at(cls, browser, link, **options):
        seat = cls(await browser.open(str(link), **options))
        await seat.press("To the map")
        return seat

    async def press(self, name):
        await self.page.get_by_role("button", name=name, exact=True).click()

    async def tab(self, name):
        await self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    async def say(self, line, answer="✓"):
        await self.line.fill(line)
        await self.line.press("Enter")
        await expect(self.reply).to_contain_text(answer)

    async def it_is(self, hour):
        await expect(self.page.locator(".top .clock")).to_have_text(hour)

    async def place_of(self, spot):
        """Where on the screen a hex is."""
        await expect(self.page.locator(".board .sheet")).to_have_attribute("data-painted", "yes")
        return await self.page.evaluate(_PLACE_OF, list(spot))

    async def tap(self, spot):
        await self.page.touchscreen.tap(*await self.place_of(spot))

    async def write_letter(self, to, text):
        await self.tab("Desk")
        await self.press("Write a letter")
        await self.page.get_by_label("To whom").select_option(to)
        await self.page.get_by_label("The letter", exact=True).fill(text)


_PLACE_OF = """async (hex) => {
  const [x, y] = (await import(new URL("web/map/hexes.js", location.href))).centre(hex);
  const sheet = document.querySelector(".world > svg");
  const point = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM());
  return [point.x, point.y];
}"""

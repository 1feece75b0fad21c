"""An umpire who has not read the manual, in a real browser."""

import re

import pytest
from attrs import evolve
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from kriegsspiel_client.connection import Connection
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import updates
from kriegsspiel_shared.console import PrivateNote, Scheduled
from tests.support.browser import PHONE, Seat
from tests.support.serving import Server
from tests.support.stored_games import MARKUP

pytestmark = pytest.mark.long

# Over plain HTTP a page has no clipboard of its own. No button needs to rest here.
_PLAIN_AND_QUICK = """() => {
  Object.defineProperty(navigator, "clipboard", { value: undefined });
  const later = setTimeout;
  window.setTimeout = (act, ms) => later(act, ms === 700 ? 0 : ms);
}"""

_KEEP_THE_LINES = """() => {
  const { send } = WebSocket.prototype;
  window.lines = [];
  WebSocket.prototype.send = function (data) {
    const { type, line } = MessagePack.decode(data);
    if (type === "request") lines.push(line);
    send.call(this, data);
  };
}"""


class Umpire(Seat):
    @classmethod
    async def of(cls, browser, server, **options):
        umpire = cls(await browser.open(str(server.invitation("umpire")), **options))
        await umpire.page.evaluate(_PLAIN_AND_QUICK)
        await umpire.press("To the map")
        return umpire

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    async def choose(self, *beginnings):
        for each in beginnings:
            name = re.compile("^" + re.escape(each))
            await self.dialog.get_by_role("button", name=name).first.click()

    async def sends(self, line):
        await expect(self.dialog.locator("output")).to_have_text(line)
        await self.press("Send it")

    async def has_no_serious_fault(self):
        found = (await Axe().run(self.page, "dialog[open], .pointed, .seats")).response
        grave = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:200]) for each in grave] == []


def unit(connection, name):
    return next(each for each in connection.view.picture.units if each.id == name)


async def test_he_seats_players_reviews_five_pulses_corrects_and_rewinds_with_no_line(
    server, browser
):
    umpire = await Umpire.of(browser, server)
    page, truth = umpire.page, server.seat("umpire")
    for seat, name in (("duval", "Duval"), ("weiss", "Weiß")):
        await umpire.press(f"Copy the invitation of {name}")
        await umpire.line.press("Control+v")
        await expect(umpire.line).to_have_value(str(server.invitation(seat)))
        await umpire.press("Clear the line")
    await umpire.press("Hand over: Marchand")
    await expect(umpire.dialog.get_by_role("img", name="QR code")).to_be_visible()
    await umpire.has_no_serious_fault()
    await umpire.choose("Hand to a new person")
    await page.get_by_label("His name").fill("Berthe")
    await umpire.sends("hand marchand to a person called Berthe")
    link = await umpire.dialog.get_by_role("textbox", name="The invitation").input_value()
    assert link != str(server.invitation("marchand"))
    async with truth, Connection(link) as berthe:
        for whom, title in (("computer", "Hand to the computer"), ("player", "Hand back")):
            await umpire.choose(title)
            await umpire.sends(f"hand marchand to {whom}")
            await berthe.wait_until(
                lambda view, whom=whom: (view.desk.played_by == "computer") == (whom == "computer")
            )
        await umpire.press("Close")
        await expect(page.get_by_role("textbox", name="of Marchand")).to_have_value(link)

        await umpire.press("Review off")
        for window in range(1, 6):
            await umpire.press("Resolve")
            if window == 2:
                await umpire.press("Correct a result")
                await umpire.choose("Line Division", "Strength")
                await expect(page.get_by_label("Strength", exact=True)).to_have_value("5600")
                await page.get_by_label("Strength", exact=True).fill("4321")
                await umpire.sends("set r2 strength 4321")
                await page.get_by_role("button", name="Correct Weiß").first.click()
                await expect(umpire.dialog).to_contain_text("corrects the result")
                await umpire.press("Close")
            await umpire.press("Publish")
            await truth.wait_until(lambda view, window=window: view.status.window > window)
            assert (unit(truth, "r2").strength <= 4321) == (window >= 2)

        await umpire.press("Timeline and rewind")
        await expect(umpire.dialog.get_by_role("listitem")).to_have_count(6)
        await umpire.has_no_serious_fault()
        await umpire.choose("Window 2, 07:20")
        await expect(umpire.dialog).to_contain_text("The game goes back to 07:20")
        await umpire.sends("rewind 2")
        await berthe.wait_until(lambda view: view.status.window == 7)
        assert berthe.view.status.clock.endswith("07:20:00")


async def test_on_a_phone_he_changes_a_unit_a_hex_and_a_letter_by_pointing(server, browser):
    umpire = await Umpire.of(browser, server, **PHONE)
    page = umpire.page
    async with server.seat("umpire") as truth:
        await umpire.tap((9, 10))
        await umpire.press("1st Division")
        await umpire.has_no_serious_fault()
        await umpire.choose("Strength")
        await page.get_by_label("Strength", exact=True).fill("-5")
        await umpire.sends("set b1 strength -5")
        await expect(umpire.dialog.get_by_role("alert")).to_contain_text("must be a whole number")
        await umpire.choose("Back", "Move")
        await umpire.has_no_serious_fault()
        await umpire.choose("Pick on the map")
        await umpire.tap((11, 12))
        await umpire.sends("move b1 to 11,12")
        await truth.wait_until(lambda _: str(unit(truth, "b1").at) == "11,12")
        await expect(umpire.line).to_have_value("")

        await umpire.tab("Console")
        await umpire.press("Undo")
        await expect(umpire.dialog).to_contain_text("It takes back 'move b1 to 11,12'")
        await umpire.sends("undo 1")
        await truth.wait_until(lambda _: str(unit(truth, "b1").at) == "9,10")

        await umpire.tab("Map")
        await umpire.press("Hex 9,10")
        await umpire.choose("Terrain")
        await page.get_by_label("A later time").fill("12:00")
        await expect(umpire.dialog.locator("output")).to_have_text("at 12:00 terrain 9,10 road")
        await page.get_by_label("A later time").fill("")
        await page.get_by_label("Terrain", exact=True).select_option("woods")
        await umpire.sends("terrain 9,10 woods")
        await truth.wait_until(lambda view: view.picture.terrain)

        await truth.send(f"forge letter from Leclerc to Duval: {MARKUP}")
        (courier,) = truth.view.console.couriers
        await umpire.tap(courier.at)
        await umpire.press(f"✉ {courier.id}")
        await expect(umpire.dialog).to_contain_text(MARKUP)
        await umpire.choose("Lose")
        await umpire.sends(f"lose {courier.id}")
        await truth.wait_until(lambda view: not view.console.couriers)


async def test_answers_are_lists_and_he_is_warned_before_he_resolves_or_publishes(server, browser):
    umpire = await Umpire.of(browser, server)
    async with server.seat("duval") as duval, server.seat("umpire") as truth:
        await duval.send("d'Aubry: attack Obermühle")
        await duval.send(f"ask umpire: {MARKUP}")
        await truth.send("review on")
        await expect(umpire.page.locator(".top")).to_contain_text("1 in the queue")
        await umpire.press("Resolve")
        await expect(umpire.dialog).to_contain_text("Still in the queue: Duval's question")
        await umpire.choose("Go to the queue", "Duval, question")
        await expect(umpire.dialog).to_contain_text(MARKUP)
        await umpire.press("Close")
        assert truth.view.console.held is None
        await umpire.press("Resolve")
        await umpire.press("Resolve anyway")
        await truth.wait_until(lambda view: view.console.held)

        await truth.send("weather fog")
        for line, words in {
            "seats": "Hohenberg",
            "orders": "attack Obermühle",
            "couriers": "to Duval",
            "overrides": "weather fog",
            "windows": "Window 1, 07:00",
            "show duval": "He believes",
            "why": "Rule",
            "queue": "question",
            "review": "Obermühle",
        }.items():
            await umpire.say(line)
            await expect(
                umpire.dialog.get_by_role("listitem").filter(has_text=words).first
            ).to_be_visible()
            await expect(umpire.dialog.locator(".typed, pre")).to_have_count(0)
            await umpire.press("Close")

        news = next(each for each in truth.view.console.held.told if each.kind == "log")
        await truth.send(f"strike {news.id}")
        await truth.send("move duval to 1,20")
        await umpire.press("Publish")
        await expect(umpire.dialog).to_contain_text("no longer told in that form")
        await umpire.press("Publish anyway")
        await duval.wait_until(lambda view: view.status.window == 2)


async def test_his_schedule_and_notes_are_listed_and_a_new_seat_has_its_name(
    server, browser, monkeypatch
):
    def doctored(*arguments):
        found, noon = real(*arguments), "1806-10-14T12:00:00"
        seats = (*found.seats, evolve(found.seats[1], id="aubry", name="d'Aubry"))
        papers = (Scheduled(4, noon, "weather fog"),), (PrivateNote(2, noon, MARKUP),)
        return evolve(found, seats=seats, scheduled=papers[0], notes=papers[1])

    real = updates.console
    monkeypatch.setattr(updates, "console", doctored)
    umpire = await Umpire.of(browser, server)
    page = umpire.page
    await page.evaluate(_KEEP_THE_LINES)
    console = await umpire.tab("Console")
    await expect(console).to_contain_text("12:00 weather fog")
    await expect(console).to_contain_text(MARKUP)
    for name, line in (("Cancel: weather", "unschedule 4"), ("Erase: ", "erase note 2")):
        await page.get_by_role("button", name=name).click()
        await expect(umpire.reply).to_contain_text("Refused")
        assert await page.evaluate("lines.pop()") == line
    await page.locator(".seats .plain").last.click()
    await expect(page.locator(".banner")).to_contain_text("what d'Aubry believes")


async def test_in_a_skirmish_he_wounds_a_man_and_a_player_fetches_none_of_this(tmp_path, browser):
    async with Server(tmp_path, read_source("street-crossing")) as server:
        seat = next(each for each in server.game.codes if each != "umpire")
        player = await Seat.at(browser, server.invitation(seat))
        sizes = await player.page.evaluate("performance.getEntries().map((e) => e.transferSize)")
        assert 0 < sum(filter(None, sizes)) < 300_000
        assert browser.fetched and not [url for url in browser.fetched if "/umpire/" in url]
        umpire = await Umpire.of(browser, server)
        async with server.seat("umpire") as truth:
            man = next(each for each in truth.view.picture.units if each.person and each.is_up)
            await umpire.page.mouse.click(*await umpire.place_of(man.at))
            await umpire.page.locator(".pointed").get_by_role("button", name=man.name).first.click()
            await umpire.choose("Health well")
            await umpire.page.get_by_label("Health", exact=True).select_option("wia")
            await umpire.sends(f"set {man.id} health wia")
            await truth.wait_until(lambda _: unit(truth, man.id).person.wound == "WIA")


async def test_a_latecomer_leads_added_troops_to_a_new_place_while_the_umpire_runs_on(
    server, browser
):
    umpire = await Umpire.of(browser, server)
    for line in (
        "add general at 2,4 under duval called Lasalle arriving 07:20",
        "add 900 cavalry at 2,4 under lasalle called Lancers arriving 07:20",
        "name 6,4 Old Mill",
        "at 08:00 tell lasalle: Make haste.",
        "note: Lasalle comes after supper",
        "resolve",
    ):
        await umpire.say(line)
    console = await umpire.tab("Console")
    await expect(console).to_contain_text("tell lasalle: Make haste.")
    await expect(console).to_contain_text("Lasalle comes after supper")
    await umpire.say("seat lasalle", "is now a seat")
    link = await umpire.page.get_by_role("textbox", name="of Lasalle").input_value()

    await server.stop()
    await server.start()
    lasalle = await Seat.at(browser, link)
    await lasalle.press("Close")
    await expect(lasalle.page.locator(".names")).to_contain_text("Old Mill")
    await lasalle.say("me: march to Old Mill")
    await umpire.say("resolve 2", "Played 2 windows, to 08:00.")
    news = await lasalle.tab("News")
    await expect(news).to_contain_text("Make haste.")
    await expect(news).to_contain_text("You have reached Old Mill.")
    await expect(console).not_to_contain_text("Make haste.")

    await lasalle.say("ask umpire: Is the mill held?")
    await umpire.say("answer 1: By mice.")
    await expect(news).to_contain_text("By mice.")
    await umpire.say("rewind 2")
    await expect(news).not_to_contain_text("By mice.")
    await expect(news).to_contain_text("Is the mill held?")

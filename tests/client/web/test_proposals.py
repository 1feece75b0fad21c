"""The reading of the line as it is typed, and the choice among proposals."""

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from kriegsspiel_shared.protocol.codec import to_plain
from tests.client.proposed import LOOSE, MEANT, THREE, TYPED
from tests.support.browser import PHONE, Seat

pytestmark = pytest.mark.long

_TAP_THE_WIRE = """([typed, proposals]) => {
  const { encode, decode } = MessagePack;
  window.frames_ = [];
  window.MessagePack = {
    encode: (frame) => (frames_.push(frame), encode(frame)),
    decode: (data) => {
      const frame = decode(data);
      const { line, cursor } = frames_.find(({ id }) => id && id === frame.id) ?? {};
      if (frame.status) frame.status.rulings = true;
      for (const matter of frame.console?.queue ?? []) matter.proposals = proposals;
      if (line !== typed) return frame;
      const name = [...line].toSpliced(cursor, 0, "Aldenau").join("");
      if (frame.type === "picked") return { ...frame, line: name, cursor: cursor + 7 };
      return { ...frame, code: "proposed", text: "Is this what you mean?", proposals };
    },
  };
}"""


async def seated(browser, server, seat, **options):
    """TYPED gets THREE, and so does each matter in the queue."""
    seat = await Seat.at(browser, server.invitation(seat), **options)
    await seat.page.evaluate(_TAP_THE_WIRE, [TYPED, [to_plain(each) for each in THREE]])
    seat.reading, seat.choice = seat.page.locator(".reading"), seat.page.locator(".choosing")
    return seat


async def sent(seat):
    frames = await seat.page.evaluate("frames_")
    return [(each["line"], each["words"]) for each in frames if each["type"] == "request"]


async def choosing(seat, line):
    await seat.line.fill(line)
    await seat.line.press("Enter")
    await expect(seat.choice.get_by_role("button", name="Back")).to_be_enabled()


async def test_by_keys_a_proposal_is_sent_edited_or_left(server, browser):
    duval = await seated(browser, server, "duval")
    await duval.line.fill(MEANT)
    await expect(duval.reading).to_contain_text(f"= {MEANT}")
    await duval.line.fill(LOOSE)
    await expect(duval.reading).to_contain_text("Left out: who is hard pressed")
    await duval.page.keyboard.down("Enter")
    await expect(duval.choice.get_by_role("button", name="Back")).to_be_enabled()
    await duval.page.keyboard.down("Enter")
    await duval.page.keyboard.up("Enter")
    await duval.line.press("Escape")
    await expect(duval.choice).to_have_count(0)
    await expect(duval.line).to_have_value(LOOSE)
    assert await sent(duval) == [(LOOSE, "")]

    await choosing(duval, TYPED)
    await duval.line.press("2")
    await expect(duval.reply).to_contain_text("✓ Marchand")
    assert (await sent(duval))[-1] == (THREE[1].line, TYPED)

    for retyped, words in ((False, LOOSE), (True, "")):
        await choosing(duval, LOOSE)
        await duval.line.press("ArrowRight")
        await expect(duval.line).to_have_value(MEANT)
        await (duval.line.fill(MEANT) if retyped else duval.line.press("."))
        await duval.line.press("Enter")
        await expect(duval.reply).to_contain_text("✓ Leclerc")
        assert (await sent(duval))[-1][1] == words


async def test_on_a_phone_a_tap_sends_one_but_not_a_double_tap_or_a_late_one(server, browser):
    duval = await seated(browser, server, "duval", **PHONE)
    page = duval.page
    await page.clock.install()
    await duval.line.fill(TYPED)
    await expect(duval.reading.locator("q mark")).to_have_text("[b]<b>not now")
    await expect(duval.reading.locator("q u")).to_have_text("or so")
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    await duval.press("Send")
    await expect(duval.choice).to_be_visible()
    await duval.press("Send")
    await duval.choice.get_by_role("button").first.tap(force=True)
    await page.clock.resume()
    await expect(duval.choice.get_by_role("button", name="Back")).to_be_enabled()
    faults = (await Axe().run(page)).response["violations"]
    assert [each["id"] for each in faults if each["impact"] in ("serious", "critical")] == []
    async with server.seat("umpire") as umpire:
        await umpire.send("resolve")
    await expect(duval.choice).to_have_count(0)
    await expect(duval.line).to_have_value(TYPED)
    assert await sent(duval) == [(TYPED, "")]
    await choosing(duval, TYPED)
    await page.get_by_role("button", name="Pass your line to the umpire").tap()
    assert (await sent(duval))[-1] == (f"refer: {TYPED}", "")


async def test_a_pick_goes_in_at_the_cursor_which_is_counted_in_code_points(server, browser):
    duval = await seated(browser, server, "duval", **PHONE)
    await duval.line.fill(TYPED)
    await duval.line.evaluate("line => line.setSelectionRange(3, 3)")
    await duval.tap((17, 8))
    await expect(duval.line).to_have_value(f"🐎 Aldenau{TYPED[2:]}")
    assert await duval.line.evaluate("line => line.selectionStart") == 10


async def test_the_umpire_taps_a_reading_in_the_queue(server, browser):
    umpire = await seated(browser, server, "umpire")
    async with server.seat("duval") as duval:
        await duval.send("ask umpire: Well?")
    await umpire.page.get_by_role("button", name="2 Marchand: attack Aldenau").first.click()
    await expect(umpire.reply).to_contain_text("Refused")
    assert await sent(umpire) == [(THREE[1].line, "")]

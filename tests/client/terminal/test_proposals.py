"""The reading of the line as it is typed, and the choice among proposals."""

import asyncio

import pytest
from textual import events

from tests.client.proposed import LOOSE, MEANT, THREE, TYPED, tap_the_wire
from tests.support.terminal import sitting

KEYS = "Tab edits"


async def choosing(player, line):
    player.board.line.write(line)
    await player.press("enter")
    await player.sees(KEYS)


def sent(requests):
    return [(each.line, each.words) for each in requests]


async def test_a_loose_line_is_previewed_and_two_enters_send_its_reading(server, monkeypatch):
    requests = tap_the_wire(monkeypatch)
    async with sitting(server, size=(80, 24)) as duval:
        room = duval.board.map.region
        await duval.type(MEANT)
        await duval.sees(f"= {MEANT}")
        await duval.type(LOOSE.removeprefix(MEANT))
        await duval.sees('Left out: "who is hard pressed"')
        assert duval.board.map.region == room
        await duval.press("enter")
        await duval.sees(KEYS)
        assert (duval.line, duval.view.desk.written) == (LOOSE, ())
        await duval.press("enter")
        await duval.sees(f"✓ {MEANT}")
        assert sent(requests) == [(LOOSE, ""), (MEANT, LOOSE)]
        await duval.press("up")
        assert duval.line == LOOSE


@pytest.mark.long
async def test_unused_words_are_marked_and_a_digit_or_a_click_chooses(server, monkeypatch):
    requests = tap_the_wire(monkeypatch, rulings=True)
    async with sitting(server, size=(80, 24)) as duval:

        def marked(style):
            row = duval.strips()[duval.board.line.region.y]
            return "".join(each.text for each in row if getattr(each.style, style)).strip()

        await choosing(duval, TYPED)
        assert (marked("reverse"), marked("underline")) == ("[b]<b>not now", "or so")
        assert "It leaves out 'not'." in duval.text()
        await duval.press("down")
        assert (marked("reverse"), marked("underline")) == ("", "hold or so")
        await duval.press("3")
        await duval.until(lambda: len(duval.view.desk.written) == 2)
        assert sent(requests)[-1] == (THREE[2].line, TYPED)
        await choosing(duval, TYPED)
        y = next(y for y, row in enumerate(duval.text().split("\n")) if "4 Pass your" in row)
        await duval.pilot.click(offset=(9, y))
        await duval.until(lambda: sent(requests)[-1] == (f"refer: {TYPED}", ""))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ((), LOOSE),
        pytest.param(("ctrl+u",), "", marks=pytest.mark.long),
        pytest.param(("escape",), "", marks=pytest.mark.long),
    ],
)
async def test_an_edited_proposal_keeps_his_words_until_he_clears_it(
    server, monkeypatch, keys, words
):
    requests = tap_the_wire(monkeypatch)
    async with sitting(server, size=(80, 24)) as duval:
        await choosing(duval, LOOSE)
        await duval.press("tab")
        await duval.until(lambda: duval.line == MEANT)
        await duval.press(*keys)
        await duval.say(MEANT if keys else ".")
        assert requests[-1].words == words


async def test_nothing_is_sent_by_a_repeat_or_for_an_older_text_or_window(server, monkeypatch):
    requests = tap_the_wire(monkeypatch)
    async with sitting(server, size=(80, 24), rest=700) as duval, server.seat("umpire") as umpire:
        await choosing(duval, LOOSE)
        await duval.press("enter", "1")
        await duval.sees("Too quick")
        await duval.press("escape")
        assert (duval.line, duval.board.reading.choices) == (LOOSE, ())
        await choosing(duval, LOOSE)
        for event in (events.Paste(" by "), events.Key("1", "1")):
            duval.board.line.post_message(event)
        await duval.until(lambda: duval.line == f"{LOOSE} by 1")
        await choosing(duval, LOOSE)
        await umpire.send("resolve")
        await duval.until(lambda: not duval.board.reading.choices)
        assert duval.line == LOOSE
        assert {each.line for each in requests} == {LOOSE, "resolve"}


async def test_one_preview_is_asked_at_a_time_and_a_late_one_is_dropped(server):
    async with sitting(server, size=(80, 24)) as duval:
        connection, asked, answer = duval.app.connection, [], asyncio.Semaphore(0)
        ask = connection.preview

        async def slowly(line):
            asked.append(line)
            await answer.acquire()
            return await ask(line)

        connection.preview = slowly
        duval.board.line.write(LOOSE)
        await duval.until(lambda: asked)
        for line in ("Leclerc: hold", MEANT):
            duval.board.line.write(line)
            await duval.pilot.pause(0.2)
        answer.release()
        await duval.until(lambda: len(asked) == 2)
        assert (asked, duval.board.reading.display) == ([LOOSE, MEANT], False)
        answer.release()
        await duval.sees(f"= {MEANT}")


async def test_the_umpire_picks_a_reading_from_the_queue(server, monkeypatch):
    requests = tap_the_wire(monkeypatch)
    async with sitting(server, "umpire", size=(80, 24)) as umpire, server.seat("duval") as duval:
        await duval.send("ask umpire: Well?")
        await umpire.sees("queue 1")
        await umpire.press("f8")
        await umpire.sees("2 Marchand: attack Aldenau")
        await umpire.press("enter")
        await umpire.sees(KEYS)
        await umpire.press("2")
        await umpire.until(lambda: sent(requests)[-1] == ("impose Marchand: attack Aldenau", ""))
        await choosing(umpire, TYPED)
        await umpire.press("enter")
        await umpire.until(lambda: sent(requests)[-1] == ("Leclerc: hold", ""))

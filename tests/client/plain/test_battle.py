"""The client that prints lines, against a real server."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from attrs import evolve

from kriegsspiel_client.connection import ConnectionLostError
from kriegsspiel_client.plain.session import pages_for, play_by_lines
from kriegsspiel_client.presentation.columns import folded
from kriegsspiel_server.views.picture_labels import unconfirmed
from tests.support.battle import alde
from tests.support.terminal import code_in, joined


class Reader:
    """Types nothing, and reads what is printed."""

    is_terminal = False

    def __init__(self, capsys):
        self._capsys, self.text = capsys, ""

    async def line(self):
        await asyncio.Event().wait()

    async def sees(self, words):
        for _ in range(1000):
            self.text += self._capsys.readouterr().out
            if words in self.text:
                return
            await asyncio.sleep(0.02)
        raise AssertionError(self.text)


@asynccontextmanager
async def reading(seat, capsys, as_json=False):
    async with seat as connection:
        reader = Reader(capsys)
        reader.playing = asyncio.create_task(play_by_lines(connection, reader, as_json=as_json))
        await reader.sees("\n")
        yield reader
        reader.playing.cancel()


async def test_a_new_matter_and_a_held_pulse_are_printed_when_they_come(server, capsys):
    async with (
        reading(server.seat("umpire"), capsys) as umpire,
        server.seat("umpire") as other,
        server.seat("duval") as duval,
    ):
        await umpire.sees("Seats (review off, rulings off):")
        await duval.send("ask umpire: Is the ford deep?")
        await umpire.sees("New in the queue:\n  1. Duval, question: Is the ford deep?")
        await duval.send("d'Aubry: attack Obermühle")
        await other.send("review on")
        await other.send("resolve")
        await umpire.sees("HELD: the pulse to 07:20.")
        await umpire.sees("Duval will be told:")
        assert umpire.text.count("1. Duval, question") == 1


@pytest.mark.parametrize("seat", ["umpire", "duval"])
async def test_only_an_umpires_json_has_a_console(server, capsys, seat):
    async with reading(server.seat(seat), capsys, as_json=True) as reader:
        view = json.loads(reader.text.splitlines()[0])
        assert ("console" in view) == (seat == "umpire")


async def test_a_new_edition_prints_only_what_has_not_been_printed(server, capsys):
    async with reading(server.seat("duval"), capsys) as duval, server.seat("umpire") as umpire:
        for line in ("tell duval: First.", "tell duval: Second.", "undo", "tell duval: Third."):
            assert (await umpire.send(line)).ok
        await duval.sees("Third.")
        assert duval.text.count("First.") == 1


async def test_the_text_map_shows_changed_ground(server):
    async with server.seat("umpire") as umpire:
        before = "".join(pages_for(umpire).map())
        await umpire.send("blow Stone Bridge")
        await umpire.wait_until(lambda view: view.picture.terrain)
        assert "".join(pages_for(umpire).map()).count("=") == before.count("=") - 1


async def test_a_spectator_is_told_whom_he_watches(server, capsys):
    async with server.seat("umpire") as umpire:
        code = code_in(await umpire.send("admit Tom to duval"))
    async with reading(joined(server, code), capsys) as tom:
        await tom.sees("You are watching Duval")
        assert "'ready'" not in tom.text


async def test_a_revoked_code_ends_it_with_the_reason(server, capsys):
    async with reading(server.seat("duval"), capsys) as duval, server.seat("umpire") as umpire:
        await umpire.send("revoke duval")
        with pytest.raises(ConnectionLostError, match="revoked"):
            await asyncio.wait_for(duval.playing, 20)


def test_a_long_row_is_folded_under_its_last_column():
    assert folded("1  duval  one two three four five six seven", 36) == [
        "1  duval  one two three four five",
        "          six seven",
    ]


def test_an_order_to_one_unit_is_shown_as_sent_until_it_is_long_past():
    unit = next(each for each in alde().view("duval").picture.units if each.id == "b3")
    sent = evolve(unit, told="bombard Aldenau", told_at=unit.reported)
    assert unconfirmed(sent) == "bombard Aldenau"
    assert unconfirmed(evolve(sent, reported="1809-05-03T08:00:00")) is None

"""Taking a proposal by its number."""

from kriegsspiel_client.plain.session import play_by_lines
from tests.client.proposed import LOOSE, MEANT, THREE, TYPED, tap_the_wire


class Typist:
    is_terminal = False

    def __init__(self, lines):
        self._lines = lines

    async def line(self):
        return await anext(self._lines, None)


async def test_a_number_counts_only_straight_after_and_in_that_window(server, capsys, monkeypatch):
    requests = tap_the_wire(monkeypatch, rulings=True)

    async def lines():
        for line in (TYPED, "2", "2", LOOSE, "map", "1", LOOSE):
            yield line
        await umpire.send("resolve")
        await duval.wait_until(lambda view: view.status.window == 2)
        yield "1"

    async with server.seat("duval") as duval, server.seat("umpire") as umpire:
        await play_by_lines(duval, Typist(lines()), as_json=False)
        assert duval.view.desk.written == ()
    taken = [(each.line, each.words, each.window) for each in requests if each.words]
    assert taken == [(THREE[1].line, TYPED, 1), (MEANT, LOOSE, 1)]
    printed = capsys.readouterr().out
    assert printed.count("No proposal with that number") == 2
    assert '  1. Leclerc: hold\n     Left out: "[b]<b>not now", "or so". It leaves' in printed
    assert "  3. Leclerc: hold\n     Marchand: hold\n  4. Pass your line to the umpire" in printed


async def test_the_queue_gives_the_line_to_send_for_each_reading(server, capsys, monkeypatch):
    tap_the_wire(monkeypatch)

    async def lines():
        await duval.send("ask umpire: Well?")
        await umpire.wait_until(lambda view: view.console.queue)
        yield "quit"

    async with server.seat("duval") as duval, server.seat("umpire") as umpire:
        await play_by_lines(umpire, Typist(lines()), as_json=False)
    assert "Send: impose Marchand: attack Aldenau\n      Left out:" in capsys.readouterr().out

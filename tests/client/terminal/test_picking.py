"""Picks, when the server is slow or away."""

import asyncio

from textual import events

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Picked
from tests.support.terminal import sitting


async def test_picks_and_keys_keep_their_order_when_the_answer_is_slow(server):
    async with sitting(server) as player:
        connection, board = player.app.connection, player.board
        ask = connection.pick

        async def slowly(*asked):
            await asyncio.sleep(0.2)
            return await ask(*asked)

        connection.pick = slowly
        for spot in (Hex(8, 10), Hex(17, 10)):
            board.map.point_at(spot)
            board.map.action_pick()
        await player.until(board.picking.locked)
        player.app.post_message(events.Key("enter", "\r"))
        await player.until(lambda: player.view.desk.written)
        assert player.view.desk.written[0].text == "Marchand: attack Aldenau"


async def test_a_pick_goes_in_at_the_cursor_before_what_is_typed_meanwhile(server):
    async with sitting(server) as player:
        line = player.board.line

        async def insert(text, _, cursor, start, named):
            line.insert_text_at_cursor(" now")
            return Picked("", f"{text[:cursor]}Aldenau{text[cursor:]}", False, "", cursor + 7)

        player.app.connection.pick = insert
        line.write("Hussars: scout , then hold")
        line.cursor_position = len("Hussars: scout ")
        await player.click(Hex(17, 10))
        assert player.line == "Hussars: scout Aldenau now, then hold"
        assert player.line[line.cursor_position :] == ", then hold"


async def test_a_pick_with_the_connection_down_leaves_the_line_and_says_so(server):
    async with sitting(server) as player:
        await player.type("Marchand: ")
        await server.stop()
        await player.sees("CONNECTION LOST")
        await player.click(Hex(17, 10))
        await player.sees("The server did not answer")
        assert player.line == "Marchand: "
        await server.start()

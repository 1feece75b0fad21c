"""Drawing fronts, and seeing them, in the terminal."""

import pytest
from attrs import evolve

from kriegsspiel_client.plain.pages import Pages
from kriegsspiel_client.terminal.debrief import scenes
from kriegsspiel_client.terminal.map.foreground import Foreground, Layers
from kriegsspiel_client.terminal.map.front_lines import front_cells
from kriegsspiel_client.terminal.map.zoom import BATTLE_ZOOMS, Zoom
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.fronts import Front, traced
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Place
from tests.support.battle import alde
from tests.support.stored_games import played
from tests.support.terminal import sitting

ORDER = "Marchand: defend the line from 11,7 to 11,13"
WEST_BANK = Front(traced((Hex(11, 7), Hex(11, 13))), Hex(51, 10))
EAST_BANK = Front(traced((Hex(21, 13), Hex(21, 7))), Hex(-19, 10))


async def test_a_front_is_drawn_by_keys_and_stays_dashed_until_it_is_taken_up(server):
    async with sitting(server, size=(200, 60)) as player, server.seat("umpire") as umpire:
        field = player.board.map
        await player.press("ctrl+f")
        await player.sees("First pick the unit")
        await player.click(Hex(8, 10))
        await player.sees("^f Front")
        await player.press("ctrl+f", *["right"] * 3, *["up"] * 3, "enter", "shift+down", "down")
        await player.sees("From 11,7 to 11,13: 1,750 m")
        await player.press("enter")
        await player.until(lambda: player.line == ORDER)
        assert "╏" in player.text_of(field)
        await player.press("enter")
        await player.sees("1. Marchand: defend")
        assert "╏" in player.text_of(field)
        await umpire.send("resolve")
        await player.until(lambda: "┠" in player.text_of(field))
        assert "╏" not in player.text_of(field)
        await player.press("f7")
        assert "┠" not in player.text_of(field)


@pytest.mark.long
async def test_a_drag_draws_only_after_the_key_and_escape_stops_it(server):
    async with sitting(server, size=(200, 60)) as player:
        field, pilot = player.board.map, player.pilot

        async def drag():
            await pilot.mouse_down(field, field.offset_of(Hex(11, 7)))
            await pilot.hover(field, field.offset_of(Hex(11, 13)))
            await pilot.mouse_up(field, field.offset_of(Hex(11, 13)))

        await player.type("Marchand: ")
        await player.press("ctrl+f", "enter", "up", "up", "up", "up", "escape")
        assert (player.line, field.drawing) == ("Marchand: ", False)
        assert "╏" not in player.text_of(field)
        await player.press("ctrl+f")
        await drag()
        await player.until(lambda: player.line == ORDER)
        await player.press("escape")
        await player.until(lambda: "╏" not in player.text_of(field))
        await player.type(ORDER)
        await player.until(lambda: "╏" in player.text_of(field))


@pytest.mark.parametrize("zoom", BATTLE_ZOOMS, ids=str)
def test_ticks_and_arrows_point_at_the_enemy_and_the_line_is_clear_of_the_troops(zoom):
    north = Front(traced((Hex(5, 9), Hex(11, 9))), Hex(8, -30))
    south = Front(north.hexes[::-1], Hex(8, 50))
    for front, signs in ((WEST_BANK, "┠▸"), (EAST_BANK, "┨◂"), (north, "┷▴"), (south, "┯▾")):
        for attacked, sign in enumerate(signs):
            cells = front_cells(front, zoom, attacked=bool(attacked))
            assert set(cells.values()) - set("━┃─│") == {sign}
            ahead = [front.frame.ahead(zoom.tile_at(*cell)) for cell in cells]
            assert all(each < 0 if attacked else each > 0 for each in ahead)


def test_a_front_of_one_hex_is_drawn_however_far_out():
    for zoom in (*BATTLE_ZOOMS, Zoom(2, 1, 4)):
        assert front_cells(Front((Hex(9, 9),), Hex(30, 30)), zoom, attacked=False)


def test_a_long_place_is_named_along_its_course():
    game, zoom = alde(), BATTLE_ZOOMS[0]
    briefing = seat_views.briefing(game.running.table, "duval")
    road = Place("Old Road", Hex(5, 1), course=traced((Hex(5, 1), Hex(5, 18))))
    briefing = evolve(briefing, ground=evolve(briefing.ground, places=(road,)))
    marks = Foreground(briefing, game.view("duval"), [], zoom, Look.MONO, Layers())
    lines = ["".join(cell.text for cell in marks.line(y).values()) for y in range(18 * zoom.height)]
    assert list(filter(None, lines)) == ["OLD ROAD"] * 2


def test_the_plain_list_and_the_debrief_give_the_front(tmp_path):
    with played(tmp_path) as game:
        game.say("duval", "Marchand: attack the line from 21,7 to 21,13")
        game.say("umpire", "resolve")
        pages = Pages(
            seat_views.briefing(game.running.table, "duval"), game.running.view("duval"), 300
        )
        truth = scenes.truth(game.debrief(), 1).picture
    assert "Front to attack: 21,7 to 21,13, 1,750 m" in "\n".join(pages.forces())
    marchand = next(unit for unit in truth.units if unit.id == "marchand")
    assert marchand.front.hexes == traced((Hex(21, 7), Hex(21, 13)))
    assert marchand.order_data.steps[0].verb == "attack"

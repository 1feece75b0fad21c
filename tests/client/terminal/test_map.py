import pytest
from rich.cells import cell_len

from kriegsspiel_client.terminal.map.zoom import BATTLE_ZOOMS, Zoom
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import foot, open_ground, scenario_text
from tests.support.serving import Server
from tests.support.terminal import sitting


def styles_at(player, spot):
    board = player.board.map
    x, y = board.offset_of(spot) + board.region.offset
    return next(iter(player.strips()[y].crop(x, x + 1))).style


@pytest.mark.parametrize("zoom", [*BATTLE_ZOOMS, Zoom(2, 1, 3)], ids=str)
def test_every_cell_of_a_tile_leads_back_to_it(zoom):
    for tile in (Hex(1, 1), Hex(4, 6), Hex(5, 7)):
        left, top = zoom.corner(tile)
        cells = [(left + x, top + y) for x in range(zoom.width) for y in range(zoom.height)]
        assert {zoom.tile_at(*cell) for cell in cells} == {tile}
        assert zoom.tile_of(zoom.hex_of(tile)) == tile


async def test_at_200_by_60_the_whole_field_shows_with_its_names_the_lists_and_the_legend(server):
    async with sitting(server, size=(200, 60)) as player:
        drawn = player.text_of(player.board.map)
        places = player.board.briefing.ground.places
        names = [place.name.upper() if place.course else place.name for place in places]
        assert {"Aldenau", "ALDE", "POST ROAD"} <= set(names)
        assert [name for name in names if name not in drawn] == []
        for crossing in (Hex(15, 4), Hex(15, 16)):
            x, y = player.board.map.offset_of(crossing) + player.board.map.region.offset
            assert "ALDE" not in player.strips()[y].crop(x - 4, x + 4).text
        assert all(mark in drawn for mark in ("×b1→", "/b6→", "•b3→", "⚑Ma", "♣", "≈", "⌂", "^"))
        assert all(words in player.text() for words in ("Forces", "Dispatches", "Desk", "marsh"))


@pytest.mark.long
async def test_it_zooms_from_the_whole_of_the_largest_field_to_a_close_view(tmp_path):
    source = scenario_text(
        open_ground(500, 500), blue=[foot("b", "2,2")], red=[foot("r", "499,499")]
    )
    async with (
        Server(tmp_path, source) as server,
        sitting(server, "umpire", size=(80, 24)) as umpire,
    ):
        await umpire.press(*["pagedown"] * 8)
        assert umpire.text_of(umpire.board.map).count("×") == 2
        await umpire.press("f2", "ctrl+e", *["plus"] * 12)
        assert "× 4k" in umpire.text_of(umpire.board.map)
        assert "499,499" in umpire.text_of(umpire.board.notes)


@pytest.mark.parametrize("look", list(Look))
@pytest.mark.long
async def test_seen_reported_and_old_news_and_ground_out_of_sight_each_look_different(server, look):
    async with server.seat("umpire") as umpire:
        for line in ("move r7 to 2,12", "move r7 to 30,1", "resolve", "move r2 to 7,10"):
            await umpire.send(line)
        await umpire.send("move r2 to 3,10")
    async with sitting(server, size=(200, 60), look=look) as player:
        seen, old, own = (styles_at(player, Hex(*at)) for at in ((3, 10), (2, 12), (5, 10)))
        assert len({seen, old, own}) == 3
        assert (seen.underline, own.underline) == (True, None), (
            "the enemy is not told by colour alone"
        )
        assert "20′" in player.text_of(player.board.map)
        assert styles_at(player, Hex(6, 7)) != styles_at(player, Hex(21, 7))
        await player.press("f2", "ctrl+e", "ctrl+e")
        notes = player.text_of(player.board.notes)
        assert "enemy cavalry" in notes
        assert "seen 20 min ago" in notes


async def test_the_commanders_radius_and_twice_it_can_be_shown(server):
    async with sitting(server, size=(200, 60)) as player:
        await player.press("f2", "asterisk")
        board = player.board.map
        for spot, ring in ((Hex(11, 10), "●"), (Hex(17, 10), "○")):
            x, y = board.offset_of(spot) + board.region.offset
            assert ring in player.strips()[y].text[x - 1 : x + 1]


async def test_with_no_color_nothing_on_the_screen_has_a_colour(server, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with sitting(server, size=(200, 60), look=Look.of_terminal()) as player:
        styles = [segment.style for strip in player.strips() for segment in strip if segment.style]
        colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
        assert all(colour.is_default for colour in colours)
        assert all(mark in player.text_of(player.board.map) for mark in ("───", "♣", "≈", "×b1"))


def test_a_light_terminal_gets_the_light_theme(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORFGBG", "0;15")
    assert Look.of_terminal() is Look.LIGHT


async def test_wide_characters_never_push_a_line_awry(tmp_path):
    places = [{"name": "関ヶ原の森", "at": f"{col},2", "points": 1} for col in (12,)]
    source = scenario_text(
        open_ground(90),
        places=places,
        blue=[foot("b", "12,3", name="東軍")],
        red=[foot("r", "80,2")],
    )
    async with Server(tmp_path, source) as server, sitting(server, "blue", size=(80, 24)) as player:
        board = player.board.map
        assert "関ヶ原" in player.text_of(board)
        for col in range(1, 45):
            board.point_at(Hex(col, 1))
            assert {cell_len(board.render_line(y).text) for y in range(12)} == {board.size.width}

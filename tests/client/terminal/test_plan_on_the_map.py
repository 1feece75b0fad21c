"""Standing orders, names that can be clicked, and where the map looks, in the terminal."""

import pytest
from attrs import evolve
from rich.cells import cell_len

from kriegsspiel_client.plain.pages import Pages
from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_client.terminal.map.map_view import MapView
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import ObjectiveView
from tests.client.map_views import (
    GIBBET,
    far_march,
    name_a_place,
    play_the_far_march,
    replace_the_first_line,
)
from tests.support.battle import alde
from tests.support.serving import Server
from tests.support.terminal import sitting


async def click_on(player, words):
    """On their first letter, where they stand on the map."""
    field = player.board.map
    lines = (field.render_line(y).text for y in range(field.size.height))
    x, y = next((cell_len(t[: t.index(words)]), y) for y, t in enumerate(lines) if words in t)
    await player.pilot.click(field, (x, y))
    await player.press()


def is_shown(field, spot):
    x, y = field.offset_of(spot)
    return 0 < x < field.size.width and 0 < y < field.size.height


@pytest.mark.long
async def test_an_order_stays_on_the_map_and_each_stage_has_its_signs(server, monkeypatch):
    async with sitting(server, size=(200, 60)) as player, server.seat("umpire") as umpire:

        def ends():
            return {sign for sign in "◎◉◌⊘" if sign in player.text_of(player.board.map)}

        await player.say("Marchand: march to 3,18, then march to 2,2", "1. Marchand")
        await player.say("Leclerc, by courier: at 12:00 march to 13,18", "2. Leclerc")
        assert ends() == {"◎"}
        await umpire.send("resolve")
        await player.until(lambda: ends() == {"◉", "◌"})
        await player.say("Marchand: hold", "1. Marchand")
        assert ends() == {"⊘", "◌"}
        await player.type("cancel 1")
        await player.press("enter")
        await player.until(lambda: ends() == {"◉", "◌"})
        await umpire.send("resolve")
        await player.sees("07:40")
        replace_the_first_line(monkeypatch)
        await player.say("Aubry: march to 3,3", "1. d'Aubry")
        assert ends() == {"◉", "◌", "⊘"}


@pytest.mark.long
async def test_a_click_on_a_name_picks_what_it_names(server, monkeypatch):
    name_a_place(monkeypatch)
    async with sitting(server, size=(200, 60)) as player:
        await player.type("Leclerc: ")
        await click_on(player, GIBBET.name)
        await player.until(lambda: player.line == f"Leclerc: march to {GIBBET.name}")
        await player.sees(f"{GIBBET.at} {GIBBET.name}")


@pytest.mark.long
async def test_a_click_on_a_counter_finds_its_unit_in_a_stack_and_from_far_out(server, monkeypatch):
    picks = []
    picked = MapView.Picked.__init__

    def noted(message, spot, start=None, named=""):
        picks.append((spot, named))
        picked(message, spot, start, named)

    monkeypatch.setattr(MapView.Picked, "__init__", noted)
    async with server.seat("umpire") as umpire:
        await umpire.send("move b1 to 8,10")
    async with sitting(server, size=(200, 60)) as player:
        await player.press("f2", "plus", "plus")
        for words in ("March", "1st D", "1st D"):
            await click_on(player, words)
        assert picks == [(Hex(8, 10), named) for named in ("marchand", "b1", "")]
        await player.pilot.resize_terminal(50, 24)
        await player.press("f2", *["minus"] * 5)
        assert player.board.map.zoom.stride > 1
        await player.click(Hex(6, 8))
        assert picks[-1][0] in {unit.at for unit in player.view.picture.units}


@pytest.mark.long
async def test_a_name_is_picked_in_a_skirmish_too(tmp_path):
    async with (
        Server(tmp_path, read_source("street-crossing")) as server,
        sitting(server, "hale", size=(200, 60)) as player,
    ):
        await player.sees("a note from Okoro")
        await player.press("escape")
        await click_on(player, "Bakery")
        await player.until(lambda: player.line == "me: run to the Bakery")


@pytest.mark.long
@pytest.mark.parametrize(
    ("scenario", "seat"), [("hundred-days", "blucher"), ("waterloo", "umpire")]
)
async def test_the_map_opens_on_his_own_men_and_the_umpires_on_all(tmp_path, scenario, seat):
    async with (
        Server(tmp_path, read_source(scenario)) as server,
        sitting(server, seat, size=(100, 30)) as player,
    ):
        men = [u for u in player.view.picture.units if u.address and u.is_on_the_map]
        assert men and [u.id for u in men if not is_shown(player.board.map, u.at)] == []


@pytest.mark.long
async def test_the_debrief_follows_the_action(tmp_path):
    async with Server(tmp_path, far_march()) as server:
        await play_the_far_march(server)
        async with sitting(server, "blue", size=(100, 30)) as player:
            await player.press("f12")
            await player.sees("DEBRIEF")
            await player.press("plus", "plus", "plus")
            field = player.app.screen.truth
            assert not is_shown(field, Hex(50, 3))
            await player.press("right")
            assert is_shown(field, next(u.at for u in field.view.picture.units if u.id == "ney"))


def test_a_place_that_the_umpire_names_is_on_the_plain_map_and_may_be_given_points(monkeypatch):
    name_a_place(monkeypatch)
    game = alde()
    briefing, view = seat_views.briefing(game.running.table, "duval"), game.view("duval")
    assert f"{GIBBET.name} {GIBBET.at}" in "\n".join(Pages(briefing, view, 200).map())
    prize = ObjectiveView(GIBBET.name, GIBBET.at, 4, None)
    picture = evolve(view.picture, objectives=(*view.picture.objectives, prize))
    ground = with_known_ground(briefing, evolve(view, picture=picture)).ground
    assert ground.by_name[GIBBET.name].points == 4

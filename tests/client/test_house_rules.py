"""How the clients draw and word a game with its own kinds and terrain, and the flat chart."""

import pytest
from attrs import evolve
from textual.color import Color

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_client.plain.pages import Pages
from kriegsspiel_client.presentation import kind_signs
from kriegsspiel_client.terminal.map.counters import counters
from kriegsspiel_client.terminal.map.foreground import FAR_RING, NEAR_RING
from kriegsspiel_client.terminal.map.ground_painter import Painter, Patch, paint_of
from kriegsspiel_client.terminal.map.legend import legend
from kriegsspiel_client.terminal.map.terrain_styles import styles_of
from kriegsspiel_client.terminal.map.zoom import BATTLE_ZOOMS, SKIRMISH_ZOOMS
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.skirmish.ground import Lighting
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_server.table.output import seat_views
from tests.support.battle import Battle, foot, general, open_ground, scenario_text, unit
from tests.support.serving import Server
from tests.support.skirmish import man, skirmish_text
from tests.support.terminal import sitting

HOUSE = """
[rules]
pool = "flat"
[rules.kinds]
infantry = false
artillery = false
pikes = { like = "cavalry", noun = "pikemen", aliases = [], mounted = false }
peltasts = { like = "pikes", noun = "[b]peltasts" }
rams = { like = "artillery", noun = "rams" }
[terrain]
d = { name = "dunes", difficult = true, cover = 1, colour = "#ffe080" }
n = { name = "nettles", difficult = true, hazard = "poison" }
"漢" = { name = "scree", difficult = true, cover = 1 }
f = { name = "tar", passable = false, obstacle = 0, colour = "#101010" }
"""
OWN = scenario_text(
    "\n".join([". d n 漢 f ^ ~ ! + . . . . . . . . . . ."] + [". " * 20] * 7),
    top=HOUSE,
    blue=[
        general("blue", "2,4"),
        general("ney", "3,4"),
        unit("pikes", "p1", "4,4", strength=500, leader="ney"),
        unit("rams", "r1", "3,5", strength=100, leader="ney"),
    ],
    red=[unit("peltasts", "e1", "6,4", strength=500)],
)
ROOFS = skirmish_text(
    ". R R H . W ! = + . . .\n" + ". . . . . . . . . . . .\n" * 3,
    blue=[man("blue", "3,1")],
    red=[man("red", "12,4")],
)


def seen(source):
    game = Battle(source, seed="house")
    return seat_views.briefing(game.running.table, "blue"), game.view("blue")


@pytest.mark.parametrize("look", list(Look))
@pytest.mark.parametrize("source", [OWN, ROOFS], ids=["battle", "skirmish"])
def test_each_terrain_is_drawn_differently_and_as_the_legend_has_it(source, look):
    briefing, _ = seen(source)
    ground, close = briefing.ground, briefing.rulebook.skirmish is not None
    drawn, key = styles_of(ground, close=close), " ".join(legend(briefing, look, 999).plain.split())
    symbols = set(ground.terrain[0]) - set(".+")
    signs = {s: paint_of(Patch(drawn[s], 0, True, 0), look).text for s in symbols}
    assert len(set(signs.values())) == len(symbols)
    assert all(f"{sign} {ground.legend[s].name}" in key for s, sign in signs.items())
    for zoom in SKIRMISH_ZOOMS if close else BATTLE_ZOOMS:
        scene = Lighting(ground, night=False) if close else None
        painter = Painter(ground, zoom, look, {1: [range(99)]}, scene)
        cells = [c for y in range(zoom.height) for c in painter.line(y, range(12 * zoom.width))]
        assert set(signs.values()) <= {cell.text for cell in cells}


def test_terrain_has_its_colour_and_a_symbol_with_a_new_meaning_loses_its_old_look():
    drawn = styles_of(seen(OWN)[0].ground, close=False)
    dunes, tar = (paint_of(Patch(drawn[s], 0, True, 0), Look.DARK) for s in "df")
    assert (dunes.paper, tar.paper) == ("#FFE080", "#101010")
    assert tar.text != "♣"
    assert Color.parse(dunes.ink).brightness < Color.parse(dunes.paper).brightness
    assert Color.parse(tar.ink).brightness > Color.parse(tar.paper).brightness


def test_kinds_of_one_arm_are_told_apart():
    briefing, view = seen(OWN)
    signs = kind_signs.signs(briefing.rulebook)
    assert signs == {"hq": "⚑", "cavalry": "/", "pikes": "P", "peltasts": "B", "rams": "•"}
    assert {each.glyph for each in counters(briefing, view, "blue")} >= set("PB•")
    key = legend(briefing, Look.MONO, 999).plain
    assert "P pikemen  B [b]peltasts" in key
    assert "square" not in key


def test_the_plain_client_has_a_true_key_and_words_the_flat_chart():
    pages = Pages(*seen(OWN), 999)
    text = "\n".join([*pages.map(), *pages.key(), *pages.forces()])
    for words in (". d % $ f ^ ~ ! +", "% nettles (a hazard)", "$ scree", "Xb [b]peltasts"):
        assert words in text
    assert "2 points a pulse" in text


def test_a_man_on_a_roof_is_seen_to_be_up_there():
    briefing, view = seen(ROOFS)
    assert style_for(briefing).counters(briefing, view, "blue")[0].glyph == "▲"
    assert "▲▴▔ the same, up on the roof" in legend(briefing, Look.DARK, 999).plain
    assert "at 3,1, up on the roof" in "".join(Pages(briefing, view, 999).forces())


async def test_the_screen_has_the_games_own_signs_one_ring_and_every_topic(tmp_path):
    async with Server(tmp_path, OWN) as server, sitting(server, "blue", size=(120, 38)) as player:
        await player.press("f6")
        for words in ("2 points a pulse", "4 rams", "B [b]peltasts", "nettles (a hazard)"):
            await player.sees(words)
        assert "guns" not in player.text()
        drawn = player.text_of(player.board.map)
        assert (NEAR_RING in drawn, FAR_RING in drawn) == (True, False)
        await player.press("f1")
        for topic in ("Keys", "Kinds", "Ground", "Heroism", "House rules", "Briefing"):
            await player.sees(topic)
        tabs = player.app.screen.query_one("HelpTabs")
        rows = enumerate(tabs.render().plain.split("\n"))
        y, row = next((y, row) for y, row in rows if "House rules" in row)
        await player.pilot.click(tabs, (row.index("House rules"), y))
        await player.sees("This game has figures of its own")


def flat_lines(points):
    """For an army of three units, with the enemy close by."""
    blue = [general("blue", "2,5"), general("ney", "4,5")]
    blue += [foot("n1", "5,5", leader="ney"), foot("n2", "5,6", leader="ney")]
    blue += [general("soult", "3,2"), foot("s1", "4,2", leader="soult")]
    source = scenario_text(
        open_ground(30),
        top='[rules]\npool = "flat"',
        places=[{"name": "Mill", "at": "12,5", "points": 1}],
        blue=blue,
        red=[foot("r", "7,5", 500)],
    )
    briefing, view = seen(source)
    desk = evolve(view.desk, points=points, attending=("soult",))
    return write_orders(briefing, evolve(view, desk=desk), "hard")


@pytest.mark.parametrize(("points", "bids"), [(30, ["bid 21"]), (9, []), (1, [])])
def test_the_computer_bids_only_what_a_long_turn_would_leave(points, bids):
    assert [line for line in flat_lines(points) if line.startswith("bid")] == bids


def test_its_orders_do_not_depend_on_the_flat_pool_and_it_attends_nobody():
    assert flat_lines(1) == flat_lines(9)
    assert [x for x in flat_lines(9) if x.startswith(("attend", "leave"))] == ["leave soult"]

"""The fantasy battle, whose kinds of unit and terrain are in its own file alone."""

import re
from pathlib import Path

import pytest

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.hexes import distance
from tests.support.battle import Battle, battle, general, unit

ROOT = Path(__file__).parents[2]
SOURCE = read_source("goblin-ford")


def test_no_source_file_knows_of_its_creatures():
    files = [p for folder in ("server", "client", "shared") for p in (ROOT / folder).rglob("*")]
    files += (ROOT / "scenarios").rglob("*.py")
    built = ("__pycache__", ".egg-info")
    files = [p for p in files if p.is_file() and not p.parent.name.endswith(built)]
    assert len(files) > 100
    assert [path for path in files if b"goblin" in path.read_bytes().lower()] == []


def test_it_has_the_flat_chart_its_own_kinds_and_a_hazard_of_its_own():
    theatre, scale = load(SOURCE).game.theatre, load_scale("battle")
    assert theatre.rules.command.pool == "flat"
    assert not set(theatre.rules.kinds) & set(scale.rules.kinds)
    used = {theatre.ground.legend[symbol].hazard for symbol in "".join(theatre.ground.terrain)}
    assert used - {None, *scale.rules.hazards.hazards}


@pytest.mark.parametrize("seat", ["maud", "skarrow"])
def test_the_deed_that_a_briefing_suggests_is_accepted(seat):
    game = Battle(SOURCE, seed="deed")
    orders = " ".join(seat_views.briefing(game.running.table, seat).orders.split())
    line = orders[orders.index("me: ") : orders.index("risk +1") + len("risk +1")]
    assert "heroic deed" in game.write(seat, line).text


@pytest.mark.parametrize("how", ["normal", "hard"])
@pytest.mark.long
def test_the_computer_plays_it_to_an_end_and_every_line_is_accepted(how):
    game = Battle(SOURCE, seed="ford")
    for _ in range(24):
        for seat in ("maud", "skarrow"):
            for line in write_orders(
                seat_views.briefing(game.running.table, seat), game.view(seat), how
            ):
                game.write(seat, line)
            if game.running.table.over:
                return
        if game.play().running.table.over:
            return
    pytest.fail("It did not end.")


def test_help_gives_the_toll_of_a_hazard_and_what_a_ford_passes():
    text = Battle(SOURCE, seed="help").write("maud", "help ground").text
    assert "hags, which takes 4% of troops who stay 20 minutes" in text
    assert "passes 1,500 men a pulse" in text


def test_foot_who_shoot_far_and_cannot_charge_keep_their_distance():
    top = SOURCE[SOURCE.index("[rules.kinds.archers]") :].partition("\n\n")[0]
    blue = [general("blue", "6,5"), unit("archers", "bows", "7,5", strength=1000)]
    game = battle(top=top, blue=blue, red=[unit("archers", "r", "11,5", strength=4000)])
    game.write("blue", "bows: attack 11,5")
    assert distance(game.play(3)["bows"].at, game["r"].at) == 2
    assert game.lost("r") > 0
    assert re.search(r"Enemy archers[^.]* are ", game.news("blue"))


def test_its_house_rules_are_all_in_help():
    text = Battle(SOURCE, seed="help").write("maud", "help house rules").text
    assert all(
        each in text for each in ("flat chart", "gains trolls", "lacks cavalry", "hag pools")
    )

"""Whatever the umpire does, the game goes on, and reopens as it was."""

import random
from collections import Counter

import pytest

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.umpire.undoing import is_sound
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import Battle
from tests.support.random_lines import meddle, player_line
from tests.support.seeds import seeds

ALLY = """
[[sides]]
id = "green"
allies = ["blue"]
retreat = "west"
units = [
  { id = "wrede", name = "Wrede", kind = "hq", at = "9,7" },
  { id = "g1", name = "Jäger", kind = "infantry", at = "10,8", leader = "wrede", strength = 900 },
]
"""
ALDE = read_source("alde")
SOURCES = (ALDE, ALDE + ALLY, ALDE.replace('fog = "commander"', 'fog = "side"'))


CAMPAIGN = ALDE.replace('scale = "battle"', 'scale = "campaign"').replace("hex_metres = 250", "")


def meddled_game(seed, windows=10, source=None):
    """Gives how often each verb was accepted."""
    rng, accepted = random.Random(seed), Counter()
    game = Battle(source or SOURCES[seed % len(SOURCES)], seed=f"meddled {seed}")
    running = game.running
    for _ in range(windows):
        for _ in range(8):
            line, before = meddle(rng, running.table), running.table
            holder = rng.choice(["umpire", "umpire", "umpire:Anna"])
            if game.say(holder, line).ok:
                accepted[line.split()[0]] += 1
            else:
                assert running.table is before, line
            assert is_sound(running.table.truth), line
        assert min(each.points for each in running.table.truth.knowledge.values()) >= 0
        assert pack(running.file.load()) == pack(running.table)
        for seat in ("umpire", *game.game.setup.seats):
            view = game.view(seat)
            if seat != "umpire" and rng.random() < 0.5:
                for line in write_orders(seat_views.briefing(running.table, seat), view):
                    game.say(seat, line)
                for _ in range(4):
                    game.say(seat, player_line(rng, game.game.outlook(seat)))
        if running.table.over:
            break
        window, held = game.window, running.table.held
        game.write("umpire", "publish" if held else "resolve")
        assert game.window > window or running.table.held
    return accepted


@pytest.mark.parametrize("seed", seeds(8, quick=[1]))
def test_the_game_goes_on_and_reopens_after_random_overrides(seed):
    assert len(meddled_game(seed)) >= 12


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_so_does_a_campaign(seed):
    assert len(meddled_game(seed, source=CAMPAIGN)) >= 12

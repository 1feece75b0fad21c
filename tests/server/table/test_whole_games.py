"""Random orders from both sides, over whole games."""

import random

import pytest

from kriegsspiel_server.model.events import Fired
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import alde, matching
from tests.support.seeds import seeds


def random_line(dice, view):
    unit = dice.choice(view.picture.units).id
    spots = [str(each.at) for each in (*view.picture.objectives, *view.picture.contacts)]
    spot, other = dice.choice(spots), f"{dice.randint(1, 30)},{dice.randint(1, 20)}"
    task = dice.choice(
        [
            *[f"attack {spot}", f"charge the enemy at {spot}"] * 2,
            f"bombard {spot}, then attack the nearest enemy",
            f"march to {other}, then defend {spot} via {other}",
            f"form {dice.choice(['line', 'column', 'square', 'skirmish'])}",
            *["withdraw", "hold", "defend"],
        ]
    )
    return dice.choice(
        [*[f"{unit}: {task}"] * 6, f"attend {unit}", f"leave {unit}", "bid 1", "last"]
    )


def play_at_random(seed, each_pulse=lambda game: None):
    dice, game = random.Random(seed), alde(seed=f"whole {seed}")
    while not game.running.table.over:
        for seat in ("duval", "hohenberg"):
            view = game.view(seat)
            for _ in range(dice.randint(0, 3)):
                game.say(seat, random_line(dice, view))
        game.write("umpire", "resolve")
        each_pulse(game)
    return game


def holds_together(game):
    rules, ground = game.game.setup.theatre.rules, game.game.setup.theatre.ground
    troops = [u for u in game.world.units.values() if u.present and rules.kinds[u.kind].troops]
    bodies = [unit.at for unit in troops if rules.kinds[unit.kind].fills_hex]
    assert len(set(bodies)) == len(bodies)
    assert len({(unit.at, unit.side) for unit in troops}) == len({unit.at for unit in troops})
    assert all(ground.at(unit.at).passable for unit in game.world.units.values())
    assert all(0 < unit.strength <= unit.full_strength for unit in troops)
    assert all(knowledge.points >= 0 for knowledge in game.game.knowledge.values())


@pytest.mark.parametrize("seed", seeds(6, quick=[1]))
def test_a_game_always_holds_together_and_reopens_as_it_was(seed):
    game = play_at_random(seed, holds_together)
    assert pack(game.running.file.load()) == pack(game.running.table)
    assert game.view("duval").status.result.pulses == game.window - 1


@pytest.mark.long
def test_the_same_seed_and_lines_give_the_same_game():
    first, second = (play_at_random(1).running.file.events() for _ in range(2))
    assert first == second
    assert matching(first, Fired)

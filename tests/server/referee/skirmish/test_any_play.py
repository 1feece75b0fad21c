"""Whatever players and the umpire do in a skirmish, it goes on, and reopens as it was."""

from collections import Counter
from random import Random

import pytest

from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_server.umpire.undoing import is_sound
from kriegsspiel_shared.protocol.codec import pack
from tests.support.random_lines import meddle
from tests.support.seeds import seeds
from tests.support.skirmish import Skirmish, man, skirmish_text

COLUMNS, ROWS = 28, 19
KINDS = ("rifleman", "rifleman", "gunner", "medic", "physician", "civilian", "beast")
RULES = ("", 'friction = "simple"', 'fog = "side"\nmercy = true', 'dice = "2d6"\nweather = "fog"')


def source(rng, seed):
    rows = [rng.choices("." * 30 + "gg--^w#D/*fT~", k=COLUMNS) for _ in range(ROWS)]

    def side(name, columns):
        men = []
        for number in range(5):
            column, row = rng.choice(columns), rng.randint(6, 13)
            rows[row - 1][column - 1] = "."
            traits = {"cool": rng.randint(8, 14), "radio": number % 2 == 0, "seat": number == 1}
            traits |= {"leader": f"{name}-1"} if number == 2 else {}
            men.append(man(f"{name}-{number}", f"{column},{row}", rng.choice(KINDS), **traits))
        return men

    sides = {"blue": side("blue", range(7, 13)), "red": side("red", range(14, 20))}
    return skirmish_text(
        "\n".join(map(" ".join, rows)),
        places=[{"name": "Well", "at": sides["blue"][0]["at"], "points": 1}],
        hour=rng.choice(["12:00", "12:00", "23:00"]),
        top=f"[rules]\n{RULES[seed % len(RULES)]}",
        reserves=seed % 3 > 0,
        **sides,
    )


def order(rng, units, near):
    def act():
        spot = f"{near.col + rng.randint(-4, 4)},{near.row + rng.randint(-3, 3)}"
        verb = rng.choice(list(Verb))
        return (
            f"{verb} {rng.choice(['', spot, spot, 'the enemy', 'E1', 'north', rng.choice(units)])}"
        )

    return ", then ".join(act() for _ in range(rng.choice([1, 1, 2])))


def override(rng, table):
    unit = rng.choice([u for u in table.truth.world.units.values() if u.present])
    spot = f"{unit.at.col + rng.randint(-2, 2)},{unit.at.row + rng.randint(-2, 2)}"
    leader = unit.id if unit.leads else unit.leader
    return rng.choice(
        [
            *[meddle(rng, table)] * 6,
            f"set {unit.id} health {rng.choice(['well', 'well', 'WIA', 'INC', 'KIA', 'dead'])}",
            f"set {unit.id} {rng.choice(['stance prone', 'weapon none', 'weapon pistol'])}",
            f"set {unit.id} {rng.choice(['grenades 3', 'magazines 0', 'radio yes'])}",
            f"add {rng.choice(KINDS)} at {spot} under {leader} called Corps {rng.randint(1, 999)}",
            f"plant {rng.choice(KINDS)} at {spot} for all",
            f"terrain {spot} {rng.choice(['door', 'window', 'lamp'])}",
            f"impose {unit.id}: {order(rng, [leader], unit.at)}",
            f"forge order from {leader} to {leader}: {order(rng, [leader], unit.at)}",
            f"move {unit.id} to {spot}",
        ]
    )


def played(seed, windows=12):
    """Gives how often each sort of line was accepted."""
    rng, accepted = Random(seed), Counter()
    game = Skirmish(source(rng, seed), seed=f"any {seed}")
    running = game.running
    for _ in range(windows):
        for _ in range(3):
            line, before = override(rng, running.table), running.table
            accepted["umpire"] += (ok := game.say("umpire", line).ok)
            assert ok or running.table is before, line
            assert is_sound(running.table.truth), line
        for seat in game.game.setup.seats:
            friends = list(game.game.outlook(seat).friends.values())
            ids = [each.id for each in friends if each.presence == "present"] or ["me"]
            for _ in range(6 * (rng.random() < 0.7)):
                to = rng.choice([*ids, "me", "all"])
                line = f"{to}: {order(rng, ids, rng.choice(friends[:5]).at)}"
                others = ["comply", f"ask about {to}", f"write {to}: Hello.", "help", "stand down"]
                accepted["player"] += game.say(seat, rng.choice([line] * 12 + others)).ok
            game.view(seat)
        assert min(each.points for each in running.table.truth.knowledge.values()) >= 0
        assert pack(running.file.load()) == pack(running.table)
        game.view("umpire")
        if running.table.over:
            break
        game.write("umpire", "publish" if running.table.held else "resolve")
        assert is_sound(running.table.truth)
    game.say("umpire", "end blue")
    return accepted


@pytest.mark.parametrize("seed", seeds(6, quick=[0]))
def test_the_game_goes_on_and_reopens(seed):
    assert min(played(seed).values()) >= 5

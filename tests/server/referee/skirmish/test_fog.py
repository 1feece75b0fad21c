"""Pairs of skirmishes that differ only in what one player cannot know send him the same bytes."""

from random import Random

import pytest

from kriegsspiel_server.referee.skirmish import witnesses
from kriegsspiel_server.referee.skirmish.sight import Sight
from kriegsspiel_server.table.output import updates
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Complete
from tests.support.seeds import seeds
from tests.support.skirmish import GAP, HIT, MISS, WIA, Skirmish, man, skirmish, skirmish_text
from tests.support.twins import loose_lines, readings

COLUMNS, ROWS, PULSES = 60, 9, 6
WALL = 18
"""The fight is west of this wall. The twins differ east of it, and in the long grass."""
GRASS = [(column, 1) for column in range(4, 9)]
KINDS = ("rifleman", "gunner", "medic")


def terrain(rng):
    def symbol(column, row):
        if column in (WALL, WALL + 1):
            return "#"
        if row <= 3 and column < WALL:
            return "g" if row == 1 else "~"
        return rng.choice("." * 14 + "-^w#D" if 6 < column < 11 else "." * 9 + "D")

    rows = ((symbol(c, r) for c in range(1, COLUMNS + 1)) for r in range(1, ROWS + 1))
    return "\n".join(map(" ".join, rows))


def frames(seed, twin):
    """All that Blue is sent, and the game."""
    rng, own = Random(seed), Random(f"{seed} {twin}")

    def far():
        return f"{own.randint(40, COLUMNS)},{own.randint(1, ROWS)}"

    blue = [man("blue", "3,6", cool=12), man("ames", "4,5"), man("cole", "4,7", "gunner")]
    blue.append(man("scout", "30,5", weapon="none", seat=True))
    hidden = [
        man(f"h{own.randint(1, 10**6)}", far(), own.choice(KINDS), cool=own.randint(6, 14))
        for _ in range(own.randint(1, 3))
    ]
    lurker = man("lurker", "{},{}".format(*own.choice(GRASS)), stance="prone", facing="south-east")
    lurker |= {
        "cool": own.randint(6, 18),
        "orders": own.choice(["hold fire", "cease fire, face south"]),
    }
    lurker |= {"weapon": own.choice(["none", "none", "shotgun"]), "rounds": 0, "magazines": 0}
    seen = [man("bert", "14,5", rounds=2), man("carl", "15,8", orders="move to 5,8")]
    red = [man("red", "59,9", rating=own.choice(["good", "poor"])), *hidden, lurker]
    red = red[:1] + seen + red[1:] if twin else red + seen
    friction = rng.choice(["standard", "simple"])
    source = skirmish_text(
        terrain(rng), blue=blue, red=red, top=f'[rules]\nfriction = "{friction}"'
    )
    game = Skirmish(source, seed=f"twins {seed}")
    running, shown, sent = game.running, updates.Shown("blue"), []
    game.write("umpire", *(f"impose {each['id']}: cease fire" for each in red[:1] + hidden))
    for window in range(PULSES):
        for each in hidden:
            game.say("umpire", f"impose {each['id']}: run to {far()}")
        game.say("umpire", f"set scout health {own.choice(['well', 'WIA', 'KIA'])}")
        game.say("umpire", f"set {hidden[0]['id']} health {own.choice(['well', 'INC'])}")
        game.say("red", f"write Scout: {own.random()}")
        spot = f"{rng.randint(2, 12)},{rng.randint(5, ROWS)}"
        lines = [
            "Ames: fire at Lurker",
            f"Ames: fire at E{rng.randint(1, 5)}",
            "Ames: run to 50,5",
            "ask about Scout",
            "cancel all",
            f"{rng.choice(['Ames', 'Cole', 'me'])}: {rng.choice(['run to', 'crawl to'])} {spot}",
            f"Cole: {rng.choice(['take cover', 'cover east', 'fire at 14,7'])}",
            "Scout: crouch",
        ]
        sent += [game.say("blue", line, id=f"{window} {n}") for n, line in enumerate(lines)]
        sent.append(game.consult("blue", Complete("c", "Ames: fire at ")))
        loose = loose_lines("Ames", "run to 5,5", "fire at", ("Lurker", "E3")[window % 2])
        sent += readings(game, "blue", loose, window)
        update, shown = updates.news(running.table, running.file, shown)
        sent += [update, game.play().view("blue")]
    return [pack(frame) for frame in sent if frame], game


@pytest.mark.parametrize("seed", seeds(6, quick=[0]))
def test_twins_send_the_same_bytes(seed):
    (one, game), (other, twin) = frames(seed, 0), frames(seed, 1)
    assert one == other and any(b"proposed" in frame for frame in one)
    assert game.world.units.keys() != twin.world.units.keys()
    assert "fires at" in game.news("blue")


def sees_through_grass(monkeypatch):
    sees = Sight.sees_into
    monkeypatch.setattr(Sight, "sees", lambda s, eye, o: sees(s, eye, o.at, o.body.posture, True))


def hears_everyone(monkeypatch):
    def everyone(self, unit):
        return [each for each in self._readers if self._pulse.units[each].side == unit.side]

    monkeypatch.setattr(witnesses.Chronicle, "who_can_hear", everyone)


@pytest.mark.parametrize("leak", [sees_through_grass, hears_everyone])
def test_a_planted_leak_is_caught(monkeypatch, leak):
    leak(monkeypatch)
    assert any(frames(seed, 0)[0] != frames(seed, 1)[0] for seed in range(3))


def test_a_runner_never_learns_that_a_slow_watcher_nearly_had_him():
    def crossing(watcher_at):
        game = skirmish(
            GRASS_AND_A_WALL,
            blue=[man("blue", "6,7", orders="run to 11,7")],
            red=[man("red", watcher_at, stance="prone", facing="south-east")],
        )
        return game.play(dice={("reflex", "blue"): 12, ("reflex", "red"): 2})

    watched, unwatched = crossing("7,1"), crossing("1,1")
    assert watched.rolls("reflex") and not unwatched.rolls("reflex")
    assert watched.view("blue") == unwatched.view("blue")


GRASS_AND_A_WALL = GAP.replace(". " * 13 + ".", "g " * 13 + "g", 1)


@pytest.mark.parametrize("order", ["fire at 12,3", "throw a grenade at 8,3"])
@pytest.mark.parametrize("faster", ["blue", "ames"])
def test_an_attack_on_a_place_does_not_tell_whether_anyone_hides_there(order, faster):
    def attack(lurker_at):
        red = [man("red", lurker_at, stance="prone", facing="east", weapon="none")]
        terrain = "\n".join([". " * 6 + "g " * 13 + "g"] * 7)
        game = skirmish(terrain, blue=[man("blue", "2,2"), man("ames", "2,4")], red=red)
        game.write("blue", f"all: {order}")
        return game.play(dice={("reflex", faster): 12}).view("blue")

    assert attack(order.split()[-1]) == attack("20,7")


def test_a_runner_who_sees_a_harmless_enemy_learns_nothing_of_a_hidden_watcher():
    def crossing(watcher_at):
        red = [man("red", watcher_at, stance="prone", facing="south-east")]
        red.append(man("bert", "14,7", "civilian", facing="east", orders="face east"))
        game = skirmish(GRASS_AND_A_WALL, blue=[man("blue", "3,7", orders="run to 12,7")], red=red)
        return game.play(dice={("reflex", "blue"): 12, ("reflex", "red"): 2})

    watched, unwatched = crossing("7,1"), crossing("1,1")
    assert watched.rolls("reflex") and not unwatched.rolls("reflex")
    assert watched.view("blue") == unwatched.view("blue")


def test_the_order_in_which_doors_were_shut_unseen_is_not_told():
    def found(*doors):
        terrain = "\n".join(f". . . . {symbol} . . ." for symbol in "#/###/#")
        game = skirmish(terrain, blue=[man("blue", "1,4", facing="west")], red=[man("red", "8,4")])
        game.write("umpire", *(f"terrain {door} door" for door in doors))
        game.write("blue", "face east")
        return game.play().view("blue")

    assert found("5,2", "5,6") == found("5,6", "5,2")


def test_a_wound_that_he_has_not_noticed_does_not_show():
    def shot_at(roll):
        game = skirmish(blue=[man("blue", "1,3")], red=[man("red", "9,3", rounds=5)]).play()
        return game.play(dice={("shot", "red"): roll, "wound's kind": WIA})

    hit, missed = shot_at(HIT), shot_at(MISS)
    assert hit.health("blue") and hit.view("blue") == missed.view("blue")

"""The computer at the scale of persons, on ground that no scenario has."""

import pytest

from kriegsspiel_cli.simulation.runner import Trial, play_out
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from tests.support.battle import Battle, hex_, open_ground

YARD = """
. . . . . . # # # # # . . . . . . . . .
 . . . . . . # T T T D . . . . . . . . .
. . . . . . # w w w # . . . . . . . . .
 . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . .
 . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . .
 . . . . . . . . . . . . . . . . . . . .
# # w w w # # . . . . # # # # # # # . .
 # T T T T T / . . . . / T T T T T # . .
# T T T T T # . . . . # T T T T T # . .
 # # # # # # # . . . . # # # # # # # . .
"""
GRASS = "\n".join(" ".join(("." if row == 4 else "g") * 30) for row in range(11))


def man(id, at, kind="rifleman", more=""):
    return f'id = "{id}", name = "{id.capitalize()}", kind = "{kind}", at = "{at}"' + (
        f", {more}" if more else ""
    )


def skirmish(terrain, blue, red, goal=None, *, men=1, hour="12", places=""):
    """The first of each side leads the rest."""
    text = f'format = 1\ntitle = "Test"\nscale = "skirmish"\nstart = 1944-05-03T{hour}:00:00\n'
    text += f'ends = "{hour}:03"\n[map]\nterrain = """\n{terrain}\n"""\nplaces = [{places}]\n'
    for side, edge, (first, *rest) in (("blue", "west", blue), ("red", "east", red)):
        leader = first.split('"')[1]
        units = [f"{{ {first} }}", *(f'{{ {each}, leader = "{leader}" }}' for each in rest)]
        text += f'[[sides]]\nid = "{side}"\nretreat = "{edge}"\nunits = [{", ".join(units)}]\n'
        if goal and side == "blue":
            text += f'goal = {{ at = "{goal}", men = {men} }}\n'
    return text


def fight(source, dice=None):
    return Battle(source, {("initiative", "ash"): 12, **(dice or {})})


def orders(game, seat, how="normal"):
    """By addressee. Each line must be accepted."""
    lines = write_orders(seat_views.briefing(game.running.table, seat), game.view(seat), how)
    game.write(seat, *lines, "help")
    return dict(line.split(": ", 1) if ": " in line else (line, "") for line in lines)


def play(game, pulses, **seats):
    given = []
    for _ in range(pulses):
        if not game.world.verdict:
            given += [orders(game, seat, how) for seat, how in seats.items()]
            game.play()
    return given


SQUAD = [man("ash", "3,11"), man("bly", "5,11"), man("cox", "6,10"), man("gun", "4,10", "gunner")]
WATCHER = man("rex", "9,2", more='facing = "south-west", stance = "crouching"')


@pytest.mark.parametrize("how", ["easy", "normal", "hard", "rush"])
@pytest.mark.parametrize(
    ("name", "seats"),
    [("night-patrol", ("rao", "tiger")), ("street-crossing", ("hale", "brandt"))],
)
@pytest.mark.long
def test_every_line_that_it_writes_is_accepted(name, seats, how):
    assert any(play(Battle(read_source(name), seed=how), 6, **dict.fromkeys(seats, how)))


@pytest.mark.parametrize("how", ["easy", "normal", "hard", "rush"])
def test_it_brings_its_men_to_the_goal_and_spreads_them_out(how):
    game = fight(
        skirmish(YARD, SQUAD, [man("rex", "1,1")], "15,10", men=4),
        {"red die": 1, "shot": 18, "stray": 18, "blast": 18},
    )
    game.write("rex", "me: cease fire")
    play(game, 25, ash=how)
    assert game.world.verdict.winners == ("blue",)
    # The game ends as the last man comes in, who may be passing through another's hex.
    assert how == "rush" or len({game.at(each) for each in ("ash", "bly", "cox", "gun")}) >= 3


def test_it_does_not_repeat_an_order_that_stands():
    game = fight(
        skirmish(
            open_ground(40),
            [man("ash", "1,4"), man("bly", "1,5")],
            [man("rex", "40,1", "civilian")],
            "35,8",
            men=2,
        )
    )
    first, second = play(game, 2, ash="normal")
    assert "Bly" in first
    assert "Bly" not in second


def test_the_gunner_fires_on_the_watcher_before_the_rest_cross():
    squad = [*SQUAD[:3], man("gun", "4,10", "gunner", 'facing = "north-east"')]
    game = fight(skirmish(YARD, squad, [WATCHER], "15,10", men=3), {"shot": 18, "stray": 18})
    given = play(game, 8, ash="normal")
    fired = next(n for n, each in enumerate(given) if "fire at 9,2" in each.get("Gun", ""))
    assert fired == 0
    assert "Cox" not in given[0]
    assert any("run to" in each.get("Cox", "") for each in given)


def test_a_grenade_is_for_an_enemy_in_cover():
    game = fight(skirmish(YARD, [man("ash", "8,7", more='facing = "north-east"')], [WATCHER]))
    assert orders(game, "ash")["me"].startswith("throw a grenade at 9,2")


def test_a_guard_takes_a_window_over_the_way_and_keeps_it():
    game = fight(skirmish(YARD, SQUAD[:1], [man("rex", "12,2")], "15,10"))
    given = play(game, 5, rex="normal")
    assert fire_line(game.game.theatre.ground, hex_("9,10"), game["rex"].at).cover == 3
    assert not given[-1]


def test_a_guard_keeps_the_scenarios_watch():
    game = fight(skirmish(YARD, SQUAD[:1], [f'{WATCHER}, orders = "cover 9,10"'], "15,10"))
    assert not orders(game, "rex")


def test_a_half_empty_gun_is_reloaded_in_a_lull():
    watcher = f'{WATCHER}, rounds = 1, orders = "cover 9,10"'
    assert orders(fight(skirmish(YARD, SQUAD[:1], [watcher], "15,10")), "rex") == {"me": "reload"}


def test_a_beast_strikes_from_the_grass_and_draws_off():
    beast = man("cat", "16,9", "beast", 'stance = "crouching"')
    game = fight(
        skirmish(GRASS, [man("ash", "8,5"), man("bly", "7,5")], [beast], "30,5", hour="01")
    )
    game.write("ash", "all: move to 30,5")
    charges = [o["me"] for o in play(game, 8, cat="normal") if "charge" in o.get("me", "")]
    assert "run to" in charges[0].split("charge")[1]
    assert game["ash"].man.wounds or game["bly"].man.wounds


def test_with_nothing_to_play_for_it_looks_for_the_enemy():
    game = fight(
        skirmish(GRASS, [man("ash", "1,1")], [man("rex", "30,11", more='stance = "prone"')])
    )
    play(game, 4, ash="normal")
    assert distance(game["ash"].at, hex_("1,1")) > 5


def test_it_takes_an_objective():
    place = '{ name = "Barn", at = "15,10", points = 1 }'
    game = fight(skirmish(YARD, SQUAD, [man("rex", "1,1", "civilian")], places=place), {"shot": 18})
    play(game, 25, ash="normal")
    assert game.world.holders == {"Barn": "blue"}


def test_a_subordinate_complies_and_keeps_to_it():
    blue = [man("ash", "3,11"), man("bly", "5,11", more="seat = true")]
    game = fight(skirmish(YARD, blue, [man("rex", "20,1", "civilian")], "15,10"), {"shot": 18})
    game.write("bly", "me: hold")
    game.write("ash", "Bly: crawl to 2,10")
    game.play()
    assert play(game, 5, bly="normal") == [{"comply": ""}, {}, {}, {}, {}]
    assert game.at("bly") == "2,10"


def test_a_whole_game_is_played_out():
    assert play_out(Trial(skirmish(YARD, SQUAD, [WATCHER], "15,10", men=3), "yard")).winners


def test_a_beast_lies_up_by_its_kill_and_lets_the_rest_run():
    beast = man("cat", "9,7", "beast", 'stance = "crouching", facing = "north-east"')
    blue = [man("ash", "17,5"), man("bly", "9,5")]
    game = fight(skirmish(GRASS, blue, [beast], "30,5", men=2, hour="01"))
    game.write("umpire", "set bly health INC")
    game.write("ash", "me: run to 30,5")
    play(game, 5, cat="normal")
    assert distance(game["cat"].at, game["bly"].at) <= 6


def test_it_tends_and_carries_a_man_whom_its_goal_needs():
    blue = [man("ash", "3,5"), man("bly", "4,5"), man("doc", "2,5", "medic")]
    red = [man("rex", "1,11", "civilian", 'stance = "prone", facing = "west"')]
    game = fight(skirmish(GRASS, [*blue, man("cox", "3,4")], red, "14,5", men=4))
    game.write("umpire", "set bly health KIA")
    for _ in range(20):
        if not game.world.verdict:
            play(game, 1, ash="normal")
    assert (game.world.verdict.reason, game["bly"].man.wounds[0].care) == ("goal", "first aid")

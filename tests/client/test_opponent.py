from attrs import evolve

from kriegsspiel_cli.simulate import play_out
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.table import showing
from kriegsspiel_shared.hexes import Hex
from tests.field import alde, battle, foot, general, scenario_text


def lines(game, seat):
    return write_orders(showing.briefing(game.running.table, seat), game.view(seat))


def test_every_line_that_it_writes_is_accepted_and_it_takes_objectives():
    game = alde(seed="opponent")
    for _ in range(8):
        for seat in ("duval", "hohenberg"):
            game.write(seat, *lines(game, seat), "help")
        game.play()
    assert "blue" in game.world.holders.values()


def test_it_does_not_pay_to_repeat_an_order():
    places = [{"name": "Mill", "at": "25,5", "points": 1}]
    blue = [general("blue", "2,5"), general("ney", "3,5"), foot("div", "3,5", leader="ney")]
    game = battle(places=places, blue=blue, red=[foot("r", "30,1")])
    assert lines(game, "blue") == ["ney: attack Mill"]
    game.write("blue", "ney: attack Mill")
    assert "ney: attack Mill" not in lines(game.play(), "blue")


def test_with_no_objectives_it_seeks_out_the_enemy():
    source = scenario_text(blue=[foot("b", "1,1")], red=[foot("r", "30,9")])
    assert all(side.losses for side in play_out(load(source), "meeting").sides.values())


def test_it_plans_on_the_ground_as_it_knows_it_to_be_now():
    places = [
        {"name": "Mill", "at": "9,5", "points": 3},
        {"name": "Inn", "at": "25,5", "points": 1},
    ]
    blue = [general("blue", "2,5"), general("ney", "3,5"), foot("div", "3,5", leader="ney")]
    game = battle(places=places, blue=blue, red=[foot("r", "30,1")])
    briefing, view = showing.briefing(game.running.table, "blue"), game.view("blue")
    flooded = evolve(view, picture=evolve(view.picture, terrain=((Hex(9, 5), "~"),)))
    assert write_orders(briefing, view) == ["ney: attack Mill"]
    assert write_orders(briefing, flooded) == ["ney: attack Inn"]

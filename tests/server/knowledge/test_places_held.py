"""Whether a place is ours, as a condition judges it."""

from attrs import evolve

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.conditions import is_met
from kriegsspiel_server.model.conditions import Holds
from kriegsspiel_server.model.news import Holding
from kriegsspiel_server.model.orders import SET_UP, Duty
from tests.support.battle import battle, foot, general


def test_the_later_of_a_sighting_and_a_holding_decides():
    mill = [{"name": "Mill", "at": "8,5", "points": 1}]
    blue, red = [general("blue", "4,5"), foot("div", "4,5")], [foot("r", "8,5")]
    outlook = battle(blue=blue, red=red, places=mill).play().game.outlook("blue")

    def is_ours(taken_at):
        known = evolve(outlook.knowledge, holdings={"Mill": Holding("Mill", "blue", taken_at)})
        ours = Holds(outlook.ground.places[0].at, "Mill", ours=True)
        board = Board(evolve(outlook, knowledge=known))
        return is_met(board, ours, outlook.me, Duty((), SET_UP, outlook.me.at))

    assert not is_ours(outlook.clock - 1200)
    assert is_ours(outlook.clock + 1200)

"""Games and views for the tests of both clients' maps."""

from attrs import evolve

from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.world import game
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Place
from tests.support.battle import foot, general, open_ground, scenario_text

GIBBET = Place("<b>Gibbet", Hex(11, 14))


def name_a_place(monkeypatch, place=GIBBET):
    """As if the umpire had named it in every world."""
    theatre = game._theatre

    def with_it(setup, world, terrain):
        return theatre(setup, evolve(world, named=(place,)), terrain)

    monkeypatch.setattr(game, "_theatre", with_it)


def replace_the_first_line(monkeypatch):
    """Line 1 of each desk is shown as replaced by line 2."""
    written = seat_views._written

    def marked(*asked):
        line = written(*asked)
        return evolve(line, replaced_by=2) if line.id == 1 else line

    monkeypatch.setattr(seat_views, "_written", marked)


def far_march():
    """A wide field on which only Ney moves, far from both commanders."""
    corps = [general("ney", "50,3", leader="blue"), foot("b1", "51,3", leader="ney")]
    red = [general("red", "3,28"), foot("r1", "4,28", leader="red")]
    return scenario_text(open_ground(60, 30), blue=[general("blue", "3,3"), *corps], red=red)


async def play_the_far_march(server):
    async with server.seat("umpire") as umpire:
        for line in ("impose ney: march to 58,3", "resolve", "resolve", "end blue"):
            assert (await umpire.send(line)).ok

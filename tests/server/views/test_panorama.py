from random import Random

import pytest
from attrs import evolve

from kriegsspiel_server.scenario.loading import open_scenario
from kriegsspiel_server.views.visible_ground import panorama, runs
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.sight import field_of_view
from kriegsspiel_shared.ground import Ground


@pytest.mark.parametrize("reach", [1, 2, 7, 16])
def test_it_is_just_what_the_single_lines_of_sight_give(reach):
    rng, legend = Random(reach), dict(open_scenario("alde").game.theatre.ground.legend)
    legend |= {"o": evolve(legend["#"], aperture=True), "r": evolve(legend["."], levels=2)}

    def grid(symbols):
        return tuple("".join(rng.choices(symbols, k=14)) for _ in range(11))

    ground = Ground(250, grid("........fT#or"), grid("000001129"), legend)
    for _ in range(12):
        eyes = [Hex(rng.randint(1, 14), rng.randint(1, 11)) for _ in range(2)]
        singly = runs(field_of_view(ground, eyes[0], reach) | field_of_view(ground, eyes[1], reach))
        assert panorama(ground, [(eye, reach) for eye in eyes]) == singly

"""Leaders whose fronts are given, whatever they would have chosen."""

from functools import partial

from attrs import evolve

from kriegsspiel_server.referee.perception import observation
from kriegsspiel_shared.geometry.fronts import Front, traced
from kriegsspiel_shared.geometry.hexes import Hex

WEST_BANK = Front(traced((Hex(11, 7), Hex(11, 13))), Hex(51, 10))
"""On the map of Alde, facing east."""
EAST_BANK = Front(traced((Hex(21, 13), Hex(21, 7))), Hex(-19, 10))
"""Facing west."""


def give_fronts(monkeypatch, **fronts):
    """Each has his whenever he has an order, both as he looks about and as the pulse ends."""

    def with_fronts(step, pulse, *more):
        for leader, front in fronts.items():
            if (unit := pulse.units[leader]).duty:
                pulse.put(evolve(unit, duty=evolve(unit.duty, front=front)))
        step(pulse, *more)

    for name in ("everyone_looks", "everyone_reflects"):
        monkeypatch.setattr(observation, name, partial(with_fronts, getattr(observation, name)))

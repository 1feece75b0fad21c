"""A campaign's depots, and the food with which troops begin."""

from kriegsspiel_server.scenario.map_table import Gazetteer
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.world.units import Wear
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Rulebook

_MOST_DEPOTS = 50


def read_depots(side: Fields, gazetteer: Gazetteer, rules: Rulebook) -> tuple[Hex, ...]:
    if (given := side.raw("depots")) is None:
        return ()
    named = [given] if isinstance(given, str) else given
    if rules.campaign is None:
        side.fault("depots", "only a campaign has depots.")
    elif not isinstance(named, list) or not 0 < len(named) <= _MOST_DEPOTS:
        side.wrong("depots", f'a list of 1 to {_MOST_DEPOTS} places, such as ["Namur", "12,10"]')
    else:
        spots = [spot for each in named if (spot := gazetteer.spot_of(side, "depots", each))]
        for spot in (spot for spot in spots if not gazetteer.ground.at(spot).road):
            side.fault("depots", f"a depot stands in a town or on a road, and {spot} is neither.")
        return tuple(dict.fromkeys(spots))
    return ()


def read_wear(unit: Fields, rules: Rulebook) -> Wear:
    if rules.campaign is None:
        return Wear()
    full = rules.campaign.supply.carried_days
    days = unit.number("food", 0, full)
    return Wear(eaten=0 if days is None else 100 * (full - days))

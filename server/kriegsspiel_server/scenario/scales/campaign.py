"""What differs in a campaign's scenario: depots, food, and the checks on its rules."""

from attrs import evolve

from kriegsspiel_server.scenario.map_table import PlaceFinder
from kriegsspiel_server.scenario.scales.battle import ScenarioScale
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.rulebook import (
    D6_CELLS,
    RuleFaults,
    check_cells,
    check_one_of,
)
from kriegsspiel_server.world.units import Unit, Wear
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.rulebook import Rulebook

_MOST_DEPOTS, _EXAMPLE = 50, '["Namur", "12,10"]'
_LEAST_PULSE_SECONDS = 1800


class CampaignScale(ScenarioScale):
    unit_keys = (*ScenarioScale.unit_keys, "food")

    def read_unit(self, fields: Fields, rules: Rulebook, unit: Unit) -> Unit:
        full = rules.for_campaign.supply.carried_days
        days = fields.number("food", 0, full)
        unit = evolve(unit, campaign=Wear(eaten=0 if days is None else 100 * (full - days)))
        return super().read_unit(fields, rules, unit)

    def read_depots(self, side: Fields, finder: PlaceFinder) -> tuple[Hex, ...]:
        if (given := side.raw("depots")) is None:
            return ()
        named = [given] if isinstance(given, str) else given
        if not isinstance(named, list) or not 0 < len(named) <= _MOST_DEPOTS:
            side.wrong("depots", f"a list of 1 to {_MOST_DEPOTS} places, such as {_EXAMPLE}")
            return ()
        spots = [spot for each in named if (spot := finder.spot_of(side, "depots", each))]
        for spot in (spot for spot in spots if not finder.ground.at(spot).road):
            side.fault("depots", f"a depot stands in a town or on a road, and {spot} is neither.")
        return tuple(dict.fromkeys(spots))

    def rule_faults(self, rules: Rulebook) -> RuleFaults:
        yield from super().rule_faults(rules)
        campaign = rules.for_campaign
        if not _LEAST_PULSE_SECONDS <= rules.pulse_seconds <= campaign.watch_seconds:
            yield ("pulse_seconds",), "on campaign, a pulse is from half an hour to a whole watch."
        if rules.sight.dawn_hour >= rules.sight.dusk_hour:
            yield ("sight",), "a campaign needs a day, from dawn to a later dusk."
        if campaign.march.usual_seconds > campaign.march.forced_seconds:
            yield ("campaign", "march"), "'forced_seconds' must be no less than 'usual_seconds'."
        hazards = rules.hazards.hazards
        sight = ("clear", *rules.sight.weather_metres)
        yield from check_one_of(("campaign", "supply", "hazard"), campaign.supply.hazard, hazards)
        for name in sight:
            yield from check_one_of(("sight", "weather_metres", name), name, campaign.weathers)
        for name, weather in campaign.weathers.items():
            path = ("campaign", "weathers", name)
            if name not in sight:
                yield path, "it needs its limit of sight, in 'sight.weather_metres'."
            yield from check_cells((*path, "then"), weather.then, D6_CELLS, "a d6")
            yield from check_one_of((*path, "hazard"), weather.hazard, hazards)
            for then in dict.fromkeys(weather.then):
                yield from check_one_of((*path, "then"), then, campaign.weathers)

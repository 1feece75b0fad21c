"""The weather changes with each watch, and wears down those who are out in it."""

from kriegsspiel_server.model.events import Announced
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.referee.casualties import hazards
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse


def troops_are_exposed(pulse: Pulse) -> None:
    """At the end of a watch, for its share of the hazard's time."""
    rules, ground = pulse.rules.for_campaign, pulse.ground
    if (name := rules.weathers[pulse.world.weather].hazard) is None:
        return
    hazard = pulse.rules.hazards.hazards[name]
    toll = hazard.per_thousand * min(rules.watch_seconds, hazard.every_seconds)
    for unit in pulse.on_field():
        housed = any(ground.at(spot).stronghold for spot in (unit.at, *ground.around(unit.at)))
        if pulse.kind(unit).troops and not housed:
            hazards.thin_out(pulse, pulse.units[unit.id], toll // hazard.every_seconds, name)


def weather_changes(pulse: Pulse) -> None:
    weathers, was = pulse.rules.for_campaign.weathers, pulse.world.weather
    now = weathers[was].then[rolling.roll(pulse, "weather", "", 1) - 1]
    if now != was:
        pulse.world = evolve(pulse.world, weather=now)
        pulse.events.append(Announced(pulse.world.clock, weathers[now].words))

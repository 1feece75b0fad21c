"""The staff's round of the day, which nobody need order."""

from datetime import datetime

from kriegsspiel_server.knowledge.state import NearBattle
from kriegsspiel_server.model.news import Clashed, Fought
from kriegsspiel_server.referee.campaign import marches, supply, surgeons, weather
from kriegsspiel_server.referee.perception.eyesight import is_dark
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules import watches


def is_night(pulse: Pulse) -> bool:
    """Nobody fights then, and no leader goes his own way."""
    return pulse.rules.campaign is not None and is_dark(pulse)


def _start_of(pulse: Pulse) -> datetime:
    return pulse.setup.theatre.moment(pulse.world.clock - pulse.rules.pulse_seconds)


def watch_has_ended(pulse: Pulse) -> bool:
    """Once the clock has moved on."""
    return watches.left_of_watch(pulse.rules, _start_of(pulse)) == pulse.rules.pulse_seconds


def hours_pass(pulse: Pulse) -> None:
    """Just after the clock has moved on."""
    if (rules := pulse.rules).campaign is None:
        return
    began = _start_of(pulse)
    supply.depots_are_sacked(pulse)
    if watch_has_ended(pulse):
        weather.troops_are_exposed(pulse)
        weather.weather_changes(pulse)
    if watches.strikes(rules, began, rules.sight.dusk_hour):
        supply.troops_are_fed(pulse)
        surgeons.surgeons_make_their_round(pulse)
    if watches.strikes(rules, began, rules.sight.dawn_hour):
        marches.a_new_day(pulse)


def battles_are_noted(pulse: Pulse) -> None:
    for owner, known in list(pulse.knowledge.items()) if pulse.rules.campaign else ():
        if known.hears_guns or any(isinstance(each, Fought | Clashed) for each in known.fresh):
            pulse.teach(owner, NearBattle(pulse.world.clock))

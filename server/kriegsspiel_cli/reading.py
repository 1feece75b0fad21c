"""What the commands that take a scenario share."""

from collections.abc import Iterable

from kriegsspiel_cli.failure import CommandError
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.loading import Scenario, load, with_every_leader_a_seat
from kriegsspiel_server.scenario.source import read_source


def located(name: str, faults: Iterable[ScenarioFault]) -> str:
    """A line for each, in the form that editors can jump to."""
    return "\n".join(
        f"{name}:{fault.line}: {fault.text}" if fault.line else f"{name}: {fault.text}"
        for fault in faults
    )


def read_scenario(name: str, *, all_seats: bool = False) -> Scenario:
    try:
        scenario = load(read_source(name))
        return with_every_leader_a_seat(scenario) if all_seats else scenario
    except ScenarioError as error:
        raise CommandError(located(name, error.faults)) from None

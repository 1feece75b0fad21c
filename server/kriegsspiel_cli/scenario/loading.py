"""Loading a scenario for a command, and printing its faults and warnings."""

from collections.abc import Iterable
from pathlib import Path

import click

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.loading import Scenario, open_scenario, with_every_leader_a_seat
from kriegsspiel_server.table.scenario_schedule import scheduled_in
from kriegsspiel_shared.text import harmless


def fault_lines(name: str, faults: Iterable[ScenarioFault], label: str = "") -> str:
    """A line for each, in the form that editors can jump to."""

    def place(fault: ScenarioFault) -> str:
        file = str(Path(name).parent / fault.file) if fault.file else name
        return f"{file}:{fault.line}" if fault.line else file

    return "\n".join(f"{place(fault)}: {label}{fault.text}" for fault in faults)


def refusal(name: str, error: ScenarioError) -> CommandError:
    parts = fault_lines(name, error.faults), fault_lines(name, error.warnings, "warning: ")
    return CommandError("\n".join(filter(None, parts)))


def read_scenario(name: str, *, all_seats: bool = False) -> Scenario:
    """Warns, on standard error, of anything that may have been misread."""
    try:
        scenario = open_scenario(name)
        scheduled_in(scenario)
        if serious := [each for each in scenario.warnings if each.serious]:
            click.echo(harmless(fault_lines(name, serious, "warning: ")), err=True)
        return with_every_leader_a_seat(scenario) if all_seats else scenario
    except ScenarioError as error:
        raise refusal(name, error) from None

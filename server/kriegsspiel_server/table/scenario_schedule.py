"""The umpire's lines that a scenario has scheduled. Only the table can read them."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.state import GameSettings
from kriegsspiel_server.table.umpire_commands import schedule, unattended
from kriegsspiel_server.table.windows import open_table
from kriegsspiel_shared.console import Scheduled


def scheduled_in(scenario: Scenario) -> tuple[Scheduled, ...]:
    """Raises ScenarioError."""
    if not scenario.schedule:
        return ()
    change, faults = Change(open_table(scenario.game, GameSettings("0" * 64))[0]), []
    for each in sorted(scenario.schedule, key=lambda each: each.time):
        try:
            schedule.add(unattended.context_for(change, None), each.time, each.line)
        except RefusalError as refusal:
            faults.append(ScenarioFault(each.file_line, f"schedule: {refusal.text}"))
    if faults:
        raise ScenarioError(*faults)
    return change.session.scheduled

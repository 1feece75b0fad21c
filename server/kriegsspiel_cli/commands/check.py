from pathlib import Path
from typing import Any

import click

from kriegsspiel_cli.options.output_files import FILE, ending, writing
from kriegsspiel_cli.options.seats import seat_called
from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_cli.scenario.loading import fault_lines, refusal
from kriegsspiel_client.handouts.handout import handout
from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.loading import Scenario, open_scenario
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.scenario_schedule import scheduled_in
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.text import counted, duration, listed
from kriegsspiel_shared.view import UMPIRE

_UNIT_FACTS = ("id", "name", "side", "kind", "at", "strength", "cool")


@click.command("check")
@click.argument("scenario")
@click.option("--map", "sheet", type=FILE, callback=ending(".svg"), help="Draw the set-up as SVG.")
@click.option("--seat", metavar="ID", help="With --map: that player's own map and briefing.")
@json_option
def command(scenario: str, sheet: Path | None, seat: str | None, as_json: bool) -> None:
    """Report every fault in SCENARIO, each with its line, or else sum up what was read, and warn
    of what was perhaps not meant."""
    if seat and not sheet:
        raise click.UsageError("--seat goes with --map FILE.svg.")
    try:
        read = open_scenario(scenario, thorough=True)
        scheduled_in(read)
    except ScenarioError as error:
        if as_json:
            print_json({"ok": False, "faults": list(map(_fault_object, error.faults))})
        raise refusal(scenario, error) from None
    if sheet:
        _draw(read, seat, sheet)
    warnings = fault_lines(scenario, read.warnings, "warning: ").splitlines()
    drawn = [f"Drew {sheet}."] if sheet else []
    print_answer(as_json, _summary_object(read), _summary(read), warnings, drawn)


def _fault_object(fault: ScenarioFault) -> dict[str, Any]:
    return {"line": fault.line, "text": fault.text} | ({"file": fault.file} if fault.file else {})


def _draw(scenario: Scenario, seat: str | None, sheet: Path) -> None:
    """Draws the seat's view of the first window, so it shows only what he may know."""
    seat = UMPIRE if not seat or seat.lower() == UMPIRE else seat_called(scenario.game, seat)
    game = RunningGame.in_memory(scenario, new_terms(None, ()))
    picture = scenario.attachments.get(scenario.game.setup.theatre.underlay or "")
    drawn = handout(seat_views.briefing(game.table, seat), game.view(seat), picture)
    with writing(sheet) as stream:
        stream.write(drawn)


def _summary_object(scenario: Scenario) -> dict[str, Any]:
    theatre = scenario.game.setup.theatre
    return {
        "ok": True,
        "title": theatre.title,
        "start": theatre.start,
        "map": [theatre.ground.columns, theatre.ground.rows],
        "places": {place.name: place.at for place in theatre.ground.places},
        "units": [
            {key: getattr(unit, key) for key in _UNIT_FACTS}
            for unit in scenario.game.world.units.values()
        ],
        **({"goals": {s: to_plain(g) for s, g in theatre.goals.items()}} if theatre.goals else {}),
        "remarks": list(map(_fault_object, scenario.warnings)),
    }


def _summary(scenario: Scenario) -> list[str]:
    setup, scale = scenario.game.setup, scenario.scale
    theatre, ground = setup.theatre, setup.theatre.ground
    points = sum(place.points for place in ground.places)
    but = f", but {counted(len(scenario.warnings), 'warning')}" if scenario.warnings else ""
    worth = f" worth {counted(points, 'point')}" if points or scale.expects_points else ""
    lines = [
        f"{theatre.title}: no faults{but}.",
        f"It starts at {theatre.start.replace('T', ' ')[:16]}, on {ground.columns} x {ground.rows} "
        f"hexes of {ground.hex_metres} m, with {counted(len(ground.places), 'place')}{worth}.",
    ]
    for side, muster in setup.musters.items():
        seats = listed([seat for seat, place in setup.seats.items() if place.side == side])
        force = scale.describe_force(theatre.rules, muster.units.values())
        lines.append(f"  {side}, {theatre.sides[side]}: {force}. Seats: {seats}.")
        if goal := theatre.goals.get(side):
            lines.append(f"    Its goal: {goal.men} to {goal.place}, at {goal.at}.")
    if scale.check_shows_time_limit and theatre.ends is not None:
        lines.append(f"It lasts at most {duration(theatre.ends)}.")
    return lines

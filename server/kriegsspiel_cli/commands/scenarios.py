import click

from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_cli.scenario.description import extent, indented
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.scenario.formats.source import shipped_names


@click.command("scenarios")
@json_option
def command(as_json: bool) -> None:
    """List the shipped scenarios."""
    names = shipped_names()
    width = max(map(len, names))
    for name in names:
        scenario = read_scenario(name)
        setup = scenario.game.setup
        title, seats = setup.theatre.title, list(setup.seats)
        facts = {"name": name, "title": title, "sides": list(setup.musters), "seats": seats}
        lines = [f"{name:{width}}  {title} ({extent(scenario)})"]
        for text in (scenario.summary, f"Seats: {', '.join(seats)}"):
            lines += indented(text, width + 2)
        print_answer(as_json, facts | {"summary": scenario.summary}, lines)

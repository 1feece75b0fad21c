import click

from kriegsspiel_cli.output import json_option
from kriegsspiel_cli.scenario.description import extent, indented
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_client.plain.json_output import print_json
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
        if as_json:
            facts = {"name": name, "title": title, "sides": list(setup.musters), "seats": seats}
            print_json(facts | {"summary": scenario.summary})
        else:
            click.echo(f"{name:{width}}  {title} ({extent(scenario)})")
            for text in (scenario.summary, f"Seats: {', '.join(seats)}"):
                for line in indented(text, width + 2):
                    click.echo(line)

import click

from kriegsspiel_cli.failure import json_option
from kriegsspiel_cli.reading import read_scenario
from kriegsspiel_client.plain.json_form import print_json
from kriegsspiel_server.scenario.source import shipped_names


@click.command("scenarios")
@json_option
def command(as_json: bool) -> None:
    """List the shipped scenarios."""
    names = shipped_names()
    for name in names:
        setup = read_scenario(name).game.setup
        title, seats = setup.theatre.title, list(setup.seats)
        if as_json:
            print_json({"name": name, "title": title, "sides": list(setup.musters), "seats": seats})
        else:
            click.echo(f"{name:{max(map(len, names))}}  {title} (seats: {', '.join(seats)})")

"""The `--json` option, and printing an answer as JSON or as text."""

from typing import Any

import click

from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_client.plain.pages import print_pages

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")


def print_answer(as_json: bool, facts: dict[str, Any], *pages: list[str]) -> None:
    if as_json:
        print_json(facts)
    else:
        print_pages(*pages)

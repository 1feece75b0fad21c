"""The `--json` option, and printing an answer as JSON or as text."""

from typing import Any

import click

from kriegsspiel_client.plain.json_output import print_json
from kriegsspiel_client.plain.pages import print_pages

_Object = dict[str, Any]
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")


def print_answer(as_json: bool, facts: _Object | list[_Object], *pages: list[str]) -> None:
    if as_json:
        for each in facts if isinstance(facts, list) else [facts]:
            print_json(each)
    else:
        print_pages(*pages)

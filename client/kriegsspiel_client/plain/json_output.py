"""Answers and views as JSON, one object a line."""

import json
from typing import Any

from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.protocol.messages import Answer
from kriegsspiel_shared.view import View


def print_json(value: dict[str, Any]) -> None:
    """In ASCII, so that nothing in it can upset a terminal or depend on a code page."""
    print(json.dumps(value), flush=True)


def answer_object(answer: Answer) -> dict[str, Any]:
    plain = to_plain(answer)
    if answer.order is None:
        del plain["order"]
    if not answer.proposals:
        del plain["proposals"]
    return {"type": "answer", **plain}


def view_object(view: View) -> dict[str, Any]:
    plain = to_plain(view)
    if view.console is None:
        plain.pop("console", None)
    parts = (plain.pop(part) for part in ("status", "desk", "picture"))
    flat = {key: value for part in parts for key, value in part.items()}
    return {"type": "view", "seat": view.seat, **flat, **plain}

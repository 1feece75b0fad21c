"""Playing a game with the computer in the seats, and writing down all that is said."""

import json
from collections import Counter
from hashlib import sha256
from itertools import count
from pathlib import Path

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.protocol.messages import Request

GAMES = {
    "alde": {"duval": "hard", "marchand": "normal", "hohenberg": "normal"},
    "goblin-ford": ("hard", "easy"),
    "marengo": ("hard", "hard"),
    "hundred-days": ("hard", "normal", "normal"),
    "street-crossing": ("hard", "normal"),
    "night-patrol": ("normal", "hard"),
}
"""How the computer plays each seat, or each commander in turn."""
_MAPPED = {
    "units": "id name at strength as_of guns formation facing state notes order told price",
    "contacts": "id label at as_of in_sight kind strength formation facing state",
    "objectives": "name points holder",
}
"""The keys of a picture that are compared. A new key changes no playthrough."""


def stored(name):
    return Path(__file__).with_name(f"{name}.txt")


def transcript(name):
    game = RunningGame.in_memory(load(read_source(name)), new_terms("playthrough", ()))
    seats, ids, said, read = GAMES[name], count(), [], Counter()
    if not isinstance(seats, dict):
        commanders = (each.commander for each in game.table.game.setup.musters.values())
        seats = dict(zip(commanders, seats, strict=True))
    briefings = {seat: seat_views.briefing(game.table, seat) for seat in seats}

    def say(seat, line):
        answer = game.submit(seat, Request(str(next(ids)), game.table.session.window, line))
        said.append(f"{seat}> {line}\n  [{answer.code}, {answer.cost}] {answer.text}")

    def news(seat):
        view = game.view(seat)
        for kind, rows in (("log", view.log), ("letter", view.letters)):
            # Each letter is written down as its reader gets it.
            if kind == "log" or seat != "umpire":
                said.extend(f"{seat} {kind}: {x.text}" for x in rows if x.id > read[seat, kind])
                read[seat, kind] = rows[-1].id if rows else 0
        said.append(f"{seat} map: {_fingerprint(view.picture)}, pool {view.desk.points}")
        return view

    while True:
        said.append(f"\n== Window {game.table.session.window}")
        news("umpire")
        views = {seat: news(seat) for seat in seats}
        if game.table.over:
            return "\n".join((*said, json.dumps(_outcome(views), sort_keys=True), ""))
        for seat, view in views.items():
            for line in write_orders(briefings[seat], view, seats[seat]):
                say(seat, line)
        say("umpire", "resolve")


def _fingerprint(picture):
    plain = to_plain(picture)
    rows = [[x[key] for key in keys.split()] for part, keys in _MAPPED.items() for x in plain[part]]
    return sha256(json.dumps([rows, plain["in_sight"]]).encode()).hexdigest()[:12]


def _outcome(views):
    result = to_plain(next(iter(views.values())).status.result)
    return {key: result[key] for key in ("winners", "reason", "pulses", "places")}

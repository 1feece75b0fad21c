"""Small battles for tests: a map drawn as text, dice that are given, and lines as players type."""

import itertools
import json
import re
from unittest.mock import patch

from kriegsspiel_server.model import events
from kriegsspiel_server.referee.resolve import begin, resolve
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.state import GameSettings
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import Request

# With these, Blue goes first, turns run long, pools are full, and everyone does as he is told.
QUIET = {
    "initiative": 7,
    ("initiative", "blue"): 12,
    ("initiative", "duval"): 12,
    "red die": 6,
    "pool": 6,
    "tie": 6,
    "rating": 3,
    "least turns": 20,
    "end": 20,
    "friction": 3,
    "morale": 3,
    "square": 3,
    "rein in": 3,
    "limber up": 3,
    "rally": 18,
}
PASS, FAIL = 3, 18


class GivenDice:
    """Totals by purpose, or by (purpose, unit). A list is used in order, and its last repeats.
    Whatever is not given comes up 7."""

    def __init__(self, given=None):
        self.given = dict(QUIET)
        self.set(given or {})

    def set(self, given):
        for key, total in given.items():
            if isinstance(key, str):
                self.given = {k: v for k, v in self.given.items() if k[0] != key}
            self.given[key] = list(total) if isinstance(total, list) else total

    def faces(self, key, count, sides):
        purpose = re.sub(r"(?<=passing) .*| (to|of) .*", "", key.purpose)
        total = self.given.get((purpose, key.unit), self.given.get(purpose, 7))
        if isinstance(total, list):
            total = total.pop(0) if len(total) > 1 else total[0]
        assert count <= total <= count * sides, f"{count}d{sides} cannot make {total} for {key}"
        return tuple((total + die) // count for die in range(count))


def open_ground(columns=30, rows=9):
    return "\n".join(" ".join("." * columns) for _ in range(rows))


def unit(kind, id, at, **more):
    return {"id": id, "name": id.capitalize(), "kind": kind, "at": at, **more}


def general(id, at, **more):
    return unit("hq", id, at, **more)


def foot(id, at, strength=4000, **more):
    return unit("infantry", id, at, strength=strength, **more)


def horse(id, at, strength=1500, **more):
    return unit("cavalry", id, at, strength=strength, **more)


def guns(id, at, guns=24, **more):
    return unit("artillery", id, at, strength=600, guns=guns, **more)


def scenario_text(
    terrain=None,
    *,
    height=None,
    places=(),
    top="",
    allies=None,
    depots=None,
    scale="battle",
    **sides,
):
    """Each side's commander has the side's id. Unless he is given, he stands by its first unit."""

    def table(values):
        return (
            "{ "
            + ", ".join(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in values.items())
            + " }"
        )

    start = "1809-05-03T06:00:00" if scale == "campaign" else "1809-05-03T07:00:00"
    lines = [f'format = 1\ntitle = "Test"\nscale = "{scale}"\nstart = {start}', top]
    lines.append(f'[map]\nterrain = """\n{terrain or open_ground()}\n"""')
    lines += [f'height = """\n{height}\n"""'] * bool(height)
    lines.append(f"places = [{', '.join(map(table, places))}]")
    for (side, units), edge in zip(sides.items(), itertools.cycle(["west", "east"])):
        if not any(each["id"] == side for each in units):
            units = [general(side, units[0]["at"]), *units]
        units = [each if each["id"] == side else {"leader": side, **each} for each in units]
        lines.append(f'[[sides]]\nid = "{side}"\nretreat = "{edge}"')
        lines += [f"allies = {json.dumps(allies[side])}"] if side in (allies or {}) else []
        lines += [f"depots = {json.dumps(depots[side])}"] if side in (depots or {}) else []
        lines.append("units = [")
        lines += [f"  {table(each)}," for each in units] + ["]"]
    return "\n".join(lines)


class Battle:
    """A game at a real table, with its file in memory."""

    def __init__(self, source, dice=None, *, seed=None, **terms):
        self.dice = KeyedDice(secret_from_seed(seed)) if seed else GivenDice(dice)
        self._ids = itertools.count(1)
        with self._loaded():
            self.running = RunningGame.in_memory(
                load(source), GameSettings(secret_from_seed(seed or ""), **terms)
            )
        self._seen = self.now = 0

    def _loaded(self):
        return patch("kriegsspiel_server.table.state.KeyedDice", lambda *_: self.dice)

    def say(self, seat, line, *, id=None, window=None, by_computer=False, words=""):
        request = Request(id or str(next(self._ids)), window or self.window, line, words)
        with self._loaded():
            return self.running.submit(seat, request, self.now, by_computer=by_computer)

    def consult(self, seat, question):
        return seat_views.consult(self.running.table, self.running.file, seat, question)

    def write(self, seat, *lines):
        """Lines that must be accepted. Returns the last answer."""
        for line in lines:
            answer = self.say(seat, line)
            assert answer.ok, answer.text
        return answer

    def play(self, pulses=1, dice=None):
        if dice:
            self.dice.set(dice)
        self._seen = len(self.running.file.events())
        for _ in range(pulses):
            self.write("umpire", "resolve")
        return self

    def wait_until(self, now):
        """Let the wall's clock run on."""
        self.now = now
        with self._loaded():
            self.running.keep_time(now)
        return self

    def events(self, kind, **wanted):
        """Those of the last `play`."""
        return matching(self.running.file.events()[self._seen :], kind, **wanted)

    def rolls(self, purpose, unit=None):
        keys = [event.key for event in self.events(events.Rolled)]
        return [key for key in keys if key.purpose == purpose and unit in (None, key.unit)]

    @property
    def window(self):
        return self.running.table.session.window

    @property
    def game(self):
        return self.running.table.game

    @property
    def world(self):
        return self.game.world

    def __getitem__(self, unit):
        return self.world.units[unit]

    def at(self, unit):
        return str(self[unit].at)

    def lost(self, unit):
        return self[unit].full_strength - self[unit].strength

    def view(self, seat):
        return self.running.view(seat)

    def points(self, seat):
        return self.view(seat).desk.points

    def known(self, seat, unit):
        return next(each for each in self.view(seat).picture.units if each.id == unit)

    def contacts(self, seat):
        return self.view(seat).picture.contacts

    def digest(self, seat):
        return [line.text for line in self.view(seat).log if line.digest][-1]

    def news(self, seat):
        """Everything that a seat has been told, as one text."""
        view = self.view(seat)
        return "\n".join(each.text for each in (*view.log, *view.letters))


def battle(terrain=None, *, dice=None, seed=None, **rest):
    return Battle(scenario_text(terrain, **rest), dice, seed=seed)


def alde(dice=None, *, seed=None):
    return Battle(read_source("alde"), dice, seed=seed)


def matching(happened, kind, **wanted):
    return [
        event
        for event in happened
        if isinstance(event, kind) and all(getattr(event, k) == v for k, v in wanted.items())
    ]


def many_fights(source, *, games, pulses, until=lambda world: False):
    """The referee alone, over real dice. Gives each game's last world, and all its events."""
    game = load(source).game
    for number in range(games):
        dice = KeyedDice(secret_from_seed(f"fight {number}"))
        ruling = begin(game, dice)
        happened = list(ruling.events)
        while ruling.game.world.pulses < pulses and not until(ruling.game.world):
            ruling = resolve(ruling.game, {}, frozenset(), dice)
            happened += ruling.events
            if ruling.game.world.verdict:
                break
        yield ruling.game.world, happened


def hex_(text):
    return Hex(*map(int, text.split(",")))

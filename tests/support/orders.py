"""Reading lines as a seat of a shipped scenario would, and tables of lines with their readings."""

from functools import cache

from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.reader import read
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_server.scenario.formats.source import read_source
from tests.support.battle import Battle


@cache
def outlook_of(scenario, seat):
    return _game(scenario).outlook(seat)


@cache
def _game(scenario):
    return Battle(read_source(scenario), seed="wording").game


def gives_of(meant):
    return meant.gives if isinstance(meant, Several) else [meant] if isinstance(meant, Give) else []


def stored(outlook, line):
    """Its canonical lines, or None if it is not stored."""
    try:
        return [canonical(outlook, give) for give in gives_of(read(outlook, line))]
    except RefusalError:
        return None


def refusal(outlook, line):
    try:
        meant = read(outlook, line)
    except RefusalError as error:
        return error
    raise AssertionError(f"{line!r} is stored as {meant}")


def first_proposal(outlook, line):
    return next((list(each.lines) for each in refusal(outlook, line).proposals), None)


def table(path):
    """For each line, its writer's outlook and the lines that are indented below it."""
    outlook, rows = None, []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            outlook = outlook_of(*line.strip("[]").split())
        elif line.startswith("    "):
            rows[-1][2].append(line.strip())
        elif line and not line.startswith("#"):
            rows.append((outlook, line, []))
    return rows

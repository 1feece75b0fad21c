"""A game's events and losses as rows, in JSON Lines or CSV."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TextIO

from attrs import evolve, frozen

from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.model import events, news
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_server.umpire.true_picture import true_account
from kriegsspiel_server.world.game import Game, Snapshot
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.text import harmless
from kriegsspiel_shared.view import UMPIRE, LetterView

Row = Mapping[str, Any]
_WHEN = ("clock", "window")
EVENT_COLUMNS = (*_WHEN, "type", "side", "unit", "other", "column", "row", "amount", "text")
LOSS_COLUMNS = (*_WHEN, "side", "unit", "name", "kind", "lost", "taken", "strength", "state")
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def _pulses(past: StoredGame) -> Iterator[tuple[Game, dict[str, Any], list[Event]]]:
    for leaves in past.pulses:
        game = Snapshot(past.file.world_in(leaves[-1]), {}).within(past.setup)
        when = {"clock": past.theatre.iso(game.world.clock), "window": leaves[-1].window}
        yield game, when, past.events(leaves)


def event_rows(past: StoredGame) -> Iterator[Row]:
    """What a leader noticed is left out, since each such thing has its own row."""
    letters = list(past.file.letters(UMPIRE, 0, None))[::-1]
    for game, when, happened in _pulses(past):
        for event in happened:
            if not isinstance(event, events.Noticed | events.Sent):
                yield when | _event(game, event)
        while letters and letters[-1].written <= when["clock"]:
            yield when | _letter(game, letters.pop())


@frozen
class _Cells:
    """What an event gives to the columns that all events share."""

    unit: UnitId | None = None
    other: UnitId | None = None
    at: Hex | None = None
    amount: int | None = None
    side: SideId | None = None
    text: str | None = None


def _row(game: Game, kind: str, cells: _Cells, detail: object) -> dict[str, Any]:
    side = found.side if (found := game.world.units.get(cells.unit or "")) else cells.side
    column, row = cells.at or (None, None)
    who = {"type": kind, "side": side, "unit": cells.unit, "other": cells.other}
    where = {"column": column, "row": row}
    return who | where | {"amount": cells.amount, "text": cells.text, "detail": detail}


def _event(game: Game, event: Event) -> dict[str, Any]:
    cells, subject = _cells(event), event.incident if isinstance(event, events.Happened) else event
    told = true_account(game, [event]) if not cells.unit or cells.unit in game.world.units else []
    text = " ".join(each.text for each in told) or cells.text or None
    other = cells.other if cells.other != cells.unit else None
    return _row(game, subject.TAG, evolve(cells, other=other, text=text), to_plain(event, Event))


def _cells(event: Event) -> _Cells:
    match event:
        case events.Rolled():
            return _Cells(event.key.unit or None, amount=sum(event.faces), text=event.key.purpose)
        case events.Tested():
            return _Cells(event.unit, text=event.purpose)
        case events.Pooled():
            return _Cells(event.leader, amount=event.points)
        case events.Paid():
            return _Cells(event.by, amount=event.points)
        case events.Commanded():
            return _Cells(event.by, event.leader, amount=event.price)
        case events.Decided():
            return _Cells(event.leader, amount=event.score)
        case events.Moved():
            return _Cells(event.unit, at=event.path[-1] if event.path else None)
        case events.Fired():
            return _Cells(event.unit, event.target, event.at, event.hits)
        case events.Charged():
            return _Cells(event.unit, event.target, event.at, event.margin)
        case events.Wounded():
            return _Cells(event.unit)
        case events.Happened():
            return _incident_cells(event.unit, event.incident)
        case events.Delivered():
            return _Cells(event.sender, event.to)
        case events.Waylaid():
            return _Cells(event.sender, event.to, event.at)
        case events.Quit() | events.Captured():
            return _Cells(side=event.side)
        case events.Announced():
            return _Cells(text=event.text)
        case events.TurnBegan() | events.Tied() | events.PlayOrdered() | events.Counted():
            return _Cells()
        case events.Noticed() | events.Sent():
            return _Cells()  # `event_rows` leaves these out.


def _incident_cells(unit: UnitId, incident: news.Incident) -> _Cells:
    match incident:
        case news.Fought():
            return _Cells(incident.unit, at=incident.at, amount=incident.lost)
        case news.Suffered() | news.Tallied():
            return _Cells(incident.unit, at=incident.at, amount=incident.men)
        case (
            news.Succeeded()
            | news.Befell()
            | news.Clashed()
            | news.Shook()
            | news.Finished()
            | news.Dared()
            | news.Fed()
        ):
            return _Cells(incident.unit, at=incident.at)
        case news.Provided():
            return _Cells(incident.unit)
        case news.Sighted() | news.SawBreak() | news.Surveyed():
            return _Cells(unit, at=incident.at)
        case news.Heard() | news.Departed() | news.Received() | Scene():
            return _Cells(unit)


def _letter(game: Game, letter: LetterView) -> dict[str, Any]:
    cells = _Cells(letter.sender, letter.to, letter.at, text=letter.text)
    return _row(game, "letter", cells, to_plain(letter)) | {"clock": letter.written}


def loss_rows(past: StoredGame) -> Iterator[Row]:
    """`lost` is below zero where the wounded have come back."""
    before: dict[str, Unit] = {}
    for game, when, _ in _pulses(past):
        for unit in game.world.units.values():
            was = before.get(unit.id)
            if lost := unit.casualties - (was.casualties if was else 0):
                yield when | {
                    "side": unit.side,
                    "unit": unit.id,
                    "name": unit.name,
                    "kind": unit.kind,
                    "lost": lost,
                    "taken": unit.troops.taken - (was.troops.taken if was else 0),
                    "strength": unit.strength,
                    "state": unit.morale.value if unit.present else unit.presence.value,
                }
        before = game.world.units


def write_json_lines(rows: Iterable[Row], out: TextIO) -> None:
    out.writelines(f"{json.dumps(row)}\n" for row in rows)


def write_csv(rows: Iterable[Row], columns: tuple[str, ...], out: TextIO) -> None:
    """With a byte-order mark, by which Excel knows UTF-8."""
    out.write("\ufeff")
    writer = csv.writer(out)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)


def _cell(value: object) -> object:
    """A spreadsheet takes what follows an apostrophe as text."""
    if not isinstance(value, str):
        return value
    text = harmless(value)
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA) else text

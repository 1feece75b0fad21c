"""A game for `simulate`: the computer has every seat, and nothing is stored or told.

It ends as the same game on a server would, and takes less time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.referee.window import resolve_window
from kriegsspiel_server.table import player_commands
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_server.table.state import GameSettings, SessionState, Table
from kriegsspiel_server.table.umpire_commands import schedule, unattended
from kriegsspiel_server.views.picture import picture
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.console import Scheduled
from kriegsspiel_shared.view import Briefing, View

Computer = Callable[[Briefing, View, str], Sequence[str]]
"""From what a person in its seat would be shown, and how it is to play, to the lines it writes."""


def rehearse(
    game: Game, terms: GameSettings, computer: Computer, scheduled: tuple[Scheduled, ...] = ()
) -> Iterator[Table]:
    """The table as each window closes, and last as the game ends."""
    table = Table(terms, game, SessionState(taken=terms.computer, scheduled=scheduled))
    table = evolve(table, game=begin(game, table.dice).game)
    briefings = {seat: seat_views.briefing(table, seat) for seat in table.played()}
    while not table.over:
        for seat in table.played():
            seen = picture(table.game.outlook(seat), with_sight=False)
            view = View(
                seat, seat_views.status(table), seat_views.desk_view(table, seat), seen, (), ()
            )
            for line in computer(briefings[seat], view, table.opponent(seat)):
                table = _written(table, seat, line)
            if table.over:
                break
        else:
            yield table
            desks = {seat: desk.entries for seat, desk in table.desks.items()}
            rulings = resolve_window(table.game, desks, frozenset(table.played()), table.dice)
            table = _carried_out(evolve(table, game=rulings[-1].game, desks={}), table)
    yield table


def _carried_out(table: Table, before: Table) -> Table:
    if not (due := table.due_since(before)):
        return table
    change = Change(table)
    change.set_session(due=due)
    schedule.carry_out(unattended.context_for(change, None))
    return change.table


def _written(table: Table, seat: str, line: str) -> Table:
    change, outlook = Change(table), table.game.outlook(seat)
    with suppress(RefusalError):
        player_commands.take_line(change, outlook, line, parse(outlook, line))
        return change.table
    return table

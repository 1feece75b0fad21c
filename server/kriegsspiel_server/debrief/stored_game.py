"""A stored game, pulse by pulse."""

from functools import cached_property

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.store.game_file import GameFile, StoredState
from kriegsspiel_server.table.state import Table


class StoredGame:
    def __init__(self, file: GameFile, table: Table) -> None:
        self.file, self.table = file, table
        self.setup, self.theatre = table.game.setup, table.game.setup.theatre
        self.leaves = file.leaves()

    @cached_property
    def resolved(self) -> set[int]:
        """The leaves that are the referee's: the set-up, and each pulse. The rest are overrides,
        concessions and rewinds."""
        opened, found = set(dict(self.table.session.rewinds)), set()
        for leaf in self.leaves:
            if leaf.continues or leaf.window not in opened:
                found.add(leaf.seq)
            opened.add(leaf.window)
        return found

    @cached_property
    def pulses(self) -> list[list[StoredState]]:
        """On the line of play that stands, each with what was changed after it."""
        living, found = set(self.table.session.line_of_play()), list[list[StoredState]]()
        for leaf in (each for each in self.leaves if each.window in living):
            if leaf.seq in self.resolved:
                found.append([])
            found[-1].append(leaf)
        return found

    def events(self, leaves: list[StoredState]) -> list[Event]:
        return [event for leaf in leaves for event in self.file.events_in(leaf)]

"""What a spectator of the whole game is shown: the truth, some pulses late."""

from attrs import evolve

from kriegsspiel_server.table.output.seat_views import truth_of
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.views.picture import objectives
from kriegsspiel_shared.view import Picture, Status


def late_truth(table: Table, archive: Archive, lag: int, now: Status) -> tuple[Picture, Status]:
    """The map is empty until `lag` pulses have been played. At the end there is no delay. The
    status has the turn and the clock of the picture."""
    if lag == 0 or table.over:
        return truth_of(table.game), now
    restored, setup = dict(table.session.rewinds), table.game.setup
    pulses = [window for window in table.session.line_of_play() if window not in restored]
    if lag >= len(pulses):
        return Picture((), (), objectives(table.game.theatre, {}), (), None), now
    game = archive.state(pulses[lag - 1] - 1).within(setup)
    then, clock = game.world, setup.theatre.iso(game.world.clock)
    return truth_of(game), evolve(now, turn=then.turn, pulse=then.pulse, clock=clock)

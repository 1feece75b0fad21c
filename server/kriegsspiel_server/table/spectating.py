"""The truth, some pulses late."""

from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.umpire.truth import true_picture
from kriegsspiel_server.views.picture import objectives
from kriegsspiel_shared.view import Picture


def late_truth(table: Table, archive: Archive, lag: int) -> Picture:
    """The field is empty until that many have been played, and all is shown at the end."""
    if lag == 0 or table.over:
        return true_picture(table.game)
    restored = dict(table.sitting.rewinds)
    pulses = [window for window in table.sitting.line_of_play() if window not in restored]
    if lag >= len(pulses):
        return Picture((), (), objectives(table.game.theatre, {}), (), None)
    return true_picture(archive.state(pulses[lag - 1] - 1).within(table.game.setup))

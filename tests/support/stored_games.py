"""Games that have been played, on disk."""

from contextlib import contextmanager
from itertools import count

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import create_game, new_terms, open_game
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.messages import Request

MARKUP = "</script><script>document.title='run'</script><img src=x onerror=alert(1)>"
FORMULA = '=HYPERLINK("x","y")'


class Played:
    def __init__(self, running, path):
        self.running, self.path, self._ids = running, path, count()

    def _submit(self, seat, line, words=""):
        window = self.running.table.session.window
        return self.running.submit(seat, Request(str(next(self._ids)), window, line, words))

    def say(self, seat, *lines, words=""):
        for line in lines:
            assert (answer := self._submit(seat, line, words)).ok, answer.text

    def play(self, windows):
        """With the computer's orders for every commander."""
        for _ in range(windows):
            table = self.running.table
            for seat in () if table.over else table.played():
                for line in write_orders(seat_views.briefing(table, seat), self.running.view(seat)):
                    self._submit(seat, line)
            self._submit("umpire", "resolve")

    def debrief(self):
        return debrief(StoredGame(self.running.file, self.running.table))


@contextmanager
def played(folder, scenario="alde", seed="s"):
    is_name = isinstance(scenario, str) and "\n" not in scenario
    source = read_source(scenario) if is_name else scenario
    path = create_game(folder, load(source), new_terms(seed, ())).path
    with open_game(path) as running:
        yield Played(running, path)


def short_battle(folder):
    """With two letters that are not what they seem, an override and a forced roll."""
    with played(folder) as game:
        game.say("duval", f"write Marchand: {MARKUP}", f"write Leclerc: {FORMULA}")
        game.say("umpire", "force red die 1")
        game.say("duval", "Marchand: attack Aldenau", "Leclerc: attack Saint-Rémy via South Ford")
        game.say("umpire", *["resolve"] * 10)
        game.say("umpire", "end blue")
    return game.path

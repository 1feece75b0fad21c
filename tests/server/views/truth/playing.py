"""A whole game with the computer in every seat, and perhaps an umpire who corrects results."""

from itertools import count
from random import Random

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.messages import Request


class Played:
    def __init__(self, scenario, seed, *, windows=200, corrected=False):
        self.running = RunningGame.in_memory(load(read_source(scenario)), new_terms(seed, ()))
        self.seats = list(self.running.table.game.setup.seats)
        self.maps = []
        """Each seat's contacts in each window, as (seat, clock, contacts)."""
        self.corrections = []
        self._ids, self._random = count(), Random(seed)
        levels = {seat: self._random.choice(("normal", "hard")) for seat in self.seats}
        briefings = {seat: seat_views.briefing(self.running.table, seat) for seat in self.seats}
        if corrected:
            assert self._say("umpire", "review on").ok
        for window in count():
            views = {seat: self.running.view(seat) for seat in self.seats}
            clock = self.running.table.game.world.clock
            self.maps += [(seat, clock, view.picture.contacts) for seat, view in views.items()]
            if self.running.table.over or window == windows:
                return
            for seat, view in views.items():
                for line in write_orders(briefings[seat], view, levels[seat]):
                    self._say(seat, line)
            self._say("umpire", "resolve")
            if corrected:
                self._correct()
                self._say("umpire", "publish")

    def _say(self, seat, line):
        request = Request(str(next(self._ids)), self.running.table.session.window, line)
        return self.running.submit(seat, request)

    def _correct(self):
        """One of the results of the held pulse, if it has had any."""
        table = self.running.table
        before, held = table.game.world.units, table.truth.world.units
        lines = [
            line
            for unit in held.values()
            if unit.id in before and unit.full_strength
            for line in self._corrections(before[unit.id], unit)
        ]
        if lines and self._say("umpire", line := self._random.choice(lines)).ok:
            self.corrections.append(line)

    def _corrections(self, was, now):
        if now.person and len(now.man.wounds) > len(was.man.wounds):
            yield from (f"set {now.id} health {each}" for each in ("well", "WIA", "INC"))
        if not now.person and now.strength < was.strength:
            lost = was.strength - now.strength
            men = self._random.choice((0, lost // 2, min(2 * lost, was.strength - 1)))
            yield f"set {now.id} strength {was.strength - men}"
        if not now.person and now.morale != was.morale:
            yield from (f"set {now.id} morale {each}" for each in ("steady", "shaken", "broken"))
        if now.at != was.at and (now.was_in_combat or now.morale != was.morale):
            yield f"move {now.id} to {was.at}"

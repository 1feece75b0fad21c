"""The truth of a game, as its file has it: the events, and the state before and after each."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from kriegsspiel_server.model import events, news
from kriegsspiel_server.model.scenes import Scene


class Step:
    """One pulse, or the set-up."""

    def __init__(self, number, leaf, before, game, happened, start):
        self.number, self.window, self.before, self.game = number, leaf.window, before, game
        self.events, self.start, self.end = happened, start, start + len(happened)
        self.clock, self.units = game.world.clock, game.world.units

    def states(self, unit):
        """The unit before the pulse, and after it."""
        return self.before.world.units.get(unit, self.units[unit]), self.units[unit]

    def of(self, kind):
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self):
        found = defaultdict(list)
        for event in self.events:
            found[type(event)].append(event)
            if isinstance(event, events.Happened):
                found[type(event.incident)].append(event.incident)
        return found

    @cached_property
    def trails(self):
        """Every hex in which each unit stood."""
        found = {u: {each.at for each in self.states(u) if not each.gone} for u in self.units}
        for move in self.of(events.Moved):
            found[move.unit].update(move.path)
        return {unit: trail or {self.units[unit].at} for unit, trail in found.items()}

    def on_field(self, unit):
        return any(each.present for each in self.states(unit))

    def fates(self, unit):
        return {each.fate for each in self.of(news.Befell) if each.unit == unit}

    def was_ever(self, unit, morale):
        """At any moment of the pulse."""
        fates = {"broken": {"broke"}, "shaken": {"shaken", "rallied"}, "steady": {"steadied"}}
        states = {each.morale for each in self.states(unit)}
        return morale in states or bool(fates[morale] & self.fates(unit))

    def hits_on(self, unit):
        return [each for each in self.of(events.Fired) if each.target == unit and each.hits]

    def charges(self, unit):
        return [each for each in self.of(events.Charged) if unit in (each.unit, each.target)]

    def lost_in_fighting(self, unit):
        """By the fall in its strength, less what the march and the weather took."""
        was, now = self.states(unit)
        taken = news.Fate.TAKEN in self.fates(unit)
        if not (self.hits_on(unit) or self.charges(unit) or taken):
            return 0
        men = was.strength - now.strength
        men -= sum(each.men for each in self.of(news.Suffered) if each.unit == unit)
        for tally in (each for each in self.of(news.Tallied) if each.unit == unit):
            men += -tally.men if tally.traffic is news.Traffic.FELL_OUT else tally.men
        return max(0, men)

    @cached_property
    def glimpses(self):
        return [g for scene in self.of(Scene) for moment in scene.moments for g in moment.glimpses]


class Fact(NamedTuple):
    """An event or an incident, and the unit that it concerns, by the name that it had then."""

    position: int
    step: Step
    unit: str
    name: str
    what: object


class History:
    def __init__(self, played):
        self.played, self.file = played, played.running.file
        self.setup = played.running.table.game.setup
        self.theatre = self.setup.theatre
        self.ground, self.rules = self.theatre.ground, self.theatre.rules
        self.steps, self.facts = [], defaultdict(list)
        self.names = defaultdict(set)
        """Each name that has been borne, and by which units."""
        self.estimate_rolls = {}
        game, start = None, 0
        for number, leaf in enumerate(self.file.leaves()):
            before, game = game, self.file.state_in(leaf).within(self.setup)
            step = Step(number, leaf, before or game, game, self.file.events_in(leaf), start)
            self.steps.append(step)
            self._index(step)
            start = step.end

    def _index(self, step):
        names = {unit: step.states(unit)[0].name for unit in step.units}
        for unit in step.units.values():
            self.names[unit.name].add(unit.id)
        for position, event in enumerate(step.events, step.start):
            what = event.incident if isinstance(event, events.Happened) else event
            unit = getattr(event, "unit", None)
            self.facts[type(what)].append(Fact(position, step, unit, names.get(unit), what))
            if isinstance(what, news.Succeeded):
                names[what.unit] = what.heir
            if isinstance(what, events.Rolled) and what.key.purpose.startswith("estimate of "):
                enemy = what.key.purpose.removeprefix("estimate of ")
                self.estimate_rolls[what.key.unit, enemy] = sum(what.faces)

    def steps_at(self, iso):
        return [step for step in self.steps if self.theatre.iso(step.clock) == iso]

    def kind(self, unit):
        return self.rules.kinds[unit.kind]

    def is_hour(self, words, clock):
        """'09:40', '09:40:05' or '09:40 on the 16th'."""
        time, _, day = words.partition(" on the ")
        moment = self.theatre.moment(clock)
        right_day = not day or int(day[:-2]) == moment.day
        return right_day and f"{moment:%H:%M:%S}" in (time, f"{time}:00")

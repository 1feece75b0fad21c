"""Each text that a player gets, with the spans of the game that its writer could know of."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from kriegsspiel_server.model import events
from kriegsspiel_server.model.letters import Notice, Report
from tests.server.views.truth import words
from tests.server.views.truth.sight import Sight


class Span(NamedTuple):
    """What one leader met with at first hand, between two positions in the list of events."""

    leader: str
    start: int
    end: int


class Telling:
    """A `log` line, a `digest` or a `report`. `step` is the pulse in which it was written."""

    def __init__(self, sight, kind, text, writer, step, spans, *, letter=None, post=(), since=None):
        self.sight, self.history = sight, sight.history
        self.ground, self.rules = sight.ground, sight.rules
        self.kind, self.text, self.writer, self.step, self.spans = kind, text, writer, step, spans
        self.letter, self.post, self.since = letter, post, since or step.before
        self.me = step.units[writer]
        self.camp = self.history.theatre.camps[self.me.side]

    @cached_property
    def outlook(self):
        return self.step.game.outlook(self.writer)

    @cached_property
    def earlier(self):
        """What he knew when the window opened."""
        return self.since.outlook(self.writer)

    @cached_property
    def watches(self):
        """Each leader whose news it may hold, with each pulse of that news."""
        found = (
            (span.leader, step)
            for span in self.spans
            for step in self.history.steps
            if step.start <= span.end and span.start < step.end and span.leader in step.units
        )
        return list(dict.fromkeys(found))

    def facts(self, kind, who=None):
        """Those that befell the troops with him, or with a leader whose report he has had."""
        return [
            fact
            for fact in self.history.facts[kind]
            if (who is None or self.calls(who, fact.unit, fact.name))
            and any(
                span.start <= fact.position <= span.end
                and fact.unit in self.sight.party(span.leader, fact.step)
                for span in self.spans
            )
        ]

    def public(self, kind):
        return [each for _, step in self.watches for each in step.of(kind)]

    def noticed(self, kind):
        """For the few things that pass only between a leader and his staff."""
        seen = (e for who, step in self.watches for e in step.of(events.Noticed) if e.leader == who)
        return [each for event in seen for each in event.incidents if isinstance(each, kind)]

    def calls(self, word, unit, name):
        """Whether a word names a unit, which had that name at the time."""
        if word in ("I", "me") if self.kind == "report" else word in ("you", "You"):
            return unit == self.writer and name == self.me.name
        return word == name

    def units(self, word):
        """The friends whom he could mean by a name, when he speaks of no one moment."""
        known = self.outlook.friends.values()
        return [each.id for each in known if self.calls(word, each.id, each.name)]

    def fits(self, phrase, *spots):
        return any(words.fits(self.ground, phrase, spot) for spot in spots)

    def is_hour(self, hour, clock):
        return self.history.is_hour(hour, clock)


def tellings(history):
    sight = Sight(history)
    reports, spans, post = _reports(sight)
    yield from reports
    for seat in history.played.seats:
        yield from _log(sight, seat, spans, post)


def _reports(sight):
    """A report covers the time since its writer's last, and the reports that he has had since."""
    history, file = sight.history, sight.history.file
    numbers = file.letter_numbers()
    texts = {(x.sender, numbers[x.id]): x.text for x in file.letters("umpire", 0, None)}
    for seat in history.played.seats:
        got = (each for each in file.letters(seat, 0, None) if each.kind == "report")
        assert {each.text for each in got} <= set(texts.values())
    found, letters, spans, post = [], {}, {}, defaultdict(list)
    last, heard, latest = defaultdict(int), defaultdict(list), {}
    for position, step, _, _, event in sorted(
        history.facts[events.Sent] + history.facts[events.Delivered]
    ):
        if isinstance(event, events.Delivered):
            key = event.sender, event.number
            heard[event.to] += spans.get(key, ())
            post[event.to].append((step, letters[key]))
            continue
        letter, writer = event.letter, event.letter.sender
        letters[key := (writer, letter.number)] = letter
        if isinstance(letter.body, Notice):
            spans[key] = [Span(writer, step.start, position)]
        elif not isinstance(letter.body, Report):
            continue
        elif latest.get(writer, ())[:2] == (step, letter.body):
            spans[key] = latest[writer][2]
        else:
            start = _saving_since(history, writer, last[writer], step)
            spans[key] = [Span(writer, start, position), *heard.pop(writer, ())]
            last[writer], latest[writer] = position, (step, letter.body, spans[key])
        found.append(Telling(sight, "report", texts[key], writer, step, spans[key], letter=letter))
    return found, spans, post


def _saving_since(history, writer, position, step):
    """A player's staff save up his news only while they write his reports."""
    if writer not in history.played.seats:
        return position
    off = (s for s in history.steps[: step.number] if not s.game.knowledge[writer].reports_on)
    return max(position, *(each.end for each in off), 0)


def _log(sight, seat, spans, post):
    history, since = sight.history, sight.history.steps[0]
    for line in history.file.log(seat, 0, None):
        steps = history.steps_at(line.clock)
        step = steps[-1]
        if line.digest:
            first = next(each for each in history.steps if each.window == step.window)
            since = history.steps[max(0, first.number - 1)]
            his = [letter for when, letter in post[seat] if since.number < when.number]
            his = [x for when, x in post[seat] if x in his and when.number <= step.number]
            passed_up = (each for x in his for each in spans.get((x.sender, x.number), ()))
            covered = [_since_he_reflected(history, seat, first, step), *passed_up]
            more = {"post": his, "since": since.game}
            yield Telling(sight, "digest", line.text, seat, step, covered, **more)
        else:
            covered = [_since_he_reflected(history, seat, steps[0], step)]
            # When a tie ends the turn, troops rally before the next pulse's clock has moved on.
            for after in history.steps[step.number + 1 : step.number + 2]:
                if any(each.ends_turn for each in after.of(events.Tied)):
                    play = (
                        n for n, e in enumerate(after.events) if isinstance(e, events.PlayOrdered)
                    )
                    covered.append(Span(seat, after.start, after.start + next(play, 0)))
            yield Telling(sight, "log", line.text, seat, step, covered)


def _since_he_reflected(history, seat, first, last):
    """What he noticed at the very end of a pulse may have waited for the next."""
    waiting = first.number and first.before.knowledge[seat].fresh
    start = history.steps[first.number - 1].start if waiting else first.start
    return Span(seat, start, last.end - 1)

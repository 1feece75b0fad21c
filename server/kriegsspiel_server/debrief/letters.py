"""Each letter, from its writing to its arrival, loss or capture."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import frozen

from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.debrief.story import Story
from kriegsspiel_server.model.events import Delivered, Sent, Waylaid
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_shared.ages import seconds_between
from kriegsspiel_shared.debrief import Dispatch, Passage
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.text import duration
from kriegsspiel_shared.view import UMPIRE, LetterView

Key = tuple[UnitId, int]


@frozen
class Carried:
    dispatch: Dispatch
    letter: Letter | None
    """None for words that were spoken inside a window."""


def correspondence(past: StoredGame, story: Story, *, has_couriers: bool) -> Iterator[Carried]:
    post, numbers = _Post(story, has_couriers), past.file.letter_numbers()
    for view in past.file.letters(UMPIRE, 0, None):
        yield post.follow(view, (view.sender, numbers[view.id]))


def passages(letters: Sequence[Dispatch], step: int) -> Iterator[Passage]:
    for number, letter in enumerate(letters):
        if letter.first_step <= step <= letter.last_step:
            ridden = step - letter.first_step
            riding = "on the road" if ridden else "written"
            state = letter.fate if step == letter.last_step else riding
            rides = letter.track and ridden and state != "arrived"
            yield Passage(number, state, letter.track[ridden] if rides else None)


class _Post:
    def __init__(self, story: Story, has_couriers: bool) -> None:
        self._story, self._has_couriers = story, has_couriers
        self._clocks = [story.theatre.iso(chapter.clock) for chapter in story.chapters]
        self._sent = {(e.letter.sender, e.letter.number): e.letter for _, e in story.events(Sent)}
        self._delivered = {(e.sender, e.number): step for step, e in story.events(Delivered)}
        self._waylaid = {(e.sender, e.number): (step, e) for step, e in story.events(Waylaid)}
        self._last_seen = {key: n for n, each in enumerate(story.chapters) for key in each.couriers}

    def follow(self, view: LetterView, key: Key) -> Carried:
        story = self._story
        first = min(story.last, bisect_left(self._clocks, view.written))
        fate, last, end, words = self._fate(view, key, first)
        last = max(first, last)
        track: list[Hex] = []
        if view.at and (last > first or fate != "arrived") and self._has_couriers:
            track = [view.at]
            for chapter in story.chapters[first + 1 : last + 1]:
                track.append(chapter.couriers.get(key, track[-1]))
            track[-1] = end or track[-1]
        sender = story.unit(view.sender, first) if story.knows(view.sender) else None
        dispatch = Dispatch(
            sender=view.sender,
            sender_name=view.sender_name,
            to=view.to,
            to_name=view.to_name,
            side=sender.side if sender else None,
            kind=view.kind,
            text=view.text,
            written=view.written,
            fate=fate,
            ended=None if fate == "on the road" else view.arrived or self._clocks[last],
            story=words,
            first_step=first,
            last_step=last,
            track=tuple(track),
        )
        return Carried(dispatch, self._sent.get(key))

    def _fate(self, view: LetterView, key: Key, first: int) -> tuple[str, int, Hex | None, str]:
        story = self._story
        if view.arrived:
            if not (took := seconds_between(view.written, view.arrived)):
                return "arrived", first, None, "It arrived at once."
            step = min(story.last, bisect_left(self._clocks, view.arrived))
            words = f"It arrived after {duration(took)}."
            return "arrived", step, story.unit(view.to, step).at, words
        if key in self._delivered:
            words = "The umpire struck it out, or reworded it."
            return "withheld", self._delivered[key], None, words
        if key in story.chapters[-1].couriers:
            return "on the road", story.last, None, "It had not arrived by the end."
        if key not in self._waylaid:
            step = min(story.last, self._last_seen.get(key, first) + 1)
            return "undelivered", step, None, "It was never delivered."
        step, mishap = self._waylaid[key]
        if mishap.captor is None:
            return "lost", step, mishap.at, "The courier was lost on the way."
        captor = story.unit(mishap.captor, step).name
        words = f"The courier was taken by {captor} {story.where(mishap.at)}."
        return "captured", step, mishap.at, words

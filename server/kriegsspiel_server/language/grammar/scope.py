"""Working out what a tree means, from left to right, by its writer's knowledge."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import define, field

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar.chart import Node
from kriegsspiel_server.language.names import described, which
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Spot, Target, Task
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.protocol.answer_codes import Code

T = TypeVar("T")

_MOST_NODES = 1200
"""This bounds the time taken by a long order to many addressees."""


@define
class Scope:
    """What the line has said so far to one addressee."""

    outlook: Outlook
    who: Friend
    here: Hex
    """Where the order has brought him."""
    worked_out: Iterator[int]
    """Counts the nodes, for all the scopes of a line."""
    guess: int | None = None
    """For a proposal: which to take of several things that could be meant, the likeliest at 0."""
    tasks: tuple[Task, ...] = ()
    named: tuple[Spot, ...] = ()
    current: tuple[Spot, ...] = ()
    recent: tuple[Spot, ...] = ()
    """The places of this step, and of the last that had any. 'It' is one of these."""
    quarry: Target | None = None
    """What a bare 'attack' is aimed at."""
    presumed: list[Spot] = field(factory=list)
    """Places that are said to fall, though he does not know who has them. A fork shares it."""
    elsewhere: bool = False
    """The place that is being read is one to go to or attack, and so not where he is."""
    friend: Friend | None = None
    """Who 'him' could be, or the subject that a condition leaves out."""
    reserve: tuple[UnitId, ...] = ()
    """The units that the line has kept back."""

    @property
    def ground(self) -> Ground:
        return self.outlook.ground

    def of(self, who: Friend) -> "Scope":
        return Scope(self.outlook, who, who.at, self.worked_out, self.guess)

    def fork(self) -> "Scope":
        said = self.here, self.worked_out, self.guess, self.tasks, self.named
        return Scope(self.outlook, self.who, *said, presumed=self.presumed, reserve=self.reserve)

    def value(self, node: Node) -> Any:
        if (form := node.form) is None:
            return node.value
        if next(self.worked_out) > _MOST_NODES:
            raise RefusalError(Code.TOO_LONG, "That is too much for one line. Write it as several.")
        if form.names and len(form.names) == 1 and not form.lazy:
            return form.meaning(self, **{form.names[0]: self.value(node.parts[0])})
        parts = node.parts if form.lazy else map(self.value, node.parts)
        if form.names is None:
            return form.meaning(self, list(parts))
        return form.meaning(self, **dict(zip(form.names, parts, strict=True)))

    def choose(self, options: Sequence[T], shown: Callable[[Any], str] = described) -> T:
        """A line that is to be stored must leave no choice."""
        if self.guess is None and len(options) > 1:
            raise which([shown(option) for option in options])
        return options[min(self.guess or 0, len(options) - 1)]

    def note(self, spot: Spot) -> Spot:
        self.named, self.current = (*self.named, spot), (*self.current, spot)
        return spot


def cannot(text: str) -> RefusalError:
    return RefusalError(Code.CANNOT, text)


def bad_value(text: str) -> RefusalError:
    return RefusalError(Code.BAD_VALUE, text)


def not_exact(text: str) -> RefusalError:
    """For a line that fits the forms, but has no one meaning. It goes to the proposer."""
    return RefusalError(Code.NOT_UNDERSTOOD, text)

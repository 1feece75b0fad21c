"""An order as pieces of exact text, each with the words that it was made from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kriegsspiel_server.language.proposer.tags import Tag

_FIELD = re.compile(r"\{(\w+)(\??)\}")


class Piece(NamedTuple):
    text: str
    tags: tuple[Tag, ...] = ()


Choices = Sequence[Piece]
"""Ways to write one part of an order. The first that the grammar accepts is taken."""


class Branch(NamedTuple):
    """What is to be done in any case, or if a condition is met."""

    condition: Piece | None
    steps: list[Choices]
    manners: list[Choices]
    joint: str = ", then "

    @property
    def pieces(self) -> list[Piece]:
        """The first choice for each part."""
        parts = [choices[0] for choices in (*self.steps, *self.manners) if choices]
        return [self.condition, *parts] if self.condition and parts else parts

    @property
    def text(self) -> str:
        steps = self.joint.join(choices[0].text for choices in self.steps if choices)
        parts = [*filter(None, [steps]), *(choices[0].text for choices in self.manners if choices)]
        if self.condition and parts:
            return f"if {self.condition.text}, {', '.join(parts)}"
        return "; ".join(parts)


def joined(*pieces: Piece | None) -> Piece:
    given = [piece for piece in pieces if piece]
    text = " ".join(piece.text for piece in given if piece.text)
    return Piece(text, tuple(tag for piece in given for tag in piece.tags))


def filled(templates: Iterable[str], fields: Mapping[str, Piece]) -> list[Piece]:
    """Each of `templates.toml` that fits."""
    found = []
    for template in templates:
        names = [name for name, _ in _FIELD.findall(template)]
        if all(name in fields for name in names):
            text = _FIELD.sub(lambda field: "" if field[2] else fields[field[1]].text, template)
            found.append(Piece(text, tuple(tag for name in names for tag in fields[name].tags)))
    return found

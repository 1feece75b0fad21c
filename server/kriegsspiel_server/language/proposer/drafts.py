"""An order as pieces of exact text, each with the words that it was made from."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import define, field, frozen

from kriegsspiel_server.language.proposer.tags import Tag


@frozen
class Piece:
    text: str
    tags: tuple[Tag, ...] = ()


def joined(*pieces: Piece | None) -> Piece:
    given = [piece for piece in pieces if piece]
    text = " ".join(piece.text for piece in given if piece.text)
    return Piece(text, tuple(tag for piece in given for tag in piece.tags))


Choices = Sequence[Piece]
"""Ways to write one part of an order. The first that the grammar accepts is taken."""


@define
class Branch:
    """What is to be done in any case, or if a condition is met."""

    condition: Piece | None = None
    steps: list[Choices] = field(factory=list)
    manners: list[Choices] = field(factory=list)


def text_of(branches: Iterable[tuple[Piece | None, list[Piece], list[Piece]]]) -> str:
    """From each branch's condition, steps and manners."""

    def sentences() -> Iterator[str]:
        for condition, steps, manners in branches:
            parts = [", then ".join(step.text for step in steps), *(each.text for each in manners)]
            if condition is None:
                yield from filter(None, parts)
            elif any(parts):
                yield f"if {condition.text}, {', '.join(filter(None, parts))}"

    return "; ".join(sentences())

"""Clauses with their addressees, and what one addressee's clause means for another's."""

from enum import IntEnum
from itertools import groupby, pairwise

from attrs import define

from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag


class Rank(IntEnum):
    """How surely a clause is an order."""

    ORDER = 0
    WEAK = 1
    """It counts only if the dispatch has nothing better."""
    NEWS = 2


@define
class Command:
    clause: Clause
    rank: Rank
    actor: Tag
    """Units, or a word for everyone. NOTHING if the dispatch names nobody."""
    named_by: tuple[Tag, ...] = ()
    principal: Tag = NOTHING
    """Who was told to send the actor."""


def shared_out(commands: list[Command]) -> list[Command]:
    for _, sentence in groupby(commands, lambda command: command.clause.sentence):
        _share_conditions(list(sentence))
    orders = [each for each in commands if each.clause.verb and each.rank < Rank.NEWS]
    for first, then in pairwise(orders):
        if then.clause.joint == "then" and then.actor != first.actor:
            then.clause.before[:0] = _end_of(first.clause)
    for last in orders[1:][-1:]:
        # 'The mill must be retaken. Let Ney do it.'
        bare = all(tag.kind in ("word", "prep") for tag in last.clause.after)
        for each in orders if bare and last.principal and last.clause.verb.value == "send" else ():
            each.actor, each.rank = last.actor, Rank.ORDER
    return commands


def _share_conditions(sentence: list[Command]) -> None:
    """A condition or a time that opens a sentence holds for everyone who has a part in it."""
    leading: list[Tag] = []
    told: list[object] = []
    for n, command in enumerate(sentence):
        clause = command.clause
        own = [t for t in clause.before if t.kind in ("condition", "time")]
        own = [t for t in own if t.kind == "time" or t.value[0] in ("if", "when")]
        if own or (clause.joint == "but" and told):
            leading, told = own, []
        if own and not clause.verb and any(each.clause.verb for each in sentence[n:]):
            clause.before = [tag for tag in clause.before if tag not in own]
        elif clause.verb and command.rank < Rank.WEAK and command.actor.value not in told:
            clause.before[:0] = [] if own else leading
            told.append(command.actor.value)


def _end_of(clause: Clause) -> list[Tag]:
    """In 'the guns fire for an hour, then Ney attacks', it is when Ney is to start."""
    ends = (t for t in clause.after if t.kind == "span" or (t.means("condition") and t.value[1]))
    texts = ((tag, f"in {tag.value}" if tag.kind == "span" else tag.value[1]) for tag in ends)
    return [tag._replace(kind="condition", value=("when", text)) for tag, text in texts]

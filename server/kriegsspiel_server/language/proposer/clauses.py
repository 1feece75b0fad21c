"""Cutting a dispatch into clauses, each about one verb."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import define, field

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.conditions import with_conditions
from kriegsspiel_server.language.proposer.rewriting import rewritten
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag
from kriegsspiel_server.language.words import Word

EVERYONE = ("all", "army", "rest", "others")


class Rank(IntEnum):
    """How surely a clause is an order."""

    ORDER = 0
    WEAK = 1
    """It counts only if the dispatch has nothing better."""
    NEWS = 2


@define(eq=False)
class Clause:
    sentence: int
    joint: str
    """What came before it: 'stop', 'comma', 'and', 'then' and so on, or '' for nothing."""
    before: list[Tag] = field(factory=list)
    verb: Tag = NOTHING
    after: list[Tag] = field(factory=list)
    rank: Rank = Rank.ORDER
    actor: Tag = NOTHING
    """Units, or a word for everyone. NOTHING if the dispatch names nobody."""
    principal: Tag = NOTHING
    """Who was told to send the actor."""

    @property
    def tags(self) -> list[Tag]:
        return [*self.before, *filter(None, [self.verb]), *self.after]

    @property
    def acts(self) -> bool:
        return bool(self.verb) or any(tag.kind == "manner" for tag in self.before)

    @property
    def negation(self) -> Tag:
        """A 'not' that is near enough to the verb to govern it."""
        return next((tag for tag in reversed(self.before[-4:]) if tag.kind == "not"), NOTHING)

    @property
    def subject(self) -> Tag:
        """The last who is named before the verb, unless he only describes an earlier name."""
        found = NOTHING
        for before, tag in zip([NOTHING, *self.before], self.before, strict=False):
            if tag.kind == "manner" and not self.verb:
                break
            joins = before.means("prep", "with", "to") or before.means("person", "his")
            if tag.kind in ("units", "arm", "foe"):
                describes = found if joins else before.kind == "prep"
                found = found if describes else tag
            elif tag.means("person", "you", "i", "he", "some", "former", "latter", *EVERYONE):
                told = found.kind == "units" or (found and tag.value == "all")
                found = found if told or before.kind == "prep" else tag
        return found


def clauses_of(outlook: Outlook, words: Sequence[Word], tags: list[Tag]) -> list[Clause]:
    clauses, sentence, plain = [Clause(0, "stop")], 0, [word.plain for word in words]
    for tag in rewritten(outlook, "clauses", list(with_conditions(outlook, plain, tags)), {}):
        last = clauses[-1]
        if tag.kind == "joint":
            sentence += tag.value == "stop"
            if last.tags:
                clauses.append(Clause(sentence, tag.value))
            elif tag.value not in ("comma", "") and last.joint != "instead":
                clauses[-1] = Clause(sentence, "then" if last.joint == "then" else tag.value)
        elif tag.kind != "verb":
            (last.after if last.verb else last.before).append(tag)
        elif last.verb:
            clauses.append(Clause(sentence, "", verb=tag))
        else:
            last.verb = tag
    return [clause for clause in clauses if clause.tags]

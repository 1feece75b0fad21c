"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import define

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at
from kriegsspiel_server.model.news import Friend

_CARRIES = (
    "send",
    "march",
    "take",
    "post",
    "withdraw",
    "form",
    "force",
    "hold",
    "push",
    "move",
    "run",
)
"""Troops that are the object of one of these are those who are to act."""
_EVERYONE = ("all", "army", "rest")


class Rank(IntEnum):
    """How surely a clause is an order."""

    ORDER = 0
    DOUBTFUL = 1
    """In a letter to one leader, it says what another will do."""
    WEAK = 2
    """It counts only if the dispatch has nothing better."""
    NEWS = 3


@define
class Command:
    clause: Clause
    rank: Rank
    actor: Tag
    """Units, or a word for everyone. NOTHING if the dispatch names nobody."""
    named_by: tuple[Tag, ...] = ()
    principal: Tag = NOTHING
    """Who was told to send the actor."""


class Cast:
    """It reads the clauses in their order, and remembers who has been spoken to and of."""

    def __init__(self, outlook: Outlook, mentions: Sequence[Tag]) -> None:
        self._outlook, self._mentions = outlook, mentions
        self._addressee = NOTHING
        """Who was last hailed, or named before a colon."""
        self._mentioned = NOTHING

    def commands(self, clauses: Sequence[Clause]) -> list[Command]:
        found: list[Command] = []
        hailed: list[Tag] = []
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
            if name := self._hailed(clause, headed=bool(following and following.joint == "colon")):
                self._addressee = self._mentioned = name
                hailed.append(name)
                if not clause.verb.value:
                    clause.verb, clause.before, clause.after = NOTHING, clause.tags, []
                    clause.before = [tag for tag in clause.before if tag.kind != "verb"]
                    found.append(Command(clause, Rank.ORDER, name, (name,)))
                    continue
            same = found and found[-1].clause.sentence == clause.sentence
            found.append(self._command(clause, found[-1] if same else None))
        named = (tag for tag in self._mentions if tag.kind == "units" and self._his(tag))
        late = next(iter(hailed), self._mentioned) or next(named, NOTHING)
        for command in found:
            if not command.actor:
                command.actor, command.named_by = late, (late,)
        return found

    def _his(self, tag: Tag) -> bool:
        return all(self._outlook.is_under(unit, self._outlook.me.id) for unit in tag.value)

    def _within(self, tag: Tag, above: Tag) -> bool:
        leaders = above.value if above.kind == "units" else (self._outlook.me,)
        return all(
            any(unit is top or self._outlook.is_under(unit, top.id) for top in leaders)
            for unit in tag.value
        )

    def _troops(self, tag: Tag, above: Tag) -> Tag:
        """Who a tag stands for, if they are among the troops of `above`."""
        leader: Friend = above.value[0] if above.kind == "units" else self._outlook.me
        if tag.kind == "arm":
            units = of_arm(self._outlook, leader, tag.value)
            return tag._replace(kind="units", value=units) if units else NOTHING
        if tag.means("person", *_EVERYONE) or tag.means("not", "all"):
            return above if above.kind == "units" else tag._replace(kind="person")
        return tag if tag.kind == "units" else NOTHING

    def _hailed(self, clause: Clause, *, headed: bool) -> Tag:
        """A name that stands by itself, as in 'My dear Ney,' or 'To General Ney.'"""
        tags = clause.tags
        if headed and (name := self._troops(tags[-1], NOTHING)):
            return name
        names = [tag for tag in tags if tag.kind == "units" and self._his(tag)]
        others = (tag for tag in tags if tag.kind not in ("units", "word", "prep", "aside", "noun"))
        alone = all(tag.means("person", "you", "i") for tag in others)
        governed = tags[0].means("prep", "with", "via", "of", "at", "on")
        return names[-1] if names and alone and not governed else NOTHING

    def _subject(self, clause: Clause) -> Tag:
        """The last who is named before the verb, unless he only describes an earlier name."""
        found = NOTHING
        for at, tag in enumerate(clause.before):
            before = tag_at(clause.before, at - 1)
            named = tag.kind in ("units", "arm", "foe") or tag.means("not", "all")
            describes = before.kind == "prep" and not before.means("prep", "with", "to")
            pronoun = tag.means("person", "you", "i", "he", *_EVERYONE)
            if (named and not (found and describes)) or (pronoun and found.kind != "units"):
                found = tag
            elif tag.means("person", "troops") and before.means("person", "your"):
                found = tag._replace(value="you")
        return found

    def _agent(self, clause: Clause, actor: Tag) -> Tag:
        """Troops that are named after the verb: 'send the Hussars', 'attack with the Guard'."""
        lead = NOTHING
        for tag in clause.after:
            carried = not lead and clause.verb.value in _CARRIES
            by = lead.means("prep", "via") and clause.verb.tense == "ed"
            if troops := self._troops(
                tag, actor if tag.kind != "arm" else self._addressee or actor
            ):
                writer = troops.value == (self._outlook.me,)
                awaited = writer and clause.verb.value != "march"
                own = troops.kind != "units" or not actor or self._within(troops, actor)
                if (carried and not awaited) or by or (lead.means("prep", "with") and own):
                    clause.after.remove(tag)
                    return troops
            if tag.kind not in ("word", "number") and not tag.means("person", "your", "our", "his"):
                lead = tag
        return NOTHING

    def _command(self, clause: Clause, last: Command | None) -> Command:
        subject, me = self._subject(clause), self._outlook.me
        rank = self._rank(clause, subject, last)
        above = (last and (last.principal or last.actor)) if subject.value == "rest" else None
        actor = self._troops(subject, above or self._addressee)
        if actor.kind == "units" and self._his(actor):
            self._mentioned = actor
        if not actor and subject.means("person", "i") and not self._addressee:
            actor = subject._replace(kind="units", value=(me,))
        if not actor and last and last.rank != Rank.NEWS and not subject.means("person", "you"):
            again = clause.joint and any(
                t.kind == "modal" or t.means("person", "rest") for t in clause.tags
            )
            actor = (again and last.principal) or (
                last.actor if last.actor.value != (me,) else NOTHING
            )
        if not actor:
            spoken_of = any(tag.means("person", "he", "it") for tag in clause.before)
            actor = (spoken_of and self._mentioned) or self._addressee or self._mentioned
        named_by, principal = (
            (actor, *(last.named_by if last else ())),
            last.principal if last else NOTHING,
        )
        if agent := self._agent(clause, NOTHING if actor.value == (me,) else actor):
            principal = (
                actor
                if actor != agent
                and actor.value != (me,)
                and agent.kind == "units"
                and self._within(agent, actor)
                and actor
                else principal
            )
            actor, self._mentioned = agent, agent
            if clause.verb.value == "take":
                clause.verb = clause.verb._replace(value="send")
            rank = Rank.ORDER if rank == Rank.WEAK and clause.verb.value == "send" else rank
        elif clause.verb.value == "send" and tag_at(clause.after, 0).means("person", "them"):
            actor, rank = self._mentioned, Rank.ORDER if rank == Rank.WEAK else rank
        return Command(clause, rank, actor, (actor, *named_by), principal)

    def _rank(self, clause: Clause, subject: Tag, last: Command | None) -> Rank:
        modals = {tag.value for tag in clause.before if tag.kind in ("modal", "not")}
        if not clause.verb and tag_at(clause.before, 0).kind == "manner":
            return Rank.ORDER
        tense, passive = clause.verb.tense, "be" in modals
        reported = "is" in modals and not passive and (bool(tense) or not clause.verb)
        if subject.kind == "foe" or self._is_a_stranger(subject, modals):
            return Rank.NEWS
        if subject.means("person", "i", "army"):
            return Rank.WEAK if tense != "ed" else Rank.NEWS
        if reported or (
            tense == "ed" and not passive and not (last and last.clause.verb.value == "send")
        ):
            return Rank.NEWS
        if subject:
            peer = (
                subject.kind == "units"
                and self._addressee
                and not self._within(subject, self._addressee)
            )
            return Rank.DOUBTFUL if peer and ("will" in modals or tense) else Rank.ORDER
        return self._rank_with_no_subject(clause, last, modals)

    def _is_a_stranger(self, subject: Tag, modals: set[str]) -> bool:
        """'He' is the enemy, unless he is told what he must do."""
        if subject.kind == "units":
            return not self._his(subject) and subject.value != (self._outlook.figure,)
        told = "must" in modals or ("will" in modals and not self._addressee)
        return subject.means("person", "he") and not (self._mentioned and told)

    def _rank_with_no_subject(self, clause: Clause, last: Command | None, modals: set[str]) -> Rank:
        tense = clause.verb.tense
        unknown = [
            t for t in clause.before if t.kind in ("word", "noun") or t.means("person", "it")
        ]
        unknown = [tag for tag in unknown if not tag.value.endswith("ly")]
        if not clause.verb:
            return last.rank if last else Rank.ORDER
        if "be" in modals and tense == "ed":
            return Rank.ORDER if "will" not in modals or not unknown else Rank.WEAK
        infinitive = tag_at(clause.before, len(clause.before) - 1).means("prep", "to")
        if unknown and (tense or modals or infinitive) and not clause.negation:
            return Rank.WEAK
        if (
            last
            and (tense or clause.joint in ("", "and", "or"))
            and (last.clause.verb or last.rank)
        ):
            bids = last.clause.verb.value == "send" and last.rank == Rank.WEAK
            return (
                Rank.ORDER
                if bids
                else last.rank
                if tense or not clause.joint
                else min(last.rank, Rank.WEAK)
            )
        return Rank.WEAK if tense and not (last or clause.negation) else Rank.ORDER

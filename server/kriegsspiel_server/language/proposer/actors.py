"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import define

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import EVERYONE, Clause
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at
from kriegsspiel_server.model.news import Friend

_CARRIES = {"send", "march", "take", "post", "leave", "withdraw", "rally", "hold", "halt", "push"}
_CARRIES |= {"form", "commit", "backed", "move", "run"}
"""Troops that are the object of one of these are those who are to act."""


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
                if clause.verb.value in (None, "", "send"):
                    clause.before, clause.verb, clause.after = [], NOTHING, []
                    found.append(Command(clause, Rank.ORDER, name, (name,)))
                    continue
            same = [each for each in found[-3:] if each.clause.sentence == clause.sentence]
            # 'Ney will march, the guns leading, and will attack' goes on from before the guns.
            if same[1:] and same[-1].clause.verb.form == "ing" and clause.verb.form != "ing":
                same.pop()
            found.append(self._command(clause, same[-1] if same else None))
        objects = {tag.start for clause in clauses for tag in clause.after}
        named = (t for t in self._mentions if t.kind == "units" and t.start not in objects)
        named = (tag for tag in named if self._his(tag))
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
        """Who a tag stands for, if possible among the troops of `above`."""
        outlook = self._outlook
        leader: Friend = above.value[0] if above.kind == "units" else outlook.me
        if tag.kind == "arm":
            units = (leader,) if leader.kind == tag.value else of_arm(outlook, leader, tag.value)
            units = units or of_arm(outlook, outlook.me, tag.value)
        elif tag.means("person", "some"):
            his = outlook.units_of(leader)
            units = tuple(unit for unit in his if unit.kind == his[0].kind)[-1:]
        elif tag.means("person", *EVERYONE) or tag.means("not", "all"):
            return above if above.kind == "units" else tag._replace(kind="person")
        else:
            units = tag.value if tag.kind == "units" else ()
        return tag._replace(kind="units", value=units) if units else NOTHING

    def _hailed(self, clause: Clause, *, headed: bool) -> Tag:
        """A name that stands by itself, as in 'My dear Ney,' or 'To General Ney.'"""
        tags = clause.tags
        if headed and (name := self._troops(tags[-1], NOTHING)):
            return name
        names = [tag for tag in tags if tag.kind == "units" and self._his(tag)]
        others = (tag for tag in tags if tag.kind not in ("units", "word", "prep", "aside", "noun"))
        alone = all(tag.means("person", "you", "i") for tag in others)
        governed = tags[0].means("prep", "with", "via", "of", "at", "on", "except")
        return names[-1] if names and alone and not governed else NOTHING

    def _agent(self, clause: Clause, actor: Tag) -> Tag:
        """Troops that are named after the verb: 'send the Hussars', 'attack with the Guard'."""
        lead, verb = NOTHING, clause.verb
        for tag in clause.after:
            if troops := self._troops(tag, actor):
                carried = not lead and verb.value in _CARRIES
                carried = carried and (troops.form != "me" or verb.value == "march")
                own = troops.kind != "units" or not actor or self._within(troops, actor)
                if (
                    carried
                    or (lead.value, verb.form) == ("via", "ed")
                    or (lead.value == "with" and own)
                ):
                    clause.after.remove(tag)
                    if carried and verb.value == "take":
                        clause.verb = verb._replace(value="send")
                    return troops
            if tag.kind not in ("word", "number") and tag.value not in ("your", "our", "his", "of"):
                lead = tag
        return NOTHING

    def _implied(self, clause: Clause, last: Command | None) -> Tag:
        """Whom a clause is for, if it does not say."""
        if last and last.rank != Rank.NEWS and clause.subject.value != "you":
            again = (
                clause.has("modal") or clause.has("person", "rest") or clause.has("prep", "with")
            )
            if last.principal and clause.joint and again:
                return last.principal
            if last.actor and not (clause.joint and last.actor.value == (self._outlook.me,)):
                return last.actor
        spoken_of = any(tag.means("person", "he", "it") for tag in clause.before)
        return (spoken_of and self._mentioned) or self._addressee or self._mentioned

    def _command(self, clause: Clause, last: Command | None) -> Command:
        subject, writer = clause.subject, (self._outlook.me,)
        rank, principal = self._rank(clause, last), last.principal if last else NOTHING
        if last and not clause.verb and rank <= last.rank:
            return Command(clause, last.rank, last.actor, last.named_by, principal)
        actor = self._troops(subject, principal or self._addressee)
        if actor.kind == "units" and self._his(actor):
            self._mentioned, principal = actor, NOTHING
        actor = actor or self._implied(clause, last)
        named_by, sends = (actor, *(last.named_by if last else ())), clause.verb.value == "send"
        if agent := self._agent(clause, actor if actor.value != writer else NOTHING):
            if actor and agent.kind == "units" and agent != actor and self._within(agent, actor):
                principal = actor
            actor = self._mentioned = agent
        elif sends and tag_at(clause.after, 0).means("person", "them"):
            actor = agent = self._mentioned
        elif (
            subject.value == "i"
            and clause.verb.value == "march"
            and self._addressee.value in (None, writer)
        ):
            actor = subject._replace(kind="units", value=writer)
        elif subject.value == "i" and not sends:
            rank = Rank.NEWS
        rank = Rank.ORDER if agent and sends and rank == Rank.WEAK else rank
        return Command(clause, rank, actor, (actor, *named_by), principal)

    def _rank(self, clause: Clause, last: Command | None) -> Rank:
        subject, tense = clause.subject, clause.verb.form
        helpers = (tag for tag in clause.before if tag.kind in ("modal", "not"))
        modals = {tag.value for tag in helpers if tag.start >= subject.start}
        if not clause.verb:
            news = modals & {"is", "will"} or subject.kind == "foe" or subject.value in ("i", "he")
            how = clause.has("manner") or clause.has("prep", "avoid", "facing")
            if news and (not how or subject.value in ("i", "he") or "is" in modals):
                return Rank.NEWS
            return last.rank if last else Rank.ORDER
        if self._is_a_stranger(clause, last, modals):
            return Rank.NEWS
        if subject.means("person", "i", "army") or subject.kind == "not":
            return Rank.WEAK if tense != "ed" else Rank.NEWS
        bidden = last and last.clause.verb.value == "send" and not clause.joint
        reported = "is" in modals and (tense or clause.lead.kind not in ("prep", "not"))
        if "be" not in modals and (reported or (tense == "ed" and not bidden)):
            return Rank.NEWS
        if subject.kind == "units" and self._addressee and ("will" in modals or tense):
            return Rank.ORDER if self._within(subject, self._addressee) else Rank.DOUBTFUL
        return Rank.ORDER if subject else _rank_with_no_subject(clause, last, modals)

    def _is_a_stranger(self, clause: Clause, last: Command | None, modals: set[str]) -> bool:
        """'He' is the enemy, unless he is told what he must do, or has just been."""
        if (subject := clause.subject).kind == "units":
            return not self._his(subject) and subject.value != (self._outlook.figure,)
        again = last and last.rank == Rank.ORDER and clause.joint in ("but", "then")
        told = again or (self._mentioned and modals & {"must", "will"})
        return subject.kind == "foe" or (subject.value == "he" and not told)


def _rank_with_no_subject(clause: Clause, last: Command | None, modals: set[str]) -> Rank:
    """Words that are not known may be its subject. With none, it goes on from the clause before."""
    tense, negation = clause.verb.form, clause.negation
    unknown = [
        t for t in clause.before if t.kind in ("word", "noun") and not t.value.endswith("ly")
    ]
    unknown += [tag for tag in clause.before if tag.value == "it" and "will" not in modals]
    if "be" in modals and tense == "ed":
        return Rank.WEAK if "will" in modals and unknown else Rank.ORDER
    if (
        unknown
        and (tense or modals or clause.lead.value == "to")
        and negation.start <= unknown[-1].start
    ):
        return Rank.WEAK
    goes_on = tense or (clause.joint in ("", "and", "or") and not negation)
    if last and goes_on and (last.clause.verb or last.rank):
        return last.rank if tense or not clause.joint else min(last.rank, Rank.WEAK)
    return Rank.WEAK if tense and not (last or negation) else Rank.ORDER

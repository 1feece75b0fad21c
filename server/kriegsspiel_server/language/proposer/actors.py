"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence
from enum import IntEnum

from attrs import define

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at
from kriegsspiel_server.model.news import Friend

_CARRIES = ("send", "march", "take", "post", "leave", "withdraw", "rally", "hold", "halt", "push")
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
                if clause.verb.value in (None, "", "send"):
                    clause.before, clause.verb, clause.after = [], NOTHING, []
                    found.append(Command(clause, Rank.ORDER, name, (name,)))
                    continue
            same = [each for each in found[-3:] if each.clause.sentence == clause.sentence]
            # 'Ney will march, the guns leading, and will attack' goes on from before the guns.
            if same[1:] and same[-1].clause.verb.form == "ing" and clause.verb.form != "ing":
                same.pop()
            found.append(self._command(clause, same[-1] if same else None))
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
        """Who a tag stands for, if possible among the troops of `above`."""
        outlook = self._outlook
        leader: Friend = above.value[0] if above.kind == "units" else outlook.me
        if tag.kind == "arm":
            units = (leader,) if leader.kind == tag.value else of_arm(outlook, leader, tag.value)
            units = units or of_arm(outlook, outlook.me, tag.value)
        elif tag.means("person", "some"):
            his = outlook.units_of(leader)
            units = tuple(unit for unit in his if unit.kind == his[0].kind)[-1:]
        elif tag.means("person", *_EVERYONE) or tag.means("not", "all"):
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

    def _subject(self, clause: Clause) -> Tag:
        """The last who is named before the verb, unless he only describes an earlier name."""
        found = NOTHING
        for at, tag in enumerate(clause.before):
            before = tag_at(clause.before, at - 1)
            describes = before.kind == "prep" and not before.means("prep", "with", "to")
            if tag.kind in ("units", "arm", "foe") and not (found and describes):
                found = tag
            elif tag.means("person", "you", "i", "he", *_EVERYONE) or tag.means("not", "all"):
                found = found if found.kind == "units" or describes else tag
            elif tag.means("person", "troops") and before.means("person", "your"):
                found = tag._replace(value="you")
        return found

    def _agent(self, clause: Clause, actor: Tag) -> Tag:
        """Troops that are named after the verb: 'send the Hussars', 'attack with the Guard'."""
        lead, verb = NOTHING, clause.verb
        for tag in clause.after:
            if troops := self._troops(tag, actor):
                writer = troops.value == (self._outlook.me,) and verb.value != "march"
                own = troops.kind != "units" or not actor or self._within(troops, actor)
                carried = (
                    not lead and verb.value in (*_CARRIES, "form", "move", "run") and not writer
                )
                by = lead.means("prep", "via") and verb.form == "ed"
                if carried or by or (lead.means("prep", "with") and own):
                    clause.after.remove(tag)
                    clause.verb = (
                        verb._replace(value="send") if carried and verb.value == "take" else verb
                    )
                    return troops
            if tag.kind not in ("word", "number") and tag.value not in ("your", "our", "his", "of"):
                lead = tag
        return NOTHING

    def _command(self, clause: Clause, last: Command | None) -> Command:
        subject, writer = self._subject(clause), (self._outlook.me,)
        rank, principal = self._rank(clause, subject, last), last.principal if last else NOTHING
        actor = self._troops(subject, principal or self._addressee)
        if last and not clause.verb and rank <= last.rank:
            return Command(clause, last.rank, last.actor, last.named_by, principal)
        if actor.kind == "units" and self._his(actor):
            self._mentioned, principal = actor, NOTHING
        if not actor and last and last.rank != Rank.NEWS and not subject.means("person", "you"):
            again = clause.joint and any(
                tag.kind == "modal" or tag.value == "rest" for tag in clause.tags
            )
            with_others = any(tag.means("prep", "with") for tag in clause.tags)
            actor = ((again or with_others) and principal) or (
                last.actor if last.actor.value != writer else NOTHING
            )
        spoken_of = any(tag.means("person", "he", "it") for tag in clause.before)
        actor = actor or (spoken_of and self._mentioned) or self._addressee or self._mentioned
        named_by, sends = (actor, *(last.named_by if last else ())), clause.verb.value == "send"
        if agent := self._agent(clause, actor if actor.value != writer else NOTHING):
            above = (
                actor and agent.kind == "units" and agent != actor and self._within(agent, actor)
            )
            actor, self._mentioned, principal = agent, agent, actor if above else principal
        elif sends and tag_at(clause.after, 0).means("person", "them"):
            actor = agent = self._mentioned
        elif subject.means("person", "i"):
            rides = clause.verb.value == "march" and not self._addressee
            actor, rank = (
                (subject._replace(kind="units", value=writer), rank)
                if rides
                else (actor, rank if sends else Rank.NEWS)
            )
        rank = Rank.ORDER if agent and sends and rank == Rank.WEAK else rank
        return Command(clause, rank, actor, (actor, *named_by), principal)

    def _rank(self, clause: Clause, subject: Tag, last: Command | None) -> Rank:
        modals = {
            t.value
            for t in clause.before
            if t.kind in ("modal", "not") and t.start >= subject.start
        }
        tense, passive = clause.verb.form, "be" in modals
        if not clause.verb:
            news = modals & {"is", "will"} or subject.kind == "foe" or subject.value in ("i", "he")
            return (
                Rank.NEWS
                if news and clause.before[0].kind != "manner"
                else last.rank
                if last
                else Rank.ORDER
            )
        his = (
            last
            and last.rank == Rank.ORDER
            and clause.joint in ("but", "then")
            and subject.value == "he"
        )
        if subject.kind == "foe" or (self._is_a_stranger(subject, modals) and not his):
            return Rank.NEWS
        if subject.means("person", "i", "army") or subject.kind == "not":
            return Rank.WEAK if tense != "ed" else Rank.NEWS
        bidden = last and last.clause.verb.value == "send" and not clause.joint
        if not passive and ((tense and "is" in modals) or (tense == "ed" and not bidden)):
            return Rank.NEWS
        if subject:
            peer = (
                subject.kind == "units"
                and self._addressee
                and not self._within(subject, self._addressee)
            )
            return Rank.DOUBTFUL if peer and ("will" in modals or tense) else Rank.ORDER
        return _rank_with_no_subject(clause, last, modals)

    def _is_a_stranger(self, subject: Tag, modals: set[str]) -> bool:
        """'He' is the enemy, unless he is told what he must do."""
        if subject.kind == "units":
            return not self._his(subject) and subject.value != (self._outlook.figure,)
        return subject.means("person", "he") and not (self._mentioned and modals & {"must", "will"})


def _rank_with_no_subject(clause: Clause, last: Command | None, modals: set[str]) -> Rank:
    """Words that are not known may be its subject. With none, it goes on from the clause before."""
    tense, infinitive = (
        clause.verb.form,
        tag_at(clause.before, len(clause.before) - 1).value == "to",
    )
    unknown = [tag for tag in clause.before if tag.kind in ("word", "noun") or tag.value == "it"]
    unknown = [tag for tag in unknown if not tag.value.endswith("ly")]
    if "be" in modals and tense == "ed":
        return Rank.WEAK if "will" in modals and unknown else Rank.ORDER
    if unknown and (tense or modals or infinitive) and not clause.negation:
        return Rank.WEAK
    if last and (tense or clause.joint in ("", "and", "or")) and (last.clause.verb or last.rank):
        if clause.negation and not tense:
            return Rank.ORDER
        return last.rank if tense or not clause.joint else min(last.rank, Rank.WEAK)
    return Rank.WEAK if tense and not (last or clause.negation) else Rank.ORDER

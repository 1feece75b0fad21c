"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import EVERYONE, Clause
from kriegsspiel_server.language.proposer.commands import Command, Rank, shared_out
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at
from kriegsspiel_server.model.news import Friend

_CARRIES = {"send", "march", "take", "post", "leave", "withdraw", "rally", "hold", "halt", "push"}
_CARRIES |= {"form", "commit", "backed", "move", "run", "cease fire", "bear", "attach"}
"""Troops that are the object of one of these are those who are to act."""
_OF_A_GENERAL = ("march", "support", "join", "post", "hold", "defend", "withdraw", "halt")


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
            last = found[-1] if found and found[-1].clause.sentence == clause.sentence else None
            found.append(self._command(clause, last))
        named = (tag for tag in self._mentions if tag.kind == "units" and self._his(tag))
        late = next(iter(hailed), self._mentioned) or next(named, NOTHING)
        for command in found:
            if not command.actor:
                command.actor, command.named_by = late, (late,)
        return shared_out(found)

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
                if own and actor and verb.value == "support" and verb.end > verb.start + 1:
                    carried, clause.verb = True, verb._replace(value="march")  # 'Go with them.'
                means = lead.value == "with" and own and clause.subject.value != "i"
                if carried or means or (lead.value, verb.form) == ("via", "ed"):
                    clause.after.remove(tag)
                    if verb.value == "take":
                        clause.verb = verb._replace(value="send")
                    return troops
            if tag.kind not in ("word", "number") and tag.value not in ("your", "our", "his", "of"):
                lead = tag
        return NOTHING

    def _implied(self, clause: Clause, last: Command | None) -> Tag:
        """Whom a clause is for, if it does not say."""
        if last and last.rank != Rank.NEWS:
            again = any(t.kind == "modal" or t.value in ("with", "rest") for t in clause.tags)
            return last.principal if last.principal and clause.joint and again else last.actor
        spoken_of = clause.has("person", "he") or clause.negation
        return (spoken_of and self._mentioned) or self._addressee or self._mentioned

    def _command(self, clause: Clause, last: Command | None) -> Command:
        subject, writer = clause.subject, (self._outlook.figure,)
        rank, principal = self._rank(clause, last), last.principal if last else NOTHING
        if last and not clause.verb and rank <= last.rank:
            return Command(clause, last.rank, last.actor, last.named_by, principal)
        nobody = subject.kind == "not" and last
        actor = NOTHING if nobody else self._troops(subject, principal or self._addressee)
        if actor.kind == "units":
            self._mentioned, principal = actor, NOTHING
        actor = actor or self._implied(clause, last)
        named_by, sends = (actor, *(last.named_by if last else ())), clause.verb.value == "send"
        for_himself = subject.value == "i" or actor.value == writer
        if agent := self._agent(clause, NOTHING if for_himself else actor):
            another = actor.kind == agent.kind == "units" and agent != actor
            if another and self._within(agent, actor):
                principal = actor
                if set(agent.value) == set(self._outlook.units_of(actor.value[0])):
                    named_by, agent, principal = (*named_by, agent), actor, NOTHING
            actor = self._mentioned = agent
            rank = Rank.ORDER if rank == Rank.WEAK and (sends or for_himself) else rank
        elif sends and tag_at(clause.after, 0).means("person", "them"):
            actor = self._mentioned
        elif subject.value == "i" and self._says_what_he_will_do(clause):
            actor = subject._replace(kind="units", value=writer)
            rank = Rank.ORDER if self._addressee.value in (None, writer) else Rank.WEAK
        return Command(clause, rank, actor, (actor, *named_by), principal)

    def _says_what_he_will_do(self, clause: Clause) -> bool:
        between = [tag for tag in clause.before if tag.start > clause.subject.start]
        able = clause.verb.value in _OF_A_GENERAL or self._outlook.kind(self._outlook.figure).troops
        plain = all(tag.kind in ("modal", "prep", "time") for tag in between)
        return able and plain and not clause.subject.form

    def _rank(self, clause: Clause, last: Command | None) -> Rank:
        subject, tense = clause.subject, clause.verb.form
        helpers = (tag for tag in clause.before if tag.kind in ("modal", "not"))
        modals = {tag.value for tag in helpers if tag.start >= subject.start}
        if not clause.verb:
            how = clause.has("manner") or clause.has("prep", "avoid", "facing")
            if "is" in modals or ("will" in modals and not how):
                return Rank.NEWS
            return last.rank if last else Rank.ORDER
        if self._is_a_stranger(clause, modals):
            return Rank.NEWS
        if subject.means("person", "i", "army"):
            return Rank.WEAK
        bidden = last and (last.clause.verb.value == "send" or last.clause.has("modal", "be"))
        reported = "is" in modals and clause.lead.kind != "not"
        reported |= tense == "ing" and subject.kind == "arm" and clause.has("modal", "is")
        if "be" not in modals and (reported or (tense == "ed" and not bidden)):
            return Rank.WEAK if subject.kind == "units" or not tense else Rank.NEWS
        return Rank.ORDER if subject else _rank_with_no_subject(clause, last, modals)

    def _is_a_stranger(self, clause: Clause, modals: set[str]) -> bool:
        """'He' is the enemy, if the enemy has been spoken of, unless he is told what to do."""
        if (subject := clause.subject).kind == "units":
            return not self._his(subject) and subject.value != (self._outlook.figure,)
        if subject.value != "he":
            return subject.kind == "foe"
        earlier = [t for t in self._mentions if t.start < subject.start and t.kind != "place"]
        friends = [tag for tag in earlier if tag.kind == "units"]
        self._mentioned = self._mentioned or tag_at(friends, len(friends) - 1)
        alone = friends == earlier and not (subject.form and clause.verb.value in ("send", "hold"))
        return not (alone or clause.joint in ("but", "then") or modals & {"must", "will"})


def _rank_with_no_subject(clause: Clause, last: Command | None, modals: set[str]) -> Rank:
    """Words that are not known may be its subject. With none, it goes on from the clause before."""
    tense, negation = clause.verb.form, clause.negation
    unknown = [tag for tag in clause.before if tag.kind in ("word", "noun")]
    if "will" not in modals and not any(tag.kind == "place" for tag in clause.after):
        unknown += [tag for tag in clause.before if tag.value == "it"]
    governs = tense or modals or clause.lead.value == "to"
    if unknown and governs and negation.start <= unknown[-1].start:
        return Rank.WEAK
    if last and last.clause.verb and (tense or clause.joint in ("", "and", "or")):
        return last.rank if tense or not clause.joint else min(last.rank, Rank.WEAK)
    return Rank.WEAK if tense and not (last or negation or "be" in modals) else Rank.ORDER

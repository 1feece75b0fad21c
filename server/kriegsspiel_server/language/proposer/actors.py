"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import EVERYONE, Clause
from kriegsspiel_server.language.proposer.commands import Command, Rank, shared_out
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at
from kriegsspiel_server.model.news import Friend

_CARRIES = {"send", "march", "take", "post", "leave", "withdraw", "rally", "hold", "halt", "push"}
_CARRIES |= {"form", "commit", "backed", "move", "run", "cease fire", "bear"}
"""Troops that are the object of one of these are those who are to act."""
_OF_A_GENERAL = ("march", "support", "join", "post", "hold", "defend", "withdraw", "halt")


class Cast:
    """It reads the clauses in their order, and remembers who has been spoken to and of."""

    def __init__(self, outlook: Outlook, mentions: Sequence[Tag]) -> None:
        self._outlook, self._mentions = outlook, mentions
        self._addressee = NOTHING
        """Who was last hailed, or named before a colon."""
        self._mentioned = NOTHING
        self._previous: Command | None = None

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
            same = [each for each in found[-4:] if each.clause.sentence == clause.sentence]
            # 'Ney will march, the guns leading, and will attack' goes on from before the guns.
            if same[1:] and same[-1].clause.verb.form == "ing" and clause.verb.form != "ing":
                same = same[:-1] if clause.joint else same
            found.append(self._command(clause, same))
            self._previous = found[-1] if found[-1].rank == Rank.ORDER else self._previous
        objects = {tag.start for clause in clauses for tag in clause.after}
        named = (t for t in self._mentions if t.kind == "units" and t.start not in objects)
        named = (tag for tag in named if self._his(tag))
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
        if tags[0].kind == "arm" and not tags[1:] and clause.joint == "stop":
            return self._troops(tags[0], NOTHING)
        names = [tag for tag in tags if tag.kind == "units" and self._his(tag)]
        others = (tag for tag in tags if tag.kind not in ("units", "word", "prep", "aside", "noun"))
        alone = all(tag.means("person", "you", "i") for tag in others)
        governed = tags[0].means("prep", "with", "via", "of", "at", "on", "except")
        more = [tag for tag in tags if names and tag.start > names[-1].start and tag.kind == "word"]
        return names[-1] if names and alone and not (governed or more[1:]) else NOTHING

    def _agent(self, clause: Clause, actor: Tag) -> Tag:
        """Troops that are named after the verb: 'send the Hussars', 'attack with the Guard'."""
        lead, verb = NOTHING, clause.verb
        for n, tag in enumerate(clause.after):
            if troops := self._troops(tag, actor):
                carried = not lead and n < 3 and verb.value in _CARRIES
                carried = carried and (troops.form != "me" or verb.value == "march")
                own = troops.kind != "units" or not actor or self._within(troops, actor)
                if (
                    own
                    and actor
                    and not lead
                    and verb.value == "support"
                    and verb.end > verb.start + 1
                ):
                    carried, clause.verb = True, verb._replace(value="march")
                passive = (lead.value, verb.form) == ("via", "ed")
                if (
                    carried
                    or passive
                    or (lead.value == "with" and own and clause.subject.value != "i")
                ):
                    clause.after.remove(tag)
                    if carried and verb.value == "take":
                        clause.verb = verb._replace(value="send")
                    return troops
            if tag.kind not in ("word", "number") and tag.value not in ("your", "our", "his", "of"):
                lead = tag
        return NOTHING

    def _implied(self, clause: Clause, same: list[Command]) -> Tag:
        """Whom a clause is for, if it does not say."""
        last, previous = same[-1] if same else None, self._previous
        forbids = clause.negation or not clause.verb
        if previous and previous.principal and forbids and not clause.has("person", "rest"):
            return previous.actor
        if last and last.rank != Rank.NEWS and clause.subject.value != "you":
            again = (
                clause.has("modal") or clause.has("person", "rest") or clause.has("prep", "with")
            )
            left = any(each.clause.verb.value == "leave" for each in same)
            if (
                last.principal
                and clause.joint
                and (again or left)
                and not clause.has("person", "it")
            ):
                return last.principal
            his_own = last.actor.value == (self._outlook.figure,) and clause.joint in (
                "comma",
                "but",
            )
            if last.actor and not (his_own and self._addressee):
                return last.actor
        pronoun = next((tag for tag in clause.before if tag.means("person", "he", "it")), NOTHING)
        # 'He' is not 'the Hussars', but whoever was to send them.
        if previous and pronoun.value == "he" and not pronoun.form and previous.actor.after_the:
            return previous.principal or previous.actor
        return (pronoun and self._mentioned) or self._addressee or self._mentioned

    def _command(self, clause: Clause, same: list[Command]) -> Command:
        subject, writer, last = clause.subject, (self._outlook.me,), same[-1] if same else None
        rank, principal = self._rank(clause, last), last.principal if last else NOTHING
        if last and not clause.verb and rank <= last.rank:
            return Command(clause, last.rank, last.actor, last.named_by, principal)
        if last and clause.verb.value == "" and subject and tag_at(clause.after, 0).kind == "place":
            clause.verb = clause.verb._replace(value=last.clause.verb.value or "")
        actor = (
            NOTHING
            if subject.kind == "not" and last
            else self._troops(subject, principal or self._addressee)
        )
        if actor.kind == "units" and self._his(actor):
            self._mentioned, principal = actor, NOTHING
        actor = actor or self._implied(clause, same)
        named_by, sends = (actor, *(last.named_by if last else ())), clause.verb.value == "send"
        for_himself = subject.value == "i" or actor.value == writer
        follows = for_himself and clause.verb.value in ("support", "follow")
        if not follows and (agent := self._agent(clause, NOTHING if for_himself else actor)):
            if actor and agent.kind == "units" and agent != actor and self._within(agent, actor):
                principal = actor
            if principal and set(agent.value) == set(self._all_under(principal)):
                named_by, agent, principal = (*named_by, agent), principal, NOTHING
            actor = self._mentioned = agent
            rank = Rank.ORDER if rank == Rank.WEAK and (sends or for_himself) else rank
        elif sends and tag_at(clause.after, 0).means("person", "them"):
            actor, rank = self._mentioned, Rank.ORDER if rank == Rank.WEAK else rank
        elif subject.value == "i" and self._says_what_he_will_do(clause):
            actor = subject._replace(kind="units", value=(self._outlook.figure,))
            rank = Rank.ORDER if self._addressee.value in (None, writer) else Rank.DOUBTFUL
        elif subject.value == "i" and not sends and rank != Rank.ORDER:
            rank = Rank.NEWS
        return Command(clause, rank, actor, (actor, *named_by), principal)

    def _all_under(self, leader: Tag) -> list[Friend]:
        return [
            u for u in self._outlook.subordinates if self._outlook.is_under(u, leader.value[0].id)
        ]

    def _says_what_he_will_do(self, clause: Clause) -> bool:
        between = [tag for tag in clause.before if tag.start > clause.subject.start]
        able = clause.verb.value in _OF_A_GENERAL or self._outlook.kind(self._outlook.figure).troops
        plain = all(tag.kind in ("modal", "prep", "time") for tag in between)
        return able and plain and clause.verb.value != "send" and not clause.subject.form

    def _rank(self, clause: Clause, last: Command | None) -> Rank:
        subject, tense = clause.subject, clause.verb.form
        helpers = (tag for tag in clause.before if tag.kind in ("modal", "not"))
        modals = {tag.value for tag in helpers if tag.start >= subject.start}
        if not clause.verb:
            news = modals & {"is", "will"} or subject.kind == "foe" or subject.value in ("i", "he")
            how = clause.has("manner") or clause.has("prep", "avoid", "facing")
            told = "is" not in modals and (subject.value not in ("i", "he") or modals)
            if news and not (how and told):
                return Rank.NEWS
            return last.rank if last else Rank.ORDER
        if self._is_a_stranger(clause, last, modals):
            return Rank.NEWS
        if "be" in modals and tense == "ed" and subject.value == "i":
            return Rank.ORDER
        if subject.means("person", "i", "army") or (
            subject.kind == "arm"
            and tense == "ing"
            and "is" in {t.value for t in clause.before if t.kind == "modal"}
        ):
            return Rank.WEAK if tense != "ed" else Rank.NEWS
        bidden = last and last.clause.verb.value == "send" and not clause.joint
        bidden = bidden or (last and last.clause.has("modal", "be") and not subject)
        reported = "is" in modals and (tense or clause.lead.kind not in ("prep", "not"))
        if "be" not in modals and (reported or (tense == "ed" and not bidden)):
            return Rank.WEAK if subject.kind == "units" else Rank.NEWS
        if subject.kind == "units" and self._addressee and ("will" in modals or tense):
            return Rank.ORDER if self._within(subject, self._addressee) else Rank.DOUBTFUL
        return Rank.ORDER if subject else _rank_with_no_subject(clause, last, modals)

    def _is_a_stranger(self, clause: Clause, last: Command | None, modals: set[str]) -> bool:
        """'He' is the enemy, if the enemy has been spoken of, unless he is told what to do."""
        if (subject := clause.subject).kind == "units":
            return not self._his(subject) and subject.value != (self._outlook.figure,)
        if subject.value != "he":
            return subject.kind == "foe"
        earlier = [t for t in self._mentions if t.start < subject.start and t.kind != "place"]
        friends = [tag for tag in earlier if tag.kind == "units" and self._his(tag)]
        self._mentioned = self._mentioned or tag_at(friends, len(friends) - 1)
        again = self._previous and clause.joint in ("but", "then")
        alone = len(friends) == len(earlier) or (last and not last.clause.verb)
        alone = alone and not (subject.form and clause.verb.value in ("send", "hold", "attack"))
        return not (again or (self._mentioned and (alone or modals & {"must", "will"})))


def _rank_with_no_subject(clause: Clause, last: Command | None, modals: set[str]) -> Rank:
    """Words that are not known may be its subject. With none, it goes on from the clause before."""
    tense, negation = clause.verb.form, clause.negation
    unknown = [
        t for t in clause.before if t.kind in ("word", "noun") and not t.value.endswith("ly")
    ]
    if "will" not in modals and not any(tag.kind == "place" for tag in clause.after):
        unknown += [tag for tag in clause.before if tag.value == "it"]
    if "be" in modals and tense == "ed":
        named = any(tag.kind == "place" and tag.value[0].isupper() for tag in clause.tags)
        return Rank.WEAK if unknown and ("will" in modals or not named) else Rank.ORDER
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

"""Which clauses are orders and not news, and whom each is for."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import EVERYONE, Clause, Rank
from kriegsspiel_server.language.proposer.drafts import Fields, Piece, decided, facts
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.plans import Roles
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, text_of, troops
from kriegsspiel_server.model.news import Friend

_PREPOSITIONS = (" to", " with", " near", " for", " at", " upon")
"""A verb of the cues may end in one."""


class Cast:
    """It reads the clauses in their order, and remembers who has been spoken to and of."""

    def __init__(self, outlook: Outlook, mentions: Sequence[Tag]) -> None:
        self._outlook, self._mentions = outlook, mentions
        self._own = [tag for tag in mentions if tag.form in ("leader", "unit", "several")]
        self._addressee = NOTHING
        """Who was last hailed, or named before a colon."""
        self._subject = self._topic = NOTHING
        """The last of the writer's own to be a subject, and to be that or be sent somewhere."""
        self._sent_by = ""
        """The verb by which he was sent."""

    def assign(self, clauses: Sequence[Clause]) -> None:
        """Gives each its rank and its actor."""
        hails = (tag for clause in clauses for tag in clause.before if tag.form == "hailed")
        self._addressee = self._troops(next(hails, NOTHING), NOTHING)
        for last, clause in pairwise([Clause(-1, ""), *clauses]):
            if clause.subject.form == "hailed":
                hailed = self._troops(clause.subject, NOTHING)
                clause.actor = self._addressee = self._topic = hailed
                self._subject = NOTHING
            else:
                if (cue := clause.verb.value) in ("again", "ditto"):
                    clause.verb = clause.verb._replace(value=last.verb.value or "", form="again")
                    clause.after += last.after if cue == "ditto" else []
                self._read(clause, last if last.sentence == clause.sentence else None)
        late = next((each.actor for each in clauses if each.actor), next(iter(self._own), NOTHING))
        named = [each.actor for each in clauses if each.actor.kind == "units" and not each.verb]
        late = troops(self._outlook, [unit for tag in named for unit in tag.value]) or late
        aims = (tag for each in clauses if each.actor == late for tag in each.after)
        vague = all(tag.kind not in ("place", "units") for tag in aims)
        for clause in (each for each in clauses if not each.actor):
            # 'We must have the mill. Ney will lead.'
            clause.actor = late
            states = clause.verb.form or any(tag.means("modal", "is") for tag in clause.before)
            if vague and clause.rank == Rank.WEAK and not states:
                clause.rank = Rank.ORDER
        for n, clause in enumerate(clauses):
            self._pass_on(clause, clauses[:n])
        _share(clauses)

    def _pass_on(self, ban: Clause, earlier: Sequence[Clause]) -> None:
        """What a leader is forbidden is forbidden to those whom he has just been told to send."""
        manners = (tag.value for tag in ban.tags if tag.kind == "manner")
        bans = ban.negation if ban.verb else any(t.startswith(("do not", "avoid")) for t in manners)
        his = (c.actor for c in earlier if c.principal and c.principal.value == ban.actor.value)
        sent = [u for t in his if t.kind == "units" and self._within(t, ban.actor) for u in t.value]
        if bans and sent and ban.actor.kind == "units":
            ban.actor = troops(self._outlook, [*ban.actor.value, *sent])

    def _mentioned(self, before: Tag) -> Tag:
        return next((tag for tag in reversed(self._own) if tag.start < before.start), NOTHING)

    def _within(self, tag: Tag, above: Tag) -> bool:
        leaders = above.value if above.kind == "units" else (self._outlook.me,)
        others = [unit for unit in tag.value if unit not in leaders] if tag.kind == "units" else []
        return all(any(self._outlook.is_under(unit, top.id) for top in leaders) for unit in others)

    def _troops(self, tag: Tag, above: Tag) -> Tag:
        """Who a tag stands for, if possible among the troops of `above`."""
        outlook = self._outlook
        leader = outlook.leader_for(above.value[0]) if above.kind == "units" else outlook.me
        if tag.kind == "arm":
            leader = outlook.me if tag.form == "all" else leader
            units = of_arm(outlook, leader, tag.value) or of_arm(outlook, outlook.me, tag.value)
            alike = above.kind == "units" and above.value[0].kind == tag.value
            units = above.value if alike else units
        elif tag.means("person", "some"):
            his = outlook.units_of(above.value[0] if above.kind == "units" else leader)
            units = tuple(unit for unit in his if unit.kind == his[0].kind)[-1:]
        elif tag.means("person", "former", "latter"):
            pair = (t.value for t in self._mentions if t.form == "several" and t.start < tag.start)
            units = next(pair, ())[slice(1) if tag.value == "former" else slice(-1, None)]
        elif tag.means("person", *EVERYONE):
            if above.kind != "units" or tag.value in ("army", "others"):
                return tag
            units = (leader,) if tag.value == "rest" else above.value
        else:
            units = tag.value if tag.kind == "units" and tag.form != "ally" else ()
        return troops(outlook, units)._replace(start=tag.start, end=tag.end)

    def _facts(self, clause: Clause, last: Clause | None) -> Fields:
        subject, verb, writer = clause.subject, clause.verb, self._outlook.figure
        near = [tag for tag in clause.before if tag.start >= subject.start]
        earlier = [t for t in self._mentions if t.start < verb.start and t.kind != "place"]
        lead = next((tag for tag in clause.after if tag.kind != "word"), NOTHING)
        return facts(
            f"sent_{self._sent_by}",
            f"next_{lead.value if lead.kind == 'prep' else ''}",
            f"of_{subject.value if subject.kind == 'person' else subject.kind}",
            *(f"is_{subject.form}", f"joint_{clause.joint}", f"tense_{verb.form}"),
            *(tag.value if tag.kind in ("modal", "person") else tag.kind for tag in near),
            *(f"has_{tag.value if tag.kind == 'person' else tag.kind}" for tag in clause.after),
            *((f"after_{last.rank.name.lower()}", f"after_{last.verb.value}") if last else ()),
            *([verb.value or "_", f"verb_{verb.text.split(' ')[0]}"] if verb else []),
            verb=verb,
            guess=any(tag.kind == "guess" for tag in clause.before),
            introduced=self._mentioned(verb),
            unable=clause.negation.value == "can",
            forbidden=clause.negation.value == "must",
            foreseen=any(tag.text == "going to" for tag in near),
            denied=any(tag.kind == "not" for tag in clause.before[-2:]),
            just_named=self._mentioned(verb).start > (last or clause).tags[0].start,
            they=subject.text == "they",
            after_verb=last and last.verb,
            after_passive=last and any(tag.means("modal", "be") for tag in last.before),
            after_named=last and last.actor.kind == "units",
            after_agent=last and last.principal,
            foe_last=earlier and earlier[-1].kind == "foe",
            addressed=self._addressee and self._addressee.value != (writer,),
            fights=self._outlook.kind(writer).troops or self._outlook.units_of(writer),
        )

    def _read(self, clause: Clause, last: Clause | None) -> None:
        known, writer = self._facts(clause, last), troops(self._outlook, [self._outlook.figure])
        rank = decided("ranks", known)
        clause.rank = last.rank if last and rank == "same" else Rank[rank.upper()]
        principal = last.principal if last else NOTHING
        part = clause.subject.kind == "arm" or clause.subject.value == "rest"
        part = part or clause.subject.text == "everything"
        near = self._subject if part and self._subject.form != "several" else NOTHING
        named = self._troops(clause.subject, principal or self._addressee or near)
        people = {
            "named": named,
            "last": last.actor if last else NOTHING,
            "principal": principal,
            "addressee": self._addressee,
            "subject": self._subject,
            "topic": self._topic,
            "mentioned": self._mentioned(clause.tags[-1]),
            "writer": writer._replace(start=clause.subject.start, end=clause.subject.end),
        }
        who = decided("actors", known | facts(**people))
        clause.actor, clause.principal = people.get(who, NOTHING), NOTHING
        aside = who == "named" and (clause.verb.form == "ing" if clause.verb else clause.before[1:])
        if who == "last":
            clause.principal = principal
        elif aside and last and last.verb and clause.joint == "comma":
            clause.principal, self._sent_by = principal or last.actor, "aside"
        elif self._addressee and clause.joint == "but" and clause.verb.form == "s":
            pass  # 'Ney, pin them while Soult attacks' is still addressed to Ney.
        elif who == "named" and (clause.acts if clause.rank == Rank.ORDER else not self._addressee):
            self._subject = self._topic = named
            if not self._within(named, self._addressee):
                self._addressee = NOTHING
        if last and clause.verb.value == "" and (verb := decided("gaps", known)):
            clause.verb = clause.verb._replace(value=last.verb.value if verb == "same" else verb)
        self._find_agent(clause, known)

    def _find_agent(self, clause: Clause, known: Fields) -> None:
        """Troops that are named after the verb: 'send the Hussars', 'attack with the Guard'."""
        actor, lead = clause.actor, "to" if clause.verb.text.endswith(_PREPOSITIONS) else ""
        above = NOTHING if actor.form == "me" else clause.principal or actor
        for tag in clause.after:
            agent = self._troops(tag, above)
            if tag.means("person", "others"):
                agent = above or agent
            elif tag.means("person", "them", "it"):
                sent = self._topic and self._topic is not self._addressee and tag.value == "them"
                agent = self._topic if sent else self._mentioned(tag)
            said = facts(f"by_{lead}", f"agent_{tag.value if tag.kind == 'person' else tag.form}")
            said |= facts(f"written_{tag.text}", own=self._within(agent, above), led=above)
            said |= facts(f"actor_{actor.form if agent.kind == 'units' else ''}")
            if agent.kind == "units" and not any(unit.leads for unit in agent.value):
                said["agent"] = Piece(text_of(self._outlook, agent))
            if agent and (verb := decided("agents", known | said)):
                clause.after.remove(tag)
                self._employ(clause, agent, above, verb)
                clause.rank = Rank[(decided("sendings", known | said) or clause.rank.name).upper()]
                return
            if tag.kind not in ("word", "number") and tag.value not in ("your", "our", "his", "of"):
                lead = str(tag.value if tag.kind == "prep" else tag.kind)

    def _employ(self, clause: Clause, agent: Tag, above: Tag, verb: str) -> None:
        if " " in verb:
            # To keep back or commit a unit is a part of its leader's order.
            posture = Tag("manner", verb, clause.verb.start, clause.tags[-1].end)
            clause.before += [posture, *clause.after]
            clause.verb, clause.after = NOTHING, []
            clause.actor = troops(self._outlook, [self._outlook.leader_for(agent.value[0])])
            return
        if verb == "both" and clause.actor.kind == "units":
            clause.actor = troops(self._outlook, [*clause.actor.value, *agent.value])
            return
        self._sent_by = clause.verb.value
        self._subject = self._subject if clause.subject else NOTHING
        clause.verb = clause.verb._replace(value=verb) if verb != "same" else clause.verb
        his = self._outlook.units_of(above.value[0]) if above.kind == "units" else []
        whole = agent.kind == "units" and set(agent.value) == set(his)
        clause.principal = clause.actor if whole else above
        clause.actor = self._topic = agent._replace(value=above.value) if whole else agent


def parts_of(clauses: Sequence[Clause], everyone: list[Friend]) -> dict[Friend, list[Clause]]:
    """What is said to all is not for those who have steps of their own, unless it follows those."""
    actors = (clause.actor for clause in clauses if _is_a_step(clause))
    busy = {unit for actor in actors if actor.kind == "units" for unit in actor.value}
    excepted = (Roles().read(clause.tags).get("except", ()) for clause in clauses)
    spared = {unit for tags in excepted for tag in tags for unit in tag.value}
    parts: dict[Friend, list[Clause]] = {}
    begins = [clause for clause in clauses if clause.verb.value == "begin"]
    for clause in (each for each in clauses if each not in begins):
        adds = clause.negation or clause.joint == "then" or not clause.verb
        rest = (each for each in everyone if each not in spared and (adds or each not in busy))
        rest = (each for each in rest if each.leader or "corps" not in clause.actor.text)
        for who in clause.actor.value if clause.actor.kind == "units" else rest:
            parts.setdefault(who, list(begins)).append(clause)
    return parts


def _is_a_step(clause: Clause) -> bool:
    """To be told only to go, or from where, adds to an order and makes none."""
    aims = [t for t in clause.after if t.kind not in ("prep", "side") and t.form != "passed"]
    goes = clause.verb.value in ("", "march", "move")
    return bool(clause.verb and not clause.negation and (aims or not goes))


def _share(clauses: Sequence[Clause]) -> None:
    """What one addressee's clause means for another's."""
    for _, sentence in groupby(clauses, lambda clause: clause.sentence):
        _share_conditions(list(sentence))
    orders = [each for each in clauses if each.verb and each.rank < Rank.NEWS]
    for first, then in pairwise(orders):
        another = then.actor.value != first.actor.value
        another = another and (first.verb.value == "bombard" or not first.principal)
        if another and then.joint == "then" and then.verb.form != "ing":
            then.before[:0] = _end_of(first)
        if another and all(tag.kind not in ("time", "day", "condition") for tag in then.tags):
            # 'Tomorrow Ney attacks. Soult will cover him.'
            days = [t for t in first.before if t.kind in ("time", "day") and "tomorrow" in t.value]
            then.before[:0] = days


def _share_conditions(sentence: list[Clause]) -> None:
    """A condition or a time that opens a sentence holds for everyone who has a part in it."""
    leading: list[Tag] = []
    told: list[object] = []
    for n, clause in enumerate(sentence):
        own = [t for t in clause.before if t.kind in ("time", "day") or t.form in ("if", "when")]
        opens = any(each.acts for each in sentence[n:])
        if (own and opens) or (clause.joint == "but" and told):
            leading, told = own, []
        if own and opens and not clause.acts:
            clause.before = [tag for tag in clause.before if tag not in own]
        elif clause.acts and clause.rank == Rank.ORDER and clause.actor.value not in told:
            clause.before[:0] = [] if own else leading
            told.append(clause.actor.value)


def _end_of(clause: Clause) -> list[Tag]:
    """In 'the guns fire for an hour, then Ney attacks', it is when Ney is to start."""
    ends = {"span": "in {}", "condition": "{}"}
    ends |= {"place": "{} is ours"} if clause.verb.value in ("attack", "take") else {}
    found = [tag for tag in clause.after if tag.kind in ends and tag.value][-1:]
    return [Tag("condition", ends[t.kind].format(t.value), t.start, t.end, "when") for t in found]

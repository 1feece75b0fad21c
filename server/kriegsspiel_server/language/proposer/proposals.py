"""Up to three readings of a loose line, the best first, each checked by the grammar."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer import battle, skirmish
from kriegsspiel_server.language.proposer.actors import Cast
from kriegsspiel_server.language.proposer.clauses import clauses_of
from kriegsspiel_server.language.proposer.commands import Command, Rank
from kriegsspiel_server.language.proposer.conditions import with_conditions
from kriegsspiel_server.language.proposer.drafts import Branch
from kriegsspiel_server.language.proposer.phrases import phrased
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tags_of
from kriegsspiel_server.language.proposer.unread import unread_spans
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code

MOST = 3
_MOST_WORDS_TRIED = 800
"""In all the clauses that are drafted, and lines that are parsed. This bounds the time taken."""
_WRITERS = {"battle": battle.branches_of, "skirmish": skirmish.branches_of}

_Draft = tuple[list[str], list[Tag]]
"""An exact line for each addressee, and the tags that they were made from."""


class Proposer:
    def __init__(self, outlook: Outlook, line: str) -> None:
        self._outlook, self._line, self._words = outlook, line, words_of(line)
        self._tags = tags_of(outlook, self._words)
        tags = phrased(outlook, self._tags)
        beside = {at for tag in tags if tag.kind == "beside" for at in range(tag.start, tag.end)}
        named = [*tags, *(tag for tag in self._tags if tag.start in beside)]
        self._mentions = [tag for tag in named if tag.kind in ("place", "units", "foe")]
        self._mentions.sort(key=lambda tag: tag.start)
        clauses = clauses_of(outlook, [word.plain for word in self._words], tags)
        self._commands = Cast(outlook, self._mentions).commands(clauses) if clauses else []
        self._tried: dict[tuple[str, int], tuple[Give, ...]] = {}
        self._allowance = _MOST_WORDS_TRIED
        self.refusal: RefusalError | None = None
        """Why the first thing that was read could not be ordered."""

    def proposals(self) -> tuple[Proposal, ...]:
        found: dict[tuple[str, ...], Proposal] = {}
        for proposal in self._candidates():
            found.setdefault(proposal.lines, proposal)
            if len(found) == MOST:
                break
        return tuple(found.values())

    def _candidates(self) -> Iterator[Proposal]:
        if Reading(self._outlook, self._line).trees:
            yield from self._guesses(([self._line], self._tags))
        found: list[Proposal] = []
        for rank in (Rank.ORDER, Rank.WEAK):
            commands = [each for each in self._commands if each.rank <= rank]
            for unnamed in () if found and not found[0].caution else self._unnamed(commands):
                for proposal in self._guesses(self._draft(commands, unnamed)):
                    found.append(proposal)
                    yield proposal
        refused, plain = self.refusal, list(self._plainest())
        doubted = found and found[0].unread and any(each.lines == found[0].lines for each in plain)
        if doubted or not (found or refused):
            yield from plain

    def _plainest(self) -> Iterator[Proposal]:
        """If the line names one addressee and one place, there are only a few things to do."""
        named = (each.actor for each in self._commands if each.actor.kind == "units")
        whom = {tuple(unit.id for unit in tag.value): tag for tag in named}
        places = {tag.value: tag for tag in self._mentions if tag.kind == "place"}
        forbids = any(tag.kind == "not" or tag.means("prep", "avoid", "from") for tag in self._tags)
        if len(whom) == len(places) == 1 and not forbids:
            (actor,), (place,) = whom.values(), places.values()
            address = ", ".join(map(names_in(self._outlook).address, actor.value))
            for verb in dialect(self._outlook.rules).verbs[:MOST]:
                line = f"{address}: {verb.phrase} {place.value}"
                yield from islice(self._guesses(([line], [actor, place])), 1)

    def _unnamed(self, commands: Sequence[Command]) -> list[str]:
        """Whom the dispatch might be for, if it names nobody, and not some stranger."""
        outlook = self._outlook
        headed = any(tag.means("joint", "colon") for tag in self._tags[1:4])
        if headed or any(each.actor for each in commands):
            return [""]
        own = [outlook.figure.id] if outlook.units_of(outlook.me) else []
        return [*own, *(each.id for each in outlook.leaders_under(outlook.me)), "all"][:MOST]

    def _draft(self, commands: Sequence[Command], unnamed: str) -> _Draft:
        outlook = self._outlook
        his: dict[str, list[Command]] = {}
        for command in commands:
            units = command.actor.value if command.actor.kind == "units" else ()
            everyone = {*his, "all"} if command.clause.negation else {"all"}
            for actor in [unit.id for unit in units] or (everyone if command.actor else [unnamed]):
                his.setdefault(actor, []).append(command)
        his.pop("", None)
        lines: list[str] = []
        used: list[Tag] = []
        excepted = (Roles().read(each.clause.tags).get("except", ()) for each in commands)
        ordered = {unit.id for tags in excepted for tag in tags for unit in tag.value}
        for actor in sorted(his, key=lambda each: each not in outlook.friends):
            who = outlook.friends.get(actor)
            clauses = [command.clause for command in his[actor]]
            self._allowance -= sum(len(clause.tags) + 2 for clause in clauses)
            if self._allowance <= 0:
                break
            branches = _WRITERS[dialect(outlook.rules).cues](outlook, who, clauses, self._mentions)
            address = names_in(outlook).address(who) if who else self._everyone(ordered)
            line, tags = self._accepted(address, branches) if address else ("", [])
            if line:
                ordered |= {give.order.to for give in self._gives(line)}
                lines.append(line)
                used += [*tags, *(tag for command in his[actor] for tag in command.named_by)]
        return lines, used

    def _everyone(self, but: set[str]) -> str:
        """All who have no order of their own in the dispatch."""
        if not but:
            return "all"
        outlook, everyone = self._outlook, self._gives("all: hold")
        rest = (outlook.friends[give.order.to] for give in everyone if give.order.to not in but)
        return ", ".join(map(names_in(outlook).address, rest))

    def _accepted(self, address: str, branches: list[Branch]) -> tuple[str, list[Tag]]:
        """As many of the parts as the grammar will take together, each in its best form."""

        def line(written: list[Branch]) -> str:
            return f"{address}: {'; '.join(filter(None, (each.text for each in written)))}"

        best = branches
        if not self._gives(line(best)):
            best = [branch._replace(steps=[], manners=[]) for branch in branches]
            for branch, kept in zip(branches, best, strict=True):
                for taken, parts in ((kept.steps, branch.steps), (kept.manners, branch.manners)):
                    for choices in parts:
                        for piece in choices:
                            taken.append([piece])
                            if self._gives(line(best)):
                                break
                            taken.pop()
        tags = [tag for branch in best for piece in branch.pieces for tag in piece.tags]
        return (line(best), tags) if self._gives(line(best)) else ("", [])

    def _gives(self, line: str, guess: int = 0) -> tuple[Give, ...]:
        if (line, guess) not in self._tried:
            self._tried[line, guess] = ()
            if self._allowance > 0 and not line.endswith(": "):
                self._allowance -= line.count(" ") + 10
                try:
                    meanings = Reading(self._outlook, line).meanings(guess)
                    self._tried[line, guess] = _gives_in(meanings[min(guess, len(meanings) - 1)])
                except RefusalError as refusal:
                    if refusal.code not in (Code.NOT_UNDERSTOOD, Code.INCOMPLETE):
                        self.refusal = self.refusal or refusal
        return self._tried[line, guess]

    def _guesses(self, draft: _Draft) -> Iterator[Proposal]:
        """Where 'the bridge' could be any of several, there is a reading for each."""
        lines, used = draft
        spans, caution = unread_spans(self._words, self._tags, used)
        unread = tuple(self._line[span.start : span.end] for span in spans)
        last: list[Give] = []
        for guess in range(MOST):
            gives = [_once(give) for line in lines for give in self._gives(line, guess)]
            if not gives or gives == last:
                return
            last, exact = gives, tuple(canonical(self._outlook, give) for give in gives)
            for whole in (". ".join(exact), ". ".join(lines)):
                if self._is_exact(whole, gives):
                    yield Proposal(exact, unread, whole, spans, caution)
                    break

    def _is_exact(self, line: str, gives: list[Give]) -> bool:
        with suppress(RefusalError):
            short = len(line) <= limits.ORDER_CHARACTERS
            return short and list(_gives_in(Reading(self._outlook, line).only_meaning())) == gives
        return False


def nearest_condition(outlook: Outlook, typed: str) -> str | None:
    words = words_of(f"if {typed}")
    tags = phrased(outlook, tags_of(outlook, words))
    first = next(with_conditions(outlook, [word.plain for word in words], tags), NOTHING)
    return first.value[1] if first.kind == "condition" else None


def _gives_in(meaning: object) -> tuple[Give, ...]:
    if isinstance(meaning, Several):
        return meaning.gives
    return (meaning,) if isinstance(meaning, Give) else ()


def _once(give: Give) -> Give:
    """'Hold Aldenau, and fortify the town' is one step, though only the grammar can tell."""
    tasks = tuple(task for task, _ in groupby(give.order.tasks))
    return evolve(give, order=evolve(give.order, tasks=tasks))

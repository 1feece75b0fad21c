"""Up to three readings of a loose line, the best first, each checked by the grammar."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer import battle, skirmish
from kriegsspiel_server.language.proposer.actors import Cast, parts_of
from kriegsspiel_server.language.proposer.clauses import Clause, Rank, clauses_of
from kriegsspiel_server.language.proposer.conditions import with_conditions
from kriegsspiel_server.language.proposer.drafts import Branch
from kriegsspiel_server.language.proposer.phrases import phrased
from kriegsspiel_server.language.proposer.tags import Tag, tags_of
from kriegsspiel_server.language.proposer.unread import unread_spans
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code

MOST = 3
_MOST_WORDS_TRIED = 800
"""In all the clauses that are drafted, and lines that are parsed. This bounds the time taken."""
_NAMED_WITHIN = (("units", "beside"), ("place", "units"))
_WRITERS = {"battle": battle.branches_of, "skirmish": skirmish.branches_of}

_Draft = tuple[list[str], list[Tag]]
"""An exact line for each addressee, and the tags that they were made from."""


class Proposer:
    def __init__(self, outlook: Outlook, line: str) -> None:
        self._outlook, self._line, self._words = outlook, line, words_of(line)
        self._tags = tags_of(outlook, self._words)
        tags = phrased(outlook, self._tags)
        within = {at: tag.kind for tag in tags for at in range(tag.start, tag.end)}
        # Ney is named in 'on Ney's right', and the farm in 'the garrison of the farm'.
        inner = (t for t in self._tags if (t.kind, within.get(t.start)) in _NAMED_WITHIN)
        named = [*tags, *inner]
        self._mentions = [tag for tag in named if tag.kind in ("place", "units", "foe")]
        self._mentions.sort(key=lambda tag: tag.start)
        self._clauses = clauses_of(outlook, [word.plain for word in self._words], tags)
        Cast(outlook, self._mentions).assign(self._clauses)
        self._tried: dict[tuple[str, int | None], list[Give]] = {}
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
            clauses = [each for each in self._clauses if each.rank <= rank]
            for parts in () if found and not found[0].caution else self._castings(clauses):
                for proposal in self._guesses(self._draft(parts)):
                    found.append(proposal)
                    yield proposal
        refused, plain = self.refusal, list(self._plainest())
        doubted = found and found[0].unread and any(each.lines == found[0].lines for each in plain)
        if doubted or not (found or refused):
            yield from plain

    def _plainest(self) -> Iterator[Proposal]:
        """If the line names one addressee and one place, there are only a few things to do."""
        whom = {
            each.actor.value: each.actor for each in self._clauses if each.actor.kind == "units"
        }
        places = {tag.value: tag for tag in self._mentions if tag.kind == "place"}
        forbids = any(tag.kind == "not" or tag.means("prep", "avoid", "from") for tag in self._tags)
        if len(whom) == len(places) == 1 and not forbids:
            (actor,), (place,) = whom.values(), places.values()
            address = ", ".join(map(names_in(self._outlook).address, actor.value))
            for verb in dialect(self._outlook.rules).verbs[:MOST]:
                line = f"{address}: {verb.phrase} {place.value}"
                yield from islice(self._guesses(([line], [actor, place])), 1)

    def _castings(self, clauses: list[Clause]) -> list[dict[Friend, list[Clause]]]:
        """A dispatch that names nobody, and not some stranger, might be for any of his leaders."""
        outlook = self._outlook
        if any(each.actor for each in clauses):
            everyone = [outlook.friends[give.order.to] for give in self._gives("all: hold")]
            return [parts_of(clauses, everyone)]
        if any(tag.means("joint", "colon") for tag in self._tags[1:4]):
            return []
        own = [outlook.figure] if outlook.units_of(outlook.me) else []
        return [{who: clauses} for who in (*own, *outlook.leaders_under(outlook.me))]

    def _draft(self, parts: dict[Friend, list[Clause]]) -> _Draft:
        outlook, lines, used = self._outlook, list[str](), list[Tag]()
        for who, clauses in parts.items():
            self._allowance -= sum(len(clause.tags) + 2 for clause in clauses)
            if self._allowance <= 0:
                break
            branches = _WRITERS[dialect(outlook.rules).cues](outlook, who, clauses, self._mentions)
            address = names_in(outlook).address(who)
            if self._gives(line := _line(address, best := self._accepted(address, branches))):
                lines.append(line)
                used += (tag for branch in best for piece in branch.pieces for tag in piece.tags)
                used += (tag for each in clauses for tag in (each.actor, each.principal))
        return lines, used

    def _accepted(self, address: str, branches: list[Branch]) -> list[Branch]:
        """As many of the parts as the grammar will take together, each in its best form."""
        if self._gives(_line(address, branches)):
            return branches
        best = [branch._replace(steps=[], manners=[]) for branch in branches]
        for branch, kept in zip(branches, best, strict=True):
            for taken, parts in ((kept.steps, branch.steps), (kept.manners, branch.manners)):
                for choices in parts:
                    for piece in choices if self._allowance > 0 else ():
                        taken.append([piece])
                        if self._gives(_line(address, best)):
                            break
                        taken.pop()
        return best

    def _gives(self, line: str, guess: int = 0) -> list[Give]:
        if (line, guess) not in self._tried:
            self._tried[line, guess] = []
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
        last: list[Give] = []
        for guess in range(MOST):
            gives = [_once(give) for line in lines for give in self._gives(line, guess)]
            if len(gives) < max(1, len(lines)) or gives == last:
                return
            last, exact = gives, tuple(canonical(self._outlook, give) for give in gives)
            wholes = (". ".join(exact), _grouped(exact), ". ".join(lines))
            if whole := next((each for each in wholes if self._is_exact(each, gives)), None):
                spans, caution = unread_spans(self._words, self._tags, used)
                unread = tuple(self._line[span.start : span.end] for span in spans)
                yield Proposal(exact, unread, whole, spans, caution)

    def _is_exact(self, line: str, gives: list[Give]) -> bool:
        try:
            short = len(line) <= limits.ORDER_CHARACTERS
            return short and _gives_in(Reading(self._outlook, line).only_meaning()) == gives
        except RefusalError:
            return False


def _line(address: str, branches: list[Branch]) -> str:
    return f"{address}: {'; '.join(filter(None, (each.text for each in branches)))}"


def _grouped(lines: Sequence[str]) -> str:
    """Those that follow each other with the same order share it, to keep the line short."""
    runs = groupby((line.partition(": ") for line in lines), key=lambda parts: parts[2])
    return ". ".join(f"{', '.join(each[0] for each in run)}: {order}" for order, run in runs)


def nearest_condition(outlook: Outlook, typed: str) -> str | None:
    words = words_of(f"if {typed}")
    tags = phrased(outlook, tags_of(outlook, words))
    found = with_conditions(outlook, [word.plain for word in words], tags)
    return next((tag.value for tag in found if tag.kind == "condition"), None)


def _gives_in(meaning: object) -> list[Give]:
    if isinstance(meaning, Several):
        return list(meaning.gives)
    return [meaning] if isinstance(meaning, Give) else []


def _once(give: Give) -> Give:
    """'Hold Aldenau, and fortify the town' is one step, though only the grammar can tell."""
    tasks = tuple(task for task, _ in groupby(give.order.tasks))
    return evolve(give, order=evolve(give.order, tasks=tasks))

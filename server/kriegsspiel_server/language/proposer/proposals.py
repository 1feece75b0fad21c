"""Up to three readings of a loose line, the best first, each checked by the grammar."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer import battle, skirmish
from kriegsspiel_server.language.proposer.actors import Cast, parts_of
from kriegsspiel_server.language.proposer.clauses import Clause, Rank, clauses_of
from kriegsspiel_server.language.proposer.drafts import Branch, unread_spans
from kriegsspiel_server.language.proposer.phrases import phrased
from kriegsspiel_server.language.proposer.tags import Tag, tags_of, text_of
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code

MOST = 3
_SHORTEST_LETTER, _MOST_WORDS, _MOST_CLAUSES = 6, 200, 30
_MOST_EFFORT, _EFFORT_OF_A_CLAUSE, _EFFORT_OF_A_LINE = 4500, 60, 20
"""In steps of the grammar's chart. These bound the time taken."""
_NAMED_WITHIN = {"units": ("beside", "aside"), "place": ("units", "aside", "manner")}
_WRITERS = {"battle": battle.branches_of, "skirmish": skirmish.branches_of}

_Draft = tuple[dict[str, list[Give]], list[Tag]]
"""An exact line for each addressee with its likeliest meaning, and the tags that were read."""


class Proposer:
    def __init__(self, reading: Reading) -> None:
        outlook = self._outlook = reading.outlook
        self._line, self._words = reading.line, reading.chart.words
        words = self._words[:_MOST_WORDS]
        self._tags, self._fits_the_forms = tags_of(outlook, words), bool(reading.trees)
        tags = phrased(outlook, self._tags)
        within = {at: tag.kind for tag in tags for at in range(tag.start, tag.end)}
        # Ney is named in 'on Ney's right', and the farm in 'the garrison of the farm'.
        inner = (t for t in self._tags if within.get(t.start) in _NAMED_WITHIN.get(t.kind, ()))
        self._mentions = [tag for tag in (*tags, *inner) if tag.kind in ("place", "units", "foe")]
        self._mentions.sort(key=lambda tag: tag.start)
        self._clauses = clauses_of(outlook, words, tags)[:_MOST_CLAUSES]
        Cast(outlook, self._mentions).assign(self._clauses)
        self._allowance = _MOST_EFFORT - 2 * reading.effort - 10 * len(words)
        if self._words[_MOST_WORDS:]:
            self._tags = [*self._tags, Tag("overflow", "", _MOST_WORDS, len(self._words))]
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
        if self._fits_the_forms:
            yield from self._guesses(({self._line: self._gives(self._line)}, self._tags))
        whom = [each.actor for each in self._clauses if each.actor.kind == "units"][:1]
        heading = (tag for c in self._clauses[:1] if not (c.verb and whom) for tag in c.tags)
        yield from (found := list(self._letter([tag for tag in heading if tag.form == "ally"])))
        for rank in (Rank.ORDER, Rank.WEAK):
            clauses = [each for each in self._clauses if each.rank <= rank]
            for parts in () if found and not found[0].caution else self._castings(clauses):
                for proposal in self._guesses(self._draft(parts)):
                    found.append(proposal)
                    yield proposal
        if found[0].unread if found else not self.refusal:
            plain = list(self._plainest())
            yield from plain if not found or found[0].lines in [p.lines for p in plain] else ()
        if whom and not (found or self.refusal):
            if "?" in self._line or any(t.text in ("where", "what", "how") for t in self._tags[:3]):
                line = f"{text_of(self._outlook, whom[0])}: report"
                yield from self._guesses(({line: self._gives(line)}, whom))
            yield from self._letter(whom if len(self._words) >= _SHORTEST_LETTER else [])

    def _letter(self, whom: list[Tag]) -> Iterator[Proposal]:
        """What is no order, or is for an ally, can still go in the writer's own words."""
        for tag in whom[:1]:
            reader = names_in(self._outlook).address(self._outlook.leader_for(tag.value[0]))
            with suppress(RefusalError):
                parse(self._outlook, line := f"write {reader}: {self._line.strip()}")
                yield Proposal((line,), (), line)

    def _plainest(self) -> Iterator[Proposal]:
        """If the line names one addressee and one place, there are only a few things to do."""
        whom = {text_of(self._outlook, each.actor): each.actor for each in self._clauses}
        places = {tag.value: tag for tag in self._mentions if tag.kind == "place"}
        forbids = any(tag.kind == "not" or tag.means("prep", "avoid", "from") for tag in self._tags)
        if len(whom) == len(places) == 1 and not forbids:
            for verb in dialect(self._outlook.rules).verbs[:MOST]:
                line = f"{min(whom)}: {verb.phrase} {min(places)}"
                draft = {line: self._gives(line)}, [*whom.values(), *places.values()]
                yield from islice(self._guesses(draft), 1)

    def _castings(self, clauses: list[Clause]) -> list[dict[Friend, list[Clause]]]:
        """A dispatch that names nobody, and not some stranger, might be for any of his leaders."""
        outlook, hails = self._outlook, any(t.means("joint", "colon") for t in self._tags[1:4])
        named = {tag.value for tag in self._mentions if tag.kind == "place"}
        general = (c.negation or c.verb.value in ("", "cease fire", "square") for c in clauses)
        if any(each.actor for each in clauses) or (all(general) and not (named or hails)):
            everyone = [outlook.friends[give.order.to] for give in self._gives("all: hold")]
            return [parts_of(clauses, everyone)]
        posts = [place.at for place in outlook.ground.objectives if place.name in named]
        own = [each for each in outlook.subordinates if each.garrison and each.at in posts]
        own += [outlook.figure] if outlook.units_of(outlook.me) else []
        return [{who: clauses} for who in (*own, *outlook.leaders_under(outlook.me)) if not hails]

    def _draft(self, parts: dict[Friend, list[Clause]]) -> _Draft:
        outlook, lines, used = self._outlook, dict[str, list[Give]](), list[Tag]()
        for who, clauses in parts.items():
            self._allowance -= _EFFORT_OF_A_CLAUSE * len(clauses)
            if self._allowance <= 0:
                break
            branches = _WRITERS[dialect(outlook.rules).cues](outlook, who, clauses, self._mentions)
            address = names_in(outlook).address(who)
            if not (gives := self._gives(_line(address, branches))):
                branches, gives = self._accepted(address, branches)
            if gives:
                lines[_line(address, branches)] = gives
                used += (tag for each in branches for piece in each.pieces for tag in piece.tags)
                used += (tag for each in clauses for tag in (each.actor, each.principal))
        return lines, used

    def _accepted(self, address: str, branches: list[Branch]) -> tuple[list[Branch], list[Give]]:
        """As many of the parts as the grammar will take together, each in its best form."""
        best, gives = [branch._replace(steps=[], manners=[]) for branch in branches], list[Give]()
        for branch, kept in zip(branches, best, strict=True):
            for taken, parts in ((kept.steps, branch.steps), (kept.manners, branch.manners)):
                for choices in parts:
                    for piece in dict.fromkeys(choices) if self._allowance > 0 else ():
                        taken.append([piece])
                        if more := self._gives(_line(address, best)):
                            gives = more
                            break
                        taken.pop()
        return best, gives

    def _gives(self, line: str, guess: int | None = 0) -> list[Give]:
        """With no guess, the line must be exact. That is always tried, since it ends the work."""
        if len(line) > limits.ORDER_CHARACTERS or (self._allowance <= 0 and guess is not None):
            return []
        reading = Reading(self._outlook, line)
        try:
            found = [reading.only_meaning()] if guess is None else reading.meanings(guess)
        except RefusalError as refusal:
            if guess is not None and refusal.code not in (Code.NOT_UNDERSTOOD, Code.INCOMPLETE):
                self.refusal = self.refusal or refusal
            return []
        finally:
            self._allowance -= reading.effort + 2 * len(reading.chart.words) + _EFFORT_OF_A_LINE
        meaning = found[min(guess or 0, len(found) - 1)]
        gives = meaning.gives if isinstance(meaning, Several) else [meaning]
        return [_once(give) for give in gives if isinstance(give, Give)]

    def _guesses(self, draft: _Draft) -> Iterator[Proposal]:
        """Where 'the bridge' could be any of several, there is a reading for each."""
        lines, used = draft
        gives, last = [give for each in lines.values() for give in each], list[Give]()
        for guess in range(1, MOST + 1):
            if not gives or len(gives) < len(lines) or gives == last:
                return
            exact = tuple(canonical(self._outlook, give) for give in gives)
            wholes = dict.fromkeys((". ".join(exact), _grouped(exact), ". ".join(lines)))
            if whole := next((each for each in wholes if self._gives(each, None) == gives), None):
                spans, caution = unread_spans(self._words, self._tags, used)
                unread = tuple(self._line[span.start : span.end] for span in spans)
                yield Proposal(exact, unread, whole, spans, caution)
            last, gives = gives, [give for line in lines for give in self._gives(line, guess)]


def _line(address: str, branches: list[Branch]) -> str:
    return f"{address}: {'; '.join(filter(None, (each.text for each in branches)))}"


def _grouped(lines: Sequence[str]) -> str:
    """Those that follow each other with the same order share it, to keep the line short."""
    runs = groupby((line.partition(": ") for line in lines), key=lambda parts: parts[2])
    return ". ".join(f"{', '.join(each[0] for each in run)}: {order}" for order, run in runs)


def nearest_condition(outlook: Outlook, typed: str) -> str | None:
    words = words_of(f"if {typed}")
    clauses = clauses_of(outlook, words, phrased(outlook, tags_of(outlook, words)))
    return next((t.value for each in clauses for t in each.tags if t.kind == "condition"), None)


def _once(give: Give) -> Give:
    """'Hold Aldenau, and fortify the town' is one step, though only the grammar can tell."""
    tasks = tuple(task for task, _ in groupby(give.order.tasks))
    return evolve(give, order=evolve(give.order, tasks=tasks))

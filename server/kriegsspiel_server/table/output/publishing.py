"""Telling everyone what the referee ruled."""

from collections.abc import Mapping

from attrs import evolve

from kriegsspiel_server.model import events
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Advice, Intercept, Letter
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.output.pulse_news import PulseNews, letters_in
from kriegsspiel_server.table.output.results import result
from kriegsspiel_server.table.records import Ruled
from kriegsspiel_server.table.state import QueueItem
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.umpire.true_picture import true_account, true_digest, true_pool_line
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.news import log_lines
from kriegsspiel_server.views.news.answers import answer_to
from kriegsspiel_server.views.news.digest_parts import NOTHING_NEW, Outcome
from kriegsspiel_server.views.news.dispatches import (
    letter_kind,
    letter_subject,
    letter_text,
    named_in,
)
from kriegsspiel_server.views.news.teller import Sentence
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.victory import retreat_in_brief
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.console import Telling
from kriegsspiel_shared.view import UMPIRE, LetterView


class Rewording:
    """All that is told to one leader alone passes through here, and may be reworded."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words
        self.passed: dict[str, Telling] = {}
        """By a key that stays the same when the held pulse is changed."""

    def text(self, reader: UnitId, kind: str, about: str, text: str, sender: str = "") -> str:
        key = f"{reader}:{kind}:{about}"
        said = self._words.get(key, text)
        self.passed[key] = Telling(0, reader, kind, said, sender, key in self._words)
        return said


def publish(
    change: Change, ruling: Ruling, rewording: Rewording | None = None, *, continues: bool = False
) -> None:
    """Each leader is told the public facts and what is addressed to him, and nothing else."""
    game, before = ruling.game, change.table.game
    earlier, change.table = change.table, evolve(change.table, game=game)
    if due := change.table.due_since(earlier):
        change.set_session(due=(*change.session.due, *due))
    change.record(Ruled(change.window, game, ruling.events, continues))
    theatre, teller = game.setup.theatre, narrator(game.setup.theatre.rules)
    readers = [UMPIRE, *(unit.id for unit in game.world.units.values() if unit.leads)]
    idle = {r for r in readers[1:] if teller.is_idle(game.outlook(r), continues=continues)}
    untold = idle if teller.tells_every_turn else set(readers[1:])
    account = true_account(game, ruling.events)
    letters = letters_in(before, ruling)
    for event in ruling.events:
        if isinstance(event, events.TurnBegan) and event.clock > before.world.clock:
            # The umpire reads what happened in a pulse before he reads of the next turn.
            for sentence in account:
                change.tell(UMPIRE, game.world.clock, sentence)
            account = []
        if isinstance(event, events.Public):
            spared = idle if isinstance(event, events.Tied | events.PlayOrdered) else set()
            spared = untold if isinstance(event, events.TurnBegan) else spared
            for reader in (each for each in readers if each not in spared):
                side = None if reader == UMPIRE else game.world.units[reader].side
                said = log_lines.public_line(theatre, event, side)
                change.tell(reader, event.clock, Sentence(said))
        match event:
            case events.Pooled(leader=leader, clock=clock) if event.points:
                if leader not in untold:
                    change.tell(leader, clock, Sentence(log_lines.pool_line(event)))
                change.tell(UMPIRE, clock, Sentence(true_pool_line(game, event)))
            case events.Noticed(leader, clock):
                for each in teller.log_lines(game.outlook(leader), event):
                    said = each.text
                    if rewording:
                        said = rewording.text(leader, "log", said, said)
                    if said:
                        change.tell(leader, clock, each if said == each.text else Sentence(said))
            case events.Sent(letter):
                view = _letter_view(game, letter)
                change.post(view, letter.number)
                if isinstance(letter.body, Intercept):
                    umpire_queue.add(change, QueueItem(0, "captured", letter.sender, view.text))
            case events.Delivered(sender, number, _, clock):
                _deliver(change, letters[sender, number], clock, rewording)
            case _:
                pass
    for sentence in account:
        change.tell(UMPIRE, game.world.clock, sentence)
    if ended := result(game):
        for reader in readers:
            for text in (*ended.epilogue, ended.text):
                change.log(reader, text)
        notices.game_ends(change)


def publish_between_pulses(change: Change, ruling: Ruling) -> None:
    """An ending gets a window of its own, so that the umpire can rewind to the one before."""
    if ruling.game.world.verdict:
        change.open_window(after=change.window)
    publish(change, ruling)


def _deliver(change: Change, letter: Letter, clock: Time, rewording: Rewording | None) -> None:
    if rewording:
        view, about = _letter_view(change.table.game, letter), f"{letter.sender}/{letter.number}"
        said = rewording.text(letter.to, "letter", about, view.text, view.sender_name)
        if said != view.text:
            if said:
                change.hand(evolve(view, text=said, about=None, suggestion=None), clock)
            return
    game = change.table.game
    answer = answer_to(game.outlook(letter.to), letter) if letter.to in game.setup.seats else None
    change.deliver(letter.sender, letter.number, letter.to, clock, answer)


def write_digests(
    change: Change, before: Game, news: dict[UnitId, PulseNews], rewording: Rewording | None
) -> None:
    game = change.table.game
    teller, digests = narrator(game.setup.theatre.rules), {}
    for seat, his in news.items():
        if seat in change.session.waits and not teller.digests_while_waiting:
            continue
        side = game.world.units[seat].side
        if side not in game.world.out or side in before.world.retreating:
            then, now = before.outlook(seat), game.outlook(seat)
            text = teller.digest(then, now, his.seen, his.post, _outcome(game, side, his))
            said = rewording.text(seat, "digest", "", text) if rewording else text
            digests[seat] = said or NOTHING_NEW
            change.log(seat, digests[seat], digest=True)
    change.log(UMPIRE, true_digest(before, game), digest=True)
    notices.window_opens(change, digests)


def _outcome(game: Game, reader: SideId, news: PulseNews) -> Outcome:
    """The result, or else each army that has given up the field or is doing so."""
    if ended := result(game):
        return Outcome((ended.text,), is_decided=True)
    theatre, world, retreating = game.theatre, game.world, game.world.retreating
    quits = {each.side: each for each in news.quits}
    said = [log_lines.public_line(theatre, q) for q in quits.values() if q.side not in retreating]
    for beaten in retreating:
        if beaten in quits or beaten == reader or world.decision:
            began = world.retreats[beaten].began
            said.append(retreat_in_brief(theatre, reader, beaten, began, is_new=beaten in quits))
    return Outcome(tuple(said), bool(world.decision) or reader in world.beaten)


def _letter_view(game: Game, letter: Letter) -> LetterView:
    theatre, units = game.public_theatre, game.world.units
    muster = game.setup.musters[units[letter.sender].side]
    advice = letter.body if isinstance(letter.body, Advice) else None
    signature = letter.voice or named_in(muster, letter)[letter.sender].name
    return LetterView(
        id=0,
        sender=letter.sender,
        to=letter.to,
        text=letter_text(theatre, muster, letter),
        written=theatre.iso(letter.written),
        arrived=None,
        kind=letter_kind(letter),
        sender_name=advice.writer if advice else signature,
        to_name=units[letter.to].name,
        where="" if advice else where(theatre.ground, letter.origin),
        at=letter.origin,
        about=letter_subject(theatre, muster, letter),
        suggestion=advice.suggestion if advice else None,
    )

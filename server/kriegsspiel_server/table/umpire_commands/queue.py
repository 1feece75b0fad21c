"""The lines that deal with the umpire's queue: answer, restate, allow and dismiss."""

import re

from attrs import evolve

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.player_lines import Give, RefusalError
from kriegsspiel_server.table import desks, umpire_queue
from kriegsspiel_server.table.records import Settlement
from kriegsspiel_server.table.state import QueueItem, Table
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.dictation import Dictation
from kriegsspiel_server.views.heroism import SCOPES
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, listed, shortened
from kriegsspiel_shared.view import UMPIRE

_MOST = 10


def set_rulings(context: CommandContext, switch: str) -> str:
    on = switch.lower() == "on"
    context.change.set_session(rulings=on)
    if on:
        return "Deeds, and unread or referred orders, will come to your queue. The window waits."
    return "Orders that cannot be read will be refused."


def _item(table: Table, number: str) -> QueueItem:
    queue = table.session.queue
    if found := next((each for each in queue if str(each.number) == number), None):
        return found
    holds = f"It holds {listed([str(each.number) for each in queue])}." if queue else "It is empty."
    raise RefusalError(Code.NO_SUCH_LINE, f"There is no {shortened(number)} in the queue. {holds}")


def _done(context: CommandContext, text: str) -> str:
    return context.play_if_all_ready(context.record_override(text))


def answer(context: CommandContext, number: str, text: str) -> str:
    item = _item(context.table, number)
    umpire_queue.drop(context.change, [item], Settlement.ANSWERED)
    asked = f"To '{shortened(item.text, 80)}': " if item.kind != "captured" else ""
    context.change.speak(UMPIRE, item.seat, asked + text)
    name = context.table.game.world.units[item.seat].name
    return _done(context, f"Answered {name}: {shortened(text, 80)}")


def _needs_an_open_window(table: Table) -> None:
    if table.held:
        raise RefusalError(Code.HELD, "The window has closed. 'publish', or 'rewind' to reopen it.")


def restating(table: Table, number: str) -> Dictation:
    """It is read with its writer's knowledge."""
    item = _item(table, number)
    if item.seat not in table.game.setup.seats or item.kind == "captured":
        raise RefusalError(Code.CANNOT, "That is not a player's line.")
    _needs_an_open_window(table)
    return Dictation(table.game.outlook(item.seat))


def restate(context: CommandContext, number: str, text: str) -> str:
    """Its writer pays for it. A question was for the umpire alone, so it is no covering letter."""
    item, dictation = _item(context.table, number), restating(context.table, number)
    words = item.text if item.kind == "order" else item.words
    gives = [evolve(give, words=words) for give in dictation.gives(text)]
    return _lay(context, item, gives, f"has read '{shortened(item.text, 80)}' for you")


def _lay(context: CommandContext, item: QueueItem, gives: list[Give], ruling: str) -> str:
    """On its writer's desk. `ruling` says what the umpire has done."""
    outlook = context.table.game.outlook(item.seat)
    said = " ".join(desks.lay(context.change, outlook, item.text, give).text for give in gives)
    umpire_queue.drop(context.change, [item], Settlement.LAID)
    context.change.log(item.seat, f"The umpire {ruling}. {said}")
    return _done(context, f"On {outlook.me.name}'s desk: {said}")


def allow(context: CommandContext, number: str, terms: str | None) -> str:
    """A heroic deed goes on its writer's desk, with any context and scope that the umpire gives."""
    item, table = _item(context.table, number), context.table
    give = parse(table.game.outlook(item.seat), item.text) if item.kind == "deed" else None
    if not (isinstance(give, Give) and (feat := give.order.feat)):
        raise RefusalError(Code.CANNOT, f"{number} is not a heroic deed.")
    _needs_an_open_window(table)
    for key, value in _terms(terms or ""):
        if key == "context":
            modifier = name_lookup.number("The context", value.removeprefix("+"), -_MOST, _MOST)
            feat = evolve(feat, context=modifier)
        else:
            feat = evolve(feat, scope=name_lookup.choice("The scope", value, SCOPES))
    give = evolve(give, order=evolve(give.order, tasks=(feat,)), words=item.words)
    return _lay(context, item, [give], "allows it")


def _terms(typed: str) -> list[tuple[str, str]]:
    words = [w for w in re.findall(r"[^\s,=]+", typed.lower()) if w not in ("and", "with")]
    if len(words) % 2 or not set(words[::2]) <= {"context", "scope"}:
        text = "After the number may come 'context -1', and 'scope battle', 'part' or 'indirect'."
        raise RefusalError(Code.NOT_UNDERSTOOD, text)
    return list(zip(words[::2], words[1::2], strict=True))


def dismiss(context: CommandContext, number: str) -> str:
    table = context.table
    chosen = table.session.queue if number.lower() == "all" else [_item(table, number)]
    for item in chosen:
        umpire_queue.set_aside(context.change, item)
    return context.play_if_all_ready(f"Dismissed {counted(len(chosen), 'item')}.")

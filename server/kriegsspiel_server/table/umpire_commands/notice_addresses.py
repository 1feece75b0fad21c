"""The lines that say where notices go. An address may hold a password, so it is never shown."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.records import Addressed
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import aligned, counted
from kriegsspiel_shared.view import UMPIRE


def _holder(context: CommandContext, name: str) -> str:
    if context.holder != UMPIRE:
        raise RefusalError(Code.CANNOT, "Only the umpire himself deals with addresses.")
    others = {"all": notices.EVERYONE, "me": UMPIRE, UMPIRE: UMPIRE}
    return others.get(name.lower()) or name_lookup.seat(context.table.game, name).id


def _title(context: CommandContext, holder: str) -> str:
    seat = context.table.game.setup.seats.get(holder)
    return seat.name if seat else "the umpire" if holder == UMPIRE else "everyone"


def notify(context: CommandContext, name: str, typed: str) -> str:
    holder, url = _holder(context, name), typed.strip()
    if fault := context.fault_in_address(url):
        raise RefusalError(Code.BAD_VALUE, fault)
    if fault := notices.too_many(context.archive.addresses(), holder, url):
        raise RefusalError(Code.CANNOT, fault)
    context.change.record(Addressed(holder, url))
    notices.notify(context.change, holder, "greeting", notices.GREETING)
    return (
        f"A first notice for {_title(context, holder)} is on its way. 'notices' shows if it fails."
    )


def silence(context: CommandContext, name: str) -> str:
    context.change.record(Addressed(holder := _holder(context, name), None))
    return f"No more notices go to {_title(context, holder)}."


def listing(context: CommandContext) -> str:
    rows = [
        (
            _title(context, each.holder),
            notices.service_of(each.url),
            f"failing, {counted(each.failures, 'time')} running" if each.failures else "",
        )
        for each in context.archive.addresses()
    ]
    return "\n".join(aligned(rows)) or "Nobody gets notices. See 'help time'."

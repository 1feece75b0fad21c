"""Lines that are carried out later, when the game's clock comes to their time."""

from collections.abc import Iterable

from attrs import evolve

from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.timing import notices
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire.ground_and_clock import leading_time
from kriegsspiel_shared.console import Scheduled
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import aligned, shortened
from kriegsspiel_shared.view import UMPIRE

_MAY_PASS = (Code.CANNOT, Code.OCCUPIED, Code.GONE, Code.OVER, Code.CONFLICT)
"""A line that is refused for one of these now may be right when its time comes."""
_MAKE_NAMES = ("add", "split", "name")


def at(context: CommandContext, _: str) -> str:
    game = context.table.truth
    time, line = leading_time(new_pulse(game, context.table.dice), context.line.split(None, 1)[1])
    number = add(context, time, line)
    when = game.theatre.dated(time, game.world.clock)
    return f"'{shortened(line, 80)}' is set for {when}. 'unschedule {number}' takes it back."


def add(context: CommandContext, time: Time, line: str) -> int:
    """Gives its number. It is tried first, so that a slip is found now. Raises RefusalError."""
    session, clock = context.table.session, context.table.game.theatre.iso(time)
    if len(session.scheduled) >= limits.SCRIPTED:
        raise RefusalError(Code.CANNOT, f"At most {limits.SCRIPTED} lines can be scheduled.")
    trial = _apart(context)
    for each in context.table.scheduled:
        if each.clock <= clock and each.line.lower().startswith(_MAKE_NAMES):
            _refusal(trial, each.line)
    if (refusal := _refusal(trial, line)) and refusal.code not in _MAY_PASS:
        raise RefusalError(refusal.code, refusal.text or "Word the order exactly.")
    new = Scheduled(1 + max((each.id for each in session.scheduled), default=0), clock, line)
    in_order = sorted((*session.scheduled, new), key=lambda each: each.clock)
    context.change.set_session(scheduled=tuple(in_order))
    return new.id


def _apart(context: CommandContext) -> CommandContext:
    """Nothing that is done with it is kept."""
    table = evolve(context.table, game=context.table.truth, held=None)
    table = evolve(table, session=evolve(table.session, paused=True))
    return evolve(context, change=Change(table, context.change.now))


def _refusal(context: CommandContext, line: str) -> RefusalError | None:
    try:
        context.run_scheduled(evolve(context, line=line, words="", spare_code=""))
    except RefusalError as refusal:
        return refusal
    return None


def unschedule(context: CommandContext, number: str) -> str:
    session = context.table.session
    found = next((each for each in context.table.scheduled if str(each.id) == number), None)
    if found is None:
        raise RefusalError(Code.NO_SUCH_LINE, f"No line {number} is waiting. See 'schedule'.")
    context.change.set_session(scheduled=tuple(x for x in session.scheduled if x != found))
    return f"'{shortened(found.line, 60)}' will not be carried out."


def listing(context: CommandContext) -> str:
    rows = [(str(x.id), x.clock[:16].replace("T", " "), x.line) for x in context.table.scheduled]
    return "\n".join(aligned(rows)) or "Nothing is scheduled. See 'help at'."


def carry_out(context: CommandContext) -> None:
    """Those that have come due. Until then no window closes by itself."""
    change = context.change
    context = evolve(context, holder=UMPIRE)
    while due := change.session.due:
        change.set_session(due=due[1:])
        line = next((each.line for each in change.session.scheduled if each.id == due[0]), None)
        if line is None or change.table.over:
            continue
        if refusal := _refusal(_apart(context), line):
            text = f"'{shortened(line, 60)}' was not carried out. {refusal.text}"
            change.log(UMPIRE, text)
            notices.umpire_is_needed(change, text)
        else:
            had = change.counts()
            _refusal(context, line)
            _wake(change, (seat for seat, now in change.counts().items() if now != had.get(seat)))


def _wake(change: Change, told: Iterable[str]) -> None:
    for seat in told:
        if seat in change.session.waits:
            change.set_ready(seat, False)


def play_on(context: CommandContext) -> None:
    while context.table.session.due:
        carry_out(context)
        windows.close_if_all_ready(context.change)

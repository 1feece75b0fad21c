"""Carrying out a player's line: ready, wait, comply, concede and the rest."""

from contextlib import suppress

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model import player_lines
from kriegsspiel_server.model.player_lines import Line, RefusalError
from kriegsspiel_server.referee.resolve import concede
from kriegsspiel_server.table import desks, umpire_queue, windows
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.desks import Reply
from kriegsspiel_server.table.output import publishing, waiting
from kriegsspiel_server.table.records import Settlement
from kriegsspiel_server.table.state import QueueItem
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_server.views.help.topics import help_text
from kriegsspiel_server.views.heroism import odds
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.news.catching_up import state_of_affairs
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, listed


def take_line(change: Change, outlook: Outlook, text: str, line: Line, words: str = "") -> Reply:
    """`words` are the covering letter of each order that the line gives."""
    seat = outlook.me.id
    has_an_umpire = change.session.rulings and seat not in change.table.computer
    if not change.table.held:
        windows.take_seat(change, seat)
    match line:
        case player_lines.Help(topic):
            return Reply(help_text(outlook, topic))
        case player_lines.Query(question):
            umpire_queue.refer(change, QueueItem(0, "question", seat, question))
            if change.session.umpire_came:
                return Reply("Your question is with the umpire. His answer will come as a note.")
            return Reply(
                "No umpire has joined this game, so nobody will answer unless one does. "
                "'help' and 'ask about NAME' answer at once."
            )
        case player_lines.Cancel(None) if unread := umpire_queue.unread(change.table, seat):
            umpire_queue.drop(change, unread, Settlement.CANCELLED)
            with suppress(RefusalError):
                desks.cancel(change, outlook, None)
            windows.close_if_all_ready(change)
            return Reply("Cancelled all that you can, with what you had sent to the umpire.")
        case player_lines.Cancel(number):
            return desks.cancel(change, outlook, number)
        case player_lines.Ready(ready=True):
            return _ready(change, outlook)
        case player_lines.Ready():
            change.set_ready(seat, False)
            return Reply("You are writing again.")
        case player_lines.Wait():
            return _wait(change, outlook, line)
        case player_lines.Give(order) if order.feat and has_an_umpire:
            desks.check_deed(change, outlook, line)
            umpire_queue.refer(change, QueueItem(0, "deed", seat, text, words=words))
            said = "It goes to the umpire, who may change the odds. 'cancel all' takes it back."
            return Reply(" ".join((said, *odds(outlook, order))), code=Code.REFERRED)
        case player_lines.Give():
            return desks.lay(change, outlook, text, evolve(line, words=words))
        case player_lines.Several(gives):
            return desks.lay_all(change, outlook, [(text, evolve(g, words=words)) for g in gives])
        case player_lines.Ask(unit):
            return Reply(narrator(outlook.rules).inquiry(outlook, outlook.friends[unit]))
        case player_lines.Comply():
            return _comply(change, outlook, words)
        case player_lines.StandDown():
            return _stand_down(change, outlook)
        case player_lines.HandOver(note):
            return _hand_over(change, outlook, text, note)
        case player_lines.Concede(confirmed):
            return _concede(change, outlook, confirmed)
        case player_lines.OrderRetreat():
            return _order_retreat(change, outlook, text, line)
        case _:
            return desks.lay(change, outlook, text, line)


def _ready(change: Change, outlook: Outlook) -> Reply:
    """The answer must not tell whether the enemy is ready, unless the window has closed."""
    change.set_ready(outlook.me.id, True, _running_on(change, outlook))
    if windows.close_if_all_ready(change):
        return Reply("You are ready, and the pulse has been played.")
    if change.table.held:
        return Reply("You are ready. The umpire is looking over the pulse.")
    if change.table.gathering:
        players = change.table.terms.players
        return Reply(f"You are ready. The battle begins when {players} have joined.")
    if change.session.paused:
        return Reply("You are ready. The umpire has paused the game.")
    if windows.waits_for_the_clock(change.table):
        return Reply("You are ready. The pulse is played at the deadline.")
    own = [outlook.friends[seat].name for seat in change.table.still_writing(outlook.muster.side)]
    writing = f" On your side, still writing: {listed(own)}." if own else ""
    empty = "".join(f" {each}" for each in waiting.empty_seats(change.table, outlook))
    return Reply(f"You are ready. The pulse is played when everyone is.{writing}{empty}")


def _running_on(change: Change, outlook: Outlook) -> player_lines.Wait | None:
    until = narrator(outlook.rules).runs_on_until(outlook)
    runs_on = until is not None and outlook.me.id not in change.table.computer
    return player_lines.Wait(until) if runs_on else None


def _wait(change: Change, outlook: Outlook, wait: player_lines.Wait) -> Reply:
    if wait.until is None:
        usual = player_lines.Wait(narrator(outlook.rules).waits_until(outlook))
        wait = _running_on(change, outlook) or usual
    change.set_ready(outlook.me.id, True, wait)
    windows.close_if_all_ready(change)
    end = "the turn ends" if wait.until is None else outlook.theatre.hour(wait.until)
    return Reply(f"You stay ready until there is news, or until {end}. 'unready' stops that.")


def _comply(change: Change, outlook: Outlook, words: str) -> Reply:
    """Each order in hand becomes a line of his own, passed on to any leaders under him.
    The covering letter that came with it was for him, and goes no further."""
    me, notes = outlook.me, [entry.note for entry in change.table.desk(outlook.me.id).entries]
    laid = {note.complies_with for note in notes if isinstance(note, player_lines.Give)}
    waiting = [each for each in outlook.knowledge.in_hand if each.stamp not in laid]
    if not waiting:
        raise RefusalError(Code.CANNOT, "No order has reached you that you have not complied with.")
    own = []
    for instruction in sorted(waiting, key=lambda each: each.stamp):
        order = instruction.order
        passed_on = order.to == me.id and narrator(outlook.rules).has_staff and not order.feat
        below = outlook.leaders_under(me) if passed_on else []
        order = evolve(order, to=outlook.figure.id) if order.to == me.id else order
        for addressee in (order.to, *(leader.id for leader in below)):
            give = player_lines.Give(evolve(order, to=addressee), complies_with=instruction.stamp)
            own.append((canonical(outlook, give), evolve(give, words=words)))
    return desks.lay_all(change, outlook, own)


def _stand_down(change: Change, outlook: Outlook) -> Reply:
    seat = outlook.me.id
    change.set_taken(seat, False)
    if outlook.me.leader is None:
        return Reply(
            "You have stood down. An army needs its commander, so each window still waits for "
            "whoever takes this seat, or for the umpire."
        )
    change.set_ready(seat, False)
    if windows.wait_if_deserted(change, seat):
        return Reply("You have stood down. No person is playing, so the game waits for one.")
    windows.close_if_all_ready(change)
    return Reply(f"You have stood down, and the referee runs {outlook.me.name} until you return.")


def _hand_over(change: Change, outlook: Outlook, text: str, note: str) -> Reply:
    """Whoever sits down next finds the desk as it is, and how each command stands."""
    seat = outlook.me.id
    change.set_ready(seat, False)
    change.log(seat, state_of_affairs(outlook), digest=True)
    if note:
        desks.leave_a_note(change, seat, text, note)
    # Once in a window, or a player could put the deadline off for ever.
    if change.session.handed_over != change.window and deadlines.give_fair_time(change):
        change.set_session(handed_over=change.window)
        notices.deadline_moves(change, notices.NEW_PLAYER)
    return Reply(
        "Give your invitation to whoever takes over. He will find your letters, your desk"
        f"{', your note' if note else ''} and a summary. The window waits for him; to have it go "
        "on meanwhile, 'stand down'."
    )


def _concede(change: Change, outlook: Outlook, confirmed: bool) -> Reply:
    if outlook.me.leader is not None:
        raise RefusalError(Code.NOT_COMMANDER, "Only the commander may concede.")
    if outlook.me.id in change.session.relieved:
        raise RefusalError(Code.CANNOT, "A stand-in may not concede.")
    world, side = change.table.game.world, outlook.muster.side
    has_won = world.decision is not None and side not in world.beaten
    if not confirmed and has_won:
        return Reply("The battle is yours. To call off the pursuit and end it: 'concede confirm'.")
    if not confirmed:
        what = "your part in the retreat" if side in world.beaten else "the battle"
        return Reply(f"This gives up {what}. To do it: 'concede confirm'.")
    ruling = concede(change.table.game, side, change.table.dice)
    publishing.publish_between_pulses(change, ruling)
    windows.close_if_all_ready(change)
    return Reply("You have called off the pursuit." if has_won else "You have conceded the battle.")


def _order_retreat(
    change: Change, outlook: Outlook, text: str, line: player_lines.OrderRetreat
) -> Reply:
    world, pulses = change.table.game.world, outlook.rules.end.retreat_pulses
    own = "To draw off only your own troops: 'me: withdraw'."
    if outlook.me.leader is not None:
        raise RefusalError(Code.NOT_COMMANDER, f"Only the commander may order the retreat. {own}")
    if outlook.me.id in change.session.relieved:
        raise RefusalError(Code.CANNOT, "A stand-in may not order the retreat.")
    if not pulses:
        text = "This game's rules give no time for a retreat. 'concede' gives up the battle."
        raise RefusalError(Code.CANNOT, text)
    if outlook.muster.side in world.beaten:
        raise RefusalError(Code.CANNOT, "Your army is retreating already.")
    if world.decision:
        raise RefusalError(Code.CANNOT, "The battle is yours, and the enemy is retreating.")
    if not line.confirmed:
        return Reply(
            "This gives up the battle to save the army. It makes for its own edge of the map "
            f"behind a rearguard, and may be pursued for {counted(pulses, 'pulse')}. To do it: "
            "'retreat confirm'."
        )
    return desks.lay(change, outlook, text, line)

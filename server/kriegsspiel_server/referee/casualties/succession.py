"""Generals fall, and the next in rank takes over."""

from collections.abc import Sequence

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.letters import Notice
from kriegsspiel_server.model.news import Fall, Fate, Succeeded, Suffered
from kriegsspiel_server.model.wounds import Blow, Casualty
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.battle import Rating, Temper
from kriegsspiel_shared.rulebook.wounds import Care, Grade, Harm


def generals_run_their_risks(pulse: Pulse) -> None:
    """At the end of a pulse's fighting. A general who shares a hex with the enemy is captured."""
    rules, ends = pulse.rules.succession, pulse.world.clock + pulse.rules.pulse_seconds
    for general in pulse.on_field():
        if pulse.kind(general).troops or general.command.takes_over > pulse.world.clock:
            continue
        if general.man.wounds:
            wounding.tend(pulse, general, general, Care.AID, {})
            general = wounding.worsened(pulse, pulse.units[general.id], ends)
        near = (u for u in pulse.troops_within(general.at, 1) if pulse.are_friends(general, u))
        if pulse.enemies_within(general.side, general.at, 0):
            falls(pulse, general, Fall.TAKEN, ends)
        elif any(pulse.lost[unit.id] for unit in near):
            risk = rolling.roll(pulse, "general's risk", general.id, 3)
            if risk <= rules.falls_up_to:
                is_hurt(pulse, general, [Blow(Harm.BULLET)], ends)
        _carry_off_if_down(pulse, pulse.units[general.id], ends)


def is_hurt(pulse: Pulse, general: Unit, blows: Sequence[Blow], time: Time) -> None:
    """A light wound leaves him in command, and one rating worse."""
    new = [wound for blow in blows if (wound := wounding.hit(pulse, general, blow))]
    if not new:
        return
    general = pulse.put(general.with_man(wounds=(*general.man.wounds, *new)))
    if new[0].cause:
        pulse.note(general, Suffered(general.id, general.at, new[0].cause))
    if not general.down:
        pulse.befall(pulse.put(general.with_command(rating=_worse(general))), Fate.WOUNDED)
    _carry_off_if_down(pulse, general, time)


def _carry_off_if_down(pulse: Pulse, general: Unit, time: Time) -> None:
    if general.down:
        dying = any(wound.grade in (Grade.KIA, Grade.DEAD) for wound in general.man.wounds)
        falls(pulse, general, Fall.DYING if dying else Fall.WOUNDED, time)


def _worse(general: Unit) -> Rating:
    return Rating.AVERAGE if general.command.rating is Rating.GOOD else Rating.POOR


def falls(pulse: Pulse, general: Unit, fall: Fall, time: Time) -> Unit:
    """His successor is a steady man, and one rating worse for being new to the command."""
    if general.man.wounds:
        key = f"{general.id} {general.command.predecessors}"
        casualty = Casualty(general.name, general.side, key, general.man.wounds)
        pulse.world = evolve(pulse.world, casualties=(*pulse.world.casualties, casualty))
    heir = general.with_man(wounds=(), feat=None).with_command(
        rating=_worse(general),
        temper=Temper.STEADY,
        successors=general.command.successors[1:],
        predecessors=general.command.predecessors + 1,
        takes_over=time + pulse.rules.succession.pulses * pulse.rules.pulse_seconds,
    )
    heir = pulse.put(evolve(heir, name=_next_in_rank(pulse, general), marks=(), skills={}))
    news = Succeeded(heir.id, general.name, heir.name, fall, heir.at, heir.command.takes_over)
    pulse.note(heir, news)
    outlook = pulse.outlook(heir.id)
    below = [leader.id for leader in outlook.leaders_under(outlook.me)]
    for reader in filter(None, (heir.leader, *below)):
        sending.hand_over_or_send(pulse, sending.write(pulse, heir.id, reader, Notice(news)))
    return heir


def _next_in_rank(pulse: Pulse, general: Unit) -> str:
    if general.command.successors:
        return general.command.successors[0]
    first = pulse.outlook(general.id).roll[general.id].name.partition("'s deputy")[0]
    number = f" {general.command.predecessors + 1}" if general.command.predecessors else ""
    return f"{first}'s deputy{number}"

"""The end of a pulse in a skirmish: adrenaline fades, wounds worsen, and leaders are replaced."""

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_server.model.wounds import worst
from kriegsspiel_server.referee.casualties import wounding
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.injuries import with_wounds
from kriegsspiel_server.referee.skirmish.spoken_orders import words_are_repeated
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.wounds import Grade


def seconds_pass(pulse: Pulse) -> None:
    field = Field(pulse)
    for unit in pulse.on_field():
        _adrenaline_fades(field, unit)
        _wounds_worsen(field, field[unit.id])
        if unit.body.radio:
            dead = rolling.roll(pulse, "radio", unit.id, 2) <= field.rules.voice.radio_fails_up_to
            field.change_man(unit.id, radio_dead=dead)
    fallen_are_succeeded(field)
    words_are_repeated(field)
    field.chronicle.close()


def _adrenaline_fades(field: Field, unit: Unit) -> None:
    rules, body = field.rules.adrenaline, unit.body
    running = body.running + 1 if body.gait is Verb.RUN else 0
    left = rules.pulses if running >= rules.running_pulses else max(0, body.adrenaline - 1)
    field.change(unit.id, was_in_combat=unit.id in field.pulse.friction and not unit.down)
    unit = field.change_person(
        unit.id, running=running, adrenaline=left, betrayed=max(0, body.betrayed - 1)
    )
    if not left and (unfelt := worst(wound for wound in unit.man.wounds if not wound.noticed)):
        unit = field.change_man(
            unit.id, wounds=tuple(evolve(w, noticed=True) for w in unit.man.wounds)
        )
        field.chronicle.tell(unit, Doing.NOTICES, detail=unfelt.location)


def _wounds_worsen(field: Field, unit: Unit) -> None:
    before = worst(unit.man.wounds)
    if before is None or before.grade is Grade.DEAD:
        return
    wounds = wounding.worsened(field.pulse, unit, field.pulse.world.clock).man.wounds
    field.pulse.put(unit)
    if wounds == unit.man.wounds:
        return
    if (now := worst(wounds)) and now.grade is not before.grade:
        if not unit.down:
            field.chronicle.tell(unit, Doing.WORSENS)
        elif now.grade is Grade.DEAD:
            field.chronicle.at_his_side(unit, Doing.DIES)
    with_wounds(field, unit, wounds)


def fallen_are_succeeded(field: Field) -> None:
    """A fallen player goes on as one of his own men if any is left, and else the nearest of his
    side whom nobody else plays. A man with a seat of his own, and then a beast, come last."""
    pulse = field.pulse
    for seat in pulse.setup.seats:
        leader, fallen = field[seat], pulse.figure(seat)
        if leader.present and not leader.down:
            pulse.put(leader.with_command(figure=None))
            continue
        if not fallen.down and not fallen.gone:
            continue
        seated = {pulse.figure(each).id for each in pulse.setup.seats}
        taken = {pulse.figure(each).id for each in pulse.played} if seat in pulse.played else seated
        free = (u for u in field.able() if u.side == leader.side and u.id not in taken)
        heir = min(
            free,
            key=lambda u: (
                pulse.kind(u).beast,
                u.id in seated,
                u.leader != seat,
                not u.leads,
                -u.cool,
                distance(u.at, fallen.at),
            ),
            default=None,
        )
        if heir:
            pulse.put(leader.with_command(figure=heir.id))
            pulse.teach(seat, Mustered((pulse.as_friend(heir),)))
            field.chronicle.aside(seat, heir.id, Doing.TAKES_OVER, fallen.id)

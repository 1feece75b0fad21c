"""The reports that leaders write."""

from collections.abc import Callable

from kriegsspiel_server.conduct.battle.judging import own_judgement
from kriegsspiel_server.knowledge.state import Mustered, Read
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.judgements import IN_TROUBLE
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Befell, Fate, Fought, Heard, Received, Tallied
from kriegsspiel_server.referee.perception.observation import watchers
from kriegsspiel_server.referee.perception.recognition import glimpse
from kriegsspiel_server.referee.post.sending import hand_over, hand_over_or_send, write
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.units import Unit

_ROUTINE = frozenset(
    {Fate.FORMED_SQUARE, Fate.STEADIED, Fate.STOOD, Fate.KEPT_FIRING, Fate.ROAD_FULL}
)
"""What goes into the next report, and does not call for one."""


def reports_are_written(pulse: Pulse, may_write: Callable[[UnitId], bool] | None = None) -> None:
    """From the lowest up, so that what a command brings back is passed on in the same pulse."""
    for writer in sorted(watchers(pulse), key=lambda unit: -pulse.depth(unit)):
        unit, askers = pulse.units[writer], pulse.commanded.get(writer, [])
        if unit.leader is None or (not unit.leads and pulse.in_radius(unit)):
            continue
        if writer in pulse.played and not pulse.knowledge[writer].reports_on:
            for asker in askers:
                tell_where(pulse, unit, asker)
            continue
        if (not askers and not _has_news(pulse, unit)) or (may_write and not may_write(writer)):
            continue
        report = report_of(pulse, writer)
        for reader in dict.fromkeys((unit.leader, *askers)):
            deliver = hand_over if reader in askers else hand_over_or_send
            deliver(pulse, write(pulse, writer, reader, report))


def sides_share_what_they_see(pulse: Pulse) -> None:
    """With `fog = "side"`, what each has at first hand is known at once to all his side."""
    minds = watchers(pulse) if pulse.setup.theatre.shared_sight else []
    for seer in minds:
        known, unit = pulse.knowledge[seer], pulse.units[seer]
        own = [seer, *(each.id for each in pulse.units_of(seer))]
        word = Report(
            tuple(known.friends[each] for each in own if each in known.friends),
            tuple(contact for contact in known.contacts if contact.source == seer),
            tuple(known.holdings.values()),
            (),
            known.terrain,
        )
        newcomers = pulse.outlook(seer).newcomers
        for other in minds:
            if other != seer and pulse.units[other].side == unit.side:
                letter = Letter(seer, 0, other, pulse.world.clock, unit.at, word, {}, newcomers)
                pulse.teach(other, Read(letter))


def tell_where(pulse: Pulse, leader: Unit, asker: UnitId) -> None:
    known = pulse.outlook(asker).friends[leader.id]
    pulse.teach(asker, Mustered((glimpse(known, leader, pulse.world.clock),)))


def _has_news(pulse: Pulse, writer: Unit) -> bool:
    knowledge, rules = pulse.knowledge[writer.id], pulse.rules
    if pulse.world.clock - knowledge.reported >= rules.post.report_pulses * rules.pulse_seconds:
        return True
    units = (writer, *pulse.units_of(writer.id))
    if any(unit.duty and unit.duty.manner.reports and not unit.duty.done for unit in units):
        return True
    news = (each for each in knowledge.unreported if not isinstance(each, Fought | Heard | Tallied))
    if any(not isinstance(each, Befell) or each.fate not in _ROUTINE for each in news):
        return True
    lost = sum(each.lost for each in knowledge.unreported if isinstance(each, Fought))
    men = sum(unit.strength for unit in units)
    return lost > 0 and lost * 100 >= men * rules.post.heavy_loss


def report_of(pulse: Pulse, writer: UnitId) -> Report:
    outlook = pulse.outlook(writer)
    knowledge = outlook.knowledge
    in_retreat = outlook.muster.side in pulse.world.beaten
    judgement = own_judgement(outlook)
    is_news = judgement != knowledge.judged or judgement.prospect in IN_TROUBLE

    def is_his(unit: UnitId) -> bool:
        return unit == writer or outlook.is_under(outlook.friends[unit], writer)

    # The only orders that wait in a player's inbox are his own, given while he was taking over.
    his_own = Received if writer in pulse.played else ()
    return Report(
        tuple(friend for friend in knowledge.friends.values() if is_his(friend.id)),
        tuple(contact for contact in knowledge.contacts if is_his(contact.source)),
        tuple(knowledge.holdings.values()),
        tuple(each for each in knowledge.unreported if not isinstance(each, his_own)),
        knowledge.terrain,
        judgement if is_news and not in_retreat else None,
    )

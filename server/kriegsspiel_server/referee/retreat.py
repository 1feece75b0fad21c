"""A beaten army's march off the map. `victory.py` decides when it begins and ends.

That a side is beaten is public, so every leader turns about at once. Each finds his way from his
own knowledge, and the rearguard is chosen from the commander's.
"""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.state import InHand, Mustered, Reckoned, Witnessed
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Lasts
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Report
from kriegsspiel_server.model.news import Befell, Fate, Friend, Presence
from kriegsspiel_server.model.orders import Delay, Duty, Order, Spot, Stamp, Task, Until, Withdraw
from kriegsspiel_server.model.player_lines import Give
from kriegsspiel_server.referee.perception.observation import reflect
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.world.game import Retreat
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.geometry.routes import can_enter, find_route
from kriegsspiel_shared.rulebook.battle import Morale

_IN_RETREAT = Withdraw | Delay | orders.Form | Until | orders.Detach | orders.Feat
_WELL_CLEAR = 2
"""Times the distance at which broken troops stop running."""
_AT_THE_EDGE = 1
_BERTH = 3
"""A leader looks for a way off the map with no known enemy within so many hexes."""
_EXITS_TRIED = 8


def begin(pulse: Pulse, side: SideId, retreat: Retreat) -> None:
    """Every order is void, garrisons come out, and those who have not yet come never will."""
    pulse.world = evolve(pulse.world, retreats=pulse.world.retreats | {side: retreat})
    commander = pulse.setup.musters[side].commander
    for unit in [each for each in pulse.units.values() if each.side == side]:
        unit = evolve(unit.with_troops(garrison=False).with_command(inbox=()), duty=None)
        presence = Presence.PRESENT if unit.present else Presence.GONE
        unit = pulse.put(evolve(unit.with_march(waypoints=0, snag=None), presence=presence))
        if unit.id in pulse.knowledge:
            pulse.teach(unit.id, InHand(()))
            pulse.teach(unit.id, Mustered((pulse.as_friend(unit),)))
    pulse.teach(commander, Reckoned(army_wavers=False))
    for owner in pulse.knowledge:
        theirs = _known_of(pulse, owner, side)
        expected = (each for each in theirs if each.presence is Presence.EXPECTED)
        _strike_off(pulse, owner, [each for each in expected if each.arrives > retreat.began])
    rearguard = _rearguard(pulse.outlook(commander)) if pulse.units[commander].present else None
    for leader in pulse.on_field(side):
        if leader.leads:
            _turn_about(pulse, leader, covers=leader.id == rearguard)
    if rearguard:
        for told in dict.fromkeys((commander, rearguard)):
            at = pulse.outlook(told).friends[rearguard].at
            pulse.teach(told, Witnessed(Befell(rearguard, Fate.REARGUARD, at)))
            reflect(pulse, told)


def _rearguard(outlook: Outlook) -> UnitId | None:
    """The steadiest command: one with steady horse before any other, and of equals the nearest
    to the enemy. An army of one command has none."""
    ranked = []
    for leader in (outlook.me, *(each for each in outlook.subordinates if each.leads)):
        units = [u for u in outlook.units_of(leader) if u.presence is Presence.PRESENT]
        if leader.presence is not Presence.PRESENT or not units:
            continue
        steady = [u for u in units if u.morale is Morale.STEADY and outlook.kind(u).fills_hex]
        men = max(1, sum(unit.full_strength for unit in outlook.units_of(leader)))
        tenths = 10 * sum(unit.strength for unit in steady) // men
        horse = tenths >= 5 and any(outlook.kind(unit).mounted for unit in steady)
        gap = min((distance(leader.at, threat.at) for threat in outlook.threats), default=0)
        ranked.append((bool(steady), horse, tenths, -gap, leader.id))
    return max(ranked)[-1] if len(ranked) > 1 and max(ranked)[0] else None


def _turn_about(pulse: Pulse, leader: Unit, *, covers: bool = False) -> None:
    """A rearguard disputes the ground for half the retreat's time, and then follows the rest. A
    general with no troops of his own keeps with his commands while he has any to direct."""
    outlook, retreat = pulse.outlook(leader.id), pulse.world.retreats[leader.side]
    way_out = Spot(_way_out(outlook, leader.at))
    tasks: tuple[Task, ...] = (Withdraw(way_out),)
    if covers:
        seconds = max(1, pulse.rules.end.retreat_pulses // 2) * pulse.rules.pulse_seconds
        tasks = (Delay(way_out), Until(Lasts(seconds)), *tasks)
    stamp = max(Stamp(retreat.began, -1), leader.duty.stamp if leader.duty else orders.SET_UP)
    follows = retreat.directed and bool(outlook.leaders_under(outlook.me))
    duty = Duty(tasks, stamp, leader.at, passed_on=follows)
    leader = pulse.put(evolve(leader.with_march(waypoints=0), duty=duty, station=leader.at))
    for unit in pulse.units_of(leader.id):
        pulse.put(unit.with_march(waypoints=0))
    pulse.teach(leader.id, Mustered(tuple(map(pulse.as_friend, pulse.party(leader.id)))))


def _way_out(outlook: Outlook, start: Hex) -> Hex:
    """The nearest hex of his own edge that all his troops can reach, clear of any known enemy."""
    ground, side = outlook.ground, outlook.muster.retreat
    paces = [outlook.kind(unit).marching for unit in (outlook.me, *outlook.units_of(outlook.me))]
    pace = min(paces, key=lambda each: (each.hindrance > 0, each.open))
    line = (Hex(n, n) for n in range(1, max(ground.columns, ground.rows) + 1))
    edge = {ground.edge(spot, side) for spot in line}

    def cost(spot: Hex) -> tuple[bool, int, int, Hex]:
        held = any(distance(threat.at, spot) <= _BERTH for threat in outlook.threats)
        hexes = distance(start, spot) - (1 if ground.at(spot).road else 0)
        return held, hexes, distance(ground.edge(start, side), spot), spot

    exits = sorted((spot for spot in edge if can_enter(ground, pace, spot)), key=cost)
    for spot in exits[:_EXITS_TRIED]:
        if (start, *find_route(ground, pace, start, spot))[-1] == spot:
            return spot
    return exits[0] if exits else ground.edge(start, side)


def may_be_given(outlook: Outlook, order: Order) -> bool:
    """Whether a retreating army will obey it. A general with no troops may still ride about."""
    me = outlook.me
    rides = order.to == me.id and not outlook.units_of(me)
    tasks = (*order.tasks, *(task for each in order.manner.provisos for task in each.tasks))
    if order.manner.stance is orders.Stance.ENGAGE:
        return False
    if any(ban.deed is orders.Deed.RETREAT for ban in order.manner.bans):
        return False
    return all(isinstance(t, _IN_RETREAT) or (rides and isinstance(t, orders.March)) for t in tasks)


def still_to_be_obeyed(pulse: Pulse, desks: Desks) -> Desks:
    """Without the orders that a retreat has made void since they were written."""
    kept = dict(desks)
    for seat, desk in desks.items():
        if (side := pulse.units[seat].side) in pulse.world.out:
            del kept[seat]
        elif side in pulse.world.retreats:
            outlook = pulse.outlook(seat)
            kept[seat] = [
                e
                for e in desk
                if not isinstance(e.note, Give) or may_be_given(outlook, e.note.order)
            ]
    return kept


def undirected(pulse: Pulse) -> list[SideId]:
    """The sides that are out of the battle, and still on the map. They act after the others."""
    return [s for s in pulse.world.out if s in pulse.world.retreats and pulse.on_field(s)]


def goes_on(pulse: Pulse) -> None:
    """Whoever has carried out an order, or has none, makes for the edge again."""
    for side, retreat in pulse.world.retreats.items():
        if not retreat.directed:
            _allies_write_it_off(pulse, side)
        for unit in pulse.on_field(side):
            duty = unit.duty
            if duty and duty.tasks and not duty.done:
                continue
            if not unit.leads:
                if duty and duty.tasks:
                    pulse.put(evolve(unit.with_troops(garrison=False), duty=None))
                continue
            goals = orders.goals_of(duty.tasks) if duty else []
            if not (goals and _is_at_the_edge(pulse, side, goals[-1])):
                _turn_about(pulse, unit)


def _is_at_the_edge(pulse: Pulse, side: SideId, spot: Hex) -> bool:
    edge = pulse.ground.edge(spot, pulse.setup.musters[side].retreat)
    return distance(spot, edge) <= _AT_THE_EDGE


def troops_get_away(pulse: Pulse) -> None:
    """Those at the edge leave, and so does a command whose leader has come to the end of his
    march there. They keep their men, guns and order."""
    for side in pulse.world.retreats:
        for unit in pulse.on_field(side):
            if unit.leads or _is_covering(pulse, unit):
                continue
            leader = pulse.leader_of(unit)
            there = leader.duty and leader.duty.done and _is_at_the_edge(pulse, side, leader.at)
            follows = there and pulse.in_radius(unit) and not pulse.in_contact(side, unit.at)
            if follows or _is_at_the_edge(pulse, side, unit.at):
                witness = pulse.witness(unit)
                gone = pulse.put(evolve(unit, presence=Presence.GONE))
                pulse.note(gone, Befell(unit.id, Fate.GOT_AWAY, unit.at), witness)


def _is_covering(pulse: Pulse, unit: Unit) -> bool:
    duty = unit.duty if unit.duty and unit.duty.tasks else pulse.leader_of(unit).duty
    return bool(duty and isinstance(duty.task, Delay) and not duty.done and not unit.broken)


def leaders_get_away(pulse: Pulse) -> None:
    """A leader at the edge leaves when all his troops have, and sends a last report. While he
    directs the retreat, he waits for all who he believes are still to come."""
    for side, retreat in pulse.world.retreats.items():
        for leader in pulse.on_field(side):
            if not leader.leads or not _is_at_the_edge(pulse, side, leader.at):
                continue
            his = pulse.outlook(leader.id).subordinates if retreat.directed else []
            waits = any(each.presence is Presence.PRESENT for each in his)
            if not (waits or pulse.units_of(leader.id) or _is_covering(pulse, leader)):
                _lead_off(pulse, leader)


def _lead_off(pulse: Pulse, leader: Unit) -> None:
    pulse.befall(pulse.put(evolve(leader, presence=Presence.GONE)), Fate.GOT_AWAY)
    reflect(pulse, leader.id)
    outlook = pulse.outlook(leader.id)
    if leader.leader and outlook.knowledge.unreported:
        known = outlook.knowledge.friends
        his = tuple(known[f.id] for f in (outlook.me, *outlook.subordinates) if f.id in known)
        report = Report(his, (), (), outlook.knowledge.unreported)
        sending.hand_over_or_send(pulse, sending.write(pulse, leader.id, leader.leader, report))


def is_clear(pulse: Pulse, side: SideId) -> bool:
    """Whether all its troops are off the map, or well away from any enemy who could follow."""
    reach = pulse.ground.hexes(_WELL_CLEAR * pulse.rules.morale.safe_metres)
    troops = [unit for unit in pulse.on_field() if pulse.kind(unit).troops]
    hunters = [
        unit.at
        for unit in troops
        if unit.side not in (*pulse.camps[side], *pulse.world.beaten) and not unit.broken
    ]
    own = (unit.at for unit in troops if unit.side == side)
    return all(distance(at, hunter) > reach for at in own for hunter in hunters)


def leave_to_the_referee(pulse: Pulse, side: SideId, *, given_up: bool = False) -> None:
    """What is left of it marches on by itself."""
    retreat = evolve(pulse.world.retreats[side], directed=False, given_up=given_up)
    pulse.world = evolve(pulse.world, retreats=pulse.world.retreats | {side: retreat})
    for leader in pulse.on_field(side):
        if leader.duty and leader.duty.passed_on:
            _turn_about(pulse, leader)
    _allies_write_it_off(pulse, side)


def _allies_write_it_off(pulse: Pulse, side: SideId) -> None:
    """They keep on their lists only what they can see of it."""
    for owner in pulse.knowledge:
        if pulse.units[owner].side != side:
            news = pulse.knowledge[owner].friends.values()
            seen = {each.id for each in news if each.as_of == pulse.world.clock}
            listed = (f for f in _known_of(pulse, owner, side) if f.presence is not Presence.GONE)
            _strike_off(pulse, owner, [each for each in listed if each.id not in seen])


def _known_of(pulse: Pulse, owner: UnitId, side: SideId) -> list[Friend]:
    outlook = pulse.outlook(owner)
    return [f for f in outlook.friends.values() if (f.ally or outlook.muster.side) == side]


def _strike_off(pulse: Pulse, owner: UnitId, friends: list[Friend]) -> None:
    gone = (evolve(each, presence=Presence.GONE, as_of=pulse.world.clock) for each in friends)
    pulse.teach(owner, Mustered(tuple(gone)))

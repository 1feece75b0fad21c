"""One leader's plan for one pulse: an intent for himself and for each unit in his radius."""

from collections.abc import Sequence, Set
from itertools import takewhile

from attrs import evolve, frozen

from kriegsspiel_server.conduct.battle.bans import restrained, spares
from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.formations import Way, intend, way_through
from kriegsspiel_server.conduct.battle.goals import rearward
from kriegsspiel_server.conduct.battle.intent import Aim, Intent
from kriegsspiel_server.conduct.battle.positions import leader_post
from kriegsspiel_server.conduct.battle.task_expansion import plainly, stance_of
from kriegsspiel_server.conduct.battle.tasks import Disposition, dispose
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import Contact, Fate, Friend, Presence, Whim
from kriegsspiel_server.model.orders import SET_UP, Deed, Duty, Stance, bans_in_force
from kriegsspiel_shared.geometry.hexes import Hex, along, disc, distance
from kriegsspiel_shared.geometry.routes import Pace
from kriegsspiel_shared.rulebook.battle import Formation, Morale

_WIDE_BERTH = 3
_FAR_OFF = 40


@frozen
class Group:
    """Units that follow one order. The first group of a command is its leader's own."""

    owner: Friend
    duty: Duty
    units: tuple[Friend, ...]


def in_hand(outlook: Outlook) -> list[Friend]:
    """His unbroken troops that are in his radius now."""
    me = outlook.me
    return [
        unit
        for unit in outlook.units_of(me)
        if unit.presence is Presence.PRESENT
        and unit.morale is not Morale.BROKEN
        and unit.reported == outlook.clock
        and distance(unit.at, me.at) <= outlook.radius(me)
    ]


def groups_of(outlook: Outlook) -> list[Group]:
    me, units = outlook.me, in_hand(outlook)
    apart = [u for u in units if u.id != me.id and (u.garrison or (u.duty and u.duty.tasks))]
    together = tuple(unit for unit in units if unit not in apart)
    return [Group(me, _duty(me), together), *(Group(u, _duty(u), (u,)) for u in apart)]


def enemy_at_hand(outlook: Outlook) -> Contact | None:
    """The nearest known enemy, if he is near enough for the leader's temper to matter."""
    troops = in_hand(outlook)
    if not troops or not outlook.threats:
        return None
    # The distance is the same for cavalry as for infantry, though cavalry is faster.
    bodies = (kind for kind in outlook.rules.kinds.values() if kind.fills_hex)
    kinds = (*bodies, *map(outlook.kind, _main_body(outlook, troops)))
    march = min(kind.marching.open for kind in kinds)
    gap, _, enemy = min(
        (outlook.ground.metres(unit.at, threat.at), number, threat)
        for number, threat in enumerate(outlook.threats)
        for unit in (outlook.me, *troops)
    )
    return enemy if gap <= march * outlook.rules.temper.alert_pulses else None


def is_mauled(outlook: Outlook) -> bool:
    """Whether half his units are broken."""
    units = [u for u in outlook.units_of(outlook.me) if u.presence is not Presence.EXPECTED]
    out = [u for u in units if u.morale is Morale.BROKEN or u.presence is Presence.GONE]
    return bool(out) and 2 * len(out) >= len(units)


def within_orders(outlook: Outlook, whim: Whim) -> Whim:
    """A leader never does what his order forbids, whatever his temper. He halts instead. If he is
    told not to halt, he halts only where he would have fallen back. One who defends, pins or is
    in reserve does not leave his ground for an enemy who has not closed with him."""
    duty, enemy = _duty(outlook.me), enemy_at_hand(outlook)
    far = enemy and all(distance(unit.at, enemy.at) > 1 for unit in in_hand(outlook))
    stands = isinstance(duty.task, orders.Defend | orders.Reserve | orders.Pin)
    if far and stands and whim is not Whim.HOLD:
        return Whim.CARRY_ON
    bans = duty.bans
    deeds = {ban.deed for ban in bans}
    if whim is Whim.FALL_BACK and deeds & {Deed.RETREAT, Deed.HALT}:
        return Whim.HOLD
    if whim is Whim.HOLD and Deed.HALT in deeds:
        return Whim.CARRY_ON
    return Whim.HOLD if whim is Whim.ATTACK and enemy and spares(bans, enemy) else whim


def plan(outlook: Outlook, whim: Whim) -> list[Intent]:
    board, me = Board(outlook), outlook.me
    groups = groups_of(outlook)
    bans = {
        unit.id: bans_in_force(unit.duty, me.duty)
        for unit in (me, *(u for g in groups for u in g.units))
    }
    if whim is Whim.FALL_BACK:
        return _fall_back(board, groups)
    if whim is Whim.ATTACK and (enemy := enemy_at_hand(outlook)):
        groups = _rushing(groups, enemy)
    # Units with orders of their own choose their ground first.
    stances = {group.owner.id: stance_of(group.duty) for group in groups}
    groups = [evolve(g, duty=plainly(board, g.duty, g.owner, g.units)) for g in groups]
    placed = [(group, dispose(board, group.duty, group.units)) for group in reversed(groups)][::-1]
    intents: list[Intent] = []
    corridor = None
    if not outlook.kind(me).troops:
        duty = (groups[0] if groups[0].units else groups[-1]).duty
        ride = _lead(board.avoiding(duty.manner), placed)
        intents.append(restrained(board, me, ride, bans[me.id]))
        if intents[0].route:
            width = max(1, outlook.radius(me) - 2)
            axis = (me.at, *(stride.to for stride in intents[0].route))
            corridor = set[Hex]().union(*(disc(spot, width) for spot in axis))
        else:
            corridor = set(disc(me.at, outlook.radius(me)))
    for group, disposition in placed:
        for unit in group.units:
            aim = disposition.aims[unit.id]
            manner = group.duty.manner.amended(_duty(unit).manner)
            intent = _follow(board.avoiding(manner), group, unit, aim, corridor, groups[0].duty)
            stance = stances[group.owner.id] or (None if aim.target else manner.stance)
            intent = _in_manner(board, unit, intent, stance, manner.facing)
            intents.append(restrained(board, unit, intent, bans[unit.id]))
    intents = _keeping_pace(board, groups[0], intents)
    if whim is Whim.HOLD:
        return [_held(board, intent) for intent in intents]
    if whim is Whim.ATTACK:
        return [evolve(intent, keeps_station=True) for intent in intents]
    return intents


def _keeping_pace(board: Board, group: Group, intents: list[Intent]) -> list[Intent]:
    """On the march, horse that have no order of their own do not outrun the foot and guns."""
    kinds = {unit.id: board.outlook.kind(unit) for unit in group.units}
    slow = [i for i in intents if i.unit in kinds and i.route and not kinds[i.unit].mounted]
    if not slow or not isinstance(group.duty.task, orders.March):
        return intents
    left = min(len(i.route) - board.ground.hexes(kinds[i.unit].marching.road) for i in slow)

    def kept(intent: Intent) -> Intent:
        rides = intent.unit in kinds and kinds[intent.unit].mounted and left > 0
        return evolve(intent, route=intent.route[:-left]) if rides else intent

    return list(map(kept, intents))


def _duty(unit: Friend) -> Duty:
    return unit.duty or Duty((), SET_UP, unit.at)


def _main_body(outlook: Outlook, troops: Sequence[Friend]) -> Sequence[Friend]:
    return [unit for unit in troops if outlook.kind(unit).fills_hex] or troops


def _still_via(duty: Duty, unit: Friend) -> list[Hex]:
    if duty.done or not isinstance(duty.task, orders.Going):
        return []
    return [spot.at for spot in duty.task.via[unit.waypoints :]]


def _follow(
    board: Board, group: Group, unit: Friend, aim: Aim, corridor: Set[Hex] | None, corps: Duty
) -> Intent:
    duty, kind = group.duty, board.outlook.kind(unit)
    way = way_through(board, kind.marching, unit.at, _still_via(duty, unit), aim.goal, corridor)
    ordered = _duty(unit).formation
    if not kind.serves_guns and corps.formation_stamp > _duty(unit).formation_stamp:
        ordered = corps.formation
    retiring = (isinstance(duty.task, orders.Withdraw) or aim.declines or aim.retires) and bool(way)
    holds = isinstance(duty.task, orders.Hold)
    return intend(board, unit, aim, way, ordered, retiring=retiring, keeps_station=holds)


def _in_manner(
    board: Board, unit: Friend, intent: Intent, stance: Stance | None, facing: str | None
) -> Intent:
    """Troops who are not to attack stop short of the enemy; those who are to avoid him keep out
    of a charge, and give way if he comes on."""
    if facing and not intent.aim.target and not board.is_exposed(intent.aim.goal):
        intent = evolve(intent, face=along(intent.aim.goal, facing, _FAR_OFF))
    if stance not in (Stance.AVOID, Stance.HALT) or intent.retiring:
        return intent
    berth = _WIDE_BERTH if stance is Stance.AVOID else 1
    if stance is Stance.AVOID and board.gap(unit.at) < berth and not unit.garrison:
        steps = board.safe_steps(unit, berth)
        goal = max(steps, key=lambda spot: (min(board.gap(spot), berth + 1), -steps[spot]))
        way = way_through(board, board.outlook.kind(unit).marching, unit.at, (), goal)
    else:
        clear = takewhile(lambda stride: board.gap(stride.to) > berth, intent.route)
        way = [(stride.to, stride.waypoints) for stride in clear]
        if len(way) == len(intent.route) and not intent.aim.charge:
            return intent
    aim = intent.aim.cut_short(way[-1][0] if way else unit.at)
    kept = intend(board, unit, aim, way, None, retiring=bool(way) and stance is Stance.AVOID)
    return evolve(kept, keeps_station=intent.keeps_station, keeps_clear=len(way) <= berth)


def _lead(board: Board, placed: list[tuple[Group, Disposition]]) -> Intent:
    """The leader's own ride, by a way that all his units can take."""
    outlook, me = board.outlook, board.outlook.me
    marching = [
        (unit, disposition.aims[unit.id].goal)
        for group, disposition in placed
        for unit in group.units
        if not unit.garrison
    ]
    own, disposition = placed[0]
    goals = [goal for _, goal in marching]
    anchor = disposition.centre or me.station
    if goals and not own.units and disposition.centre is None:
        anchor = goals[0] if distance(anchor, goals[0]) > outlook.radius(me) else anchor
    below = [f for f in outlook.leaders_under(me) if f.presence is Presence.PRESENT]
    via = _still_via(own.duty, me)
    if own.duty.passed_on and below and not goals:
        via = []
        anchor = min((leader.at for leader in below), key=lambda at: distance(at, anchor))
    post = _to_fetch(board, marching) or leader_post(board, me, anchor, goals)
    paces = [outlook.kind(unit).marching for unit, _ in marching] or [outlook.kind(me).marching]
    way = way_through(board, _slowest(paces), me.at, via, post)
    # Where the guns must stop, he can still ride on after the rest.
    way += way_through(board, outlook.kind(me).marching, way[-1][0] if way else me.at, (), post)
    stays = disposition.centre is None and bool(own.units)
    return intend(board, me, Aim(post), way, None, keeps_station=stays)


def _to_fetch(board: Board, marching: Sequence[tuple[Friend, Hex]]) -> Hex | None:
    """Where he must go for a unit that can find no way on inside his radius. He sees to the
    hindmost first, since the rest are waiting only for him."""
    me, kind = board.outlook.me, board.outlook.kind
    radius = board.outlook.radius(me)
    stuck = (each for each in marching if each[0].snag is Fate.AT_RADIUS)
    for unit, goal in sorted(stuck, key=lambda each: -distance(each[0].at, each[1])):
        way = board.route(kind(unit).marching, unit.at, goal, set(disc(me.at, radius)))[:radius]
        if any(distance(spot, me.at) > radius for spot in way):
            return leader_post(board, me, me.at, (unit.at, *way))
    return None


def _slowest(paces: Sequence[Pace]) -> Pace:
    return min(paces, key=lambda pace: (pace.hindrance > 0, pace.open))


def _rushing(groups: list[Group], enemy: Contact) -> list[Group]:
    """Everyone but the garrisons, in one attack."""
    me = groups[0].owner
    units = tuple(unit for group in groups for unit in group.units if not unit.garrison)
    attack = Duty((orders.Attack(orders.Foe(enemy.at, enemy.looks.kind)),), SET_UP, me.at)
    return [Group(me, attack, units), *(group for group in groups[1:] if group.owner.garrison)]


def _fall_back(board: Board, groups: list[Group]) -> list[Intent]:
    """One move to the rear, at the pace of deployed troops."""
    outlook, me = board.outlook, board.outlook.me
    troops = [unit for group in groups for unit in group.units]
    kinds = [outlook.kind(unit) for unit in _main_body(outlook, troops)]
    metres = min((k.paces[k.deployed].open or k.marching.open for k in kinds), default=0)
    intents = []
    for unit in troops if outlook.kind(me).troops else [me, *troops]:
        goal = unit.at if unit.garrison else rearward(board, unit.at, metres)
        way = way_through(board, outlook.kind(unit).marching, unit.at, (), goal)
        # One move is too short to file back over a river.
        way = list(takewhile(lambda each: not board.ground.at(each[0]).crossing, way))
        goal = way[-1][0] if way else unit.at
        intents.append(
            intend(board, unit, Aim(goal), way, None, retiring=bool(way), keeps_station=True)
        )
    return intents


def _held(board: Board, intent: Intent) -> Intent:
    """The same intent, cut short before any step toward the enemy."""
    unit = board.outlook.friends[intent.unit]
    way: Way = []
    here = unit.at
    for stride in intent.route:
        if board.gap(stride.to) < board.gap(here) or board.is_exposed(stride.to):
            break
        way.append((stride.to, stride.waypoints))
        here = stride.to
    if len(way) == len(intent.route) and not intent.aim.charge:
        return intent
    ordered = intent.formation if intent.formation is Formation.SKIRMISH else None
    aim = evolve(intent.aim, goal=here, charge=False)
    return intend(board, unit, aim, way, ordered, keeps_station=intent.keeps_station)

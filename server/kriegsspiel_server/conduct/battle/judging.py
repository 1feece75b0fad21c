"""How a command stands, as its leader or the staff above him would judge from what they know."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.judgements import IN_TROUBLE, Hand, Judgement, Need, Prospect
from kriegsspiel_server.model.news import Contact, Fate, Friend, Presence
from kriegsspiel_server.model.orders import Attack, Charge, Endless, Pursue, Scout, Spot
from kriegsspiel_shared.geometry.fronts import Frame, middle
from kriegsspiel_shared.geometry.hexes import compass, disc, distance
from kriegsspiel_shared.rulebook.battle import Morale

_NEAR_METRES = 750
"""An enemy so near to a command is its concern."""
_MEN_TO_A_GUN = 50
_OUTNUMBERED = 200
"""In percent of its own men. Each step of temper moves it by `_BY_TEMPER`."""
_BY_TEMPER = 20
_A_THREAT = 2
"""An enemy presses a command if he has one man for so many of its own."""
_STALE_PULSES = 2


def troops_under(outlook: Outlook, leader: Friend) -> list[Friend]:
    """All that have come onto the field, whatever has become of them, but for the baggage."""
    own = outlook.units_of(leader) or ([leader] if outlook.kind(leader).troops else [])
    below = (each for each in outlook.friends.values() if outlook.is_under(each, leader.id))
    troops = {unit.id: unit for unit in (*own, *below) if outlook.kind(unit).troops}.values()
    come = (unit for unit in troops if unit.presence is not Presence.EXPECTED)
    return [unit for unit in come if unit.full_strength and not outlook.kind(unit).load]


def standing(troops: Sequence[Friend]) -> list[Friend]:
    return [unit for unit in troops if unit.present and not unit.broken]


def enemies_near(outlook: Outlook, troops: Sequence[Friend]) -> list[Contact]:
    """By news that is about as recent as that of the troops themselves."""
    reach, stale = _reach(outlook), _STALE_PULSES * outlook.rules.pulse_seconds
    return [
        enemy
        for enemy in outlook.enemies
        if any(distance(enemy.at, u.at) <= reach and enemy.as_of >= u.as_of - stale for u in troops)
    ]


def prospect_of(outlook: Outlook, troops: Sequence[Friend], temper: int = 0) -> Prospect | None:
    """A bold leader, whose `temper` is above zero, needs longer odds before he is troubled."""
    men, left = sum(unit.full_strength for unit in troops), standing(troops)
    in_order = sum(unit.on_the_rolls for unit in left)
    steady = sum(unit.on_the_rolls for unit in left if unit.morale is Morale.STEADY)
    enemies = enemies_near(outlook, [unit for unit in troops if unit.present])
    firm = [enemy for enemy in enemies if enemy.looks.morale is not Morale.BROKEN]
    own, usual = _power(outlook, left), men // max(1, len(troops))
    his = [(e, _worth(outlook, e.looks.kind, e.looks.size) or usual) for e in enemies]
    against = sum(worth for enemy, worth in his if enemy in firm)
    pressed = bool(firm) and _A_THREAT * against >= own
    if 2 * in_order <= men and men:
        return Prospect.GIVING_WAY if pressed else Prospect.SPENT
    if not enemies:
        return None
    wavers = any(unit.present and unit.morale is not Morale.STEADY for unit in troops)
    if pressed and wavers and 3 * (men - steady) >= men:
        return Prospect.UNSTEADY
    match_for = 100 * against // (_OUTNUMBERED + _BY_TEMPER * temper)
    if match_for >= own and match_for >= own + _power(outlook, _also_facing(outlook, troops, firm)):
        return Prospect.OUTNUMBERED
    wavering = sum(w for e, w in his if e.looks.morale in (Morale.SHAKEN, Morale.BROKEN))
    return Prospect.GAINING if 3 * wavering >= sum(w for _, w in his) else Prospect.HOLDING


def _also_facing(
    outlook: Outlook, troops: Sequence[Friend], enemies: Sequence[Contact]
) -> list[Friend]:
    """The friends of other commands who are near the same enemies."""
    own, reach = {unit.id for unit in troops}, _reach(outlook)
    near = {spot for enemy in enemies for spot in disc(enemy.at, reach)}
    there = [friend for friend in outlook.friends.values() if friend.at in near]
    return [friend for friend in standing(there) if friend.id not in own and friend.strength]


def _power(outlook: Outlook, troops: Sequence[Friend]) -> int:
    return sum(_worth(outlook, unit.kind, unit.guns or unit.strength) for unit in troops)


def own_judgement(outlook: Outlook) -> Judgement:
    me = outlook.me
    troops, temper = troops_under(outlook, me), outlook.rules.temper.modifiers.get(me.temper, 0)
    prospect = prospect_of(outlook, troops, temper)
    flank = _open_flank(outlook, standing(troops)) if prospect else None
    if me.duty and isinstance(me.duty.task, Scout) and prospect is Prospect.OUTNUMBERED:
        return Judgement()
    # The bold are slow to ask for help, and the timid are quick.
    pressed = prospect is Prospect.GIVING_WAY or (prospect in IN_TROUBLE and temper <= 0)
    if pressed or (flank and temper < 0):
        return Judgement(prospect, flank, Need.HELP)
    return Judgement(prospect, flank, Need.ORDERS if _is_at_a_loss(outlook, prospect) else None)


def is_attacking(leader: Friend) -> bool:
    duty = leader.duty
    return bool(duty and not duty.done and isinstance(duty.task, Attack | Charge | Pursue))


def _is_at_a_loss(outlook: Outlook, prospect: Prospect | None) -> bool:
    """He has done what he was told and has nothing to hold, or he cannot get on."""
    me, duty = outlook.me, outlook.me.duty
    if duty is None or not duty.tasks or not me.leads or prospect is Prospect.SPENT:
        return False
    holds = isinstance(duty.task, Attack | Charge) and isinstance(duty.task.target, Spot)
    if duty.done:
        return not (isinstance(duty.task, Endless) or (holds and prospect is not None))
    troops = standing(outlook.units_of(me))
    return bool(troops) and all(unit.snag is Fate.NO_WAY for unit in troops)


def _open_flank(outlook: Outlook, troops: Sequence[Friend]) -> Hand | None:
    """Only a command on a front has flanks. Of two, it is that with the nearer enemy."""
    front = outlook.me.duty.front if outlook.me.duty else None
    line = [unit for unit in troops if outlook.kind(unit).fills_hex]
    if front is None or not line:
        return None
    frame, reach, found = front.frame, _reach(outlook), []
    others = (f for f in outlook.friends.values() if f not in troops and outlook.kind(f).fills_hex)
    friends = standing(list(others))
    for hand, side in ((Hand.LEFT, -1), (Hand.RIGHT, 1)):
        end = max(line, key=lambda unit: side * frame.right(unit.at)).at
        there = Frame(middle([end]), frame.forward)
        if not any(distance(f.at, end) <= reach and side * there.right(f.at) > 0 for f in friends):
            found += [
                (distance(enemy.at, end), hand)
                for enemy in outlook.threats
                if enemy.in_sight
                and distance(enemy.at, end) <= reach
                and side * there.right(enemy.at) > max(0, there.ahead(enemy.at))
            ]
    return min(found)[1] if found else None


def army_frame(outlook: Outlook, troops: Sequence[Friend]) -> Frame:
    """As he sees the field with his back to his own edge of the map."""
    return Frame(middle(unit.at for unit in troops), compass(outlook.muster.front))


def _reach(outlook: Outlook) -> int:
    return max(1, outlook.ground.hexes(_NEAR_METRES))


def _worth(outlook: Outlook, kind: str | None, size: int | None) -> int:
    """In foot soldiers. It is 0 for troops who could not be made out."""
    if kind is None or size is None:
        return 0
    sort = outlook.rules.kinds[kind]
    return size * (_MEN_TO_A_GUN if sort.serves_guns else sort.weight)

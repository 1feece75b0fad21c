"""Reading back a skirmish order: its price, whether it is heard, and what may go wrong."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.model.player_lines import Give, Write
from kriegsspiel_server.model.skirmish_orders import GAITS, Act, Verb
from kriegsspiel_server.rules.hazards import fall_wounds
from kriegsspiel_server.views.battle.readback import Context
from kriegsspiel_server.views.heroism import odds
from kriegsspiel_shared.geometry.hexes import Hex, along
from kriegsspiel_shared.geometry.lines_of_fire import fire_line, nearest_in_sight
from kriegsspiel_shared.geometry.routes import find_route
from kriegsspiel_shared.rulebook.skirmish import within
from kriegsspiel_shared.text import counted, listed


def _legs(outlook: Outlook, order: Order) -> Iterator[tuple[Act, Hex, tuple[Hex, ...]]]:
    """Each act, the hex where it begins, and its route. A route stops behind a shelter."""
    man = outlook.friends[order.to]
    here, pace = man.at, outlook.kind(man).marching
    for act in (task for task in order.tasks if isinstance(task, Act)):
        goes = act.verb in (*GAITS, Verb.DIVE, Verb.CHARGE, Verb.AID, Verb.LIFT)
        jumps = act.verb is Verb.DIVE and outlook.ground.at(here).levels
        way = find_route(outlook.ground, pace, here, act.at) if goes and act.at else ()
        while way and outlook.ground.at(way[-1]).shelter and not (act.friend or act.foe):
            way = way[:-1]
        yield act, here, (way := (act.at,) if jumps and act.at else way)
        here = way[-1] if way else here


def route_of(outlook: Outlook, order: Order) -> tuple[Hex, ...]:
    way = [spot for _, _, leg in _legs(outlook, order) for spot in leg]
    return (outlook.friends[order.to].at, *way) if way else ()


def readback(outlook: Outlook, gives: Sequence[Give], context: Context) -> str:
    """Men who are told the same share a sentence."""
    told: dict[str, list[str]] = {}
    for give in gives:
        name, _, words = canonical(outlook, give).partition(": ")
        told.setdefault(words, []).append(name)
    parts = [f"{listed(sorted(who, key='me'.__eq__))}: {words}." for words, who in told.items()]
    parts += [f"{counted(context.cost, 'point')}, leaving {context.left}."] if context.cost else []
    if len(gives) == 1 and (route := route_of(outlook, gives[0].order)):
        parts.append(f"The way is {(len(route) - 1) * outlook.ground.hex_metres} m.")
    remarks = (each for give in gives for each in _remarks(outlook, give.order, context.played))
    return " ".join(dict.fromkeys((*parts, *remarks)))


def _remarks(outlook: Outlook, order: Order, played: Set[UnitId]) -> list[str]:
    man, parts = outlook.friends[order.to], []
    through = man if man.id in played else outlook.leader_for(man)
    if man.id == outlook.figure.id:
        through = outlook.figure
    elif through.id in played and through.id != outlook.me.id:
        parts.append(f"A player has {through.name}'s seat, so it moves nothing until he complies.")
    else:
        through = man
    if not outlook.in_reach(through):
        parts.append(
            f"{through.name} is out of earshot, and will get it only when he can hear you."
        )
    parts += odds(outlook, order)
    for act, start, _ in _legs(outlook, order):
        parts += _cautions(outlook, man, act, start)
    if _must_rise(outlook, man, order):
        parts.append(f"{man.name} cannot see over his cover when prone, and will rise again.")
    firing = {getattr(task, "verb", None) for task in order.tasks}
    if Verb.COVER in firing and man.body.holds_fire == 0 and Verb.OPEN_FIRE not in firing:
        parts.append(f"{man.name} is holding fire: add 'fire at will' to change that.")
    return parts


def _must_rise(outlook: Outlook, man: Friend, order: Order) -> bool:
    """Whether he is to lie down, and then to begin or go on watching over a wall or a sill."""
    steps = [(act, start) for act, start, _ in _legs(outlook, order)]
    standing = man.duty.task if man.duty and not man.duty.done else None
    if len(steps) == 1 and isinstance(standing, Act):
        steps.append((standing, man.at))
    for (first, _), (act, start) in pairwise(steps):
        if first.verb is Verb.PRONE and act.verb in (Verb.FIRE, Verb.COVER) and not act.friend:
            ahead = start
            if act.name and not act.at:
                ahead = outlook.ground.clamped(along(start, act.name, 2))
            line = fire_line(outlook.ground, start, act.at or ahead)
            if line and line.near_shelter:
                return True
    return False


def _cautions(outlook: Outlook, man: Friend, act: Act, start: Hex) -> Iterator[str]:
    ground, rules = outlook.ground, outlook.rules.for_skirmish
    if act.at is None or act.at == start:
        return
    metres = ground.metres(start, act.at)
    goes = act.verb in (*GAITS, Verb.CHARGE)
    way = find_route(ground, outlook.kind(man).marching, start, act.at) if goes else ()
    if perils := dict.fromkeys(ground.at(spot).name for spot in way if ground.at(spot).hazard):
        yield f"The way leads through {listed(list(perils))}."
    levels, hazards = ground.at(start).levels - ground.at(act.at).levels, outlook.rules.hazards
    if act.verb is Verb.DIVE and levels > 0 and hazards:
        height, surface = levels * hazards.level_metres, ground.at(act.at).surface
        hurts = counted(fall_wounds(hazards, height, surface, drunk="drunk" in man.marks), "wound")
        yield f"It is a fall of {height} m onto {surface} ground: {hurts}."
    elif act.verb in GAITS:
        if act.at not in way:
            yield "You know of no way there."
    elif act.verb is Verb.THROW:
        if within(rules.grenade.bands, metres) is None or not fire_line(ground, start, act.at):
            yield f"{man.name} must get nearer to throw it."
        elif near := _in_the_blast(outlook, act.at):
            yield f"It may hit {listed(near)}."
    elif act.verb in (Verb.FIRE, Verb.COVER) and not act.friend:
        spot = nearest_in_sight(ground, start, act.at)
        weapon = rules.weapons.get(man.body.weapon or "")
        line = fire_line(ground, start, spot) if spot else None
        if line is None:
            yield f"{man.name} cannot see that from {start}."
        elif weapon and within(weapon.bands, metres) is None:
            yield f"It is {metres} m, which is beyond {man.name}'s {man.body.weapon}."
        elif between := [f.name for f in _up(outlook) if f.at in line.between and f.id != man.id]:
            yield f"In {man.name}'s line of fire: {listed(between)}."


def _up(outlook: Outlook) -> list[Friend]:
    return [man for man in outlook.friends.values() if not man.broken]


def _in_the_blast(outlook: Outlook, spot: Hex) -> list[str]:
    ground, blast = outlook.ground, outlook.rules.for_skirmish.grenade.blast
    near = (man for man in _up(outlook) if within(blast, ground.metres(spot, man.at)))
    return [man.name for man in near if fire_line(ground, spot, man.at)]


def letter_readback(outlook: Outlook, letter: Write) -> str:
    name = outlook.friends[letter.to].name
    if letter.spoken:
        return f"{name} has heard you."
    return f"{name} will hear that as soon as your voice or a radio reaches him."

"""What each verb comes to, with the place or the troops that it was given."""

from collections.abc import Callable, Mapping

from lark import Token

from kriegsspiel_server.language.drafting.steps import Step, relief_refused
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.marks import AT_HAND, crossing_from
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Enemy, Site
from kriegsspiel_server.language.pointing.sites import bank_of, beside, offset
from kriegsspiel_server.language.tasking.aims import (
    NEAR_A_PLACE,
    as_far_as_needed,
    assault,
    crossing_meant,
    ground_of,
    own_goal,
    spot_for,
    way_for,
)
from kriegsspiel_server.language.tasking.fighting import (
    attack,
    bank_by_name,
    bombard,
    charge,
    fight,
    fire,
    is_a_battery,
    outflank,
    pursue,
)
from kriegsspiel_server.language.tasking.tasker import Tasker
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import Arrives, Omen, Senses
from kriegsspiel_server.model.orders import Form, Hold, Manner, Spot, Task, Until
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import bearing, distance, lies_beyond
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Formation

_SCOUTING_METRES = 3000
_ASSAULTS = orders.Attack | orders.Charge
_NO_GOAL = "That gives a way, but not where it is to lead. Write 'march to PLACE via ...'."
_ONWARD = ("adv", "fwd", "forward", "onward", "push", "press")
"""These need no place: they mean toward the front."""
_GATHERS = ("assembl", "gather", "concentrat", "mass", "muster", "regroup", "rally", "reorgani")
_GATHERS_UP = (*_GATHERS, "group", "stack")
_TO_A_PLACE = ("reinforc", "support", "help", "assist", "aid", "to ")
_TAKE_FROM = (
    *("ATTACK", "OCCUPY", "FIGHT", "CHARGE", "BOMBARD", "FIRE"),
    *("MARCH", "OUTFLANK", "DEFEND", "HOLD", "WITHDRAW", "RETURN", "QUIT"),
)


def add_step(tasker: Tasker, step: Step) -> None:
    site = None if step.site is None or step.site.feature == "here" else step.site
    arrived = site and site.feature == "there" and not step.via
    if arrived and step.verb in ("FORM", "HOLD", "HALT"):
        site = None
    ways = (way.spot.at for way in step.via if way.spot and not way.beside_river)
    crossing = next((at for at in ways if tasker.ground.at(at).crossing), None)
    if site and site.beside_river and crossing:
        # 'Behind the river by the bridge' is at that bridge, and not at the nearest.
        site = bank_of(Pointer(tasker.outlook, tasker.who), site.beside_river, crossing)
    start, tasker.by_a_way = len(tasker.tasks), False
    on_arrival = step.verb in ("FORM", "DEFEND", "DEPLOY", "HOLD", "HALT") and site is not None
    if step.formation and not on_arrival:
        tasker.tasks.append(Form(step.formation))
    if (step.flank or step.source) and step.verb not in _TAKE_FROM:
        raise RefusalError(Code.CANNOT, f"'From' does not go with '{step.words or 'that'}'.")
    if step.source and step.source.metres and not step.source.bearing:
        raise RefusalError(Code.CANNOT, "Give a distance from a place: '1 km west of the mill'.")
    if site and site.metres and not site.bearing and step.verb in ("HOLD", "HALT"):
        raise RefusalError(Code.INCOMPLETE, "Say how long he is to wait, or where.")
    if site and step.verb in HOSTILE and (site.feature == "road" or site.leads_to):
        raise RefusalError(Code.CANNOT, "A road is no target. Name a place, or write 'by road'.")
    if site and site.is_a_way and step.source and not step.source.is_a_way:
        raise RefusalError(Code.INCOMPLETE, "Name the place that he is to make for.")
    if site and step.verb in ("DEFEND", "HOLD", "SCREEN", "SCOUT"):
        _check_is_one_place(tasker, step, site)
    if task := VERBS[step.verb](tasker, step, site):
        said = tasker.tasks[-1:] == [task] and step.joint != "THEN" and not step.until
        tasker.tasks += [task] if not said else []
    if (step.via or step.round) and not tasker.by_a_way:
        raise RefusalError(Code.INCOMPLETE, "That gives a way, but not where it is to lead.")
    if step.until:
        if all(isinstance(each, Form) for each in tasker.tasks[start:]):
            tasker.tasks.append(Hold())
        tasker.tasks.append(Until(step.until))
    if step.formation and on_arrival:
        tasker.tasks.insert(len(tasker.tasks) if not step.until else start, Form(step.formation))


def _check_is_one_place(tasker: Tasker, step: Step, site: Site) -> None:
    """A river or a road is too long to be a post, unless he is on it or nearly."""
    gap = distance(site.spot.at, tasker.here) if site.spot else 0
    rides = step.verb == "SCOUT" or step.words.lower().startswith("observ")
    if site.leads_to and not rides and gap > AT_HAND:
        raise RefusalError(Code.AMBIGUOUS_NAME, "Where along the road? Give a place or a hex.")
    whole = site.feature == "river" and not (site.beside_river or site.limit or step.placed)
    if whole and gap > NEAR_A_PLACE and step.words != "send":
        raise RefusalError(Code.AMBIGUOUS_NAME, "Where along the river? Give a place or a hex.")


# Moving.


def _march(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    if step.words.lower().startswith(("be ", "arriv", "reach")) and (step.waits_for or step.until):
        raise RefusalError(Code.NOT_UNDERSTOOD, "Say when he is to set off: 'at 09:00 march to'.")
    if site and site.friend:
        return (_support if site.feature == "aid" else _join)(tasker, step, site)
    if site and site.enemy and not site.spot and not site.enemy.near and not site.enemy.kind:
        threat = min(
            tasker.outlook.threats, key=lambda c: distance(c.at, tasker.here), default=None
        )
        site = Site(Spot(threat.at)) if threat else Site(bearing=tasker.outlook.muster.front)
    if site and site.feature == "sound":
        return _to_guns(tasker, step, None)
    if site and (outside := _outside(tasker, step, site)):
        return orders.March(outside, way_for(tasker, step, outside.at))
    if site and (step.source or step.flank) and not site.is_a_way:
        return orders.March(ground_of(tasker, site), assault(tasker, step, site)[1])
    if (step.source and step.source.is_a_way) or step.flank:
        raise RefusalError(Code.INCOMPLETE, "Say where he is to go.")
    if site and site.bearing and not site.metres and step.via:
        site = None  # 'Go east over the bridge'.
    if site is None and step.via:
        over = step.via[-1]
        rest = Step("MARCH", via=step.via[:-1])
        passes = step.through or step.words.lower().startswith("pass")
        if not (
            over.leads_to or step.on_axis or step.across or (passes and _is_water(tasker, over))
        ):
            raise RefusalError(Code.INCOMPLETE, _NO_GOAL)
        return (
            _cross(tasker, rest, over)
            if _is_water(tasker, over) and not over.beside_river
            else _march(tasker, rest, over)
        )
    if site is None and step.round:
        raise RefusalError(Code.INCOMPLETE, _NO_GOAL)
    if site is None and not step.words.lower().startswith(_ONWARD):
        raise RefusalError(Code.INCOMPLETE, f"'{step.words or 'That'}' needs more: a place.")
    if site is None and not step.until and any(isinstance(t, _ASSAULTS) for t in tasker.tasks):
        raise RefusalError(Code.INCOMPLETE, "Is he to go on beyond it? Say where to.")
    if site is None and not step.until:
        raise RefusalError(Code.INCOMPLETE, "How far? Write 'advance to PLACE' or 'advance 1 km'.")
    site, front = None if site and site.feature == "road" else site, tasker.outlook.muster.front
    spot = as_far_as_needed(tasker, step, site, front) or spot_for(tasker, site, front)
    return orders.March(spot, way_for(tasker, step, None if spot.shift else spot.at))


def _outside(tasker: Tasker, step: Step, site: Site) -> Spot | None:
    """One who is to approach a town is not sent into it."""
    spot = site.spot
    nears = step.words.lower().endswith(("approach", "closer", "nearer"))
    if not nears or spot is None or site.limit or step.flank:
        return None
    if not tasker.ground.at(spot.at).stronghold or distance(spot.at, tasker.here) <= NEAR_A_PLACE:
        return None
    way = step.via[-1].spot if step.via else None
    point = step.source.bearing if step.source else bearing(spot.at, way.at if way else tasker.here)
    pointer = Pointer(tasker.outlook, tasker.who)
    return offset(pointer, None, Token("BEARING", point), site).place() if point else None


def _is_water(tasker: Tasker, site: Site) -> bool:
    return site.feature == "river" or tasker.ground.at(site.place().at).crossing


def _cross(tasker: Tasker, step: Step, site: Site | None) -> Task:
    named = site and site.feature == "river" and step.via and _is_water(tasker, step.via[-1])
    if (site is None or named) and step.via:
        site, step = step.via[-1], Step("CROSS", via=step.via[:-1])
    if step.words.lower() == "recross":
        back = Step("WITHDRAW", via=[*step.via, Site(crossing_meant(tasker, site))])
        return _withdraw(tasker, back, None)
    crossing = crossing_meant(tasker, site)
    if not tasker.ground.at(crossing.at).crossing:
        near = crossing_from(Pointer(tasker.outlook, tasker.who), crossing.at)
        if near is None or distance(near.at, crossing.at) > NEAR_A_PLACE:
            raise RefusalError(Code.CANNOT, "There is no bridge or ford there. Name one.")
        crossing = near
    start = next((at for at in reversed(tasker.trail) if at != crossing.at), tasker.who.at)
    bank = landscape.far_bank(tasker.ground, crossing.at, start)
    over = orders.Defend if "bridgehead" in step.words.lower() else orders.March
    way = [spot for spot in way_for(tasker, step, bank) if spot.at != crossing.at]
    return over(bank_by_name(tasker, crossing.at, bank), (*way, crossing))


def _turn(tasker: Tasker, step: Step, site: Site | None) -> None:
    if site and not (site.bearing and not site.metres):
        raise RefusalError(Code.CANNOT, "Say which way he is to face, or where to march.")
    tasker.manner = tasker.manner.amended(Manner(facing=site.bearing if site else None))


def _withdraw(tasker: Tasker, step: Step, site: Site | None) -> Task:
    rear = tasker.outlook.muster.retreat
    if site is None and step.via and _is_water(tasker, step.via[-1]):
        crossing = crossing_meant(tasker, step.via[-1])
        bank = bank_of(Pointer(tasker.outlook, tasker.who), rear, crossing.at).place()
        return orders.Withdraw(bank, way_for(tasker, step, bank.at))
    if site and site.enemy and not site.friend:
        raise RefusalError(Code.CANNOT, "Name the place to which he is to withdraw.")
    if site and site.friend:
        site = beside(Pointer(tasker.outlook, tasker.who), None, Token("SIDE_OF", "beside"), site)
    spot = own_goal(tasker, step, site) or (spot_for(tasker, site, rear) if site else None)
    ahead = spot and lies_beyond(spot.at, tasker.here, tasker.outlook.muster.front)
    if step.words.lower() == "run" and ahead and not tasker.before:
        if step.placed:
            raise RefusalError(Code.NOT_UNDERSTOOD, "Is he to 'attack' it, or to 'march to' it?")
        return _march(tasker, step, site) or Hold()
    return orders.Withdraw(
        spot, way_for(tasker, step, spot.at if spot and not spot.shift else None)
    )


def _quit(tasker: Tasker, step: Step, site: Site | None) -> Task:
    rear = tasker.outlook.muster.retreat
    at = site.spot.at if site and site.spot else tasker.here
    if lies_beyond(at, tasker.here, rear) and distance(at, tasker.here) > NEAR_A_PLACE:
        raise RefusalError(Code.INCOMPLETE, "He is past it already. Say where he is to go.")
    return _withdraw(tasker, step, None)


def _return(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.friend:
        return _join(tasker, step, site)
    if step.site and step.site.feature == "here" and not tasker.trail[1:]:
        raise RefusalError(Code.AMBIGUOUS_NAME, "Where is that? Write 'join me', or name it.")
    gone_out = site is None and not step.via and len(tasker.trail) > 1
    comes = step.words.lower().startswith(("come", "return"))
    if comes and not (site or step.via or step.source or gone_out):
        raise RefusalError(Code.INCOMPLETE, "To where? Name it, or write 'join me' or 'withdraw'.")
    return _withdraw(tasker, step, Site(Spot(tasker.who.at)) if gone_out else site)


def _join(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site is None:
        if not step.words.lower().endswith(("here", "rejoin")):
            raise RefusalError(Code.INCOMPLETE, "Say whom he is to join.")
        to_me = tasker.who.leads or step.words.lower().endswith("here")
        return orders.Join((not to_me and tasker.who.leader) or tasker.outlook.me.id)
    if site.friend is None:
        return orders.March(site.place(), way_for(tasker, step, site.place().at))
    return orders.Join(site.friend.id, way_for(tasker, step, None))


def _scout(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site is None and step.via:
        site = step.via[-1]
    if site and site.enemy and not site.enemy.near and not site.spot:
        site = None
    if site is None and tasker.tasks and isinstance(going := tasker.tasks[-1], orders.March):
        # 'Go to the mill, and look for the enemy'.
        tasker.tasks.pop()
        return orders.Scout(going.to, going.via)
    spot = spot_for(tasker, site, tasker.outlook.muster.front, _SCOUTING_METRES)
    return orders.Scout(spot, way_for(tasker, step, None if spot.shift else spot.at))


def _hunt(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and not site.enemy:
        return _march(tasker, step, site) or Hold()
    return _scout(tasker, step, site)


def _to_guns(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site or step.via:
        raise RefusalError(Code.CANNOT, "One who marches to the guns goes where they are heard.")
    return orders.MarchToGuns()


# Staying.


def _hold(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    if site and step.words.lower().startswith(_GATHERS) and not step.until:
        return _march(tasker, step, site)
    if site and site.friend and step.words.lower() == "wait":
        return _await(tasker, step, site)
    if site is None and step.source and not step.source.is_a_way:
        raise RefusalError(Code.INCOMPLETE, "Say where he is to stay, or what he is to avoid.")
    if site and site.friend and step.verb == "HALT":
        raise RefusalError(Code.CANNOT, f"Is he to 'join {site.friend.name}', or just to 'halt'?")
    return _defend(tasker, step, site) if site else Hold()


def _cease(tasker: Tasker, step: Step, _: Site | None) -> Task:
    return Hold()


def _ignore(tasker: Tasker, step: Step, _: Site | None) -> None:
    pass


def _defend(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.friend:
        return _support(tasker, step, site)
    if step.source and not step.source.is_a_way and not (site and site.enemy):
        if site and site.spot and distance(site.spot.at, step.source.place().at) > NEAR_A_PLACE:
            raise RefusalError(Code.CANNOT, "Name the one place at which he is to stand.")
        site = step.source
    elif step.source or step.flank:
        tasker.manner = tasker.manner.amended(Manner(facing=(step.source or Site()).bearing))
    if site and site.enemy and site.enemy.near:
        site = Site(site.enemy.near)
    if site is None:
        return orders.Defend(None, way_for(tasker, step, None))
    going = tasker.tasks[-1] if tasker.tasks else None
    if isinstance(going, orders.March) and site.beside_river and not step.via:
        # 'March to the bridge, and halt on the near bank' does not take him onto it.
        bank = site.place()
        if tasker.ground.at(going.to.at).crossing and distance(going.to.at, bank.at) == 1:
            tasker.tasks.pop()
            return orders.Defend(bank, going.via)
    spot = spot_for(tasker, site, tasker.outlook.muster.front) if site.is_a_way else site.place()
    return orders.Defend(spot, way_for(tasker, step, None if spot.shift else spot.at))


def _deploy(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    if site and step.words.lower().startswith(_GATHERS_UP) and not step.until:
        return _march(tasker, step, site)
    return _defend(tasker, step, site) if site else None if step.formation else Form(Formation.LINE)


def _deny(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    crossing = crossing_meant(tasker, site)
    last = next(iter(tasker.tasks[-1:]), None)
    near = isinstance(last, orders.Defend) and distance(tasker.here, crossing.at) <= NEAR_A_PLACE
    return None if near else orders.Defend(crossing)


def _relieve(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.friend:
        raise relief_refused(site.friend.name)
    spot = (site or Site()).place()
    return orders.Defend(spot, way_for(tasker, step, spot.at))


def _screen(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if is_a_battery(tasker):
        raise RefusalError(Code.CANNOT, "Guns cannot screen. Write 'bombard' or 'defend'.")
    looks = step.words.lower().startswith("observ")
    if looks and site and site.spot and not site.friend and not _is_water(tasker, site):
        return _scout(tasker, step, site)
    if site and site.friend:
        name = site.friend.name
        text = f"A screen stays in one place. Name it, or write 'support {name}'."
        raise RefusalError(Code.INCOMPLETE, text)
    if site is None or site.enemy == Enemy():
        place = tasker.ground.named.get(tasker.here)
        site = Site(Spot(tasker.here, place.name if place and place.at == tasker.here else None))
    spot = (
        spot_for(tasker, site, tasker.outlook.muster.front)
        if site.is_a_way
        else ground_of(tasker, site)
    )
    return orders.Screen(spot, way_for(tasker, step, None if spot.shift else spot.at))


def _support(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if step.words.lower() == "back up" and not (site and site.friend):
        return _withdraw(tasker, step, site)
    last = next((t for t in reversed(tasker.tasks) if not isinstance(t, Form)), None)
    if site is None and isinstance(last, orders.Support):
        return last
    if site is None:
        friend = getattr(getattr(last, "condition", None), "unit", None)
        if friend is None:
            raise RefusalError(Code.INCOMPLETE, f"Say whom he is to {step.words}.")
        return orders.Support(friend)
    if site.friend:
        return orders.Support(site.friend.id, way_for(tasker, step, None))
    if site.enemy and not site.unsided and step.words.lower().startswith(("follow", "shadow")):
        return pursue(tasker, step, site)
    if site.enemy or not step.words.lower().startswith(_TO_A_PLACE):
        raise RefusalError(Code.CANNOT, f"Name the friend that he is to {step.words}.")
    return _defend(tasker, step, site)


def _await(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site and site.enemy == Enemy() and not step.until:
        site, step.until = None, Senses(Omen.CONTACT)
    if site is None and step.until:
        return Hold()
    if site is None or site.friend is None:
        raise RefusalError(Code.INCOMPLETE, "Say whom he is to wait for, or until when.")
    step.until = step.until or Arrives(site.friend.id)
    return Hold()


def _form(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    return _march(tasker, step, site) if site else None


def _detach(tasker: Tasker, step: Step, site: Site | None) -> Task | None:
    tasker.tasks.append(orders.Detach(tasker.outlook.me.id))
    return _march(tasker, step, site) if site else None


def _occupy(tasker: Tasker, step: Step, site: Site | None) -> Task:
    if site is None:
        raise RefusalError(Code.INCOMPLETE, f"Say what he is to {step.words}.")
    return _defend(tasker, step, site) if tasker.peaceable else attack(tasker, step, site)


VERBS: Mapping[str, Callable[[Tasker, Step, Site | None], Task | None]] = {
    "MARCH": _march,
    "WITHDRAW": _withdraw,
    "RETURN": _return,
    "CROSS": _cross,
    "TURN": _turn,
    "DEFEND": _defend,
    "DEPLOY": _deploy,
    "DENY": _deny,
    "HOLD": _hold,
    "HALT": _hold,
    "CEASE": _cease,
    "ATTACK": attack,
    "OCCUPY": _occupy,
    "FIGHT": fight,
    "CHARGE": charge,
    "BOMBARD": bombard,
    "FIRE": fire,
    "PURSUE": pursue,
    "HUNT": _hunt,
    "SCOUT": _scout,
    "SCREEN": _screen,
    "SUPPORT": _support,
    "RELIEVE": _relieve,
    "JOIN": _join,
    "AWAIT": _await,
    "QUIT": _quit,
    "IGNORE": _ignore,
    "OUTFLANK": outflank,
    "FORM": _form,
    "DETACH": _detach,
    "TO_GUNS": _to_guns,
}
"""The grammar's verbs, and last the three that the clerk gives to clauses which have none."""

"""What a step means when it is forbidden."""

from collections.abc import Sequence

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Branch, Draft, Step
from kriegsspiel_server.language.pointing.landscape import is_a, over_the_river
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.pointing.sites import bank_of
from kriegsspiel_server.model.conditions import Condition, Lasts, Omen, Senses, Strikes
from kriegsspiel_server.model.orders import Ban, Deed, GoingTo, Manner, March, Spot, Stance, Task
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.protocol.answer_codes import Code

_DEEDS = {
    "ATTACK": Deed.ATTACK,
    "OUTFLANK": Deed.ATTACK,
    "OCCUPY": Deed.ATTACK,
    "CHARGE": Deed.CHARGE,
    "BOMBARD": Deed.FIRE,
    "FIRE": Deed.FIRE,
}
_FORBIDDEN_TILL_THEN = (*_DEEDS, "FIGHT", "PURSUE", "WITHDRAW", "CROSS")
_LIFTED_BY = {
    "CROSS": ("CROSS",),
    "ATTACK": ("ATTACK", "CHARGE"),
    "CHARGE": ("CHARGE",),
    "FIRE": ("FIRE", "BOMBARD"),
    "PURSUE": ("PURSUE",),
}
_HASTENS = ("hurry", "hasten", "rush", "run", "dash", "race", "gallop")
"""'Do not hurry' forbids a pace, and not the march."""
_STIRS = ("leav", "sall", "go out", "come out", "move", "budge", "stir")
"""One who may not do these is to stay, whichever way he would go."""
_SAYS_NOTHING = ("HALT", "HOLD", "AWAIT")
"""'Do not stop' and 'do not wait for him' forbid no deed of their own."""


@frozen
class Prohibition:
    manner: Manner = Manner()
    instead: Step | None = None
    """What it comes to, if he is told to do nothing else: to hold, or to defend a place."""


def forbid(outlook: Outlook, step: Step, *, pursues: bool = False) -> Prohibition:
    """Raises RefusalError if any part of it could not be kept to. One who `pursues` is told to
    elsewhere in the line."""
    site, until = step.site, _fixed(outlook, step.until)
    site = None if site and site.feature == "here" else site
    ways = [*step.via, *([site] if site and site.limit and step.verb not in _DEEDS else [])]
    if site and site.beside_river and step.verb == "MARCH" and not site.over_there:
        raise RefusalError(Code.CANNOT, "He is on that side of the river already.")
    if step.formation or step.round or step.flank or step.waits_for or step.verb == "FORM":
        raise _cannot(step)
    if step.verb == "RETURN" and step.via and not site:
        return _no_going(outlook, step, ways, until)
    if step.verb == "MARCH" and step.source and not site and not step.via:
        return _no_retreat(step, step.source, until, pursues=pursues)
    if step.verb in ("WITHDRAW", "QUIT", "RETURN"):
        post = site if step.verb == "QUIT" else step.source
        return _no_retreat(step, post, until, pursues=pursues)
    if step.source or (step.via and site and step.verb != "PURSUE"):
        raise _cannot(step)
    if step.verb in ("MARCH", "PURSUE", "SUPPORT") and (ways or step.limit or _is_followed(step)):
        return _no_going(outlook, step, ways, until)
    if step.limit or (step.via and step.verb != "CROSS"):
        raise _cannot(step)
    match step.verb:
        case verb if verb in _DEEDS:
            return _banned(Ban(_DEEDS[verb], *_object(step, site), until=until))
        case "FIGHT" if site is None or _object(step, site) == (None, None):
            return (
                _banned(Ban(Deed.FIGHT, until=until))
                if until
                else Prohibition(Manner(stance=Stance.AVOID))
            )
        case "FIGHT":
            return _banned(Ban(Deed.ATTACK, *_object(step, site), until=until))
        case "PURSUE":
            if _object(step, site) != (None, None):
                raise RefusalError(Code.CANNOT, "Pursuit is forbidden whole: 'do not pursue'.")
            return _banned(Ban(Deed.PURSUE, until=until))
        case "CROSS":
            return Prohibition(_keep_off(outlook, site or next(iter(step.via), None), until))
        case "MARCH" if site and step.words.lower() in ("pass", "passing"):
            return _banned(limit(outlook, site, until))
        case "MARCH" if site and step.words.lower().endswith(("closer", "nearer")):
            raise RefusalError(
                Code.CANNOT, "Write 'hold', 'avoid PLACE' or 'do not go beyond PLACE'."
            )
        case "MARCH" if step.words.lower().startswith(_HASTENS):
            raise _cannot(step)
        case "MARCH" if site is None:
            return Prohibition(instead=Step("HOLD", until=step.until))
        case "MARCH" if site and not site.is_a_way and not site.enemy:
            return Prohibition(_keep_off(outlook, site, until))
        case verb if verb in _SAYS_NOTHING and not until and (site is None or verb != "HOLD"):
            return Prohibition()
        case _:
            raise _cannot(step)


def until_then(outlook: Outlook, branch: Branch) -> Manner | None:
    """What 'only if' forbids until its case has come."""
    step = next(iter(branch.steps), None)
    if step is None or step.forbidden or step.verb not in _FORBIDDEN_TILL_THEN:
        return None
    aimed = step.site if step.verb in (*_DEEDS, "CROSS") else None
    return forbid(
        outlook, Step(step.verb, None, step.words, site=aimed, until=branch.condition)
    ).manner


def lift_in_time(outlook: Outlook, draft: Draft) -> None:
    """'Do not cross yet. Cross at nine' forbids it only until then."""
    cases = [(s, s.waits_for) for s in draft.main.steps if not s.forbidden]
    cases += [(s, b.condition) for b in draft.provisos for s in b.steps if not s.forbidden]
    for ban in draft.main.steps:
        whole = ban.site is None or ban.site.feature == "river"
        if not ban.forbidden or ban.until or ban.verb not in _LIFTED_BY or ban.via or not whole:
            continue
        ends = {when for step, when in cases if step.verb in _LIFTED_BY[ban.verb]}
        later = draft.main.steps[[each is ban for each in draft.main.steps].index(True) :]
        if ban.verb == "CROSS" and not ends:
            over = [s for s in later if s.joint == "THEN" and _goes_over(outlook, draft, s)]
            ends = {step.waits_for for step in over[:1]}
        if ban.verb == "CROSS" and ban.joint == "OTHERWISE" and not ends:
            ends = {when for step, when in cases if _goes_over(outlook, draft, step)}
        if len(ends) == 1 and None not in ends:
            ban.until = ends.pop()
        elif ends and ban.verb == "CROSS":
            raise RefusalError(Code.CANNOT, "That both orders and forbids him to cross.")


def _goes_over(outlook: Outlook, draft: Draft, step: Step) -> bool:
    spot = step.site.spot if step.site and step.verb not in ("BOMBARD", "FIRE") else None
    return bool(spot and over_the_river(outlook.ground, draft.addressee.at, spot.at))


def only_permits(branch: Branch) -> bool:
    """'Fire only if fired upon' does not send him at anybody."""
    step, *rest = branch.steps
    answers = branch.condition == Senses(Omen.ATTACKED) and step.verb in ("ATTACK", "FIGHT", "FIRE")
    return answers and not (rest or step.site or step.via) and branch.manner == Manner()


def limit(outlook: Outlook, site: Site, until: Condition | None = None) -> Ban:
    """'No further than the mill', or 'not east of it'."""
    if site.feature == "river":
        return Ban(Deed.CROSS, until=until)
    if site.outside:
        raise RefusalError(
            Code.CANNOT, "Write 'avoid PLACE', or 'do not go beyond' a place or a hex."
        )
    place, bearing = site.limit or (site.place(), outlook.muster.front)
    place = site.place() if site.measured else place
    named = outlook.ground.named.get(place.at)
    name = named.name if named and named.at == place.at else None
    return Ban(Deed.PASS, Spot(place.at, name), bearing=bearing, until=until)


def short_of_goals(outlook: Outlook, start: Hex, tasks: Sequence[Task], manner: Manner) -> Manner:
    """'March to the ford, but do not cross it' stops him there, and sends him no other way."""
    goals = {task.to.at for task in tasks if isinstance(task, GoingTo) and task.to}
    banks = [t.to for t in tasks if isinstance(t, March) and " bank of " in (t.to.name or "")]
    near = [bank.at for bank in banks if not over_the_river(outlook.ground, start, bank.at)]
    crossings = (spot.at for spot in manner.avoiding if outlook.ground.at(spot.at).crossing)
    goals |= {at for at in crossings if any(distance(at, bank) == 1 for bank in near)}
    bans = tuple(
        Ban(Deed.CROSS if outlook.ground.at(spot.at).crossing else Deed.ENTER, spot)
        for spot in manner.avoiding
        if spot.at in goals
    )
    avoiding = tuple(spot for spot in manner.avoiding if spot.at not in goals)
    return evolve(manner, avoiding=avoiding, bans=(*bans, *manner.bans))


def on_the_near_bank(
    outlook: Outlook, draft: Draft, start: Hex, tasks: Sequence[Task], manner: Manner
) -> list[Task]:
    """Troops halt before a bridge unbidden. One who may not cross a ford is not sent into it."""
    bans = [ban for ban in manner.bans if ban.deed is Deed.CROSS and ban.until is None]
    pointer, kept = Pointer(outlook, draft.addressee), list(tasks)
    for number, task in enumerate(tasks):
        if not (isinstance(task, March) and is_a(outlook.ground, task.to.at, task.to.name, "ford")):
            continue
        if any(ban.place is None or ban.place.at == task.to.at for ban in bans):
            sides = (outlook.muster.retreat, outlook.muster.front)
            banks = [bank_of(pointer, side, task.to.at).place() for side in sides]
            kept[number] = evolve(task, to=min(banks, key=lambda bank: distance(bank.at, start)))
    return kept


def _cannot(step: Step) -> RefusalError:
    return RefusalError(
        Code.NOT_UNDERSTOOD,
        f"I cannot tell just what is forbidden with '{step.words or 'that'}'. You may forbid him "
        "to attack, charge, fire, pursue, retreat, cross, or enter or pass a place.",
    )


def _fixed(outlook: Outlook, until: Condition | None) -> Condition | None:
    return Strikes(outlook.clock + until.seconds) if isinstance(until, Lasts) else until


def _banned(ban: Ban) -> Prohibition:
    return Prohibition(Manner(bans=(ban,)))


def _object(step: Step, site: Site | None) -> tuple[Spot | None, str | None]:
    if site is None:
        return None, None
    if site.enemy is None:
        if site.friend or site.is_a_way or site.limit or site.feature == "river":
            raise _cannot(step)
        return site.place(), None
    if site.when or "stronger" in site.enemy.sorts:
        raise _cannot(step)
    contact = site.enemy.contact
    return (Spot(contact.at), contact.looks.kind) if contact else (site.enemy.near, site.enemy.kind)


def _is_followed(step: Step) -> bool:
    """'Do not follow them'."""
    return step.verb == "SUPPORT" and bool(step.site and step.site.enemy and not step.site.friend)


def _no_retreat(
    step: Step, place: Site | None, until: Condition | None, *, pursues: bool
) -> Prohibition:
    if step.via or (step.site and step.verb != "QUIT"):
        raise _cannot(step)
    manner = Manner(bans=(Ban(Deed.RETREAT, until=until),))
    if step.words.lower().startswith(_STIRS) and not pursues:
        manner = manner.amended(Manner(bans=(Ban(Deed.PURSUE, until=until),)))
    if place is None and step.verb != "QUIT":
        return Prohibition(manner)
    return Prohibition(manner, Step("DEFEND" if place else "HOLD", site=place))


def _no_going(
    outlook: Outlook, step: Step, ways: list[Site], until: Condition | None
) -> Prohibition:
    if _is_followed(step):
        return _banned(Ban(Deed.PURSUE, until=until))
    if step.verb == "SUPPORT":
        raise _cannot(step)
    manner = Manner(bans=(limit(outlook, step.limit, until),) if step.limit else ())
    for way in ways:
        beyond = Manner(bans=(limit(outlook, way, until),)) if way.limit else None
        manner = manner.amended(beyond or _keep_off(outlook, way, until))
    return Prohibition(manner)


def _keep_off(outlook: Outlook, site: Site | None, until: Condition | None) -> Manner:
    if (
        site is None
        or site.feature == "river"
        or (site.spot is None and site.feature in ("bridge", "crossing"))
    ):
        return Manner(bans=(Ban(Deed.CROSS, until=until),))
    if until is None:
        return (
            Manner(shunning=(site.terrain,)) if site.terrain else Manner(avoiding=(site.place(),))
        )
    deed = Deed.CROSS if outlook.ground.at(site.place().at).crossing else Deed.ENTER
    return Manner(bans=(Ban(deed, site.place(), until=until),))

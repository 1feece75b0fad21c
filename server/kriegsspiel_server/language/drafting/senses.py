"""Which sense a verb has where it stands, and whose step it begins."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import PLACES, SAME_PLACE, STAYS, Clerk, refuse
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.conditions import AttackedBy, Omen, Senses
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner, Spot, Stance, goals_of
from kriegsspiel_shared.geometry.hexes import distance

_MARCH_OR_ATTACK = ("go in", "go at")
_AIMS = ("target", "focus", "focus on", "concentrate on", "switch to")
_KEEPS = ("stay", "keep", "remain", "stick")
_ADVANCES = ("advance", "move forward", "push forward", "press forward", "push on", "press on")
STANDS = ("HOLD", "HALT", "DEFEND", "DEPLOY", "DENY")


def check_not_its_object(clerk: Clerk, verb: Token, what: Any, *, banned: bool) -> None:
    """A place with no verb is one to go to, but not in 'the mill, do not attack it'."""
    last = clerk.last
    if last is None or last.words or last.site is None or clerk.joint not in (None, "COMMA"):
        return
    if last.verb not in ("MARCH", "DEFEND") or last.forbidden:
        return
    it = what is not None and getattr(what.children[0], "type", "") == "IT"
    bars = banned and (last.placed or it or not clerk.joint)
    aimless = what is None and clerk.next_kind() not in PLACES
    fires = verb.type in ("BOMBARD", "FIRE", "IGNORE") and (aimless or it)
    there = last.placed and verb.type in HOSTILE and getattr(what, "data", "") == "enemy"
    if bars or fires or there or (last.site.is_a_way and not clerk.joint):
        raise refuse("Is he to go to that place? Put each verb before its place.")


def is_his_errand(clerk: Clerk) -> bool:
    """'Send the hussars to the mill, but do not fight' forbids it to the hussars."""
    return clerk.sent and clerk.joint != "STOP" and not clerk.drafts[clerk.chief.id].main.steps


def check_who(clerk: Clerk, verb: Token, *, banned: bool, theirs: bool) -> None:
    """A step after one unit's may be that unit's too, or its leader's."""
    unit, last = clerk.draft.addressee, clerk.last
    if banned or last is None or unit.id == clerk.chief.id or clerk.next_kind() == "with_troops":
        return
    assaults = verb.type in ("ATTACK", "OCCUPY", "CHARGE") and verb.lower() != "engage"
    guns = clerk.outlook.kind(unit).serves_guns and assaults and clerk.joint
    later = clerk.sent and clerk.joint == ("THEN" if clerk.lent else "STOP")
    run_on = clerk.lent and not clerk.sent and not clerk.joint and last.site is not None
    run_on &= not verb.lower().startswith("in ")
    detached = clerk.previous == "purpose" and clerk.branch.steps[0].verb == "DETACH"
    posted = detached or clerk.previous == "with_troops"
    posted &= last.verb in STANDS and not last.until
    later |= posted and verb.type in ("MARCH", *HOSTILE) and clerk.joint is not None
    if (guns and (theirs or not clerk.lent)) or ((later or run_on) and not theirs):
        raise refuse(
            f"Is it {unit.name} or {clerk.chief.name} who is to {verb}? Write to each apart."
        )


def as_it_stands(clerk: Clerk, verb: Token, what: Any) -> Any:
    """After a crossing, 'there' is the far bank."""
    last = clerk.last
    if last is None or last.forbidden or what is None:
        return what
    pronoun = str(what.children[0]).lower() if what.data == "mark" else ""
    spot = last.site.spot if last.site else None
    post = last.verb in ("WITHDRAW", "RETURN", *STANDS) or (
        last.verb == "MARCH" and spot and not spot.name
    )
    aims_at_it = pronoun == "it" and verb.type in HOSTILE and spot and post
    if aims_at_it and clerk.pointer.last_place() == spot and not clerk.pointer.named[-1].enemy:
        raise refuse(f"Name what he is to {verb}: 'it' would be where he stands.")
    beside = last.site and last.site.limit and last.verb == "MARCH"
    if pronoun == "it" and beside and verb.type in STANDS and clerk.pointer.last_place() != spot:
        raise refuse(f"Name what he is to {verb}, or write '{verb} there'.")
    over = pronoun == "there" or (pronoun == "it" and "bridgehead" in last.words.lower())
    return None if last.verb == "CROSS" and over and verb.type in STANDS else what


def check_run_on(clerk: Clerk, last: Step, verb: Token) -> None:
    """Two verbs with nothing between them may be one phrase, and not two steps."""
    bare = last.site is None and last.until is None and not last.via
    if bare and last.words and last.forbidden and last.verb not in ("FIGHT", *HOSTILE):
        raise refuse(f"Is '{verb}' ordered or forbidden? Put a stop before it, or 'or'.")
    puts_off = last.words.lower() in ("hold", "delay", "hold back", "hold off", "pause")
    noun = verb.type in HOSTILE or verb.lower() in ("advance", "march", "retreat", "crossing")
    if (
        bare
        and not last.forbidden
        and (last.verb in HOSTILE or (puts_off and noun and clerk.previous == "step"))
    ):
        raise refuse(f"I do not understand '{last.words} {verb}'. Join steps with 'then'.")


def is_idiom(clerk: Clerk, verb: Token, what: Any) -> bool:
    """Takes down a verb that does not mean here what it mostly does. True if that is all."""
    said, form = verb.lower().replace("-", " "), getattr(what, "data", None)
    if said in ("attack move", "a move", "amove"):
        clerk.amend(Manner(stance=Stance.ENGAGE))
    elif said == "look" and form == "onward":
        if not (clerk.last and clerk.last.verb in (*STAYS, "FORM")):
            raise refuse("Is he to 'face' that way, or to 'scout' there?")
        clerk.amend(Manner(facing=clerk.read(what).bearing))
        return True
    elif said in _AIMS and not _may_be_the_guns(clerk):
        last = clerk.last
        if not (what and last and last.verb in HOSTILE and last.site is None):
            raise refuse("Is he to 'attack' it, to 'bombard' it, or to 'march to' it?")
        clerk.aim(last, clerk.read(what, last.verb))  # 'Attack at nine, target the mill'.
        return True
    elif said == "flank" and clerk.last and clerk.last.verb in STAYS and not clerk.joint:
        if what is not None or clerk.next_kind() != "at":
            raise refuse("Name the place: 'screen PLACE', or 'defend NAME's left'.")
        clerk.last.site = None  # 'Screen the northern flank at the mill'.
        return True
    elif said == "follow" and (what is None or is_only_them(what)) and _may_be_either(clerk):
        raise refuse("Whom is he to follow? Name the friend, or write 'pursue'.")
    elif verb.type == "ATTACK" and what is None and _is_after_anothers_target(clerk):
        raise refuse(f"Name what {clerk.draft.addressee.name} is to {verb}.")
    elif verb.type == "CROSS" and has_crossed(clerk):
        raise refuse("He will be over the river by then. Forbid the other crossings instead.")
    elif what is not None and _names_the_attacker(what):
        _check_attacker(clerk)
    return False


def _is_after_anothers_target(clerk: Clerk) -> bool:
    """'The guns bombard the mill, the infantry attack'."""
    others = (draft for draft in clerk.drafts.values() if draft is not clerk.draft)
    aimed = any(s.verb in HOSTILE and s.site for draft in others for s in draft.main.steps)
    placed = any(isinstance(part, Tree) and part.data in PLACES for part in clerk.rest)
    return aimed and not (clerk.last or clerk.branch.condition or placed)


def _may_be_either(clerk: Clerk) -> bool:
    """A friend was named, and after him the enemy."""
    people = [site for site in clerk.pointer.named if site.friend or site.enemy]
    return any(site.friend for site in people) and not people[-1].friend


def _may_be_the_guns(clerk: Clerk) -> bool:
    last = clerk.last
    fires = last is not None and last.verb in ("BOMBARD", "FIRE")
    guns = clerk.outlook.kind(clerk.draft.addressee).serves_guns
    return fires or guns or clerk.next_kind() == "with_troops"


def has_crossed(clerk: Clerk) -> bool:
    return not clerk.last and clerk.branch.condition == Senses(
        Omen.CROSSING, clerk.draft.addressee.id
    )


def _check_attacker(clerk: Clerk) -> None:
    """His own attacker is the nearest enemy, and another's need not be."""
    condition = clerk.branch.condition
    if isinstance(condition, Senses | AttackedBy) and condition.unit:
        name = clerk.outlook.friends[condition.unit].name
        raise refuse(f"He cannot tell who attacks {name}. Write 'support {name}'.")


def check_no_other_attacker(clerk: Clerk) -> None:
    """'If Ney is attacked, attack them'."""
    condition = clerk.branch.condition
    theirs = isinstance(condition, AttackedBy) or (
        isinstance(condition, Senses) and condition.omen is Omen.ATTACKED
    )
    if theirs and len(clerk.branch.steps) == 1 and clerk.next_kind() not in PLACES:
        _check_attacker(clerk)


def check_object(clerk: Clerk, step: Step) -> None:
    site, said = step.site, step.words.lower()
    if site and site.bearing and step.verb == "OUTFLANK":
        raise refuse("Give the target and the side: 'attack the mill from the south'.")
    if (
        site
        and step.forbidden
        and said == "take"
        and (site.feature == "road" or is_water(clerk, site))
    ):
        raise refuse("Write 'do not attack' it, or 'avoid' it.")
    if site and said == "get" and (site.friend or site.enemy or _is_named(clerk, site)):
        raise refuse("Write 'attack', 'march to' or 'join'.")
    if site and site.friend and said == "back":
        step.verb = "SUPPORT"
    if site and site.enemy and not site.friend and (step.verb == "QUIT" or said == "shadow"):
        raise refuse(f"I cannot tell what '{step.words}' asks of him there. Name a place.")
    if site and site.feature == "deed" and step.verb == "JOIN":
        step.verb = "SUPPORT"  # 'Join his attack'.
    if site and site.friend and said in ("scout for", "spot for"):
        raise refuse(f"Say where he is to scout: 'scout ahead of {site.friend.name}'.")
    if site and site.limit and said == "pass" and not (step.forbidden or clerk.rest):
        raise refuse("Say where he is to go, and give the way with 'via'.")
    if site and goes_with_a_friend(clerk, step, site, abreast=True):
        return
    if site and ((site.limit and said in _MARCH_OR_ATTACK) or (step.forbidden and said == "go in")):
        step.verb = "MARCH"
        return
    if site is None or site.spot is None or site.enemy or site.limit or site.feature == "here":
        return
    if said == "pass" and is_water(clerk, site) and not step.forbidden:
        step.verb = "CROSS"
    if said == "push" and not site.friend:
        step.verb = "ATTACK"
    if said in _MARCH_OR_ATTACK and _goes_in_peace(clerk):
        step.verb = "MARCH"
    elif said in _MARCH_OR_ATTACK and not site.friend:
        raise refuse("Is he to 'attack' it, or to 'march to' it?")
    if said == "cross" and not step.forbidden and not is_water(clerk, site):
        raise refuse("That is no bridge or ford. Write 'march to' it, or 'via' it.")


def goes_with_a_friend(clerk: Clerk, step: Step, site: Site, *, abreast: bool) -> bool:
    """'Stay beside Ney' is to go where he does. On another side of him, it may be a post."""
    friend, said = site.moves_with, step.words.lower()
    if friend is None or step.forbidden:
        return False
    name = "me" if friend.id == clerk.outlook.me.id else friend.name
    keeps = step.verb == "HOLD" and said.startswith(_KEEPS) and "reserve" not in said
    if keeps and site.close_by and not site.limit:
        step.verb, step.site = "SUPPORT", Site(friend=friend)
        return True
    where = site.spot.name if site.spot and site.spot.name else f"behind {name}"
    assaults = step.verb in ("ATTACK", "CHARGE") and said not in _MARCH_OR_ATTACK
    if assaults and site.limit and not site.measured:
        raise refuse(f"Name what he is to {step.words}, or write 'support {name}'.")
    if keeps or (abreast and said in _ADVANCES and site.limit and not site.measured):
        raise refuse(f"Is he to 'follow {name}', or to 'take position {where}' and stay there?")
    return False


def _goes_in_peace(clerk: Clerk) -> bool:
    """As in 'go in the mill and stay there', or 'go at the mill, passing by the ford'."""
    later = (word for part in clerk.rest if isinstance(part, Tree) for word in part.children)
    words = [str(word).lower() for word in later if isinstance(word, Token)]
    return bool(words) and words[0].startswith(("stay", "rest", "wait", "remain", "passing"))


def _is_named(clerk: Clerk, site: Site) -> bool:
    names = {place.name for place in clerk.outlook.ground.places}
    return site.spot is not None and site.feature != "there" and site.spot.name in names


def is_water(clerk: Clerk, site: Site) -> bool:
    crossing = site.spot is not None and clerk.outlook.ground.at(site.spot.at).crossing
    return crossing or site.feature == "river"


def check_bound_for(clerk: Clerk, friend: Friend, site: Site) -> None:
    """One who supports a friend goes where he does, so a place can only say where that is."""
    spot = site.place()
    if not is_bound_for(clerk, friend, spot):
        place = spot.name or spot.at
        raise refuse(
            f"As far as you know, {friend.name} is not at {place} or bound for it. "
            f"Write 'support {friend.name}', or else send him to {place}."
        )


def is_bound_for(clerk: Clerk, friend: Friend, spot: Spot) -> bool:
    told, leader = clerk.outlook.knowledge.told, clerk.outlook.leader_for(friend)
    sent = [told[each.id].order.tasks for each in (friend, leader) if each.id in told]
    sent += [each.duty.tasks for each in (friend, leader) if each.duty]
    goals = [friend.at, *(goal for tasks in sent for goal in goals_of(tasks))]
    if draft := clerk.drafts.get(friend.id):
        goals += [s.site.spot.at for s in draft.main.steps if s.site and s.site.spot]
    return any(distance(goal, spot.at) <= SAME_PLACE for goal in goals)


def _names_the_attacker(what: Tree[Token]) -> bool:
    return any(what.scan_values(lambda word: str(word).lower().startswith(("attacker", "assail"))))


def is_only_them(what: Tree[Token]) -> bool:
    return all(word.type in ("THEM", "HIM") for word in what.scan_values(bool))

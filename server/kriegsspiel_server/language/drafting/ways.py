"""The clauses that say by which way, from which side, and how far."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import STAYS, STEPS, Clerk, refuse
from kriegsspiel_server.language.drafting.places import at, avoid, going_step, toward
from kriegsspiel_server.language.drafting.senses import has_crossed, is_water
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing.site import Enemy, Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.orders import Manner, Stance
from kriegsspiel_shared.geometry.hexes import distance


def via(clerk: Clerk, *parts: Any) -> None:
    """'The guns by the mill' says where they are, and 'go by the mill' which way."""
    *negation, word, tree = parts
    last = clerk.last
    clerk.shuns_the_way = bool(negation or (last and last.forbidden and not clerk.joint))
    if negation:
        avoid(clerk, tree)
    elif getattr(tree, "data", "") == "bank" and not _is_at_a_place(tree):
        raise refuse("He cannot follow a bank. Give the way by places: 'via the mill'.")
    elif (site := clerk.glance(tree)).bearing and not site.metres:
        going_step(clerk).round = site.bearing
    elif site.friend and word.lower().startswith("us"):
        raise refuse(f"Say what {site.friend.name} is to do: 'send', or an order of its own.")
    elif word.lower() == "by" and (_has_unplaced_enemy(clerk) or _wants_a_post(clerk)):
        at(clerk, tree)
    else:
        shoots = last and last.verb in ("BOMBARD", "FIRE") and word.lower() in ("across", "over")
        if shoots and site.feature != "river" and not clerk.joint:
            raise refuse("Guns fire straight at their target. Name only that.")
        if has_crossed(clerk) and is_water(clerk, site):
            raise refuse("He will be over the river by then. Forbid the other crossings instead.")
        step = going_step(clerk)
        step.via.append(site)
        if step.forbidden and site.spot:
            clerk.pointer.elsewhere.add(site.spot.at)
        step.across = word.lower() in ("across", "over")
        step.through = word.lower().endswith(("through", "thru"))
        step.on_axis = "axis" in word.lower()


def on_way_to(clerk: Clerk, words: Token, goal: Any) -> None:
    """The place is where he is going, and never that of the deed that is done on the way."""
    last = clerk.last if not clerk.joint else None
    aimed = last.site if last and not last.forbidden else None
    if "road" in words.lower() and not (aimed and aimed.enemy):
        if last and last.verb in STAYS and last.site is None:
            at(clerk, Tree("road_to", [goal]))
        else:
            by_road(clerk, words)
            clerk.previous = "by_road"
            toward(clerk, goal)
        return
    if last and last.verb in ("MARCH", "WITHDRAW") and not (last.site or last.forbidden):
        toward(clerk, goal)  # 'Continue on your way to the mill'.
        return
    site = clerk.read(goal, "MARCH")
    theirs = "road" in words.lower() or words.lower().startswith("on the march")
    if last and aimed and _is_any_fight(last, aimed) and (aimed.when or not theirs):
        clerk.branch.steps.remove(last)
        if aimed.when:
            clerk.draft.provisos.remove(clerk.branch)
            clerk.branch, clerk.trailing = clerk.draft.main, False
        clerk.amend(Manner(stance=Stance.ENGAGE))
        if "road" in words.lower():
            clerk.amend(Manner(shunning=("open",)))
    steps = [s for s in clerk.branch.steps if not s.forbidden and s.verb != "FORM"]
    going = len(steps) == 1 and steps[0].site is not None and steps[0].site.spot == site.spot
    banned = any(step.forbidden for step in clerk.branch.steps)
    if going and (steps[0].verb == "MARCH" or not banned) and steps[0] is not last:
        return
    if steps or _has_a_deed_to_come(clerk):
        raise refuse(
            "Say first where he is to go, and then what to do on the way: 'via PLACE', "
            "'engage on contact' or 'if you see cavalry, ...'."
        )
    clerk.aim(clerk.add(Step("MARCH", words="march")), site)


def _has_a_deed_to_come(clerk: Clerk) -> bool:
    """'On the way to the mill, scout the farm'."""
    for part in clerk.rest:
        kind = part.type if isinstance(part, Token) else part.data
        if kind in ("THEN", "STOP", "proviso"):
            break
        if isinstance(part, Tree) and kind in STEPS and not kind.startswith("no_"):
            return getattr(part.children[0], "type", "") != "NOT"
    return False


def _is_at_a_place(bank: Any) -> bool:
    return any(getattr(part, "type", "") in ("PLACE", "HEX") for part in bank.scan_values(bool))


def _wants_a_post(clerk: Clerk) -> bool:
    """'Wait by the ford'."""
    last = clerk.last
    if last is None or clerk.joint or last.forbidden or last.verb not in (*STAYS[:4], "FORM"):
        return False
    return last.site is None or (last.site.feature == "river" and not last.site.beside_river)


def _has_unplaced_enemy(clerk: Clerk) -> bool:
    site = clerk.last.site if clerk.last and not clerk.joint else None
    return bool(site and site.enemy and not site.spot and not site.enemy.near)


def round_(clerk: Clerk, tree: Any) -> None:
    """'Round the north' is a way, and 'round the wood' avoids it."""
    if tree.data == "edge" and tree.children[0].type == "THAT_PART":
        tree = Tree("offset", [None, *tree.children])  # 'Round the north of the mill'.
    site = clerk.glance(tree)
    if site.bearing and not site.metres:
        going_step(clerk).round = site.bearing
    elif any(getattr(each, "value", "") == "rear" for each in tree.children):
        raise refuse("Round by which side? Give a place to go by: 'via 12,10'.")
    elif site.limit:
        going_step(clerk).via.append(site)
    elif _has_unplaced_enemy(clerk) or (
        clerk.last and clerk.last.verb != "MARCH" and clerk.last.site is None and not clerk.joint
    ):
        at(clerk, tree)
    elif site.enemy:
        raise refuse("Round him by which way? Give a place to go by: 'via 12,10'.")
    elif clerk.previous == "stance":
        toward(clerk, tree)
    else:
        avoid(clerk, tree)


def by_that_road(clerk: Clerk, point: Token) -> None:
    going_step(clerk).round = point.value
    by_road(clerk, point)


def by_road(clerk: Clerk, _: Token) -> None:
    if clerk.last and clerk.last.forbidden and not clerk.joint:
        clerk.last.via.append(Site(feature="road"))
    else:
        clerk.amend(Manner(shunning=("open",)))


def _from(clerk: Clerk) -> Step:
    if clerk.last is None or clerk.joint not in (None, "COMMA"):
        raise refuse("'From' must follow the step that it belongs to.")
    return clerk.last


def from_(clerk: Clerk, tree: Any) -> None:
    step = _from(clerk)
    if step.verb in HOSTILE and tree.data in ("wing", "whose_flank"):
        raise refuse("Give the side by the compass: 'from the north'.")
    if step.site and step.site.when:
        raise refuse("He cannot tell where the enemy comes from. Say where he is to be met.")
    if step.site and step.site.enemy and "fleeing" in step.site.enemy.sorts:
        at(clerk, tree)
    elif (source := clerk.glance(tree)).enemy != Enemy() or step.verb not in STAYS:
        step.source = source


def from_flank(clerk: Clerk, side: Token) -> None:
    _from(clerk).flank = side.value


def limit(clerk: Clerk, word: Token, tree: Any) -> None:
    last = clerk.last
    if word.value == "reach" and last and last.verb == "MARCH" and _is_short(clerk, last, tree):
        clerk.aim(last, clerk.read(tree, "MARCH"))  # 'Advance on the mill as far as the ford'.
    elif word.value == "reach" and not (last and last.verb == "PURSUE"):
        toward(clerk, tree)
    elif last and last.site is None and last.verb == "MARCH" and word.lower().startswith("only"):
        clerk.aim(last, clerk.read(tree))
        last.limit = last.site
    elif last and last.site is None and last.verb == "MARCH" and not clerk.joint:
        if last.words.lower().startswith(("advance", "push", "press")) and not last.forbidden:
            raise refuse("Is he to go there? Write 'advance to' it, or 'do not go beyond' it.")
        last.forbidden, last.limit = True, clerk.read(tree)
    elif last and last.site is None and last.verb in ("MARCH", "SCOUT", "WITHDRAW"):
        clerk.aim(last, clerk.read(tree))
    else:
        (last or clerk.add(Step("MARCH", forbidden=True, negated=True))).limit = clerk.read(tree)


def _is_short(clerk: Clerk, step: Step, tree: Any) -> bool:
    if step.forbidden or clerk.joint == "THEN" or not (step.site and step.site.spot):
        return False
    start = clerk.pointer.here = (clerk.came_from or clerk.draft.addressee).at
    spot = clerk.glance(tree).spot
    return bool(spot and distance(start, spot.at) < distance(start, step.site.spot.at))


def _is_any_fight(step: Step, site: Site) -> bool:
    """It is to fall on whatever enemy there may be."""
    enemy = site.enemy
    anyone = enemy and not (enemy.kind or enemy.contact or enemy.near or enemy.sorts - {"nearest"})
    plain = not (step.until or step.waits_for or step.formation or step.via or step.source)
    return bool(anyone and plain and step.verb in ("ATTACK", "CHARGE", "FIGHT"))

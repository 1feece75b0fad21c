"""Steps that were written one after another, but that are parts of one journey."""

from attrs import evolve

from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing.landscape import over_the_river
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, distance, lies_beyond
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.protocol.answer_codes import Code

_GOES = ("MARCH", "ATTACK", "OCCUPY", "CHARGE", "SCOUT", "SCREEN", "DEFEND", "DEPLOY", "WITHDRAW")
_ONWARD = ("MARCH", "ATTACK", "OCCUPY", "CHARGE", "WITHDRAW")
_DETOUR = 2
"""A place is on the way if it makes the way no more hexes longer than this."""


def as_journeys(ground: Ground, start: Hex, steps: list[Step]) -> list[Step]:
    """`start` is where the first step finds him."""
    kept: list[Step] = []
    for step in steps:
        last = kept[-1] if kept else None
        goal = _goal(last) if last else None
        if last and goal and _is_its_way(ground, start, goal, step):
            way = [*step.via, step.site] if step.site else step.via
            last.via = [*last.via, *(each for each in way if each not in last.via)]
            last.waits_for = last.waits_for or step.waits_for
            last.formation = last.formation or step.formation
        elif last and goal and _ends_it_early(start, goal, last, step):
            kept[-1] = evolve(
                step,
                joint=last.joint,
                via=[*last.via, *step.via],
                round=last.round,
                waits_for=last.waits_for,
                formation=step.formation or last.formation,
            )
        else:
            if last and goal:
                _check_comes_later(ground, start, goal, last, step)
            kept.append(_with_its_side(start, last, step) if last else step)
            start = goal or start
    return kept


def _goal(step: Step) -> Hex | None:
    site = step.site
    if step.verb not in _GOES or site is None or site.friend or site.feature == "here":
        return None
    spot = site.spot or (site.enemy.near if site.enemy else None)
    return spot.at if spot else None


def _is_its_way(ground: Ground, start: Hex, goal: Hex, step: Step) -> bool:
    """'Attack the mill, cross at the ford' does not bring him back over the ford."""
    passes = step.verb == "MARCH" and step.site is None and bool(step.via)
    way = step.site or next(reversed(step.via), Site(feature="river"))
    wet = way.feature == "river" or bool(way.spot and ground.at(way.spot.at).crossing)
    if not (passes or step.verb == "CROSS") or step.until or step.words.lower() == "recross":
        return False
    if not (wet and over_the_river(ground, start, goal)):
        return passes and not wet and step.joint in ("COMMA", "BUT") and not step.waits_for
    if step.joint == "THEN":
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            "He will be over the river by then. Give the crossing with 'via', or write 'recross'.",
        )
    return True


def _ends_it_early(start: Hex, goal: Hex, march: Step, step: Step) -> bool:
    """'Go towards the mill and stop at the ford'."""
    stops = step.verb == "HALT" or (step.verb == "HOLD" and step.words.lower() == "wait")
    if march.verb != "MARCH" or march.until or not stops or step.joint == "THEN" or step.waits_for:
        return False
    site = step.site
    if site is None or site.spot is None or site.friend or site.feature in ("here", "there"):
        return False
    return _is_on_the_way(start, goal, site.spot.at)


def _is_on_the_way(start: Hex, goal: Hex, spot: Hex) -> bool:
    far, short = distance(start, goal), distance(start, spot)
    return short < far and short + distance(spot, goal) <= far + _DETOUR


def _check_comes_later(ground: Ground, start: Hex, goal: Hex, first: Step, then: Step) -> None:
    """In 'attack the mill, forming line at the ford', the last step is to come first."""
    if then.joint == "THEN" or first.until or then.waits_for or first.verb not in _ONWARD:
        return
    spot = then.site.spot.at if then.site and then.site.spot and not then.site.friend else None
    here = spot == goal or bool(then.site and then.site.feature in ("here", "there"))
    meanwhile = then.joint != "AND" and then.words.lower().partition(" ")[0].endswith("ing")
    meanwhile = meanwhile and not here and (spot is not None or then.verb in HOSTILE)
    passed = then.verb in ("FORM", "DEPLOY", "OCCUPY") and first.verb != "WITHDRAW"
    if spot and passed and not here and then.words.lower().startswith("tak"):
        meanwhile |= ground.at(spot).crossing and over_the_river(ground, start, goal)
    passed = bool(
        spot and passed and distance(spot, goal) > 2 and _is_on_the_way(start, goal, spot)
    )
    if meanwhile or passed:
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            "Give the steps in the order in which they are to be done, and the way with 'via'.",
        )


def _with_its_side(start: Hex, first: Step, step: Step) -> Step:
    """In 'go north and take the mill', the direction may be left out only if the mill lies so."""
    way = first.site
    vague = first.verb == "MARCH" and way and way.bearing and not (way.metres or first.until)
    if not (vague and way and way.bearing) or step.joint == "THEN" or step.waits_for:
        return step
    if step.verb == "CROSS" and not step.via and (not step.site or step.site.feature == "river"):
        raise RefusalError(Code.INCOMPLETE, "Name the bridge or ford at which he is to cross.")
    goal = _goal(step)
    if goal and not (
        step.via or step.round or step.source or lies_beyond(goal, start, way.bearing)
    ):
        return evolve(step, round=way.bearing)
    return step

"""Two verbs that make one step."""

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.site import Enemy
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

_TRAVELS = HOSTILE | {"MARCH", "WITHDRAW", "RETURN", "SCOUT", "SCREEN", "DEFEND", "DEPLOY", "JOIN"}
_TRAVELS |= {"SUPPORT", "RELIEVE", "HOLD", "HALT", "CROSS", "DENY"}
_JOINS_IN = ("ATTACK", "FIGHT")
_AS_ONE = (None, "AND", "COMMA")
_URGING = (Step("MARCH", words="hurry"), Step("MARCH", words="go"))


def merged_steps(outlook: Outlook, steps: list[Step]) -> list[Step]:
    """'Go and take the mill', 'stop and withdraw' and 'cross and attack' are each one step."""
    merged: list[Step] = []
    for step in steps:
        last = merged[-1] if merged else None
        shelled = any(each.verb in ("BOMBARD", "FIRE") for each in merged)
        if last and last.until is None and _only_leads_into(outlook, last, step):
            merged.pop()
            crossing = [last.site] if last.verb == "CROSS" and last.site else []
            step = evolve(
                step,
                via=[*last.via, *crossing, *step.via],
                round=step.round or last.round,
                formation=step.formation or last.formation,
                waits_for=last.waits_for or step.waits_for,
            )
        elif (
            last and step.verb == "SUPPORT" and step.site is None and last.site and last.site.limit
        ):
            continue  # 'Behind him, in support'.
        elif (
            last and last.verb == "TO_GUNS" and step.verb in _JOINS_IN and _is_there(_unaimed(step))
        ):
            step = evolve(step, verb="FIGHT", site=None)
        elif last and _is_at_its_defenders(last, step):
            continue
        elif last and step.verb == "MARCH" and step.site and _breaks_through(last):
            # 'Smash through the mill and drive on to the farm'.
            way = last.via[-1]
            last.across = outlook.ground.at(way.place().at).crossing
            if not last.across:
                last.site = last.via.pop()
        elif last and not last.words and step.verb in _JOINS_IN and _is_its_verb(last, step):
            merged[-1] = evolve(step, site=last.site, via=[*last.via, *step.via], joint=last.joint)
            continue
        elif last and last.verb == "MARCH" and step.verb == "SCOUT" and _is_there(step):
            last.verb = "SCOUT"  # 'Go to the mill and look round'.
            continue
        elif last and last.verb == step.verb == "CROSS" and _is_a_bridgehead(step):
            last.words, last.until = step.words, step.until
            continue
        elif last and step.verb == "MARCH" and step.words.endswith("ing") and step.site is None:
            if step.words.lower().startswith("keep") and not (step.until or step.via):
                raise RefusalError(Code.INCOMPLETE, "Is he to go on beyond it? Say where to.")
            # 'Attack the mill, going by the ford'.
            last.via, last.round = [*last.via, *step.via], last.round or step.round
            last.formation = last.formation or step.formation
            last.until = last.until or step.until
            continue
        elif last and last.site and evolve(step, joint=None, words=step.words.lower()) in _URGING:
            continue
        elif last and _only_halts(last) and step.verb in ("FORM", "DEPLOY") and not step.site:
            merged.insert(-1, evolve(step, joint=last.joint))  # 'Halt and form line'.
            continue
        elif (
            last
            and step.verb == "ATTACK"
            and _is_there(_unaimed(step))
            and _reaches(last)
            and not shelled
        ):
            last.verb, last.words = "ATTACK", step.words
            last.source, last.flank = step.source, step.flank
            continue
        merged.append(step)
    return merged


def _is_at_its_defenders(assault: Step, step: Step) -> bool:
    """'Storm the mill and destroy them' does not send him on at whoever is nearest."""
    placed = assault.verb in ("ATTACK", "OCCUPY", "CHARGE") and assault.site and assault.site.spot
    plain = _is_there(_unaimed(step)) and not (step.formation or step.source or step.flank)
    again = step.words.lower().endswith(("again", "hold"))
    return bool(placed and plain and step.verb == "ATTACK" and not (again or assault.until))


def _breaks_through(step: Step) -> bool:
    way = step.via[-1] if step.via and step.through and step.site is None else None
    return bool(step.verb in ("ATTACK", "CHARGE") and way and way.spot and not way.feature)


def _is_its_verb(place: Step, verb: Step) -> bool:
    """'The mill, attack'."""
    bare = place.verb == "MARCH" and place.site and not (place.until or place.waits_for)
    return bool(bare and verb.site is None and verb.joint in (None, "COMMA"))


def _is_a_bridgehead(step: Step) -> bool:
    """After a crossing, it is on the bank that he has come to."""
    there = step.site is None or step.site.feature in ("river", "there", "here")
    return "bridgehead" in step.words.lower() and there and not (step.via or step.waits_for)


def _only_halts(step: Step) -> bool:
    return step.verb == "HALT" and not (step.site or step.until or step.waits_for)


def _unaimed(step: Step) -> Step:
    """'Attack him' names no more of a target than 'attack' does."""
    return evolve(step, site=None) if step.site and step.site.enemy == Enemy() else step


def _reaches(step: Step) -> bool:
    site, plain = step.site, step.verb == "MARCH" and not (step.until or step.source)
    return bool(plain and site and site.spot and site.spot.name and not (site.friend or site.limit))


def _is_there(step: Step) -> bool:
    return step.joint in ("AND", None) and not (
        step.site or step.via or step.until or step.waits_for
    )


def _only_leads_into(outlook: Outlook, first: Step, then: Step) -> bool:
    site = first.site
    if first.verb in ("CEASE", "IGNORE"):
        return then.verb != "FORM" or first.verb == "IGNORE"
    if first.verb in ("MARCH", "DEPLOY") and then.verb == "FORM":
        return site is None and not first.via and not first.formation and then.joint is None
    if first.verb in ("HOLD", "HALT") and then.verb == "AWAIT":
        return site is None or site.feature == "here"
    if _reaches(first) and then.verb in ("BOMBARD", "FIRE") and then.joint == "AND":
        # 'March to the mill and bombard it' brings the guns only within range.
        same = site and then.site and then.site.spot == site.spot
        if same and not then.waits_for and first.words.lower() != "approach":
            return True
    if then.waits_for or (then.verb not in _TRAVELS and then.verb != "TO_GUNS"):
        return False
    leads_on = then.site is not None and then.site.feature != "here" and not then.site.is_a_way
    bare = site is None or site.feature == "here"
    if first.verb == "CROSS":
        there = then.site and then.site.spot and site and site.spot == then.site.spot
        return (
            leads_on
            and not there
            and then.verb not in ("BOMBARD", "FIRE")
            and (
                not site
                or not site.spot
                or landscape.is_a(outlook.ground, site.spot.at, None, "crossing")
                or site.feature == "river"
            )
        )
    if first.verb == "OUTFLANK" and site is None and first.via:
        return leads_on and then.joint == "AND" and then.verb in ("ATTACK", "CHARGE", "OCCUPY")
    if first.verb in ("ATTACK", "CHARGE") and site is None and first.via:
        # 'Smash through the ford and take the mill'.
        return leads_on and then.joint == "AND" and then.verb in (first.verb, "OCCUPY")
    if first.verb == then.verb and first.verb in HOSTILE and site is None and not first.via:
        return then.joint != "THEN"  # 'Charge! Charge the guns!'
    if first.verb == "QUIT" and site and not (first.via or first.formation) and leads_on:
        return True
    if first.verb == "HALT":
        return bare
    if then.joint not in _AS_ONE and not (
        then.joint == "STOP" and first.verb in (then.verb, "MARCH", "WITHDRAW", "RETURN")
    ):
        return False
    if first.verb == "HOLD":
        awaits = first.words.lower().startswith(("await", "wait for"))
        awaits = awaits or (first.words.lower() == "wait" and then.joint == "AND")
        return bare and then.verb != "HOLD" and not awaits
    if first.verb in ("WITHDRAW", "RETURN", "QUIT"):
        return (bare or first.verb == "QUIT") and then.verb in (
            "DEFEND",
            "WITHDRAW",
            "RETURN",
            "JOIN",
            "MARCH",
        )
    if first.verb in ("MARCH", "TURN"):
        vague = site is not None and (site.feature == "road" or (site.is_a_way and not site.metres))
        if first.via and not leads_on:
            return False
        return (bare and then.verb not in ("HOLD", "HALT")) or ((bare or vague) and leads_on)
    return False

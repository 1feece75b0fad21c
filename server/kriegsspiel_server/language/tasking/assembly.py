"""From the steps of a draft to the tasks of an order."""

from itertools import pairwise

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Branch, Draft, Step
from kriegsspiel_server.language.pointing.site import Enemy, Site
from kriegsspiel_server.language.tasking.audit import (
    check_bans_hold_throughout,
    check_bans_show,
    check_heading,
    check_in_range,
    check_nothing_is_invented,
    check_nothing_is_lost,
    check_times_run_on,
)
from kriegsspiel_server.language.tasking.conflicts import (
    STANDS,
    check_forced,
    check_goes,
    check_has_an_end,
    check_pursuit,
    check_reports,
    check_stays,
)
from kriegsspiel_server.language.tasking.forbidding import (
    forbid,
    lift_in_time,
    limit,
    on_the_near_bank,
    only_permits,
    short_of_goals,
    until_then,
)
from kriegsspiel_server.language.tasking.journey import as_journeys
from kriegsspiel_server.language.tasking.merging import merged_steps
from kriegsspiel_server.language.tasking.restating import without_restatements
from kriegsspiel_server.language.tasking.tasker import Tasker
from kriegsspiel_server.language.tasking.verbs import add_step
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.conditions import (
    Arrives,
    AttackedBy,
    Clear,
    Holds,
    Omen,
    Sees,
    Senses,
    Strikes,
)
from kriegsspiel_server.model.orders import (
    NO_HALT,
    Ban,
    Deed,
    Form,
    Hold,
    Manner,
    Order,
    Proviso,
    Spot,
    Stance,
    Task,
    Until,
)
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import bearing, turned
from kriegsspiel_shared.protocol.answer_codes import Code

_AIMED = (HOSTILE - {"FIGHT"}) | {"SCOUT", "SCREEN", "DEFEND", "HOLD"}
_STUBBORN = orders.Defend | Hold | orders.Attack | orders.Charge | orders.March
"""To do one of these at all costs is never to fall back from it."""
_ADVANCES = ("adv", "push", "press", "overext", "stray", "ventur", "continu")
_PLACING = ("position", "yoursel", "post", "station")


def assemble(outlook: Outlook, draft: Draft) -> Order:
    lift_in_time(outlook, draft)
    main, manner = _tasks(outlook, draft, draft.main, [])
    check_bans_hold_throughout(draft)
    check_times_run_on(draft)
    starts = None
    first = next((step for step in draft.main.steps if not step.forbidden), None)
    if (
        first
        and isinstance(first.waits_for, Strikes)
        and main[:2] == [Hold(), Until(first.waits_for)]
    ):
        starts, main = first.waits_for.time, main[2:]
    provisos = []
    for branch in draft.provisos:
        assert branch.condition
        if branch.exclusive and (ban := until_then(outlook, branch)):
            manner = manner.amended(ban)
            if only_permits(branch):
                continue
        tasks, then = _tasks(outlook, draft, branch, main)
        if any(step is draft.resolute for step in branch.steps):
            then, draft = (
                then.amended(Manner(bans=(Ban(Deed.RETREAT),))),
                evolve(draft, resolute=None),
            )
        follows = len(main) == 1 and isinstance(main[0], orders.Support)
        if follows and tasks == main and then == Manner() and _is_an_attack(branch):
            continue  # 'Follow him, and support him if he is attacked'.
        picks = bool(then.avoiding or then.shunning)
        if not picks and any(step.picks_ground for step in branch.steps):
            raise RefusalError(
                Code.CANNOT,
                "Is that way for the whole order, or only for that case? Put the 'if' first.",
            )
        if tasks or then.facing or then.stance or then.bans or then.forced or picks:
            proviso = Proviso(branch.condition, tuple(tasks), then.facing, then.stance, then.bans)
            ground = evolve(proviso, avoiding=then.avoiding, shunning=then.shunning)
            provisos.append(evolve(ground, reports=then.reports, forced=then.forced))
        elif not then.reports:
            raise RefusalError(Code.INCOMPLETE, "A condition must be followed by something to do.")
        elif all(each is branch or each.condition != branch.condition for each in draft.provisos):
            provisos.append(Proviso(branch.condition, ()))
    stands = any(isinstance(task, _STUBBORN) for task in main)
    if draft.resolute and stands and not any(ban.deed is Deed.RETREAT for ban in manner.bans):
        manner = manner.amended(Manner(bans=(Ban(Deed.RETREAT, until=_cost_is_paid(draft)),)))
    order = Order(draft.addressee.id, tuple(main), evolve(manner, provisos=tuple(provisos)), starts)
    if order == Order(order.to, ()):
        raise RefusalError(Code.INCOMPLETE, "That does not say what he is to do.")
    check_nothing_is_lost(draft, order)
    check_bans_show(outlook, draft, order, pursues=_is_to_pursue(draft))
    check_nothing_is_invented(draft, order)
    check_heading(draft, order, outlook.muster.front)
    check_in_range(outlook, draft)
    check_pursuit(draft, order)
    check_reports(outlook, draft, order)
    return order


def _is_an_attack(branch: Branch) -> bool:
    return isinstance(branch.condition, Senses) and branch.condition.omen is Omen.ATTACKED


def _cost_is_paid(draft: Draft) -> Holds | None:
    """In 'take the mill at all costs, then march on', it is only the taking that is so."""
    step, later = draft.resolute, draft.main.steps[-1:]
    spot = step.site.spot if step and step.verb in HOSTILE and step.site else None
    goes_on = any(each is not step and each.verb not in STANDS for each in later)
    return Holds(spot.at, spot.name, ours=True) if spot and goes_on else None


def _tasks(
    outlook: Outlook, draft: Draft, branch: Branch, before: list[Task]
) -> tuple[list[Task], Manner]:
    check_forced(branch)
    _share(branch.steps)
    manner, steps = branch.manner, [evolve(step) for step in branch.steps if not step.forbidden]
    for step in branch.steps:
        if bound := _stays_within(outlook, step, branch):
            manner = manner.amended(Manner(bans=(bound,)))
            place = steps.index(step)
            del steps[place]
            for then in steps[place : place + 1]:
                then.waits_for = then.waits_for or (step.until if then.joint == "THEN" else None)
        elif post := _look_out(step):
            front = bearing(post.place().at, step.site.place().at) if step.site else None
            manner = manner.amended(Manner(facing=front, reports=True))
            place = steps.index(step)
            steps[place] = evolve(step, verb="DEFEND", words="post", site=post, source=None)
        elif front := _only_watches(step, branch, draft):
            manner = manner.amended(Manner(facing=front, reports=step.verb == "SCREEN"))
            steps.remove(step)
        elif step.forbidden:
            prohibition = forbid(outlook, step, pursues=_is_to_pursue(draft))
            manner = manner.amended(prohibition.manner)
            if prohibition.instead and prohibition.instead.until:
                steps.insert(
                    sum(not s.forbidden for s in branch.steps[: branch.steps.index(step)]),
                    prohibition.instead,
                )
            elif prohibition.instead and all(each.verb == "FORM" for each in steps):
                steps.append(prohibition.instead)
            elif prohibition.instead:
                check_stays(step, prohibition.instead, branch)
                if prohibition.manner == Manner():
                    manner = manner.amended(_rooted(step, steps))
            elif prohibition.manner == Manner():
                check_goes(step, steps)
                manner = manner.amended(NO_HALT)
        elif step.limit:
            manner = manner.amended(Manner(bans=(limit(outlook, step.limit),)))
    peaceable = manner.stance is Stance.AVOID or Ban(Deed.ATTACK) in manner.bans
    tasker = Tasker(outlook, draft.addressee, before, peaceable=peaceable)
    start = [draft.addressee.at, *orders.goals_of(before)][-1]
    steps = merged_steps(outlook, as_journeys(outlook.ground, start, without_restatements(steps)))
    for step, then in pairwise(steps):
        check_has_an_end(step, then)
        if _only_stages(step, then):
            step.verb, step.words = "MARCH", "march"
    for step in steps:
        if step.site is None or (
            step.site.enemy == Enemy() and isinstance(branch.condition, Holds)
        ):
            step.site = _implied_target(step, branch) or step.site
        ended = isinstance(step.waits_for, Strikes) and Until(step.waits_for) in tasker.tasks[-1:]
        if step.waits_for and not ended:
            earlier = [task for task in tasker.tasks if not isinstance(task, Form)]
            stays = (
                earlier
                and earlier[-1] is tasker.tasks[-1]
                and (isinstance(earlier[-1], orders.Endless) or _breaks_off(step, earlier[-1]))
            )
            tasker.tasks += [Until(step.waits_for)] if stays else [Hold(), Until(step.waits_for)]
        add_step(tasker, step)
    manner = short_of_goals(outlook, start, tasker.tasks, manner.amended(tasker.manner))
    # A read-back, with its ban set apart, must be read as it stands.
    bans = [step for step in branch.steps if step.forbidden and step.verb == "CROSS" and step.site]
    if not any(step.set_apart or (branch.condition and step.joint == "COMMA") for step in bans):
        return on_the_near_bank(outlook, draft, start, tasker.tasks, manner), manner
    return tasker.tasks, manner


def _is_to_pursue(draft: Draft) -> bool:
    steps = (step for branch in (draft.main, *draft.provisos) for step in branch.steps)
    return any(step.verb == "PURSUE" and not step.forbidden for step in steps)


def _breaks_off(step: Step, task: Task) -> bool:
    """In 'attack the mill and stop at nine', he does not wait for the attack to end."""
    ends = step.verb in ("HALT", "CEASE", "WITHDRAW", "RETURN") and step.joint != "THEN"
    fights = isinstance(task, orders.Attack | orders.Charge | orders.Pursue)
    return ends and (fights or (step.verb == "HALT" and isinstance(task, orders.Going)))


def _only_stages(step: Step, then: Step) -> bool:
    """In 'deploy at the mill, then bombard the farm', he is not to defend the mill."""
    placing = any(word in step.words.lower() for word in _PLACING)
    placed = step.verb == "DEPLOY" or (step.verb == "DEFEND" and placing)
    plain = step.site and step.site.spot and not (step.site.friend or step.site.feature == "here")
    waits = step.until or then.waits_for or step.formation or step.source or step.flank
    return bool(placed and plain and not waits and then.verb in HOSTILE)


def _rooted(ban: Step, steps: list[Step]) -> Manner:
    """What 'do not move' or 'do not advance' adds to an order that already keeps him in place."""
    if all(step.verb in ("HOLD", "HALT", "FORM") and not _has_a_post(step) for step in steps):
        return Manner()
    said = ban.words.lower()
    advances = said.startswith(_ADVANCES) or said.endswith(("forward", " on"))
    stirs = said.startswith(("mov", "budg", "stir")) and not advances
    if not (stirs or advances):
        raise RefusalError(Code.INCOMPLETE, f"Not '{ban.words}' where? Name the place.")
    return Manner(bans=(*([Ban(Deed.RETREAT)] if stirs else []), Ban(Deed.PURSUE)))


def _has_a_post(step: Step) -> bool:
    return step.site is not None and step.site.feature != "here"


def _share(steps: list[Step]) -> None:
    """In 'bombard and storm the mill' and 'do not attack or pursue until nine', the end is said
    of both."""
    for first, then in reversed(list(pairwise(steps))):
        if first.forbidden and then.forbidden and not then.negated:
            first.until = first.until or then.until
        waits = then.words.lower().startswith("wait") and then.joint in ("COMMA", "AND", "STOP")
        if first.forbidden and waits and not then.forbidden:  # 'Do not cross yet, wait till nine'.
            friend = then.site.friend if then.site else None
            first.until = first.until or then.until or (Arrives(friend.id) if friend else None)
        bare = first.site is None and not first.via and not first.source
        prepares = first.verb in ("BOMBARD", "FIRE") and then.verb in ("ATTACK", "OCCUPY", "CHARGE")
        if bare and prepares and not (first.forbidden or then.forbidden):
            first.site = then.site  # 'Bombard first, then attack the mill'.
        alike = first.forbidden == then.forbidden and not then.negated
        if (
            bare
            and alike
            and then.joint in ("AND", "OR")
            and {first.verb, then.verb} <= _AIMED
            and first.verb != "HOLD"
        ):
            first.site = then.site if then.verb != "PURSUE" else None


def _stays_within(outlook: Outlook, step: Step, branch: Branch) -> Ban | None:
    """'March to the mill, but stay north of the wood' sets a limit, and is no second step."""
    site = step.site
    if (
        step.forbidden
        or site is None
        or not step.words.lower().startswith(("stay", "keep", "remain"))
    ):
        return None
    if site.feature == "river" and not site.is_a_way and site.beside_river:
        if site.over_there:
            raise RefusalError(
                Code.CANNOT, "He is not on that side of the river. Send him over first."
            )
        return Ban(Deed.CROSS, until=step.until)
    goes = any(each.site and each is not step and not each.forbidden for each in branch.steps)
    if site.limit and goes and step is not branch.steps[0] and step.joint in ("BUT", "COMMA", None):
        return limit(
            outlook, evolve(site, limit=(site.limit[0], turned(site.limit[1], 2))), step.until
        )
    return None


def _look_out(step: Step) -> Site | None:
    """The hill, in 'watch the ford from the hill'."""
    watches = step.verb == "SCREEN" and step.words.lower().startswith(("watch", "observ", "keep"))
    post, site = step.source, step.site
    apart = post and site and post.spot and site.spot and post.spot.at != site.spot.at
    return post if watches and apart and not (step.forbidden or (site and site.friend)) else None


def _only_watches(step: Step, branch: Branch, draft: Draft) -> str | None:
    """One who is to stay where he is and watch the ford faces it. Gives that bearing."""
    place = [each is step for each in branch.steps].index(True)
    first = branch.steps[place - 1] if place else None
    if not (first and step.joint == "AND" and step.site and step.site.spot) or step.forbidden:
        return None
    post = first.site.spot.at if first.site and first.site.spot else draft.addressee.at
    stays = first.verb in ("HOLD", "DEFEND") and not (first.forbidden or first.until or step.until)
    rooted = (
        first.site
        and first.site.feature == "here"
        and step.verb == "DEFEND"
        and not step.site.friend
    )
    watches = step.verb == "SCREEN" and not step.words.lower().startswith("screen")
    return (
        bearing(post, step.site.spot.at)
        if stays and (rooted or watches) and post != step.site.spot.at
        else None
    )


def _implied_target(step: Step, branch: Branch) -> Site | None:
    """'If the mill is lost, counterattack'."""
    condition = branch.condition
    if step.verb == "DEFEND" and isinstance(condition, Holds) and condition.ours:
        return None if step.source else Site(Spot(condition.at, condition.name))
    if step.verb not in ("ATTACK", "CHARGE", "BOMBARD", "FIRE") or step.source:
        return None
    if isinstance(step.until, Holds) and step.until.ours:
        return Site(Spot(step.until.at, step.until.name))
    if isinstance(condition, Clear) or (isinstance(condition, Holds) and not condition.ours):
        return Site(Spot(condition.at, condition.name))
    if isinstance(condition, AttackedBy):
        return Site(enemy=Enemy(condition.kind, sorts=frozenset({"nearest"})))
    if isinstance(condition, Sees):
        near = Spot(condition.at, condition.name) if condition.at else None
        return Site(enemy=Enemy(condition.kind, sorts=frozenset({"nearest"}), near=near))
    return None

"""A last check that nothing which was said of a step has been lost in making an order of it."""

from collections.abc import Iterator, Sequence

from lark import Token, Tree

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Draft, Step
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.tasking.forbidding import forbid
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.conditions import Lasts, Strikes
from kriegsspiel_server.model.orders import Ban, GoingTo, Hold, March, Order, Stance
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol.answer_codes import Code

_AIMED = ("ATTACK", "OCCUPY", "CHARGE", "BOMBARD", "FIRE", "DEFEND", "SCOUT")
_NEGATIONS = (
    "NOT",
    "NOBODY",
    "FORBIDDEN",
    "NO_FIGHT",
    "NO_CROSSING",
    "NO_RETREAT",
    "NO_HALT",
    "NO_FURTHER",
)
_STAYS_PUT = ("stay", "remain", "keep back", "hang back", "hold position", "stand fast")
_PEACE = {"FIGHT": set(), "ATTACK": {"BOMBARD", "FIRE"}, "FIRE": {"CHARGE", "PURSUE"}}
"""Some bans, and the hostile deeds that each leaves free."""


def check_nothing_is_lost(draft: Draft, order: Order) -> None:
    kept = list(_parts(order))
    if order.starts is not None:
        kept.append(Strikes(order.starts))
    for branch in (draft.main, *draft.provisos):
        for step in branch.steps:
            for what, part in _said_of(step):
                if part is not None and part not in kept:
                    raise RefusalError(
                        Code.NOT_UNDERSTOOD,
                        f"I cannot tell how the {what} goes with '{step.words or 'that'}'. "
                        "Put it straight after the step that it belongs to.",
                    )


def check_bans_show(outlook: Outlook, draft: Draft, order: Order, *, pursues: bool) -> None:
    """Whatever a step forbids is in the order, and so in its read-back."""
    kept = list(_parts(order))
    bans = {(ban.deed, ban.place, ban.kind) for ban in kept if isinstance(ban, Ban)}
    for step in (s for b in (draft.main, *draft.provisos) for s in b.steps if s.forbidden):
        wanted = forbid(outlook, step, pursues=pursues).manner
        ground = (*wanted.avoiding, *wanted.shunning, *filter(None, [wanted.stance]))
        shows = all(each in kept for each in ground)
        shows &= all((ban.deed, ban.place, ban.kind) in bans for ban in wanted.bans)
        if not shows or not _forbids(kept):
            raise _ban_is_lost(step.words or "that")


def check_negations_show(parts: Sequence[Tree[Token] | Token], orders: Sequence[Order]) -> None:
    """The same from the words themselves, in case a 'not' never came to be a step."""
    trees = (part for part in parts if isinstance(part, Tree))
    said = [word for tree in trees for word in tree.scan_values(bool) if word.type in _NEGATIONS]
    if said and not _forbids(list(_parts(tuple(orders)))):
        raise _ban_is_lost(str(said[0]))


def _forbids(kept: list[object]) -> bool:
    shuns = any(getattr(each, "avoiding", ()) or getattr(each, "shunning", ()) for each in kept)
    return shuns or Stance.AVOID in kept or any(isinstance(each, Ban | Hold) for each in kept)


def _ban_is_lost(words: str) -> RefusalError:
    return RefusalError(
        Code.NOT_UNDERSTOOD,
        f"I cannot keep what is forbidden with '{words}' in that order. Forbid it plainly, as in "
        "'do not cross the river', and order nothing against it.",
    )


def check_nothing_is_invented(draft: Draft, order: Order) -> None:
    """He is sent to no bare hex that the line did not give or describe."""
    steps = [step for branch in (draft.main, *draft.provisos) for step in branch.steps]
    sites = [site for step in steps for site in (step.site, step.source, *step.via) if site]
    if any(step.crosses or step.verb == "DENY" for step in steps) or any(
        site.enemy or site.is_a_way or site.feature == "river" for site in sites
    ):
        return
    given = {draft.addressee.at, *(site.spot.at for site in sites if site.spot)}
    for task in _parts(order):
        goal = task.to if isinstance(task, GoingTo) else None
        if goal and not (goal.name or goal.shift or goal.at in given):
            raise RefusalError(Code.INCOMPLETE, "Say where he is to go: name a place or a hex.")


def check_heading(draft: Draft, order: Order, front: str) -> None:
    """'Turn north and march 1 km' is not toward the army's front."""
    ways = [
        s.site.bearing for s in draft.main.steps if s.site and s.site.bearing and not s.site.metres
    ]
    bounds = [ban.bearing for ban in order.manner.bans if ban.bearing]
    if front in bounds and any(front not in way for way in ways):
        raise RefusalError(
            Code.INCOMPLETE, f"Say which way the bound is: 'not {ways[0]} of PLACE'."
        )
    for step in draft.main.steps if order.manner.facing not in (None, front) else ():
        aimless = not step.via if step.site is None else step.site.metres and not step.site.bearing
        moves = any(isinstance(t, March) and t.to.shift for t in order.tasks)
        if step.verb == "MARCH" and aimless and moves and not step.forbidden:
            raise RefusalError(Code.INCOMPLETE, "Say which way he is to march: 'march 1 km north'.")


def check_times_run_on(draft: Draft) -> None:
    """'Attack at ten, bombard from nine' gives the later step first."""
    latest = None
    for step in (each for each in draft.main.steps if not each.forbidden):
        times = [end.time for end in (step.waits_for, step.until) if isinstance(end, Strikes)]
        gone = times and latest and (times[0] < latest or step.until == Strikes(latest))
        if gone and step.joint != "THEN":
            raise RefusalError(
                Code.NOT_UNDERSTOOD, "Give the steps in the order in which they are to be done."
            )
        latest = times[-1] if times else latest


def check_in_range(outlook: Outlook, draft: Draft) -> None:
    """Guns go forward until they are in range, which one who is to stay where he is may not."""
    steps = [step for step in draft.main.steps if not (step.forbidden and step.site)]
    if any(
        step.verb not in ("HOLD", "BOMBARD", "FIRE", "FORM") for step in steps if not step.forbidden
    ):
        return
    stays = any(
        (step.verb == "MARCH" and not (step.until or step.limit or step.via))
        or (step.verb == "HOLD" and _is_here(step.site) and not step.until)
        or (step.words.lower().startswith(_STAYS_PUT) and not (step.until or step.site))
        or _is_here(step.source)
        for step in steps
    )
    units = outlook.units_of(draft.addressee)
    reach = max((band.metres for unit in units for band in outlook.kind(unit).fire), default=0)
    for step in steps if stays and not any(each.waits_for for each in steps) else ():
        spot = step.site.spot if step.site and step.verb in ("BOMBARD", "FIRE") else None
        hexes = reach // outlook.ground.hex_metres
        if spot and all(distance(unit.at, spot.at) > hexes for unit in units):
            raise RefusalError(
                Code.CANNOT, f"{spot.name or spot.at} is out of range from there. Let him move up."
            )


def _is_here(site: Site | None) -> bool:
    return site is not None and site.feature == "here"


def check_bans_hold_throughout(draft: Draft) -> None:
    """A ban holds for the whole order, so it cannot be said of one step and spare another."""
    steps = draft.main.steps
    for number, ban in enumerate(steps):
        if not ban.forbidden or ban.until or ban.verb not in _PEACE or ban.site:
            continue
        said_of = max((n for n in range(number + 1) if steps[n].joint == "THEN"), default=0)
        earlier = steps[:said_of] if ban.joint != "STOP" else []
        later = [each for each in steps[number:] if each.joint == "THEN"]
        hindered = HOSTILE - {"HUNT"} - _PEACE[ban.verb]
        if any(each.verb in hindered and not each.forbidden for each in (*earlier, *later)):
            raise RefusalError(
                Code.CANNOT,
                "A ban holds for the whole order, and this would hinder another step. "
                "Give it an end with 'until', or send it when it is wanted.",
            )


def _said_of(step: Step) -> Iterator[tuple[str, object]]:
    # The span of a ban has been turned into the time at which it ends.
    if not (step.forbidden and isinstance(step.until, Lasts)):
        yield "'until'", step.until
    yield "time or condition", step.waits_for
    yield "formation", step.formation
    for way in step.via:
        named = way.spot and way.spot.name and way.feature is None and not way.limit
        yield "way", way.spot.at if way.spot and named else None
    if (site := step.site) and site.spot and site.spot.name and step.verb in _AIMED:
        elsewhere = site.friend or site.enemy or step.forbidden or step.source
        yield "place", None if elsewhere else site.spot.at


def _parts(whole: object) -> Iterator[object]:
    waiting = [whole]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, tuple):
            waiting += part[::-1]
        elif fields := getattr(part, "__attrs_attrs__", None):
            waiting += [getattr(part, each.name) for each in fields[::-1]]

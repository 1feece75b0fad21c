"""Refusing an order whose parts cannot all be kept."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Branch, Draft, Step
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.orders import Order, Proviso, Until
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

STANDS = ("HOLD", "HALT", "DEFEND", "DEPLOY", "DENY", "AWAIT", "CEASE")
_FROM_WHERE_HE_IS = ("FORM", "TURN", "BOMBARD", "FIRE", "SCREEN")
_PRESSES = ("MARCH", "CROSS", "ATTACK", "OCCUPY", "CHARGE")


def check_forced(branch: Branch) -> None:
    going = [s for s in branch.steps if not s.forbidden and s.verb not in (*STANDS, "FORM")]
    if branch.forces_a_step and len(going) > 1:
        raise RefusalError(
            Code.CANNOT,
            "A forced march holds for every step. If you mean that, end the line with "
            "'; by forced marches'.",
        )


def check_has_an_end(step: Step, then: Step) -> None:
    """'Hold the ford, then retire' would have him turn back as soon as he was there."""
    holds = step.verb == "HOLD" and step.site and step.words.lower().startswith("hold")
    back = holds and then.verb in ("WITHDRAW", "RETURN")
    keeps = step.site and step.words.lower() in ("hold", "defend", "guard", "garrison")
    leaves = then.verb in ("ATTACK", "OCCUPY", "CHARGE", "SCOUT", "SUPPORT") and then.site
    both = keeps and leaves and then.joint == "AND" and then.site != step.site
    if (back or both) and not (step.until or then.waits_for):
        raise RefusalError(Code.INCOMPLETE, "Say until when he is to hold it: 'until 10:00'.")


def check_stays(ban: Step, stay: Step, branch: Branch) -> None:
    """'Do not move' is no ban, so it is kept only if nothing that is ordered with it would move
    him from where it finds him."""
    place = [each is ban for each in branch.steps].index(True)
    earlier = [each for each in branch.steps[:place] if not each.forbidden]
    later = [each for each in branch.steps[place:] if not each.forbidden]
    post = stay.site.spot if stay.site else None
    goals = [each.site.spot for each in earlier if each.site]
    settled = (
        goals[-1:] == [post] if post else ban.joint != "BUT" and ban.words.lower() != "advance"
    )
    for step in later if settled else earlier + later:
        there = step.site is None or step.site.feature in ("here", "there")
        there = there or bool(post and step.site and step.site.spot == post)
        if step.verb not in _FROM_WHERE_HE_IS and not (step.verb in STANDS and there):
            if step.verb in STANDS and step in earlier and not post:
                continue
            raise RefusalError(
                Code.NOT_UNDERSTOOD,
                f"He is told not to {ban.words}, and also to {step.words or 'move'}. "
                "Give a limit ('do not go beyond PLACE'), or a time ('until 09:00').",
            )


def check_goes(ban: Step, steps: list[Step]) -> None:
    """'Do not stop' urges on a march or an attack. No ban could show any other of its kind."""
    if not steps or any(each.waits_for or each.verb == "AWAIT" for each in steps):
        raise RefusalError(
            Code.NOT_UNDERSTOOD, f"He cannot be forbidden to {ban.words}. Say what he is to do."
        )
    presses = any(each.verb in _PRESSES for each in steps)
    back = any(each.verb in ("WITHDRAW", "RETURN", "QUIT") for each in steps)
    if ban.verb != "HALT" or ban.site or back or not presses:
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            "Leave out the ban on waiting or stopping. A plain 'do not halt' can be added to an "
            "advance or an attack.",
        )


def check_pursuit(draft: Draft, order: Order) -> None:
    """A bound holds for all movement. It can stand for a bound on pursuit alone only in an order
    that is to do nothing but pursue."""
    steps = [step for branch in (draft.main, *draft.provisos) for step in branch.steps]
    tasks = [*order.tasks, *(task for each in order.manner.provisos for task in each.tasks)]
    for step in steps:
        bound = step.limit or (step.site if step.site and step.site.limit else None)
        if not (step.forbidden and step.verb == "PURSUE" and (bound or step.via)):
            continue
        if not order.tasks or not all(isinstance(task, orders.Pursue | Until) for task in tasks):
            raise RefusalError(
                Code.CANNOT,
                "A bound holds for all movement, and not for pursuit alone. "
                "Write 'do not pursue', or 'do not go beyond PLACE'.",
            )


def check_reports(outlook: Outlook, draft: Draft, order: Order) -> None:
    """An 'if' sent alone replaces one with the same condition, which a report is not meant to."""
    duty, told = draft.addressee.duty, outlook.knowledge.told.get(order.to)
    standing = duty.manner.provisos if duty else ()
    standing += told.order.manner.provisos if told else ()
    for each in standing if order.only_amends else ():
        report = Proviso(each.condition, ())
        if each != report and report in order.manner.provisos:
            raise RefusalError(
                Code.CANNOT, "He has an order for that case, and will report when he acts on it."
            )

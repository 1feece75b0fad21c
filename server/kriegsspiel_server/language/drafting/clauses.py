"""The drafts that a whole line comes to, and which function takes down each clause."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting import cases, manners, places, timing, troops, verbs, ways
from kriegsspiel_server.language.drafting.clerk import Clerk, Part, refuse
from kriegsspiel_server.language.drafting.joints import take
from kriegsspiel_server.language.drafting.steps import Draft
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code


def drafts_of(outlook: Outlook, addressee: Friend, parts: Sequence[Part]) -> list[Draft]:
    """The addressee's, and one for each unit that he is told to give a task to."""
    clerk = Clerk(outlook, addressee, CLAUSES)
    for number, part in enumerate(parts, start=1):
        clerk.rest = parts[number:]
        take(clerk, part)
    if clerk.waits_for or clerk.lasts_until:
        raise RefusalError(Code.INCOMPLETE, "Say what is to be done then.")
    said = [d for d in clerk.drafts.values() if d != Draft(d.addressee)]
    drafted = [draft.addressee for draft in said]
    his = (each.id == addressee.id or outlook.is_under(each, addressee.id) for each in drafted)
    if drafted and not any(his):
        raise refuse(f"That gives {addressee.name} nothing to do. Join addressees with 'and'.")
    copies = (evolve(draft, addressee=other) for draft in said for other in draft.others)
    return [*said, *copies] or [Draft(addressee)]


CLAUSES: Mapping[str, Callable[..., None]] = {
    "next_step": verbs.next_step,
    "purpose": verbs.purpose,
    "wait_for": verbs.wait_for,
    "wait_for_arrival": verbs.wait_for_arrival,
    "wait_till": verbs.wait_till,
    "not_given_up": verbs.not_given_up,
    "passive": verbs.passive,
    "banned": verbs.banned,
    "drive_out": verbs.drive_out,
    "clear_of": verbs.clear_of,
    "lend_hand": verbs.lend_hand,
    "permit": verbs.permit,
    "firstly": verbs.firstly,
    "form": verbs.form,
    "in_formation": verbs.in_formation,
    "to_guns": verbs.to_guns,
    "detached": verbs.detached,
    "no_fight": verbs.no_fight,
    "no_crossing": verbs.no_crossing,
    "no_retreat": verbs.no_retreat,
    "no_halt": verbs.no_halt,
    "no_fire": verbs.no_fire,
    "step": verbs.step,
    "along": places.along,
    "no_further": places.no_further,
    "toward": places.toward,
    "objective": places.objective,
    "bound": places.bound,
    "bound_for": places.bound_for,
    "up_to": places.up_to,
    "at": places.at,
    "avoid": places.avoid,
    "likewise": places.likewise,
    "via": ways.via,
    "on_way_to": ways.on_way_to,
    "round": ways.round_,
    "by_that_road": ways.by_that_road,
    "by_road": ways.by_road,
    "from_": ways.from_,
    "from_flank": ways.from_flank,
    "limit": ways.limit,
    "face": manners.face,
    "about_face": manners.about_face,
    "stance": manners.stance,
    "forced": manners.forced,
    "resolute": manners.resolute,
    "report": manners.report,
    "report_arrival": manners.report_arrival,
    "at_time": timing.at_time,
    "bare_time": timing.bare_time,
    "on_the_day": timing.on_the_day,
    "overnight": timing.overnight,
    "after": timing.after,
    "by_time": timing.by_time,
    "from_until": timing.from_until,
    "for_span": timing.for_span,
    "unless": timing.unless,
    "before": cases.before,
    "regardless": cases.regardless,
    "until": cases.until,
    "on_omen": cases.on_omen,
    "proviso": cases.proviso,
    "whether": cases.whether,
    "if_losses": cases.if_losses,
    "with_all": troops.with_all,
    "errand": troops.errand,
    "errand_for_two": troops.errand_for_two,
    "own_step": troops.own_step,
    "hurl": troops.hurl,
    "restrain": troops.restrain,
    "have_them": troops.have_them,
    "not_them": troops.not_them,
    "keep": troops.keep,
    "keep_here": troops.keep_here,
    "keep_out": troops.keep_out,
    "subject": troops.subject,
    "with_troops": troops.with_troops,
    "detach": troops.detach,
}

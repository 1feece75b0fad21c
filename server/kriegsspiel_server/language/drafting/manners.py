"""The clauses that say how."""

from typing import Any

from lark import Token

from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.drafting.clerk import Clerk, refuse
from kriegsspiel_server.language.drafting.steps import Branch, Step
from kriegsspiel_server.model.conditions import Arrives
from kriegsspiel_server.model.orders import Ban, Deed, Manner, Stance
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, bearing, turned


def face(clerk: Clerk, tree: Any) -> None:
    site, here = clerk.glance(tree, "ATTACK"), clerk.pointer.here
    if site.friend and clerk.last and clerk.last.site and clerk.last.site.enemy:
        raise refuse("Say where that enemy is, by a place or a hex.")
    if site.bearing or (site.enemy and not site.spot) or site.place().at == here:
        clerk.amend(Manner(facing=site.bearing or clerk.outlook.muster.front))
    else:
        clerk.amend(Manner(facing=bearing(here, site.place().at)))


def about_face(clerk: Clerk, _: Token) -> None:
    facing = DIRECTIONS[clerk.draft.addressee.facing]
    clerk.amend(Manner(facing=turned(facing, 2)))


def stance(clerk: Clerk, stance: Token) -> None:
    clerk.fights_whom = stance.lower() if stance.value is Stance.ENGAGE else ""
    clerk.amend(Manner(stance=stance.value))


def forced(clerk: Clerk, said: Token) -> None:
    if not dialect(clerk.outlook.rules).has_forced_marches:
        raise refuse(f"'{said}': troops march as fast as they can already. Write 'march'.")
    if clerk.last and clerk.last.forbidden and not clerk.joint:
        raise refuse("Send the order without it. That also ends a forced march.")
    if "night" in said.lower() and clerk.last and clerk.last.verb not in ("MARCH", "WITHDRAW"):
        raise refuse(f"'{said}' goes with a march. Otherwise write 'until dawn'.")
    if clerk.joint == "THEN" and clerk.last and clerk.last.verb == "MARCH":
        raise refuse("A forced march holds for every step. Send the second when it is due.")
    clerk.branch.forces_a_step = not clerk.set_apart and not (
        clerk.branch.condition and clerk.paused and not clerk.rest
    )
    clerk.amend(Manner(forced=True))


def resolute(clerk: Clerk, _: Token | None) -> None:
    if clerk.branch.condition and clerk.last and not clerk.trailing:
        clerk.branch.manner = clerk.branch.manner.amended(Manner(bans=(Ban(Deed.RETREAT),)))
    else:
        clerk.draft.resolute = clerk.last or Step("HOLD")


def report(clerk: Clerk, _: Token) -> None:
    clerk.reports_too = clerk.joint == "AND" and not clerk.paused
    clerk.amend(Manner(reports=True))


def report_arrival(clerk: Clerk, _: Token) -> None:
    spot = clerk.pointer.arrived
    if spot is None or spot.shift or clerk.branch.condition:
        raise refuse("Say where: 'report when you reach PLACE'.")
    there = Arrives(clerk.draft.addressee.id, spot.at, spot.name)
    clerk.draft.provisos.append(Branch(there, manner=Manner(reports=True)))

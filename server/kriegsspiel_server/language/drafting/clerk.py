"""What the clerk keeps in mind between one clause and the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lark import Token, Tree

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.steps import Branch, Draft, Step
from kriegsspiel_server.language.pointing.landscape import far_bank
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.rules import pointed_at
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner, Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

Part = Tree[Token] | Token

STEPS = frozenset(
    {
        "step",
        "passive",
        "banned",
        "drive_out",
        "clear_of",
        "lend_hand",
        "keep_out",
        "keep_here",
        "wait_for",
        "wait_for_arrival",
        "wait_till",
        "not_given_up",
        "restrain",
        "with_all",
        "have_them",
        "not_them",
        "form",
        "to_guns",
        "errand",
        "errand_for_two",
        "hurl",
        "own_step",
        "keep",
        "subject",
        "detach",
        "no_fight",
        "no_retreat",
        "no_halt",
        "no_fire",
    }
)
PLACES = ("toward", "at", "along", "likewise", "via")
STAYS = ("HOLD", "HALT", "DEFEND", "DEPLOY", "DENY", "SCREEN", "SUPPORT", "AWAIT")
SAME_PLACE = 2
"""In 'on the hill beside the guns', the two are no further apart than this."""
_MOST_STEPS = 40


def refuse(text: str) -> RefusalError:
    return RefusalError(Code.NOT_UNDERSTOOD, text)


class Clerk:
    def __init__(
        self, outlook: Outlook, addressee: Friend, clauses: Mapping[str, Callable[..., None]]
    ) -> None:
        self.clauses = clauses
        """Passed in because a clause may hold any other: 'send the hussars to the mill'."""
        self.outlook, self.chief = outlook, addressee
        self.pointer = Pointer(outlook, addressee)
        self.draft = Draft(addressee)
        self.drafts = {addressee.id: self.draft}
        self.branch = self.draft.main
        self.rest: Sequence[Part] = ()
        self.joint: str | None = None
        """The strongest joint since the last clause."""
        self.paused = self.set_apart = False
        self.previous = ""
        self.waits_for: Condition | None = None
        self.lasts_until: Condition | None = None
        """These two are for the next step."""
        self.lent = False
        """The clauses are for one of his units, until the next verb."""
        self.sent = False
        """That unit was sent somewhere, and not left behind."""
        self.shares_a_verb = False
        """It has the verb of another unit: 'send A to the mill and B to the farm'."""
        self.leading_end: Condition | None = None
        """In 'until nine, do not fire and do not cross', it ends each ban."""
        self.leading_time: Condition | None = None
        """In 'at nine, attack and send the guns up', it puts off both."""
        self.trailing = False
        self.count = 0
        self.came_from: Spot | None = None
        """Where the steps before the last had brought him."""
        self.earlier, self.apart = Manner(), False
        """The manner before the last clause that changed it, and whether that stood by itself."""
        self.ceased = False
        """The last ban on fire was only meant to end the firing that is going on."""
        self.shuns_the_way = False
        """The last way was forbidden, and so is any that is listed after it."""
        self.fights_whom = ""
        """The words of the last stance, if it is to engage."""
        self.reports_too = False
        """The last report was joined to a step with 'and'."""
        self.only = False
        """The last condition was given with 'only'."""

    def read(self, tree: Any, verb: str = "") -> Any:
        self.pointer.verb = verb
        return pointed_at(self.pointer, tree)

    def glance(self, tree: Any, verb: str = "") -> Site:
        """Read a place that is only passed or faced, and that a later 'it' does not mean."""
        named, known = self.pointer.named, len(self.pointer.named)
        watched = set(self.pointer.watched)
        site: Site = self.read(tree, verb)
        self.pointer.watched = watched
        named[:] = [*named[known:], *named[:known]]
        return site

    @property
    def last(self) -> Step | None:
        return self.branch.steps[-1] if self.branch.steps else None

    def next_kind(self, *passing: str) -> str | None:
        """The kind of the next part that is none of some joints."""
        kinds = (part.type if isinstance(part, Token) else str(part.data) for part in self.rest)
        return next((kind for kind in kinds if kind not in passing), None)

    def sentence_has(self, wanted: frozenset[str]) -> bool:
        for part in self.rest:
            if isinstance(part, Tree) and part.data in wanted:
                return True
            if isinstance(part, Token) and part.type in ("STOP", "OTHERWISE"):
                break
        return False

    def add(self, step: Step) -> Step:
        self.count += 1
        if self.count > _MOST_STEPS:
            raise RefusalError(Code.TOO_LONG, f"An order may have at most {_MOST_STEPS} steps.")
        after_a_ban = self.last and self.last.forbidden and self.joint in ("OR", "AND", "COMMA")
        if after_a_ban and step.verb in ("MARCH", "DEFEND") and not (step.words or step.forbidden):
            raise refuse("Is that place ordered or forbidden? Give it a verb of its own.")
        step.joint, step.set_apart = self.joint, self.set_apart
        listed = step.forbidden and self.last and self.joint in ("AND", "OR", "COMMA", None)
        self.leading_end = self.lasts_until or (self.leading_end if listed else None)
        together = self.leading_time if self.joint in ("AND", "COMMA", None) else None
        self.leading_time = self.waits_for or together
        step.waits_for, step.until = self.waits_for, self.leading_end
        if self.joint == "THEN" and self.last and self.last.forbidden and not step.forbidden:
            # 'Do not cross until nine, and then take the mill'.
            step.waits_for = step.waits_for or (
                self.last.until if self.last.verb != "MARCH" else None
            )
        self.waits_for = self.lasts_until = None
        self.branch.steps.append(step)
        return step

    def amend(self, manner: Manner) -> None:
        branch = self.branch
        turns = self.previous == "about_face"
        if manner.facing and branch.manner.facing not in (None, manner.facing) and not turns:
            raise refuse("An order has one front. Send the second when it is wanted.")
        if (manner.avoiding or manner.shunning) and self.last and self.joint in (None, "COMMA"):
            self.last.picks_ground = True
        self.earlier, self.apart = (
            branch.manner,
            self.last is None or self.joint not in (None, "COMMA"),
        )
        branch.manner = branch.manner.amended(manner)

    def aim(self, step: Step, site: Site) -> None:
        step.site = site
        if site.spot and not step.forbidden and step.verb in (*HOSTILE, "DEFEND", "HOLD"):
            pointer = self.pointer
            (pointer.to_be_taken if step.verb in HOSTILE else pointer.to_be_held).add(site.spot.at)
        if site.spot and (step.verb in ("QUIT", "IGNORE")) != step.forbidden:
            self.pointer.elsewhere.add(site.spot.at)
        if site.when and not step.forbidden:
            self.branch.steps.remove(step)
            self.open_case(site.when, [step])
            self.trailing = True
        if site.spot and not step.forbidden and step.verb not in ("BOMBARD", "FIRE", "IGNORE"):
            self.came_from = self.pointer.arrived
            at, ground = site.spot.at, self.outlook.ground
            over = step.verb == "CROSS" and ground.at(at).crossing
            self.pointer.here = far_bank(ground, at, self.pointer.here) if over else at
            self.pointer.arrived = site.spot

    def open_case(self, condition: Condition, steps: list[Step]) -> None:
        if self.branch.condition and not (self.branch.steps or self.branch.manner != Manner()):
            raise refuse("Give one condition at a time, or join them with 'or'.")
        if self.waits_for and not steps:
            raise refuse("Give a time or a condition, and not both.")
        self.branch = Branch(condition, steps)
        self.draft.provisos.append(self.branch)

    def turn_to(self, unit: Friend) -> None:
        condition = self.branch.condition
        if condition and self.branch == Branch(condition):
            self.draft.provisos.remove(self.branch)
        self.draft = self.drafts.setdefault(unit.id, Draft(unit))
        self.branch, self.lent, self.trailing = self.draft.main, False, False
        self.sent = self.shares_a_verb = False
        self.pointer.who, self.pointer.here, self.pointer.arrived = unit, unit.at, None
        if condition:
            self.open_case(condition, [])

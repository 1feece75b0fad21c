"""The clauses that begin a step."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import PLACES, Clerk, refuse
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.orders import Deed, Manner

_PERMITTED = {
    "ATTACK": (Deed.ATTACK, Deed.FIGHT),
    "FIGHT": (Deed.ATTACK, Deed.FIGHT),
    "CHARGE": (Deed.CHARGE,),
    "FIRE": (Deed.FIRE,),
    "BOMBARD": (Deed.FIRE,),
    "PURSUE": (Deed.PURSUE,),
    "WITHDRAW": (Deed.RETREAT,),
    "CROSS": (Deed.CROSS,),
}


class Verbs(Clerk):
    def step(self, *parts: Any) -> None:
        *words, verb, what = parts
        its = what is None or [getattr(w, "type", "") for w in what.children] == ["IT"]
        if self.lent and self.joint and not (its and self.previous == "errand"):
            self._turn_to(self.chief)
        last = self.last
        if verb.lower() == "back" and last and not self.joint:
            if last.verb not in ("OCCUPY", "WITHDRAW", "RETURN"):
                raise refuse(f"I do not understand 'back' after '{last.words}'.")
            return
        helps = last and last.verb == "SUPPORT" and last.words.lower() == "help" and not self.joint
        if helps and not words and verb.type in (*HOSTILE, "DEFEND", "HOLD"):
            return  # 'Help Marchand take the mill'.
        forbidden = bool(words) or self._is_forbidden_too(verb)
        if forbidden and last and self.joint == "THEN" and verb.type == "CROSS":
            raise refuse("What is forbidden is forbidden from the start. Leave out 'then'.")
        step = self._add(Step(verb.type, words=str(verb), forbidden=forbidden, negated=bool(words)))
        if (
            what is None
            and verb.type == "SUPPORT"
            and (friend := self.meanings.last_friend())
            and friend.id != self.draft.addressee.id
            and not (last and last.site and last.site.limit)
        ):
            step.site = Site(friend=friend)
        elif what is not None:
            self._aim(step, self.read(what, verb.type))
        elif verb.type == "CROSS" and not forbidden:
            self.meanings.arrived = None

    def next_step(self, verb: Token, what: Any) -> None:
        """'Bombard the mill before you attack it'."""
        if self.joint or self.last is None or self.last.forbidden:
            raise refuse("Give the steps in the order in which they are to be done.")
        self.joint = "THEN"
        self.step(verb, what)

    def purpose(self, verb: Token, what: Any) -> None:
        """'Go to the mill to meet him'."""
        if self.last and self.last.verb in ("HOLD", "AWAIT") and not self.joint:
            raise refuse(f"Say until when he is to {self.last.words}, and then what to do.")
        self.joint = self.joint or "AND"
        self.step(verb, what)

    def wait_for(self, who: Any, event: Any) -> None:
        """'Wait for the enemy to cross'."""
        self._add(Step("AWAIT", words="wait for")).until = self.read(Tree("befalls", [who, event]))

    def passive(self, what: Any, verb: Token) -> None:
        self.step(Token(verb.value, verb.value.lower()), what)

    def permit(self, verb: Token, what: Any) -> None:
        if verb.type not in _PERMITTED:
            raise refuse(f"He needs no leave to {verb}. Order it, if you want it done.")
        if self.branch.condition:
            self.step(verb, what)  # 'If attacked, you may fall back'.
            return
        if self._next() in PLACES and verb.type == "WITHDRAW":
            raise refuse("Say in what case he may withdraw there, or order it.")
        if self._next() in PLACES:
            raise refuse(f"Write just 'you may {verb}', or else order it.")
        self._amend(Manner(permits=_PERMITTED[verb.type]))

    def _is_forbidden_too(self, verb: Token) -> bool:
        """'Do not attack, charge or pursue'. Where that is in doubt, the line is refused."""
        after_not = bool(self.last and self.last.forbidden and self.last.words)
        if self.joint == "OR" and not after_not:
            raise refuse("'Or' leaves him a choice. Say which, or under what condition.")
        doubtful = verb.type in HOSTILE or (
            verb.type in ("MARCH", "WITHDRAW", "CROSS") and self.joint
        )
        if after_not and doubtful and self.joint in ("AND", None):
            raise refuse(f"Is '{verb}' ordered or forbidden? Put a stop before it, or 'or'.")
        listed = self.joint == "COMMA" and self._next("COMMA", "step", "likewise") == "OR"
        return after_not and (self.joint == "OR" or listed)

    def firstly(self, _: Token) -> None:
        if len(self.branch.steps) > (self.joint is None):
            raise refuse("Give the steps in the order in which they are to be done.")

    def form(self, *words: Token) -> None:
        if words[0].type == "NOT" or self.joint == "OR":
            raise refuse("Say which formation he is to take, and not which to avoid.")
        self._add(Step("FORM", formation=words[-1].value))

    def in_formation(self, formation: Token) -> None:
        last = self.last
        if last and last.site and last.site.enemy and not self.joint:
            raise refuse(
                f"Who is in {formation}? For his own troops, put 'form {formation}' first."
            )
        if last and not last.forbidden and self.joint in (None, "COMMA") and not last.formation:
            last.formation = formation.value
        else:
            self.form(formation)

    def to_guns(self, _: Token) -> None:
        self._add(Step("TO_GUNS"))

    def detached(self, _: Token) -> None:
        self._add(Step("DETACH"))

    def no_fight(self, _: Token) -> None:
        self._add(Step("FIGHT", forbidden=True, negated=True))

    def no_crossing(self, _: Token) -> None:
        self._add(Step("CROSS", forbidden=True, negated=True))

    def no_retreat(self, _: Token) -> None:
        self._add(Step("WITHDRAW", forbidden=True, negated=True))

    def no_fire(self, _: Token) -> None:
        afterwards = self.last and self.last.until and self.joint == "THEN"
        self._add(Step("HOLD") if afterwards else Step("FIRE", forbidden=True, negated=True))

"""Why each thing happened: the dice, the modifiers and the rule."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from kriegsspiel_server.model import events
from kriegsspiel_server.model.events import Event, Rolled
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Befell, Dared, Fate, Provided
from kriegsspiel_server.referee.dice.roll_catalogue import family, rule_for
from kriegsspiel_server.umpire.true_picture import true_account, true_order
from kriegsspiel_server.views.places import where
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.text import counted

_BEHIND = {
    Fate.SHAKEN: ("morale", "stand"),
    Fate.BROKE: ("morale", "stand"),
    Fate.RALLIED: ("rally",),
    Fate.STEADIED: ("rally",),
    Fate.NO_SQUARE: ("square",),
    Fate.FORMED_SQUARE: ("square", "reflex"),
    Fate.FALTERED: ("morale",),
    Fate.CARRIED_AWAY: ("rein in",),
    Fate.TAKEN: ("limber up", "stand"),
    Fate.HIT_FRIENDS: ("friction",),
    Fate.FROZE: ("friction",),
    Fate.STOOD: ("friction",),
    Fate.KEPT_FIRING: ("friction",),
    Fate.KEPT_MARCHING: ("friction",),
    Fate.KEPT_RELOADING: ("friction",),
}
_SPOKEN_FOR: tuple[str, ...] = ("volley", "charge", "stand", "temper", "pool", "tie", "initiative")
_SPOKEN_FOR += ("wound's place", "wound's kind", "armour", "heroism", "danger")
"""The event that follows each of these rolls tells what came of it."""
_UNSIGNED: tuple[str, ...] = ("Cool", "skill", "rating", "hit on", "tries on", "base", "firers")
_UNSIGNED += ("rate", "leaders", "coming pulse")
"""The factors that are figures, and not modifiers."""
_PRICES = {
    PoolKind.UNITS: "Rule: A point changes one man's order.",
    PoolKind.FLAT: "Rule: Each unit needs a point to act in a pulse, and a command costs no more.",
}


@frozen
class Reason:
    units: tuple[UnitId, ...]
    what: str
    because: tuple[str, ...]


def reasons(game: Game, happened: Sequence[Event]) -> list[Reason]:
    """`game` is as the events left it."""
    return list(_Explainer(game).explain(happened))


class _Explainer:
    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.setup.theatre.rules
        self.rolls: list[Rolled] = []

    def name(self, unit: UnitId) -> str:
        found = self.game.world.units.get(unit)
        return found.name if found else unit

    def explain(self, happened: Sequence[Event]) -> Iterator[Reason]:
        for event, following in zip(happened, (*happened[1:], None), strict=True):
            if isinstance(event, Rolled):
                self.rolls.append(event)
                told = isinstance(following, events.Tested) or event.key.purpose in _SPOKEN_FOR
                if not told:
                    yield self._bare(event)
            elif reason := self._reason(event):
                yield reason

    def _bare(self, roll: Rolled) -> Reason:
        unit, name = roll.key.unit, family(roll.key.purpose)
        other = roll.key.purpose.removeprefix(name).strip()
        purpose = f"{name} {self.name(other)}".strip()
        what = f"{self.name(unit) or 'The referee'} rolls {sum(roll.faces)} for '{purpose}'."
        return Reason((unit, other), what, self._because(roll))

    def _last(self, unit: UnitId, *purposes: str) -> list[Rolled]:
        rolls = (r for r in reversed(self.rolls) if family(r.key.purpose) in purposes)
        return [roll for roll in rolls if roll.key.unit == unit][:1]

    def _because(self, *rolls: Rolled) -> tuple[str, ...]:
        rules = dict.fromkeys(rule_for(self.rules, roll.key.purpose) for roll in rolls)
        return (*map(self._dice, rolls), *(f"Rule: {rule}" for rule in rules))

    def _dice(self, roll: Rolled) -> str:
        total, factors = sum(roll.faces), dict(roll.factors)
        faces = f" ({'+'.join(map(str, roll.faces))})" if len(roll.faces) > 1 else ""
        text = f"{self.name(roll.key.unit) or 'The referee'} rolls"
        text += f" {total} on {len(roll.faces)}d{roll.sides}{faces}"
        text += ", FORCED" if roll.forced else ""
        parts = [f"{name} {factors.pop(name):,}" for name in _UNSIGNED if name in factors]
        if roll.key.purpose == "volley":
            factors["luck"] = self.rules.fire.luck[total - 2]
            parts += [f"{name} {value}%" for name, value in factors.items() if value != 100]
        else:
            parts += [f"{name} {value:+}" for name, value in factors.items()]
        return f"{text}; {', '.join(parts)}." if parts else f"{text}."

    def _reason(self, event: Event) -> Reason | None:
        name, ground = self.name, self.game.setup.theatre.ground
        match event:
            case events.Tested(unit, purpose, target, passed):
                result = "passed" if passed else "failed"
                what = f"{name(unit)}: {purpose} test at {target}, {result}."
                return Reason((unit,), what, self._because(*self._last(unit, purpose)))
            case events.Fired(unit, at, target, hits) if self.game.world.units[unit].person:
                what = f"{name(unit)} fired at {name(target) if target else at}: {hits} hit."
                because = self._because(*self._last(unit, "shot")) if target else ()
                return Reason((unit, target or ""), what, because or self._by_order(unit))
            case events.Fired(unit, at, target, hits):
                rolls = self._last(unit, "volley") if target else []
                what = f"{name(unit)} fired on {name(target) if target else at}: {hits:,} hit."
                because = self._because(*rolls) or ("Nobody was there to be hit.",)
                return Reason((unit, target or ""), what, because)
            case events.Wounded(unit, harm, location, grade, cause):
                rolls = self._last(unit, "wound's place")
                rolls += self._last(unit, "wound's kind" if grade else "armour")
                what = f"{name(unit)}: {cause or harm}, {location}, {grade or 'armour holds'}."
                return Reason((unit,), what, self._because(*rolls))
            case events.Charged(unit, target, _, margin):
                rolls = self._last(unit, "charge") + self._last(target, "stand")
                result = f"won by {margin}" if margin > 0 else f"failed by {1 - margin}"
                what = f"{name(unit)} charged {name(target)}: {result}."
                because = self._because(*rolls) if len(rolls) == 2 else ()
                return Reason((unit, target), what, because or ("The broken do not stand.",))
            case events.Decided(leader, score, whim):
                what = f"{name(leader)}, left to himself, scores {score}: {whim}."
                return Reason((leader,), what, self._because(*self._last(leader, "temper")))
            case events.Pooled(leader, points):
                rolls = self._last(leader, "pool", "tie")
                what = f"{name(leader)} gains {counted(points, 'point')}."
                return Reason((leader,), what, self._because(*rolls))
            case events.PlayOrdered() | events.Tied():
                heads = [each.commander for each in self.game.setup.musters.values()]
                rolls = [roll for head in heads for roll in self._last(head, "initiative")]
                first = event.sides[0] if isinstance(event, events.PlayOrdered) else None
                what = f"{self.game.theatre.sides[first]} goes first" if first else "it is tied"
                return Reason(tuple(heads), f"Initiative: {what}.", self._because(*rolls))
            case events.Commanded(by, leader):
                rule = "Rule: A command costs 1 within his radius, and 2 within twice that."
                rule = _PRICES.get(self.rules.command.pool, rule)
                return self._told(event, (by, leader), rule)
            case events.Moved(unit, path):
                what = f"{name(unit)} went from {path[0]} to {path[-1]}, {where(ground, path[-1])}."
                return Reason((unit,), what, self._by_order(unit))
            case events.Waylaid(sender, _, to, _, captor):
                rolls = self._last(sender, "courier passing" if captor else "courier to")
                return self._told(event, (sender, to, captor or ""), *self._because(*rolls))
            case events.Captured():
                rule = "Rule: A place belongs to whoever last had unbroken troops in it."
                return self._told(event, (), rule)
            case events.Happened(unit, Befell(_, fate)):
                rolls = self._last(unit, *_BEHIND.get(fate, ()))
                return self._told(event, (unit,), *(self._because(*rolls) or self._by_order(unit)))
            case events.Happened(unit, Dared()):
                rolls = self._last(unit, "heroism") + self._last(unit, "danger")
                return self._told(event, (unit,), *self._because(*rolls))
            case events.Happened(unit, Provided()):
                return self._told(event, (unit,), *self._by_order(unit))
            case _:
                return None

    def _told(self, event: Event, units: tuple[UnitId, ...], *because: str) -> Reason:
        what = " ".join(each.text for each in true_account(self.game, [event]))
        return Reason(units, what, because or ("No dice.",))

    def _by_order(self, unit_id: UnitId) -> tuple[str, ...]:
        unit = self.game.world.units[unit_id]
        if unit.person:
            return (f"No dice. His order is: {true_order(self.game, unit)}.",)
        if unit.broken:
            return ("No dice. Broken troops run until they are clear of the enemy.",)
        chief = unit if unit.duty or unit.leads else self.game.world.units[unit.leader or unit.id]
        return (f"No dice. {chief.name} has the order: {true_order(self.game, chief)}.",)

"""The words that go with a picture: ages, prices, Cool, the score, goals and unconfirmed orders."""

from collections.abc import Collection, Iterator, Mapping
from typing import Protocol

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_shared.ages import ages, seconds_between
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Goal, GoalProgress, Picture, UnitView

_FORGOTTEN_SECONDS = 3600


class _Rated(Protocol):
    @property
    def cool(self) -> int: ...


def annotated(
    picture: Picture, theatre: Theatre, clock: int, side: str | None, known: Mapping[str, _Rated]
) -> Picture:
    """Adds the words that follow from the picture itself. `side` is None for the truth.
    `known` has each unit as the picture's reader knows it."""

    def in_words(unit: UnitView) -> UnitView:
        cool = known[unit.id].cool if unit.strength or unit.person else None
        if side is None:
            return evolve(unit, cool=cool)
        price = _price(picture, unit, theatre.rules)
        return evolve(unit, unconfirmed=unconfirmed(unit), price_text=price, cool=cool)

    moments = [moment for unit in picture.units for moment in (unit.as_of, unit.reported)]
    moments += [contact.as_of for contact in picture.contacts]
    return evolve(
        picture,
        units=tuple(in_words(unit) if unit.address or not side else unit for unit in picture.units),
        ages=ages(moments, theatre.iso(clock), theatre.rules.pulse_seconds),
        score=_score(picture, theatre, side) if picture.objectives else "",
        progress=tuple(sorted(_progress(picture, theatre, side), key=lambda each: not each.short)),
    )


def _price(picture: Picture, unit: UnitView, rules: Rulebook) -> str:
    if unit.address == "me" or picture.command_radius_metres is None:
        return ""
    if unit.person:
        return "out of earshot" if unit.is_up and unit.price is None else ""
    if not unit.price:
        return "by courier" if unit.leads else ""
    flat = rules.command.pool is PoolKind.FLAT
    return f"{counted(unit.price, 'point')} a pulse" if flat else f"costs {unit.price}"


def _score(picture: Picture, theatre: Theatre, side: str | None) -> str:
    points = {
        camp: sum(each.points for each in picture.objectives if each.holder in camp)
        for camp in theatre.camps.values()
    }
    if side is None:
        return ", ".join(f"{'+'.join(camp)} {each}" for camp, each in points.items())
    return f"{points.pop(theatre.camps[side])} to {max(points.values())}"


def goal_area(ground: Ground, rules: Rulebook, goal: Goal) -> Collection[Hex]:
    return nearby(ground, next(iter(rules.kinds.values())).marching, goal.at, goal.hexes)


def _progress(picture: Picture, theatre: Theatre, viewer: str | None) -> Iterator[GoalProgress]:
    for side, goal in theatre.goals.items():
        own = [unit for unit in picture.units if unit.side == side]
        area = goal_area(theatre.ground, theatre.rules, goal)
        away = (UnitState.GONE, UnitState.EXPECTED)
        here = (unit for unit in own if unit.at in area and unit.state not in away)
        there = min(goal.men, sum(not (u.person and u.person.wound == "dead") for u in here))
        whose = "" if side == viewer else f"{side} "
        if own:
            text = f"{whose}{there} of {goal.men} at {goal.place}"
            yield GoalProgress(text, f"{there}/{goal.men}")
        else:
            yield GoalProgress(f"keep them from {goal.place}", "")


def unconfirmed(unit: UnitView) -> str | None:
    """Troops that are back with their leader an hour after an order have finished with it."""
    rejoined = not unit.leads and unit.order is None
    sent = unit.told_at or unit.reported
    if rejoined and seconds_between(sent, unit.reported) >= _FORGOTTEN_SECONDS:
        return None
    return None if unit.told_data and unit.told_data.confirmed else unit.told

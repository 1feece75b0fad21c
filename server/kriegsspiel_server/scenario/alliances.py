"""Which sides are allied, and what each is told of its allies."""

from attrs import evolve

from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.scenario.forces import Army
from kriegsspiel_server.scenario.validation.fields import nearest_of
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import Rating, Temper
from kriegsspiel_shared.rulebook.rulebook import Rulebook


def read_alliances(armies: list[Army]) -> tuple[tuple[SideId, ...], ...]:
    """Either side may name the other, and an ally's ally is an ally."""
    sides = [army.id for army in armies]
    known = {name.casefold(): army.id for army in armies for name in (army.name, army.id)}
    camps = {side: {side} for side in sides}
    for fields, side in ((army.fields, army.id) for army in armies):
        for named in fields.names("allies", limits.SIDES):
            if (ally := known.get(named.casefold())) is None:
                fields.fault("allies", f"no side has the id '{named}'.{nearest_of(named, sides)}")
                continue
            joined = camps[side] | camps[ally]
            if len(joined) == len(sides):
                fields.fault("allies", f"with '{named}' as an ally, nobody is left to fight.")
                continue
            camps |= dict.fromkeys(joined, joined)
    listed = (tuple(each for each in sides if each in camp) for camp in camps.values())
    return tuple(camp for camp in dict.fromkeys(listed) if len(camp) > 1)


def as_told_to_allies(army: Army, rules: Rulebook) -> dict[UnitId, Friend]:
    """Its troops and where they stand, without its orders or its generals' characters."""
    return {
        each.unit.id: evolve(
            each.unit.as_friend(rules, 0),
            ally=army.id,
            duty=None,
            rating=Rating.AVERAGE,
            temper=Temper.STEADY,
        )
        for each in army.units
    }

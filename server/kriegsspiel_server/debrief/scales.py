"""How the debrief differs from one scale to another."""

from collections.abc import Callable, Sequence

from attrs import frozen

from kriegsspiel_server.debrief.letters import Carried
from kriegsspiel_server.debrief.story import NEAR_ENOUGH, Story
from kriegsspiel_server.debrief.turning_points import battle, skirmish
from kriegsspiel_server.debrief.turning_points.wording import Found
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale
from kriegsspiel_shared.states import UnitState


@frozen
class DebriefScale:
    moments: Callable[[Story, Sequence[Carried]], list[Found]] = battle.moments
    known_within: int = NEAR_ENOUGH
    has_couriers: bool = True
    broken: UnitState = UnitState.BROKEN
    """The state that is shown for a unit whose morale has broken."""


def for_scale(rules: Rulebook) -> DebriefScale:
    if rules.scale is Scale.SKIRMISH:
        return DebriefScale(
            skirmish.moments, known_within=1, has_couriers=False, broken=UnitState.DOWN
        )
    return DebriefScale()

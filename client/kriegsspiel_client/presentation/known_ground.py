"""The briefing and the view, brought up to date with each other."""

from attrs import evolve

from kriegsspiel_shared.ground import altered
from kriegsspiel_shared.view import UMPIRE, Briefing, View


def with_known_ground(briefing: Briefing, view: View) -> Briefing:
    """The briefing, with its map as this view knows it to be now."""
    ground = altered(briefing.ground, view.picture.terrain)
    return briefing if ground is briefing.ground else evolve(briefing, ground=ground)


def is_umpire(briefing: Briefing) -> bool:
    """A spectator may be shown the truth, but has none of the umpire's powers."""
    return briefing.seat == UMPIRE and not briefing.spectator

"""The briefing and the view, brought up to date with each other."""

from attrs import evolve

from kriegsspiel_shared.ground import altered
from kriegsspiel_shared.view import Briefing, View


def with_known_ground(briefing: Briefing, view: View) -> Briefing:
    """The briefing, with its map as this view knows it to be now."""
    picture = view.picture
    return evolve(briefing, ground=altered(briefing.ground, picture.terrain, named=picture.places))

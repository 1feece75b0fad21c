"""The briefing and the view, brought up to date with each other."""

from attrs import evolve

from kriegsspiel_shared.ground import altered
from kriegsspiel_shared.view import Briefing, View


def with_known_ground(briefing: Briefing, view: View) -> Briefing:
    """The briefing, with its map as this view knows it to be now."""
    picture = view.picture
    points = {each.name: each.points for each in picture.objectives}
    places = (*briefing.ground.places, *picture.places)
    worth = tuple((p.name, now) for p in places if (now := points.get(p.name, 0)) != p.points)
    return evolve(briefing, ground=altered(briefing.ground, picture.terrain, worth, picture.places))

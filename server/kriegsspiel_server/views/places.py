"""Saying where something is by the names on the map, as a dispatch would."""

from functools import lru_cache

from kriegsspiel_server.language.words import key_of, spellings
from kriegsspiel_shared.geometry.hexes import Hex, bearing, distance
from kriegsspiel_shared.ground import Ground


@lru_cache(maxsize=1 << 12)
def where(ground: Ground, spot: Hex) -> str:
    """'in Aldenau', 'on Gallows Hill', 'just west of Stone Bridge', '1 km north of Westheim'."""
    if (place := ground.named.get(spot)) and place.is_landmark:
        terrain = ground.at(spot)
        preposition = (
            "in" if terrain.conceals or terrain.stronghold else "on" if ground.level(spot) else "at"
        )
        return f"{preposition} {place.name}"
    if not ground.landmarks:
        return f"at {spot}"
    place = min(ground.landmarks, key=lambda place: (distance(place.at, spot), -place.points))
    metres = ground.metres(place.at, spot)
    how_far = "just" if distance(place.at, spot) == 1 else length(metres)
    return f"{how_far} {bearing(place.at, spot)} of {place.name}"


def about(ground: Ground, spot: Hex) -> str:
    """For troops that cover several hexes."""
    near = (place for place in ground.landmarks if distance(place.at, spot) <= 2)
    place = min(near, key=lambda place: distance(place.at, spot), default=None)
    return f"about {place.name}" if place else where(ground, spot)


def first_place_named(ground: Ground, text: str) -> Hex | None:
    words = f" {' '.join(key_of(text))} "
    found = [
        (start, place.at)
        for place in ground.landmarks
        for key in spellings(place.name)
        if (start := words.find(f" {' '.join(key)} ")) >= 0
    ]
    return min(found)[1] if found else None


def length(metres: int) -> str:
    if metres < 1000:
        return f"{metres} m"
    return f"{(metres + 250) // 500 / 2:g} km"

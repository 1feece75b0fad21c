"""What the map should show when it opens."""

from collections.abc import Sequence

from kriegsspiel_client.terminal.map.zoom import Zoom
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.view import View


def men_to_show(view: View) -> list[Hex]:
    """Himself and those under him. In a view of the truth, everyone."""
    me, present = view.me, (unit for unit in view.picture.units if unit.is_on_the_map)
    return [*([me.at] if me else []), *(unit.at for unit in present if unit.address or not me)]


def area(zoom: Zoom) -> float:
    """The cells that a hex has."""
    return zoom.width * zoom.height / zoom.stride**2


def fits(spots: Sequence[Hex], zoom: Zoom, room: tuple[int, int]) -> bool:
    """With a tile to spare."""
    if not spots:
        return True
    corners = [zoom.corner(zoom.tile_of(spot)) for spot in spots]
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    across, down = max(xs) - min(xs) + 2 * zoom.width, max(ys) - min(ys) + 2 * zoom.height
    return across <= room[0] and down <= room[1]


def widened(men: Sequence[Hex], view: View, zoom: Zoom, room: tuple[int, int]) -> list[Hex]:
    """With as many of the objectives and the enemies in sight as also fit, the nearest first."""
    spots, picture = list(men), view.picture
    others = [each.at for each in picture.objectives]
    others += (each.at for each in picture.contacts if each.in_sight)
    for spot in sorted(others, key=lambda spot: distance(spot, men[0])):
        if fits([*spots, spot], zoom, room):
            spots.append(spot)
    return spots


def middle(spots: Sequence[Hex]) -> Hex:
    cols, rows = zip(*spots, strict=True)
    return Hex((min(cols) + max(cols) + 1) // 2, (min(rows) + max(rows) + 1) // 2)

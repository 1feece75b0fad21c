"""The zoom levels, and which of the terminal's cells each hex covers."""

from functools import cache

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground

Pixel = tuple[int, int]
"""Half a cell: a half-block character gives each cell an upper and a lower one."""

OWN, NORTH_WEST, NORTH_EAST = 0, 1, 2


@frozen(cache_hash=True)
class Zoom:
    """The map is laid like bricks, a tile to a hex, or to a square of hexes when far out."""

    width: int
    height: int
    stride: int = 1

    def tile_of(self, spot: Hex) -> Hex:
        return Hex((spot.col - 1) // self.stride + 1, (spot.row - 1) // self.stride + 1)

    def hex_of(self, tile: Hex) -> Hex:
        middle = (self.stride + 1) // 2
        return Hex((tile.col - 1) * self.stride + middle, (tile.row - 1) * self.stride + middle)

    def indent(self, row: int) -> int:
        return 0 if row % 2 else self.width // 2

    def corner(self, tile: Hex) -> tuple[int, int]:
        return (tile.col - 1) * self.width + self.indent(tile.row), (tile.row - 1) * self.height

    def tile_at(self, x: int, y: int) -> Hex:
        row = y // self.height + 1
        return Hex((x - self.indent(row)) // self.width + 1, row)

    @property
    def middle_row(self) -> int:
        return 2 * self.height // 3

    def middle(self, spot: Hex) -> tuple[int, int]:
        """The cell at the middle of a hex."""
        x, y = self.corner(self.tile_of(spot))
        return x + (self.width - 1) // 2, y + self.middle_row

    def extent(self, ground: Ground) -> tuple[int, int]:
        last = self.tile_of(Hex(ground.columns, ground.rows))
        return last.col * self.width + self.width // 2, last.row * self.height

    def fits(self, ground: Ground, width: int, height: int) -> bool:
        across, down = self.extent(ground)
        return across <= width and down <= height


BATTLE_ZOOMS = (Zoom(8, 4), Zoom(6, 3), Zoom(4, 2), Zoom(2, 1))
SKIRMISH_ZOOMS = (*BATTLE_ZOOMS[:3], Zoom(4, 1), Zoom(3, 1), BATTLE_ZOOMS[3])
"""A person's counter needs a cell or two beside his tag, more than it needs a true shape."""


def zooms(
    ground: Ground, width: int, height: int, close: tuple[Zoom, ...] = BATTLE_ZOOMS
) -> list[Zoom]:
    """From the closest view out to one that shows the whole field."""
    found = list(close)
    stride = 1
    while not found[-1].fits(ground, max(8, width), max(4, height)):
        stride += 1
        if (further := Zoom(2, 1, stride)).fits(ground, max(8, width), max(4, height)) or (
            stride >= 2 * found[-1].stride
        ):
            found.append(further)
    return found


@cache
def owners(zoom: Zoom) -> dict[Pixel, int]:
    """Whose each pixel of a tile is: the points of the two hexes above hang down into it."""
    tall = 2 * zoom.height
    centres = ((zoom.width / 2, 2 * tall / 3), (0, -tall / 3), (zoom.width, -tall / 3))

    def nearest(x: float, y: float) -> int:
        return min(
            range(3), key=lambda n: (x - centres[n][0]) ** 2 + 0.75 * (y - centres[n][1]) ** 2
        )

    return {(x, y): nearest(x + 0.5, y + 0.5) for x in range(zoom.width) for y in range(tall)}


@cache
def road_pixels(zoom: Zoom, side: int) -> frozenset[Pixel]:
    """The pixels of a tile that a road crosses, from its centre out by one side."""
    x, y = zoom.width // 2, 4 * zoom.height // 3
    up, down = range(y + 1), range(2 * zoom.height - y)
    return frozenset(
        (
            [(each, y) for each in range(x, zoom.width)],
            [(x + n // 2, y + n) for n in down],
            [(x - n // 2, y + n) for n in down],
            [(each, y) for each in range(x + 1)],
            [(x - (n + 1) // 2, y - n) for n in up],
            [(x + (n + 1) // 2, y - n) for n in up],
        )[side]
    )

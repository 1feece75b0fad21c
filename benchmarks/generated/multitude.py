"""A battle of any size at one density: 40 units, and two seats, to each field of 40 x 20 hexes."""

from random import Random

from kriegsspiel_shared.geometry.hexes import Hex, disc

WIDE, HIGH = 40, 20
_RANKS = (("infantry", 4000), ("infantry", 3000), ("cavalry", 1200), ("artillery", 400))
_NAMES = ("Alt", "Berg", "Dorn", "Eich", "Feld", "Gold", "Hoch", "Kirch", "Lind", "Muhl")
_ENDINGS = ("au", "bach", "dorf", "heim", "stadt")


def village(field: int) -> str:
    return _NAMES[field % 10] + _ENDINGS[field // 10]


def multitude(across: int, down: int) -> str:
    """In each field seven of each side's twenty begin face to face, with orders to fight."""
    dice = Random(0)
    columns, rows = across * WIDE, down * HIGH
    patches = {(c, r): dice.choice(".......f^") for c in range(columns) for r in range(rows)}
    terrain = {
        Hex(c, r): "+" if r % HIGH == 10 or c % WIDE == 10 else patches[c // 3, r // 3]
        for r in range(1, rows + 1)
        for c in range(1, columns + 1)
    }
    middles = [Hex(x * WIDE + 20, y * HIGH + 10) for y in range(down) for x in range(across)]
    for middle in middles:
        terrain |= {spot: "." for spot in disc(middle, 5) if terrain[spot] != "+"}
    grid = ["".join(terrain[Hex(c + 1, r + 1)] for c in range(columns)) for r in range(rows)]
    levels = ["".join(str((c // 9 + r // 7) % 2) for c in range(columns)) for r in range(rows)]
    places = (
        f"{{ name = '{village(n)}', at = '{at}', points = 1 }}" for n, at in enumerate(middles)
    )
    lines = ["format = 1\ntitle = 'Multitude'\nscale = 'battle'\nstart = 1809-05-03T07:00:00"]
    lines += [
        "ends = '19:00'\n[map]",
        "terrain = '''",
        *grid,
        "'''",
        "height = '''",
        *levels,
        "'''",
    ]
    lines.append(f"places = [{', '.join(places)}]")
    for side, back, edge in (("blue", -1, "west"), ("red", 1, "east")):
        lines.append(f"[[sides]]\nid = '{side}'\nretreat = '{edge}'\nunits = [")
        for number, middle in enumerate(middles):
            lines += _corps(side, number, middle.col + (side == "red"), middle.row, back)
        lines.append("]")
    return "\n".join(lines)


def _corps(side: str, number: int, front: int, row: int, back: int) -> list[str]:
    leader = f"{side}{number}"
    above = f", leader = '{side}0', seat = true" if number else ""
    lines = [
        f"{{ id = '{leader}', name = '{side.title()} {village(number)}er', kind = 'hq', "
        f"at = '{front + 2 * back},{row}', rating = 'good'{above} }},"
    ]
    spots = [(0, r) for r in range(-3, 4)] + [(d, r) for d in (3, 4, 5) for r in range(-2, 2)]
    for n, (depth, south) in enumerate(spots):
        kind, men = _RANKS[n % 3 if depth else 0] if n != 8 else _RANKS[3]
        orders = "hold" if depth else f"attack {front - back},{row + south}"
        lines.append(
            f"{{ id = '{leader}u{n}', name = '{side.title()} Brigade {number * 20 + n + 1}', "
            f"kind = '{kind}', at = '{front + depth * back},{row + south}', leader = '{leader}', "
            f"strength = {men}, orders = '{orders}' }},"
        )
    return lines

"""The entries of a battle's legend."""

from attrs import evolve

from kriegsspiel_client.presentation import kind_signs, wording
from kriegsspiel_client.presentation.fronts import Stage
from kriegsspiel_client.terminal.map import foreground, front_lines
from kriegsspiel_client.terminal.map.counters import COURIER, GHOST, IN_ACTION, Counter, block
from kriegsspiel_client.terminal.map.ground_painter import Cell, Patch, paint_of
from kriegsspiel_client.terminal.map.terrain_styles import OPEN, TerrainStyle, styles_of
from kriegsspiel_client.terminal.theme import STATE_MARKS, Look
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import Briefing

Entry = tuple[str, Cell, str]
"""A sample, its style, and its meaning."""
BOLD = Cell("", style="bold")
_SAMPLES = {"road": "───", "bridge": "═══"}


def entries(briefing: Briefing, look: Look) -> list[list[Entry]]:
    return [_ground(briefing, look), _blocks(briefing, look), _signs(briefing), _extras(briefing)]


def own_signs(briefing: Briefing, look: Look) -> list[list[Entry]]:
    """The signs that this scenario has added."""
    own = {
        wording.terrain_name(briefing.ground.legend[symbol])
        for symbol, style in styles_of(briefing.ground, close=False).items()
        if style.sign or style.colour or style.like in ("hazard", "depths", "ford")
    }
    kinds = _kinds(briefing) if kind_signs.are_lettered(briefing.rulebook) else []
    return [kinds, [entry for entry in _ground(briefing, look) if entry[2] in own]]


def open_ground(drawn: dict[str, TerrainStyle]) -> TerrainStyle:
    return next((style for style in drawn.values() if style.shape == "open"), OPEN)


def out_of_sight(drawn: dict[str, TerrainStyle], look: Look) -> tuple[Patch, str]:
    meaning = "out of sight (blank or dim)" if look is Look.MONO else "out of sight"
    return Patch(open_ground(drawn), seen=False), meaning


def _ground(briefing: Briefing, look: Look) -> list[Entry]:
    ground, drawn = briefing.ground, styles_of(briefing.ground, close=False)
    shown = [(Patch(drawn[s]), wording.terrain_name(each)) for s, each in ground.used.items()]
    if any(row.strip("0") for row in ground.height):
        shown.append((Patch(open_ground(drawn), level=1), "high ground"))
    shown.append(out_of_sight(drawn, look))
    cells = ((patch.style.shape or "", paint_of(patch, look), name) for patch, name in shown)
    return [(_SAMPLES.get(shape, f" {cell.text} "), cell, name) for shape, cell, name in cells]


def sample_counters(briefing: Briefing, age: str) -> dict[str, Counter]:
    """By meaning: one for each side, and the ways in which an enemy may be known."""
    ours = briefing.camp(briefing.side or next(iter(briefing.sides)))
    samples = {
        name: Counter(Hex(1, 1), briefing.colour_of(side), enemy=side not in ours)
        for side, name in briefing.sides.items()
    }
    enemy = next(sample for sample in samples.values() if sample.enemy)
    samples["reported, not seen"] = evolve(enemy, seen=False)
    samples[f"old news ({age} is its age)"] = evolve(enemy, seen=False, old=True)
    if briefing.is_umpire:
        samples["as a leader believes"] = evolve(enemy, ghost=True)
    return samples


def _blocks(briefing: Briefing, look: Look) -> list[Entry]:
    samples = sample_counters(briefing, "20′")
    signs = kind_signs.signs(briefing.rulebook).values()
    sign = next(each for each in signs if each != kind_signs.STAFF)
    found = [(f" {sign}{GHOST if c.ghost else ' '}", block(c, look), n) for n, c in samples.items()]
    if briefing.is_umpire:
        found.insert(-1, (f" {COURIER} ", block(next(iter(samples.values())), look), "courier"))
    return found


def _kinds(briefing: Briefing) -> list[Entry]:
    rules, nouns = briefing.rulebook, dict[str, list[str]]()
    for name, sign in kind_signs.signs(rules).items():
        nouns.setdefault(sign, []).append(rules.kinds[name].noun)
    return [(sign, BOLD, " or ".join(each)) for sign, each in nouns.items()]


def _signs(briefing: Briefing) -> list[Entry]:
    signs = [(kind_signs.UNKNOWN, "unknown")]
    signs += [("□", "in square")] if kind_signs.can_form_square(briefing.rulebook) else []
    signs += [("→", "facing"), *((mark, state) for state, mark in STATE_MARKS.items())]
    signs += [(IN_ACTION, "in action"), ("+", "more here")]
    return _kinds(briefing) + [(sign, BOLD, meaning) for sign, meaning in signs]


def routes() -> list[Entry]:
    meanings = {
        Stage.WRITTEN: "an order's route",
        Stage.SENT: "sent",
        Stage.CONFIRMED: "taken up",
        Stage.REPLACED: "replaced",
    }
    pens = ((foreground.PENS[stage], meaning) for stage, meaning in meanings.items())
    # The ink of a sign that has no paper is meant for the map, and not for a dark screen.
    return [
        (pen.sample, pen.like if pen.like.paper else pen.like._replace(ink=None), meaning)
        for pen, meaning in pens
    ]


def _extras(briefing: Briefing) -> list[Entry]:
    rings = [(foreground.NEAR_RING, BOLD, "your radius"), (foreground.FAR_RING, BOLD, "twice it")]
    if len(briefing.display.reach_rings) == 1:
        rings = [(foreground.NEAR_RING, BOLD, "orders arrive at once within it (F6)")]
    return [
        ("E3", BOLD, "an enemy's name in orders"),
        (f"{foreground.OURS}5", BOLD, "points: ours"),
        (f"{foreground.THEIRS}5", BOLD, "his"),
        (f"{foreground.UNHELD}5", BOLD, "unknown"),
        *routes(),
        (front_lines.HELD, BOLD, "a front"),
        (front_lines.ATTACKED, BOLD, "to be attacked"),
        (front_lines.ORDERED, foreground.ROUTE, "as ordered"),
        *rings,
    ]

"""The legend, drawn with the map's own paints."""

from attrs import evolve
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from kriegsspiel_client.presentation import game_clock, kind_signs, pool, wording
from kriegsspiel_client.presentation.colours import css, side_colours
from kriegsspiel_client.presentation.known_ground import is_umpire
from kriegsspiel_client.terminal.map import marks, skirmish_counters, skirmish_ground
from kriegsspiel_client.terminal.map.counters import COURIER, GHOST, IN_ACTION, INK, Counter, block
from kriegsspiel_client.terminal.map.ground import Cell, Patch, paint_of
from kriegsspiel_client.terminal.map.terrain_styles import OPEN, Guise, guises
from kriegsspiel_client.terminal.theme import (
    ALOFT,
    GOAL,
    PLIGHTS,
    STANCES,
    STATE_MARKS,
    Look,
    words,
)
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.view import Briefing

_Entry = tuple[str, Cell, str]
_SAMPLES = {"road": "───", "bridge": "═══"}


class Legend(Widget):
    look = reactive(Look.DARK)
    brief = reactive(default=False, layout=True)
    """With too few rows for it all, it tells only of the signs that are this game's own."""

    def __init__(self, briefing: Briefing, look: Look) -> None:
        super().__init__()
        self._briefing = briefing
        self.set_reactive(Legend.look, look)
        self.set_class(any(_own_signs(briefing, look)), "-own-signs")

    def show(self, briefing: Briefing, look: Look) -> None:
        if briefing.ground is not self._briefing.ground:
            self.refresh(layout=True)
        self._briefing, self.look = briefing, look

    def render(self) -> Content:
        return self._text(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._text(width).plain.count("\n") + 1

    def _text(self, width: int) -> Content:
        if self.brief:
            return _in_lines(_own_signs(self._briefing, self.look), width)
        return legend(self._briefing, self.look, width)


def legend(briefing: Briefing, look: Look, width: int) -> Content:
    blocks = _blocks(briefing, look)
    rows = [_ground(briefing, look), blocks, _signs(briefing), _extras(briefing, look)]
    if briefing.rulebook.skirmish:
        rows = [_fabrics(briefing, look), blocks, *_signs_of_persons(briefing.ground, look)]
    return _in_lines(rows, width)


def _own_signs(briefing: Briefing, look: Look) -> list[list[_Entry]]:
    if briefing.rulebook.skirmish:
        return []
    ground = briefing.ground
    own = {
        wording.terrain_name(ground.legend[symbol])
        for symbol, guise in guises(ground, close=False).items()
        if guise.sign or guise.colour or guise.like in ("hazard", "depths", "ford")
    }
    return [
        _kinds(briefing) * kind_signs.are_lettered(briefing.rulebook),
        [entry for entry in _ground(briefing, look) if entry[2] in own],
    ]


def _in_lines(rows: list[list[_Entry]], width: int) -> Content:
    """Broken into lines here, so that no sample is parted from its meaning."""
    lines: list[Content] = []
    for row in rows:
        for number, entry in enumerate(map(_entry, row)):
            if number and lines[-1].cell_length + 2 + entry.cell_length <= width:
                lines[-1] += Content("  ") + entry
            else:
                lines.append(entry)
    return Content("\n").join(lines)


def _entry(entry: _Entry) -> Content:
    sample, cell, meaning = entry
    ink, paper = css(cell.ink) if cell.ink else "", f"on {css(cell.paper)}" if cell.paper else ""
    return words((sample, f"{cell.style} {ink} {paper}".strip()), f" {meaning}")


def _bare(drawn: dict[str, Guise]) -> Guise:
    return next((guise for guise in drawn.values() if guise.shape == "open"), OPEN)


def _ground(briefing: Briefing, look: Look) -> list[_Entry]:
    ground, drawn = briefing.ground, guises(briefing.ground, close=False)
    shown = [
        (Patch(drawn[symbol], 0, True, 0), wording.terrain_name(terrain))
        for symbol, terrain in ground.legend.items()
        if any(symbol in row for row in ground.terrain)
    ]
    shown += [(Patch(_bare(drawn), 1, True, 0), "high ground")] * any(
        row.strip("0") for row in ground.height
    )
    shown += [
        (Patch(_bare(drawn), 0, False, 0), "out of sight" + " (blank or dim)" * (look is Look.MONO))
    ]
    cells = ((patch.guise.shape or "", paint_of(patch, look), name) for patch, name in shown)
    return [(_SAMPLES.get(shape, f" {cell.text} "), cell, name) for shape, cell, name in cells]


def _fabrics(briefing: Briefing, look: Look) -> list[_Entry]:
    ground, drawn = briefing.ground, guises(briefing.ground, close=True)
    used = set("".join(ground.terrain))
    used |= {ground.legend[symbol].swings_to or symbol for symbol in used}
    shown = [
        (Patch(drawn[symbol], 0, True, 0), wording.terrain_name(terrain))
        for symbol, terrain in ground.legend.items()
        if symbol in used
    ]
    shown.append(
        (Patch(_bare(drawn), 0, False, 0), "out of sight" + " (blank or dim)" * (look is Look.MONO))
    )
    if look is not Look.MONO and any(ground.legend[symbol].light_metres for symbol in used):
        shown.append(
            (Patch(_bare(drawn), 0, True, 0, light=skirmish_ground.Light.LAMP), "lamplight")
        )
        shown.append((Patch(_bare(drawn), 0, True, 0, light=skirmish_ground.Light.DARK), "dark"))
    entries = []
    for patch, name in shown:
        cell = paint_of(patch, look)
        solid = patch.guise.fabric and skirmish_ground.FABRICS[patch.guise.fabric].solid
        entries.append((cell.text * 3 if solid else f" {cell.text} ", cell, name))
    return entries


def _signs_of_persons(ground: Ground, look: Look) -> list[list[_Entry]]:
    plain = Cell("", style="bold")
    route = plain if look is Look.MONO else Cell("", INK, marks.ROUTE, "bold")
    heights = (ground.legend[symbol] for symbol in sorted(set("".join(ground.terrain))))
    aloft = [f"the same, up on the {each.name}" for each in heights if each.levels]
    signs = STANCES | dict.fromkeys(aloft[:1], "".join(ALOFT.values()))
    signs |= {"facing": "→", **PLIGHTS, "more here": skirmish_counters.MORE}
    return [
        [(sign, plain, meaning) for meaning, sign in signs.items()],
        [
            (GOAL, plain, "a goal"),
            (f"→{marks.ROUTE_END}", route, "an order's route"),
            (marks.NEAR_RING, plain, "the reach of your voice (F6)"),
        ],
        [("rifle 5+10", plain, "in the list: five rounds in it, and ten magazines")],
    ]


def _blocks(briefing: Briefing, look: Look) -> list[_Entry]:
    own = briefing.side or next(iter(briefing.sides))
    samples = {
        name: Counter(
            Hex(1, 1),
            colour,
            side not in briefing.camp(own),
            "",
            "",
            "",
            "",
            None,
            None,
            True,
            0,
            (),
        )
        for (side, name), colour in zip(
            briefing.sides.items(), side_colours(briefing).values(), strict=True
        )
    }
    enemy = next(sample for sample in samples.values() if sample.enemy)
    samples["reported, not seen"] = evolve(enemy, seen=False)
    age = (
        game_clock.short_age(game_clock.old_at(briefing), 3)
        if briefing.rulebook.skirmish
        else "20′"
    )
    samples[f"old news ({age} is its age)"] = evolve(enemy, seen=False, old=True)
    if briefing.rulebook.skirmish:
        samples |= (
            {"as a leader believes": evolve(enemy, ghost=True)} if is_umpire(briefing) else {}
        )
        return [("E1" if c.enemy else "Ab", block(c, look), name) for name, c in samples.items()]
    signs = kind_signs.signs(briefing.rulebook).values()
    sign = next(each for each in signs if each != kind_signs.STAFF)
    entries = [(f" {sign} ", block(sample, look), name) for name, sample in samples.items()]
    if is_umpire(briefing):
        entries += [
            (f" {COURIER} ", block(evolve(enemy, enemy=False), look), "courier"),
            (f" {sign}{GHOST}", block(evolve(enemy, ghost=True), look), "as a leader believes"),
        ]
    return entries


def _kinds(briefing: Briefing) -> list[_Entry]:
    rules, nouns = briefing.rulebook, dict[str, list[str]]()
    for name, sign in kind_signs.signs(rules).items():
        nouns.setdefault(sign, []).append(rules.kinds[name].noun)
    return [(sign, Cell("", style="bold"), " or ".join(each)) for sign, each in nouns.items()]


def _signs(briefing: Briefing) -> list[_Entry]:
    signs = [(kind_signs.UNKNOWN, "unknown")]
    signs += [("□", "in square")] * kind_signs.can_form_square(briefing.rulebook)
    signs += [("→", "facing")]
    signs += [(mark, state) for state, mark in STATE_MARKS.items()] + [
        (IN_ACTION, "in action"),
        ("+", "more here"),
    ]
    return _kinds(briefing) + [(sign, Cell("", style="bold"), meaning) for sign, meaning in signs]


def _extras(briefing: Briefing, look: Look) -> list[_Entry]:
    plain, mono = Cell("", style="bold"), look is Look.MONO
    route = plain if mono else Cell("", INK, marks.ROUTE, "bold")
    rings = [(marks.NEAR_RING, plain, "your radius"), (marks.FAR_RING, plain, "twice it")]
    if pool.is_flat(briefing):
        rings = [(marks.NEAR_RING, plain, "orders arrive at once within it (F6)")]
    return [
        ("E3", plain, "an enemy's name in orders"),
        (f"{marks.OURS}5", plain, "points: ours"),
        (f"{marks.THEIRS}5", plain, "his"),
        (f"{marks.UNHELD}5", plain, "unknown"),
        (f"→{marks.ROUTE_END}", route, "an order's route"),
        *rings,
    ]

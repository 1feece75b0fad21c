"""The legend, drawn with the map's own paints."""

from attrs import evolve
from textual.content import Content

from kriegsspiel_client.terminal.atlas import marks
from kriegsspiel_client.terminal.atlas.counters import INK, OLD_MINUTES, Counter, block
from kriegsspiel_client.terminal.atlas.tiles import Cell, Patch, paint_of
from kriegsspiel_client.terminal.look import STATE_MARKS, Look, arm_glyph, css, side_colours, words
from kriegsspiel_shared.hexes import Hex
from kriegsspiel_shared.view import Briefing

_Entry = tuple[str, Cell, str]
_SAMPLES = {"+": "───", "=": "═══"}


def legend(briefing: Briefing, look: Look) -> Content:
    rows = (_ground(briefing, look), _blocks(briefing, look), _signs(briefing), _extras(look))
    return Content("\n").join(Content("  ").join(map(_entry, row)) for row in rows)


def _entry(entry: _Entry) -> Content:
    sample, cell, meaning = entry
    style = [
        cell.style,
        css(cell.ink) if cell.ink else "",
        f"on {css(cell.paper)}" if cell.paper else "",
    ]
    # No-break spaces keep a sample with its meaning when the line is wrapped.
    text = (sample.replace(" ", "\u00a0"), " ".join(filter(None, style)))
    return words(text, f" {meaning}".replace(" ", "\u00a0"))


def _ground(briefing: Briefing, look: Look) -> list[_Entry]:
    ground = briefing.ground
    shown = [
        (Patch(symbol, 0, True, 0), terrain.name)
        for symbol, terrain in ground.legend.items()
        if any(symbol in row for row in ground.terrain)
    ]
    shown += [(Patch(".", 1, True, 0), "high ground")] * any(
        row.strip("0") for row in ground.height
    )
    shown += [(Patch(".", 0, False, 0), "out of sight" + " (blank or dim)" * (look is Look.MONO))]
    return [
        (_SAMPLES.get(patch.symbol, f" {paint_of(patch, look).text} "), paint_of(patch, look), name)
        for patch, name in shown
    ]


def _blocks(briefing: Briefing, look: Look) -> list[_Entry]:
    own = briefing.side or next(iter(briefing.sides))
    samples = {
        name: Counter(Hex(1, 1), colour, side != own, "", "", "", "", None, None, True, 0, ())
        for (side, name), colour in zip(
            briefing.sides.items(), side_colours(briefing).values(), strict=True
        )
    }
    enemy = next(sample for sample in samples.values() if sample.enemy)
    samples["reported, not seen"] = evolve(enemy, seen=False)
    samples["old news, with its age"] = evolve(enemy, seen=False, minutes=OLD_MINUTES)
    return [(" × ", block(sample, look), name) for name, sample in samples.items()]


def _signs(briefing: Briefing) -> list[_Entry]:
    signs = [(arm_glyph(kind), kind.noun) for kind in briefing.rulebook.kinds.values()]
    signs += [("?", "unknown"), ("□", "in square"), ("→", "facing")]
    signs += [(mark, state) for state, mark in STATE_MARKS.items()] + [("+", "more here")]
    return [(sign, Cell("", style="bold"), meaning) for sign, meaning in signs]


def _extras(look: Look) -> list[_Entry]:
    plain, mono = Cell("", style="bold"), look is Look.MONO
    route = plain if mono else Cell("", INK, marks.ROUTE, "bold")
    return [
        (f"{marks.OBJECTIVE}5", plain, "points, held"),
        ("◇5", plain, "not known to be held"),
        (f"→{marks.ROUTE_END}", route, "an order's route"),
        (marks.NEAR_RING, plain, "your radius"),
        (marks.FAR_RING, plain, "twice it"),
    ]

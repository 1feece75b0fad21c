"""The entries of a skirmish's legend."""

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.battle.legend import (
    Entry,
    open_ground,
    out_of_sight,
    sample_counters,
)
from kriegsspiel_client.terminal.map import foreground
from kriegsspiel_client.terminal.map.counters import INK, block
from kriegsspiel_client.terminal.map.ground_painter import Cell, Patch, paint_of
from kriegsspiel_client.terminal.map.terrain_styles import styles_of
from kriegsspiel_client.terminal.skirmish.counters import MORE
from kriegsspiel_client.terminal.skirmish.ground import MATERIALS, Light
from kriegsspiel_client.terminal.theme import ALOFT, GOAL, PLIGHTS, STANCES, Look
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.view import Briefing


def entries(briefing: Briefing, look: Look) -> list[list[Entry]]:
    samples = sample_counters(briefing, game_clock.short_age(briefing.display.old_news_seconds, 3))
    blocks = [("E1" if c.enemy else "Ab", block(c, look), name) for name, c in samples.items()]
    return [_materials(briefing, look), blocks, *_signs(briefing.ground, look)]


def _materials(briefing: Briefing, look: Look) -> list[Entry]:
    ground, drawn = briefing.ground, styles_of(briefing.ground, close=True)
    used = set("".join(ground.terrain))
    used |= {ground.legend[symbol].swings_to or symbol for symbol in used}
    shown = [
        (Patch(drawn[symbol], 0, True, 0), wording.terrain_name(terrain))
        for symbol, terrain in ground.legend.items()
        if symbol in used
    ]
    shown.append(out_of_sight(drawn, look))
    if look is not Look.MONO and any(ground.legend[symbol].light_metres for symbol in used):
        lights = {Light.LAMP: "lamplight", Light.DARK: "dark"}
        shown += [(Patch(open_ground(drawn), 0, True, 0, n), name) for n, name in lights.items()]
    found = []
    for patch, name in shown:
        cell = paint_of(patch, look)
        solid = patch.style.material and MATERIALS[patch.style.material].solid
        found.append((cell.text * 3 if solid else f" {cell.text} ", cell, name))
    return found


def _signs(ground: Ground, look: Look) -> list[list[Entry]]:
    plain = Cell("", style="bold")
    route = plain if look is Look.MONO else Cell("", INK, foreground.ROUTE, "bold")
    heights = (ground.legend[symbol] for symbol in sorted(set("".join(ground.terrain))))
    aloft = [f"the same, up on the {each.name}" for each in heights if each.levels]
    signs = STANCES | dict.fromkeys(aloft[:1], "".join(ALOFT.values()))
    signs |= {"facing": "→", **PLIGHTS, "more here": MORE}
    return [
        [(sign, plain, meaning) for meaning, sign in signs.items()],
        [
            (GOAL, plain, "a goal"),
            (f"→{foreground.ROUTE_END}", route, "an order's route"),
            (foreground.NEAR_RING, plain, "the reach of your voice (F6)"),
        ],
        [("rifle 5+10", plain, "in the list: five rounds in it, and ten magazines")],
    ]

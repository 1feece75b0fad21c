"""The entries of a skirmish's legend."""

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.terminal.battle import legend
from kriegsspiel_client.terminal.battle.legend import BOLD, Entry
from kriegsspiel_client.terminal.map import foreground
from kriegsspiel_client.terminal.map.counters import block
from kriegsspiel_client.terminal.map.ground_painter import Patch, paint_of
from kriegsspiel_client.terminal.map.terrain_styles import styles_of
from kriegsspiel_client.terminal.skirmish.counters import MORE
from kriegsspiel_client.terminal.skirmish.ground import Light
from kriegsspiel_client.terminal.theme import ALOFT, GOAL, PLIGHTS, STANCES, Look
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.view import Briefing


def entries(briefing: Briefing, look: Look) -> list[list[Entry]]:
    age = game_clock.short_age(briefing.display.old_news_seconds, 3)
    samples = legend.sample_counters(briefing, age)
    blocks = [("E1" if c.enemy else "Ab", block(c, look), name) for name, c in samples.items()]
    return [_materials(briefing, look), blocks, *_signs(briefing.ground)]


def _materials(briefing: Briefing, look: Look) -> list[Entry]:
    ground, drawn = briefing.ground, styles_of(briefing.ground, close=True)
    symbols = {*ground.used, *(each.swings_to for each in ground.used.values())}
    used = {symbol: each for symbol, each in ground.legend.items() if symbol in symbols}
    shown = [(Patch(drawn[symbol]), wording.terrain_name(each)) for symbol, each in used.items()]
    shown.append(legend.out_of_sight(drawn, look))
    if look is not Look.MONO and any(each.light_metres for each in used.values()):
        lights = {Light.LAMP: "lamplight", Light.DARK: "dark"}
        shown += [(Patch(legend.open_ground(drawn), light=n), name) for n, name in lights.items()]
    found = []
    for patch, name in shown:
        cell = paint_of(patch, look)
        found.append((cell.text * 3 if patch.style.paint.solid else f" {cell.text} ", cell, name))
    return found


def _signs(ground: Ground) -> list[list[Entry]]:
    aloft = [f"the same, up on the {t.name}" for _, t in sorted(ground.used.items()) if t.levels]
    signs = STANCES | dict.fromkeys(aloft[:1], "".join(ALOFT.values()))
    signs |= {"facing": "→", **PLIGHTS, "more here": MORE}
    return [
        [(sign, BOLD, meaning) for meaning, sign in signs.items()],
        [
            (GOAL, BOLD, "a goal"),
            *legend.routes(),
            (foreground.NEAR_RING, BOLD, "the reach of your voice (F6)"),
        ],
        [("rifle 5+10", BOLD, "in the list: five rounds in it, and ten magazines")],
    ]

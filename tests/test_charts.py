"""The manual's charts, row by row, as the rulebook would write them."""

from pathlib import Path

import pytest

from kriegsspiel_server.rules import friction, heroism
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_shared.rulebook.battle import Formation
from kriegsspiel_shared.text import duration

BATTLE, SKIRMISH = (load_scale(name).rules for name in ("battle", "skirmish"))
SPANS = ((604_800, "weeks"), (3600, "hours"), (60, "minutes"))


def signed(number):
    return f"{number:+}".replace("-", "−")


def pool():
    rules = BATTLE.command
    for rating, tenths in rules.pool_tenths.items():
        radii = (rules.commander_radius_metres[rating], rules.leader_radius_metres[rating])
        yield rating, *(f"{each / 10:.1f}" for each in tenths), *(f"{m:,} m" for m in radii)
        yield rating, *rules.flat_points[rating]


def temper():
    rules = BATTLE.temper
    low, hold, attack = rules.fall_back_up_to, rules.hold_up_to, rules.attack_from
    yield f"{low} or less", f"{low + 1}–{hold}", f"{hold + 1}–{attack - 1}", f"{attack} or more"


def cool():
    rules = BATTLE.friction
    levels = [friction.training_for(rules, price) for price in rules.training_halves]
    names = {level: name for name, level in rules.troops.items()}
    yield "Cool, at an `iq` of 10", *(10 + level for level in levels)
    yield "Training", *(signed(level) if level else 0 for level in levels)
    yield (
        "Points to buy it",
        *("½" if price == 1 else price // 2 for price in rules.training_halves),
    )
    yield "Troops", *(names.get(level, "") for level in levels)


def marching():
    kinds = [BATTLE.kinds[name] for name in ("infantry", "cavalry", "artillery", "hq")]
    yield "Column on a road", *(f"{kind.marching.road:,}" for kind in kinds)
    yield "Column in the open", *(f"{kind.marching.open:,}" for kind in kinds)
    line, loose, square = (
        kinds[0].paces[Formation(f)].open for f in ("line", "skirmish", "square")
    )
    horse = kinds[1].paces[Formation.LINE].open
    yield "Deployed", f"line {line}, skirmish order {loose}, square {square}", f"{horse:,}", "none"


def seeing():
    sight = BATTLE.sight
    level, height = sight.troops_metres // 1000, sight.metres_per_level // 1000
    yield f"{level} km, and {height} km more for each level of height", "Troops"
    yield (f"{sight.arm_metres:,} m",)
    yield f"{sight.name_metres} m", "Their name, and whether they are shaken"


def wounds():
    def span(course):
        least, most = course.seconds
        size, noun = next(e for e in SPANS if least % e[0] == 0 and most % e[0] == 0)
        return f"{least // size} to {most // size} {noun}"

    ours = {("INC", "none"), ("WIA", "none"), ("WIA", "first aid"), ("WIA", "physician")}
    for grade, courses in BATTLE.wounds.courses.items():
        cells = []
        for care, course in courses.items():
            end = course.becomes[0].upper() + course.becomes[1:]
            words = f"Stable for {span(course)}" if end == grade else f"{end} in {span(course)}"
            cells.append(f"*{words}*" if (grade, care) in ours else words)
        yield cells


def hazards():
    for name, each in BATTLE.hazards.hazards.items():
        check = f"{each.skill} {signed(each.escape)}"
        yield name, duration(each.every_seconds), check, each.mildness, each.per_thousand


def deeds():
    rules = BATTLE.heroism
    risks = range(-rules.most_risk, rules.most_risk + 1)
    yield "Risk", *(signed(risk) if risk else 0 for risk in risks)
    yield "Wounded", *(f"{float(heroism.danger(rules, risk)):.0%}" for risk in risks)
    yield from ((scope, signed(modifier)) for scope, modifier in rules.scopes.items())


def weapons():
    for name, gun in SKIRMISH.skirmish.weapons.items():
        bands = ", ".join(f"{band.metres}: {signed(band.modifier)}" for band in gun.bands)
        yield name, bands, gun.magazine // gun.rounds, gun.burst, gun.reload_pulses, gun.suppression


@pytest.mark.parametrize(
    "chart", [pool, temper, cool, marching, seeing, wounds, hazards, deeds, weapons]
)
def test_a_chart_is_the_rulebooks(chart):
    name = "skirmish.md" if chart is weapons else "rules.md"
    page = (Path(__file__).parent.parent / "docs" / name).read_text(encoding="utf-8")
    rows = [" ".join(f"| {' | '.join(map(str, row))} |".split()) for row in chart()]
    assert rows
    assert [row for row in rows if row not in page] == []

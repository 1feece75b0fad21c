"""`kriegsspiel odds`: the rules as a calculator, for an umpire at a table."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import wraps
from math import isnan
from typing import Any

import click
from attrs import evolve

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.output import json_option, print_answer
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.rules import heroism
from kriegsspiel_server.rules.beats import count_down
from kriegsspiel_server.rules.friction import chance_to_pass
from kriegsspiel_server.rules.hazards import fall_wounds
from kriegsspiel_server.rules.pool import pool_for
from kriegsspiel_server.scenario.scales.defaults import load_scale, scale_names
from kriegsspiel_shared.rulebook.battle import PoolKind, Rating
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import aligned, counted, listed, shortened

Answer = tuple[dict[str, Any], list[str]]
"""The answer as a JSON object, and as lines of text."""
_FIGURE = click.IntRange(-100, 100)
_SCORE = re.compile(r"(.{1,40}?)\s*[=:]\s*([-+]?[0-9]{1,3}),?")
_AROUND = 3
_MOST_ACTORS = 200


@click.group("odds")
@json_option
def command(as_json: bool) -> None:
    """Work out a chance, a pool, an exchange or a fall by the rules."""


def _calculator(work: Callable[..., Answer]) -> click.Command:
    @command.command(work.__name__)
    @click.option("--scenario", help="Use this scenario's house rules.")
    @json_option
    @click.pass_context
    @wraps(work)
    def run(context: click.Context, /, scenario: str | None, as_json: bool, **given: Any) -> None:
        usual = load_scale(scale_names()[0]).rules
        rules = read_scenario(scenario).game.theatre.rules if scenario else usual
        values, lines = work(rules, **given)
        as_json = as_json or bool(context.parent and context.parent.params["as_json"])
        print_answer(as_json, values, lines)

    return run


def _percent(share: Fraction) -> str:
    return f"{float(share):.1%}"


def _table(*rows: Iterable[object]) -> list[str]:
    return ["", *aligned([str(cell) for cell in row] for row in rows)]


def _one_of(what: str, typed: str, known: Iterable[str]) -> str:
    if typed.lower() not in (options := list(known)):
        raise click.BadParameter(
            f"{what} must be {listed(options, 'or')}, not '{shortened(typed)}'."
        )
    return typed.lower()


@_calculator
@click.argument("cool", type=_FIGURE)
@click.option("--dice", help="3d6, d20, d100 or 2d6.")
def cool(rules: Rulebook, cool: int, dice: str | None) -> Answer:
    """The chance of passing a test at COOL."""
    friction = rules.friction
    name = _one_of("The dice", dice or friction.dice, ("3d6", *friction.other_dice))
    near = range(cool - _AROUND, cool + _AROUND + 1)
    chances = {each: chance_to_pass(evolve(friction, dice=name), each) for each in near}
    return {"chance": float(chances[cool])}, [
        f"Cool {cool} passes {_percent(chances[cool])} of the time, on {name}.",
        *_table(["Cool", *near], ["Passes", *map(_percent, chances.values())]),
    ]


@_calculator
@click.argument("rating")
@click.option("--roll", type=click.IntRange(1, 6), help="The d6. Without it, all six are given.")
@click.option("--leaders", type=click.IntRange(0, 5000), help="Those directly under him.")
@click.option("--flat", is_flag=True, help="By the flat chart.")
def pool(rules: Rulebook, rating: str, roll: int | None, leaders: int | None, flat: bool) -> Answer:
    """The points of a good, average or poor commander."""
    flat = flat or (leaders is None and rules.command.pool is PoolKind.FLAT)
    if not flat and leaders is None:
        raise click.UsageError("Give --leaders, or --flat.")
    chart = evolve(rules.command, pool=PoolKind.FLAT if flat else PoolKind.LEADERS)
    rating, faces = Rating(_one_of("The rating", rating, chart.pool_tenths)), range(1, 7)
    rows = {
        each: [pool_for(chart, each, d, leaders or 0) for d in faces] for each in chart.pool_tenths
    }
    how = "by the flat chart" if flat else f"with {counted(leaders or 0, 'leader')}"
    table = _table(["d6", *faces], *([each, *points] for each, points in rows.items()))
    if roll is None:
        return {"by_roll": rows[rating]}, [f"Points {how}:", *table]
    points = rows[rating][roll - 1]
    return {"points": points}, [f"{rating.capitalize()}, on a {roll}, {how}: {points}.", *table]


@_calculator
@click.argument("scores", nargs=-1, required=True)
def beats(rules: Rulebook, scores: Sequence[str]) -> Answer:
    """Who acts when. Give each side's reflex scores, with vs between: A=8 vs B=4 C=2."""
    found: dict[str, int] = {}
    sides: dict[str, str] = {}
    side = 0
    words = [word for each in scores for word in re.sub(r"\s*=\s*", "=", each).split()]
    for word in words[: 2 * _MOST_ACTORS + 1]:
        if word.lower() in ("vs", "vs.", "v"):
            side += 1
        elif (score := _SCORE.fullmatch(word)) is None or score[1] in found:
            why = "is given twice" if score else "should be a name and a score, such as A=8"
            raise CommandError(f"'{shortened(word)}' {why}.")
        else:
            found[score[1]], sides[score[1]] = int(score[2]), str(side)
    if len(set(sides.values())) < 2 or len(words) > 2 * _MOST_ACTORS:
        raise CommandError(
            f"Give two sides or more, as in A=8 vs B=4, and at most {_MOST_ACTORS} in all."
        )
    counts = count_down(rules.beats, found, sides)
    rows = ([count, listed(who) + (", together" if who[1:] else "")] for count, who in counts)
    return {"counts": counts}, _table(["Count", "Acts"], *rows)[1:]


@_calculator
@click.argument("skill", type=_FIGURE)
@click.option("--context", type=_FIGURE, default=0, help="For how well the skill fits the deed.")
@click.option(
    "--risk", type=_FIGURE, default=0, help="From -3, a show, to 3, all but certain death."
)
@click.option("--scope", default="part", show_default=True, help="battle, part or indirect.")
def hero(rules: Rulebook, skill: int, context: int, risk: int, scope: str) -> Answer:
    """The chance of a heroic deed at SKILL, and its danger."""
    chart = rules.heroism
    scope = _one_of("The scope", scope, chart.scopes)
    risks = range(-chart.most_risk, chart.most_risk + 1)
    if risk not in risks:
        raise click.BadParameter(f"A risk is from {risks[0]} to {risks[-1]}.")

    def factors(risk: int) -> dict[str, int]:
        if not chart.classic:
            return heroism.supporting(chart, skill, context, risk, scope)
        commander = scope == "battle"
        return {"context": context} | heroism.classic(
            chart, skill, risk, commander=commander, zealous=False, outshone=False
        )

    targets = {each: sum(factors(each).values()) for each in risks}
    chances = {r: heroism.chance(rules.friction, target) for r, target in targets.items()}
    return {"target": targets[risk], "chance": float(chances[risk])}, [
        f"It needs {targets[risk]} or less on 3d6: {_percent(chances[risk])}.",
        *_table(
            ["Risk", *(f"{each:+}" for each in risks)],
            ["Needs", *targets.values()],
            ["Succeeds", *map(_percent, chances.values())],
            ["Wounded", *(_percent(heroism.danger(chart, each)) for each in risks)],
        ),
    ]


@_calculator
@click.argument("metres", type=click.FloatRange(0, 10_000))
@click.option("--surface", default="medium", show_default=True, help="hard, medium or soft.")
@click.option("--drunk", is_flag=True)
def fall(rules: Rulebook, metres: float, surface: str, drunk: bool) -> Answer:
    """The wounds from a fall of METRES."""
    chart = rules.hazards
    if isnan(metres):
        raise click.BadParameter("A fall is a number of metres.")
    surface = _one_of("The surface", surface, chart.surfaces)

    def wounds(onto: str, *, tipsy: bool) -> int:
        return fall_wounds(chart, int(metres), onto, drunk=tipsy)

    return {"wounds": wounds(surface, tipsy=drunk)}, [
        f"A fall of {metres:g} m onto a {surface} surface{', drunk' if drunk else ''}: "
        f"{counted(wounds(surface, tipsy=drunk), 'wound')}.",
        *_table(
            ["", *chart.surfaces],
            ["Sober", *(wounds(each, tipsy=False) for each in chart.surfaces)],
            ["Drunk", *(wounds(each, tipsy=True) for each in chart.surfaces)],
        ),
    ]

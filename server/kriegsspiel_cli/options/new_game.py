"""What `host` and `new` share: the options that settle a new game."""

from datetime import datetime, timedelta
from typing import Any

import click
from attrs import evolve, frozen

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_cli.options.combining import combined
from kriegsspiel_cli.options.opponents import chosen_opponents, opponent_option
from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.table.state import ABSENT_AFTER, GameSettings
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_server.table.timing.timetable_parser import read_timetable
from kriegsspiel_server.world.game import Setup
from kriegsspiel_shared.text import listed

new_game_options = combined(
    click.argument("scenario"),
    click.option(
        "--computer", multiple=True, metavar="SIDE", help="The computer commands this side."
    ),
    opponent_option,
    click.option("--seed", help="For tests: the dice then depend on this text alone."),
    click.option("--seats", type=click.Choice(["all"]), help="Make every leader a seat."),
    click.option(
        "--players", type=click.IntRange(min=0), default=0, help="Wait for this many to join."
    ),
    click.option(
        "--deadline",
        metavar="WHEN",
        help="4m; '20:00 Europe/Berlin except Sat, Sun'; or 'real time'.",
    ),
    click.option(
        "--absent-after",
        type=click.IntRange(0, 1000),
        default=ABSENT_AFTER,
        show_default=True,
        help="Relieve a player who misses this many deadlines in a row. 0 means never.",
    ),
    click.option(
        "--finish-by", metavar="22:30", help="End the game then, by this machine's clock."
    ),
)


@frozen
class NewGame:
    scenario: Scenario
    terms: GameSettings

    @classmethod
    def chosen(cls, options: dict[str, Any]) -> "NewGame":
        read = read_scenario(options["scenario"], all_seats=options["seats"] == "all")
        setup, players = read.game.setup, options["players"]
        computer = _commanders(setup, options["computer"])
        terms = new_terms(options["seed"], computer, chosen_opponents(read, options["opponent"]))
        if players > (free := len(setup.seats) - len(computer)):
            raise CommandError(
                f"There are only {free} seats for {players} players. Try --seats all."
            )
        terms = evolve(
            terms,
            players=players,
            timetable=_timetable(options["deadline"]),
            finish_ms=_moment(options["finish_by"]),
            absent_after=options["absent_after"] or None,
        )
        return cls(read, terms)


def _timetable(deadline: str | None) -> Timetable | None:
    try:
        return read_timetable(deadline) if deadline else None
    except RefusalError as refusal:
        raise click.BadParameter(refusal.text, param_hint="--deadline") from None


def _moment(finish_by: str | None) -> int | None:
    """When this machine's clock next shows that time, in milliseconds since 1970."""
    if finish_by is None:
        return None
    if (second := second_of_day(finish_by.replace(" ", "").lower())) is None:
        raise click.BadParameter("Give a time of day, such as 22:30.", param_hint="--finish-by")
    now = datetime.now()
    end = datetime.combine(now.date(), datetime.min.time()) + timedelta(seconds=second)
    return int((end + timedelta(days=1 if end <= now else 0)).timestamp() * 1000)


def _commanders(setup: Setup, sides: tuple[str, ...]) -> tuple[str, ...]:
    known = {side.lower(): muster.commander for side, muster in setup.musters.items()}
    named = [side.strip().lower() for given in sides for side in given.split(",")]
    for side in named:
        if side not in known:
            raise CommandError(f"There is no side '{side}'. The sides are {listed(list(known))}.")
    return tuple(dict.fromkeys(known[side] for side in named))

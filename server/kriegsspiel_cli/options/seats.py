"""Finding the seat that `--seat` names."""

from kriegsspiel_cli.errors import CommandError
from kriegsspiel_server.language.words import key_of, spellings
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.text import listed


def seat_called(game: Game, typed: str) -> str:
    """By its id, or its leader's name."""
    seats, key = game.setup.seats, key_of(typed)
    leaders = (unit for unit in game.world.units.values() if unit.leads)
    called = [u.id for u in leaders if typed.lower() == u.id.lower() or key in spellings(u.name)]
    if seat := next((each for each in called if each in seats), None):
        return seat
    mend = " To make him one, give him seat = true." if called else ""
    raise CommandError(f"There is no seat '{typed}'. The seats are {listed(list(seats))}.{mend}")

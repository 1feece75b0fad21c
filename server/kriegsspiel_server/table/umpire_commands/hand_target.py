"""Reading whom a seat is handed to. A new person's name voids the old code, so a word that may be
a slip for something else is never taken as one."""

import re
from difflib import get_close_matches

from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.opponent_levels import OPPONENTS
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

_OTHER_WORDS = {
    "computer": (
        *("ai", "bot", "robot", "cpu", "pc", "npc", "machine", "auto", "autopilot", "engine"),
        *("opponent", "server", "program", "ki", "ia", *OPPONENTS),
    ),
    "referee": ("ref", "umpire", "me", "myself", "staff", "nobody", "none", "noone", "off"),
    "player": ("person", "human", "him", "her", "them", "owner", "user", "back", "someone"),
}
_MEANT = {word: holder for holder, words in _OTHER_WORDS.items() for word in (holder, *words)}
_NAMED = re.compile(r"(?:a |the )?(?:new )?(?:person|player) (?:called|named) (.+)", re.I)
_NEARNESS = 0.75
_SHORTEST_STEM = 3


def read(game: Game, seat: str, typed: str) -> tuple[str, str | None]:
    """computer, referee or player; and for a new person, his name. Raises RefusalError."""
    if named := _NAMED.fullmatch(typed):
        return "player", name_lookup.new_name(named[1])
    if (whom := typed.lower().removeprefix("the ")) in _OTHER_WORDS:
        return whom, None
    name = name_lookup.new_name(typed)
    words = re.findall(r"[^\W_]+", whom.replace(".", "").replace("no one", "noone"))
    meant = list(dict.fromkeys(filter(None, map(_near_holder, words))))
    if not meant and not _is_in_the_game(game, typed):
        return "player", name
    lines = listed([f"'hand {seat} to {each}'" for each in meant or _OTHER_WORDS], "or")
    raise RefusalError(
        Code.AMBIGUOUS_NAME,
        f"Do you mean {lines}? If '{name}' is a new person, who needs a new code, write "
        f"'hand {seat} to a person called {name}'.",
    )


def _near_holder(word: str) -> str | None:
    begun = [each for each in _OTHER_WORDS if len(word) >= _SHORTEST_STEM and each.startswith(word)]
    near = begun or get_close_matches(word, _OTHER_WORDS, 1, _NEARNESS)
    return _MEANT.get(word) or next(iter(near), None)


def _is_in_the_game(game: Game, typed: str) -> bool:
    seats = (word for seat, each in game.setup.seats.items() for word in (seat, each.name))
    return key_of(typed) in map(key_of, seats) or name_lookup.side_if_any(game, typed) is not None

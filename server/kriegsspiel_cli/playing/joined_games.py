"""The games that this user has joined, so that he need not keep their invitations."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from attrs import asdict, frozen

from kriegsspiel_cli.options.data_folder import usual_folder
from kriegsspiel_shared.protocol.codec import DecodeError, from_plain

_MOST = 50


@frozen
class Joined:
    link: str
    title: str
    seat: str
    last: int
    """When he last joined, in seconds since 1970."""


def _file() -> Path:
    return usual_folder() / "joined.json"


def remembered() -> list[Joined]:
    """In the order in which he first joined them, so that their numbers stay."""
    with suppress(OSError, ValueError, DecodeError):
        return list(from_plain(json.loads(_file().read_bytes()), tuple[Joined, ...]))
    return []


def remember(link: str, title: str, seat: str) -> None:
    games = {each.link: each for each in remembered()}
    games[link] = Joined(link, title, seat, int(time.time()))
    if len(games) > _MOST:
        del games[min(games, key=lambda each: games[each].last)]
    _store(list(games.values()))


def forget(link: str) -> None:
    _store([each for each in remembered() if each.link != link])


def _store(games: list[Joined]) -> None:
    """A folder that cannot be written must not keep anyone from his game."""
    draft = _file().with_suffix(f".{os.getpid()}.draft")
    with suppress(OSError):
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(json.dumps([asdict(each) for each in games], indent=1), "ascii")
        draft.replace(_file())

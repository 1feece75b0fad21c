"""The data folder: making games in it, finding them, and opening each in one process only."""

import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve, frozen
from filelock import FileLock, Timeout

from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.rules.dice import secret_from_seed
from kriegsspiel_server.scenario.loading import Scenario
from kriegsspiel_server.store.database import Origin
from kriegsspiel_server.store.file_names import ARCHIVE, SUFFIX, drafted, parts
from kriegsspiel_server.store.formats import StoreError, store_errors
from kriegsspiel_server.store.game_file import GameFile, Label, Outline
from kriegsspiel_server.store.running_game import RunningGame, earliest, new_secret
from kriegsspiel_server.table.records import Coded
from kriegsspiel_server.table.scenario_schedule import scheduled_in
from kriegsspiel_server.table.state import GameSettings
from kriegsspiel_server.table.windows import open_table
from kriegsspiel_shared.protocol.invitations import ALPHABET, DEFAULT_PORT, new_code
from kriegsspiel_shared.view import UMPIRE

_MADE_BY_US = re.compile(r"[a-z0-9]+-[a-z0-9]{5}")
_CANNOT_WRITE = ("SQLITE_CANTOPEN", "SQLITE_READONLY")


@frozen
class Listing:
    path: Path
    label: Label
    codes: dict[str, str]
    """Each holder's code, the umpire's among them."""
    identity: tuple[Label, str]
    """Every copy of one game has the same."""
    origin: Origin
    outline: Outline
    progress: tuple[bool, int, int, bool]
    """Of several files of one game, the one that has been played furthest has the highest."""
    alarm: float | None
    """When it will next need a server, though nobody comes."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def not_served(self) -> str | None:
        """Why this file is a backup or a copy that must not be served, or None."""
        folder, own = self.path.parent, self.origin.name + SUFFIX
        if self.origin.backup:
            return f"{self.path.name} is a backup. `kriegsspiel restore` brings it back."
        for original in (folder / own, folder / ARCHIVE / own):
            if own != self.path.name and original.exists() and not original.samefile(self.path):
                return f"{self.path.name} is a copy of {own}."
        return None


def new_terms(
    seed: str | None, computer: tuple[str, ...], opponents: dict[str, str] | None = None
) -> GameSettings:
    secret = new_secret() if seed is None else secret_from_seed(seed)
    return GameSettings(secret, seed is not None, computer, opponents=opponents or {})


def create_game(
    folder: Path,
    scenario: Scenario,
    terms: GameSettings,
    *,
    port: int | None = None,
    solo_seat: str | None = None,
    now: float | None = None,
) -> Listing:
    """The file takes its name only when it is whole. Codes never come from the seed."""
    now = now or time.time()
    seated = (solo_seat,) if solo_seat else ()
    table, records = open_table(scenario.game, terms, seated, now, scheduled_in(scenario))
    setup = table.game.setup
    label = Label(setup.theatre.title, now, port, solo_seat)
    codes = {seat: new_code() for seat in (UMPIRE, *setup.seats)}
    words = [w for w in key_of(label.title) if re.fullmatch(r"[a-z0-9]{1,20}", w)] or ["game"]
    with store_errors("make a game in", folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        while (path := folder / f"{words[-1]}-{_random(5).lower()}{SUFFIX}").exists():
            pass
        with drafted(path) as draft, closing(GameFile(draft)) as file:
            file.found(scenario, table, label, [*records, *starmap(Coded, codes.items())])
    return evolve(listing(path), codes=codes)


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def listing(path: Path) -> Listing:
    with reading(path) as file:
        label, outline, (played, inputs) = file.label(), file.outline(), file.progress()
        timed = outline.reminds_ms or outline.closes_ms
        return Listing(
            path,
            label,
            file.codes(),
            identity=(label, file.published_hash()),
            origin=file.origin(),
            outline=outline,
            progress=(played, outline.window, inputs, bool(_MADE_BY_US.fullmatch(path.stem))),
            alarm=earliest(timed and timed / 1000, file.notice_due()),
        )


@contextmanager
def reading(path: Path) -> Iterator[GameFile]:
    """SQLite must write beside a game even to read it. Where it cannot, a copy is read."""
    with ExitStack() as stack:
        try:
            file = GameFile.open(path)
        except StoreError as error:
            if not getattr(error.__cause__, "sqlite_errorname", "").startswith(_CANNOT_WRITE):
                raise
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            with store_errors("read", path.name):
                for part in parts(path):
                    shutil.copyfile(part, scratch / part.name)
            file = GameFile.open(scratch / path.name)
        yield stack.enter_context(closing(file))


def usual_port(games: Sequence[Listing]) -> int:
    """The port on which the newest game was hosted, so that its invitations still work."""
    return next(filter(None, (game.label.port for game in reversed(games))), DEFAULT_PORT)


def list_games(folder: Path, *, copies: bool = False) -> tuple[list[Listing], list[str]]:
    """The games, oldest first, and what is wrong with each file that is not one."""
    found, troubles = [], []
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            found.append(listing(path))
        except StoreError as error:
            troubles.append(str(error))
    if not copies:
        found, passed_over = without_copies(found)
        troubles += passed_over
    return sorted(found, key=lambda game: game.label.created), troubles


def without_copies(files: Iterable[Listing]) -> tuple[list[Listing], list[str]]:
    """One file for each game, and why each of the others is passed over."""
    games: dict[object, Listing] = {}
    reasons = []
    for file in sorted(files, key=lambda each: each.progress, reverse=True):
        if reason := file.not_served:
            reasons.append(reason)
        elif (first := games.setdefault(file.identity, file)) is not file:
            reasons.append(f"{file.path.name} is a copy of {first.path.name}.")
    return list(games.values()), reasons


@contextmanager
def locked(path: Path, advice: str = "") -> Iterator[None]:
    """Two processes playing one file would each overwrite the other's game."""
    lock = FileLock(path.with_suffix(".lock"), thread_local=False, mode=0o600)
    with store_errors("open", path.name):
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            text = f"The game {path.stem} is open in another Kriegsspiel.{advice}"
            raise StoreError(text) from None
    with held:
        yield


@contextmanager
def open_game(path: Path) -> Iterator[RunningGame]:
    with locked(path), closing(GameFile.open(path)) as file:
        yield RunningGame(file, file.load())

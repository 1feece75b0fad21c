"""Opening a new window on an old state: at the umpire's word, or because a backup was restored."""

from attrs import evolve

from kriegsspiel_server.rules.dice import published_hash, secret_from_seed
from kriegsspiel_server.table import umpire_queue
from kriegsspiel_server.table.change import Change
from kriegsspiel_server.table.records import Archive, Rewound, Ruled
from kriegsspiel_server.table.state import Secret, SessionState, Table
from kriegsspiel_server.table.timing import deadlines, notices
from kriegsspiel_shared.view import UMPIRE


def rewind(change: Change, archive: Archive, to: int, who: str, edition: int = 0) -> str:
    """`who` begins what the players are told. Gives the game's hour. The dice are not changed."""
    left = change.session.line_of_play()
    change.open_window(after=to)
    change.set_session(missed={}, pointer=None)
    game, window = archive.state(to).within(change.table.game.setup), change.window
    change.table = evolve(change.table, game=game)
    change.hold(None)
    abandoned = {*range(1, window)} - {*change.session.line_of_play()}
    change.record(Rewound(window, tuple(sorted(abandoned))))
    change.record(Ruled(window, game, ()))
    umpire_queue.lapse(change)
    umpire_queue.turn_back(change, archive, abandoned.intersection(left))
    for seat, desk in archive.desks(to).items():
        for entry in desk.entries:
            change.add_line(seat, entry)
    deadlines.start(change)
    hour = game.setup.theatre.hour(game.world.clock)
    text = f"{who} has turned the game back to {hour}, as it stood in window {to}."
    text += " Nothing since then has happened."
    if not change.table.over:
        text += " Your desk is as it was: look it over, and say 'ready' again."
    for seat in game.setup.seats:
        change.log(seat, text, digest=True)
    change.reissue((UMPIRE, *game.setup.seats), edition)
    notices.window_opens(change, dict.fromkeys(game.setup.seats, text))
    return hour


def change_epoch(change: Change, as_in_window: int | None = None) -> None:
    """New dice, or else those that a window had."""
    session = change.session
    if as_in_window is None:
        epoch = 1 + max((each for _, each in session.epochs), default=0)
    else:
        epoch = [0, *(each for since, each in session.epochs if since <= as_in_window)][-1]
    change.set_session(epoch=epoch, epochs=(*session.epochs, (session.window, epoch)))


def change_secret(change: Change, spare: str, occasion: int) -> None:
    """A seeded game's follows from its last, so that the seed still decides all its dice."""
    table = change.table
    secret = secret_from_seed(f"{table.secret} {occasion}") if table.terms.seeded else spare
    secrets = (*table.session.secrets, Secret(change.window, secret, published_hash(secret)))
    change.set_session(secrets=secrets)


def restore(change: Change, archive: Archive, to: int, spare_secret: str) -> None:
    """The play that is lost may have ended and published the secret, and clients may hold any
    edition of it. So the secret is always new, and the edition is at least the time."""
    hour = rewind(change, archive, to, "The host", edition=int(change.now))
    if not change.table.over:
        change_epoch(change)
        change_secret(change, spare_secret, change.now_ms)
    text = f"The host has restored the game as it stood at {hour}, in window {to}."
    change.log(UMPIRE, text, digest=True)
    notices.umpire_is_needed(change, text)


def with_the_seats_of(later: SessionState, table: Table) -> Table:
    """As after any rewind: seats, switches and deadlines stay as they now are, and no number is
    used again."""

    def highest(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
        return {key: max(one.get(key, 0), other.get(key, 0)) for key in one | other}

    restored = table.session
    session = evolve(
        later,
        window=max(later.window, restored.window),
        letters=highest(later.letters, restored.letters),
        log=highest(later.log, restored.log),
        editions=highest(later.editions, restored.editions),
        matters=max(later.matters, restored.matters),
        queue=restored.queue,
        overrides=restored.overrides,
        rewinds=restored.rewinds,
        epoch=restored.epoch,
        epochs=restored.epochs,
        secrets=restored.secrets,
    )
    return evolve(table, session=session)

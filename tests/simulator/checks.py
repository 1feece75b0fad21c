"""What must hold after every run."""

from collections import Counter
from contextlib import ExitStack, closing

import msgpack

from kriegsspiel_server.store.game_file import GameFile
from kriegsspiel_server.store.running_game import RunningGame
from kriegsspiel_server.table.records import Coded
from kriegsspiel_server.table.timing.outages import Outage
from kriegsspiel_shared.protocol.codec import pack, unpack
from kriegsspiel_shared.protocol.messages import Answer, Request
from tests.simulator import clock, scenarios

_MAY_CHANGE_MEN = ("add", "set", "remove", "undo", "rewind", "resolve again", "restored")


def rows(game, query):
    return game.file._db.execute(query).fetchall()


def nothing_is_lost_or_doubled(run, stored):
    """What a restore has abandoned is in the file that it replaced."""
    with ExitStack() as stack:
        replaced = [stack.enter_context(closing(GameFile.open(p))) for p in run.machine.replaced]
        files = (stored.file, *replaced)
        penned = {f: f._db.execute("SELECT window, data FROM desks").fetchall() for f in files}
        for player in run.players:
            for line, answer, restores in player.answers:
                assert answer.code != "server-fault", line
                # A line that could not be stored may yet have been taken from a late duplicate.
                if answer.code == "not-stored":
                    continue
                file = replaced[restores] if restores < len(replaced) else stored.file
                assert file.answer(player.seat, answer.id) == answer, line
                if line.startswith("write") or answer.order:
                    mark = f"#{answer.id}#".encode()
                    copies = sum(w == answer.window and mark in data for w, data in penned[file])
                    assert copies == answer.ok, line


def the_deadline_is_near(table, now):
    """Whatever the clock has said meanwhile."""
    if table.session.closes_ms is not None and not table.held:
        assert -5 < table.session.closes_ms / 1000 - now <= table.terms.timetable.seconds


def clients_have_what_the_server_has(run, stored):
    for player in run.players:
        his, true = player.connection.view, stored.view(player.seat)
        for part in ("status", "desk", "picture"):
            assert getattr(his, part) == getattr(true, part), (player.seat, part)
        assert list(his.letters) == stored.file.letters(player.seat, 0, None), player.seat
        assert list(his.log) == stored.file.log(player.seat, 0, None), player.seat


def the_inputs_give_the_stored_states(run, stored):
    again = RunningGame.in_memory(run.scenario, run.terms, clock.EPOCH)
    again.file.commit(Coded(*each) for each in run.game.codes.items())
    inputs = rows(stored, "SELECT kind, seat, received, request, answer FROM inputs ORDER BY seq")
    for kind, seat, now, data, answer in inputs:
        before, line = again.table.truth, ""
        if kind == "seated":
            again.sit_down(*msgpack.unpackb(data), now)
        elif kind == "time":
            again.keep_time(now)
        elif kind == "outage":
            again.make_up_for(Outage(*msgpack.unpackb(data)), now)
        elif kind == "restored":
            line = kind
            again.restore(*msgpack.unpackb(data), run.machine.seats_carried[now], now)
        else:
            line = (request := unpack(data, Request)).line
            now_said = again.submit(seat, request, now, by_computer=kind == "computer")
            assert now_said == unpack(answer, Answer), (line, now_said, unpack(answer, Answer))
        men_are_conserved(before, again.table.truth, line)
        no_pool_is_negative(again)
    for table in ("states", "letters", "arrivals", "log", "desks", "referred", "usage"):
        assert rows(again, f"SELECT * FROM {table}") == rows(stored, f"SELECT * FROM {table}"), (
            table
        )
    assert pack(again.table) == pack(stored.table)
    again.file.close()


def men_are_conserved(before, after, line):
    """Each is in the ranks or among the losses, and none comes back, unless the umpire says so."""

    def counted(game, quality):
        found = Counter()
        for unit in game.world.units.values():
            found[unit.side] += getattr(unit, quality)
        return found

    assert all(0 <= u.strength <= u.full_strength for u in after.world.units.values() if u.present)
    if not line.startswith(_MAY_CHANGE_MEN):
        assert counted(before, "full_strength") == counted(after, "full_strength"), line
        # On campaign, stragglers and the wounded do come back.
        if after.theatre.rules.campaign is None:
            assert counted(before, "strength") >= counted(after, "strength"), line


def no_pool_is_negative(game):
    assert min(each.points for each in game.table.truth.knowledge.values()) >= 0


def no_secret_reaches_blue(run, stored):
    def told(seat):
        return b"".join(frame for heard in run.sent_to(seat) for frame in heard)

    assert scenarios.SECRETS[0].encode() in told("umpire")
    secrets = [scenarios.SECRETS[0], "lurker", "#red-", *run.game.codes.values()]
    if not stored.table.over:
        secrets.append(stored.table.secret)
    assert [each for each in secrets if each.encode() in told("blue") + told("ney")] == []


def blue_cannot_tell_them_apart(run, twin):
    for seat in ("blue", "ney"):
        assert run.sent_to(seat) == twin.sent_to(seat), seat

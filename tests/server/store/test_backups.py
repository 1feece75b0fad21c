"""Backups, copies and damaged files."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from itertools import count
from random import Random

import pytest

from kriegsspiel_client.connection import Connection, JoinError
from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store import backups, saved_games
from kriegsspiel_server.store.data_folder import (
    create_game,
    list_games,
    listing,
    new_terms,
    open_game,
)
from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.protocol.messages import Request
from tests.support.processes import COMMAND, ENVIRONMENT, objects, run
from tests.support.seeds import cases
from tests.support.serving import Server

_ids = count()


def say(path, seat, *lines):
    with open_game(path) as game:
        for line in lines:
            answer = game.submit(seat, Request(str(next(_ids)), game.table.session.window, line))
            assert answer.ok, answer.text
        return answer


def view(path, seat="duval"):
    with open_game(path) as game:
        return game.view(seat)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def path(data):
    """A game in its second window."""
    path = create_game(data, load(read_source("alde")), new_terms(None, ())).path
    say(path, "duval", "Marchand: attack Aldenau", "write Marchand: Forward.")
    say(path, "umpire", "resolve")
    return path


def by_backup(path, target):
    backups.back_up(path, target)


@pytest.mark.parametrize("copy", [by_backup, shutil.copy])
@pytest.mark.parametrize("name", ["x.sqlite", "aaaa-aaaaa.sqlite", "zzzz-zzzzz.sqlite"])
def test_a_copy_in_the_data_folder_is_never_the_game(data, path, copy, name):
    copy(path, data / name)
    saved_games.replace_code(path, "umpire")
    games, troubles = list_games(data)
    assert ([each.path for each in games], name in troubles[0]) == ([path], True)
    saved_games.archive(path)
    assert list_games(data)[0] == []


def test_a_game_whose_file_is_renamed_is_still_served_and_the_furthest_copy_wins(data, path):
    shutil.copy(path, data / "a.sqlite")
    say(path, "umpire", "resolve")
    path.rename(data / "b.sqlite")
    assert [each.name for each in list_games(data)[0]] == ["b"]


@pytest.mark.parametrize("copy", [by_backup, shutil.copy])
async def test_a_replaced_code_does_not_open_a_copy_on_a_running_server(tmp_path, copy):
    async with Server(tmp_path) as server:
        copy(server.game.path, tmp_path / "x.sqlite")
        saved_games.replace_code(server.game.path, "umpire")
        await server.stop()
        await server.start()
        (tmp_path / "x.sqlite").touch()
        with pytest.raises(JoinError, match="opens no seat"):
            await server.seat("umpire").__aenter__()


def test_a_restore_is_a_rewind_with_new_dice_and_a_new_secret(data, path, tmp_path):
    say(path, "duval", "Leclerc: hold", "ready")
    backup, then = backups.back_up(path, tmp_path), view(path)
    say(path, "umpire", "resolve", "tell duval: From the future.", "end red")
    ended = view(path)
    backups.restore(data, backup, replace=True)
    now = view(path)
    assert (now.picture, now.letters, now.desk.written) == (
        then.picture,
        then.letters,
        then.desk.written,
    )
    assert (now.status.window, now.desk.ready) == (ended.status.window + 1, False)
    assert "The host has turned the game back to 07:20" in now.log[-1].text
    assert now.log[-1].id > ended.log[-1].id
    assert (now.status.dice_secret, now.status.dice_hash != then.status.dice_hash) == (None, True)
    assert "lost when the game was restored" in run_line(path, "rewind 3").text
    assert "window 2 stood" in say(path, "umpire", "windows").text
    say(path, "umpire", "resolve", "end blue")
    with open_game(path) as game:
        audit = debrief(StoredGame(game.file, game.table), [then.status.dice_hash]).audit
    assert (audit.faults, audit.earlier[0].secret) == ((), ended.status.dice_secret)


def run_line(path, line):
    with open_game(path) as game:
        return game.submit("umpire", Request(line, game.table.session.window, line))


@pytest.mark.parametrize("game_is_lost", [False, True])
async def test_an_open_client_drops_the_abandoned_future(tmp_path, game_is_lost):
    async with Server(tmp_path / "games") as server, server.seat("duval") as duval:
        path = server.game.path
        backup = backups.back_up(path, tmp_path)
        async with server.seat("umpire") as umpire:
            for line in ("resolve", "rewind 1", "tell duval: From the future."):
                await umpire.send(line)
        await duval.wait_until(lambda view: view.letters)
        await server.stop()
        if game_is_lost:
            saved_games.delete(path)
        backups.restore(path.parent, backup, replace=True)
        await server.start()
        await asyncio.wait_for(duval.wait_until(lambda view: not view.letters), 20)
        async with Connection(server.invitation("duval")) as afresh:
            assert duval.view == afresh.view
        assert "The host has turned the game back" in duval.view.log[-1].text


def test_seats_and_codes_stay_as_they_now_are(data, path, tmp_path):
    say(path, "umpire", "revoke weiss", "admit Tom to duval")
    backup = backups.back_up(path, tmp_path)
    lines = ("invite weiss", "assistant Anna", "admit Ida to truth", "revoke Tom", "revoke duval")
    say(path, "umpire", *lines, "hand hohenberg to computer")
    codes, listed = listing(path).codes, say(path, "umpire", "codes").text
    backups.restore(data, backup, replace=True)
    assert (listing(path).codes, say(path, "umpire", "codes").text) == (codes, listed)
    assert view(path, "hohenberg").desk.played_by == "computer"


@pytest.mark.parametrize("name", ["kept.backup", "kept.sqlite"])
def test_a_backup_that_lies_in_the_archive_is_kept(data, path, name):
    (data / "archive").mkdir()
    backup = backups.back_up(path, data / "archive" / name)
    saved_games.delete(path)
    assert (backups.restore(data, backup, replace=False).path, backup.exists()) == (path, True)


def test_an_archived_game_comes_back_as_it_was(data, path):
    say(path, "duval", "ready")
    before, archived = view(path), saved_games.archive(path)
    backups.restore(data, archived, replace=False)
    assert (view(path), archived.exists()) == (before, False)


def test_a_game_that_was_replaced_comes_back_under_a_new_secret(data, path, tmp_path):
    published = view(path).status.dice_hash
    replaced = backups.restore(data, backups.back_up(path, tmp_path), replace=True).replaced
    saved_games.delete(path)
    backups.restore(data, replaced, replace=False)
    assert view(path).status.dice_hash != published


def spoil(path, table, column, where):
    with closing(sqlite3.connect(path)) as db, db:
        (data,) = db.execute(f"SELECT {column} FROM {table} WHERE {where}").fetchone()
        spoilt = bytes([data[0] ^ 0x41]) + data[1:]
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (spoilt, data))


def test_a_game_whose_newest_state_is_damaged_goes_on_from_the_one_before(data, path, tmp_path):
    then = view(path)
    say(path, "umpire", "resolve")
    spoil(path, "states", "data", "window = 3")
    for words in (("backup", path.stem, tmp_path), ("review", path.stem)):
        assert "`kriegsspiel repair`" in run(*words, "--data", data).stderr
    assert list(tmp_path.iterdir()) == [data]
    (done,) = objects(run("repair", path.stem, "--data", data, "--json"))
    assert (done["window"], done["lost"]) == (2, ["1 stored state"])
    assert (view(path).picture, view(path).status.window) == (then.picture, 4)
    assert (data / "archive" / path.name).exists()
    assert "not damaged" in run("repair", path.stem, "--data", data).stderr


PARTS = [
    ("states", "data", "window = 1"),
    ("states", "events", "window = 2"),
    ("letters", "data", "1"),
    ("log", "data", "reader = 'duval'"),
    ("desks", "data", "1"),
    ("inputs", "answer", "1"),
    ("overrides", "data", "1"),
    ("overrides", "reversal", "1"),
    ("facts", "data", "name = 'held'"),
]


@pytest.mark.parametrize("part", cases(PARTS, quick=PARTS[:3]), ids=lambda part: "-".join(part[:2]))
def test_any_other_damaged_row_is_found_and_done_without(data, path, tmp_path, part):
    say(path, "umpire", "weather fog", "review on", "resolve")
    picture = view(path).picture
    spoil(path, *part)
    with pytest.raises(StoreError, match="is damaged"):
        backups.back_up(path, tmp_path)
    assert backups.restore(data, path, replace=True, repair=True).lost
    assert view(path).picture == picture
    say(path, "umpire", "overrides", "windows", "resolve", "publish")
    assert run("review", backups.back_up(path, tmp_path), "--out", tmp_path / "a.html").stdout


def test_a_changed_byte_of_the_scenario_is_found(data, path, tmp_path):
    path.write_bytes(path.read_bytes().replace(b"Gallows Hill", b"Gallows Mill", 1))
    with pytest.raises(StoreError, match="its scenario is not as it was stored"):
        backups.back_up(path, tmp_path)
    lost = backups.restore(data, path, replace=True, repair=True).lost
    assert lost == ["a few bytes of its scenario"]


@pytest.mark.parametrize("seed", range(2))
def test_whatever_byte_is_flipped_a_backup_that_is_kept_can_be_restored(path, tmp_path, seed):
    rng, whole, kept = Random(seed), path.read_bytes(), 0
    used = [n for n, byte in enumerate(whole) if byte]
    for trial in range(12):
        spoilt = bytearray(whole)
        spoilt[rng.choice(used) if trial else whole.index(b"Forward.")] ^= 1 << rng.randrange(7)
        path.write_bytes(spoilt)
        try:
            backup = backups.back_up(path, tmp_path)
        except StoreError:
            continue
        kept += 1
        assert view(backups.restore(tmp_path / str(trial), backup, replace=False).path).letters
    assert 0 < kept < 12


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="It needs a folder's permissions.")
def test_a_game_in_a_read_only_folder_is_listed_backed_up_and_reviewed(data, path, tmp_path):
    # Root may write anywhere, unless he gives that up.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    shelf = tmp_path / "shelf"
    with open_game(path) as game:
        game.submit("umpire", Request("last", 2, "resolve"))
        # As a crash leaves it: the last pulse is only in the log.
        shutil.copytree(data, shelf, ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    shelf.chmod(0o500)
    page, backup = tmp_path / "a.html", tmp_path / "a.backup"
    for words in (("backup", path.stem, backup), ("review", path.stem, "--out", page), ("games",)):
        command = [*humbly, *COMMAND, *map(str, words), "--data", shelf]
        done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
        assert (done.returncode, done.stderr) == (0, "")
    shelf.chmod(0o700)
    assert (path.stem in done.stdout, page.exists()) == (True, True)
    assert listing(backup).outline.window == 3

"""Games as a release stored them, each with the views that it gave of them. They stand for the
games on people's disks, so they are never made anew."""

import json
import lzma
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from kriegsspiel_client.plain.json_output import view_object
from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store import backups
from kriegsspiel_server.store.data_folder import create_game, locked, new_terms, open_game
from kriegsspiel_shared.protocol.codec import unpack
from kriegsspiel_shared.protocol.messages import Request
from kriegsspiel_shared.view import LogLine
from tests.support.processes import objects, run
from tests.support.seeds import cases

RELEASED = Path(__file__).with_name("released")
IN_PLAY = ("format-4-battle", "format-4-campaign", "format-4-skirmish")
"""Each has a held pulse, a rewind behind it, and letters on the road."""
ENDED = "format-4-ended"
_ids = count()


def unpacked(name, folder):
    path = folder / "stored.sqlite"
    path.write_bytes(lzma.decompress((RELEASED / f"{name}.xz").read_bytes()))
    return path


def rule(game, *lines):
    for line in lines:
        request = Request(f"later {next(_ids)}", game.table.session.window, line)
        answer = game.submit("umpire", request, 1_798_000_100)
        assert answer.ok, answer.text


def cut_down(now, then):
    """Without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: cut_down(now.get(key), then[key]) for key in then}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [cut_down(*pair) for pair in zip(now, then, strict=True)]
    return now


def without_wording(console):
    """News is put into words when it is told, so what is still to be told has today's wording."""
    for courier in console["couriers"]:
        courier["text"] = courier["text"].partition(", report: ")[0]
    if held := console["held"]:
        told = [(x["seat"], x["kind"], x["sender"]) for x in held["told"] if x["kind"] != "log"]
        reworded = [x["text"] for x in held["told"] if x["reworded"]]
        console["held"] = {"clock": held["clock"], "told": told, "reworded": reworded}


@pytest.mark.parametrize("name", [*IN_PLAY, ENDED])
def test_each_seat_is_shown_what_the_release_showed(tmp_path, name):
    stored = json.loads(lzma.decompress((RELEASED / f"{name}.views.xz").read_bytes()))
    path = unpacked(name, tmp_path)
    with open_game(path) as game:
        for seat, then in stored.items():
            if game.table.held:
                then |= {"state": "review", "deadline": None}
            now = json.loads(json.dumps(view_object(game.view(seat))))
            for console in filter(None, (then.get("console"), now.get("console"))):
                without_wording(console)
            assert cut_down(now, then) == then
    with closing(sqlite3.connect(tmp_path / "stored.format-4.backup")) as before:
        assert before.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.mark.parametrize("name", cases(IN_PLAY, quick=["format-4-battle", "format-4-skirmish"]))
def test_it_plays_on_rewinds_and_is_reviewed(tmp_path, name):
    with open_game(unpacked(name, tmp_path)) as game:
        table, window = game.table, game.table.session.window
        assert table.held and table.session.rewinds and table.game.world.couriers
        seat = next(iter(table.game.setup.seats))
        before = game.view(seat)
        for each in game.file.overrulings():
            game.file.reversal(each.number)
        rule(game, "publish", "resolve", "review off", "publish", "why", "why in window 3")
        assert game.view(seat).status.clock > before.status.clock
        rule(game, f"rewind {window}")
        after = game.view(seat)
        assert (after.picture, after.desk.written) == (before.picture, before.desk.written)
        rule(game, "rewind 5", "resolve", f"rewind {window}", "end draw")
        told = debrief(StoredGame(game.file, game.table))
        assert len(told.steps) == game.table.game.world.pulses + 1
        assert (told.audit.faults, told.audit.checked > 100) == ((), True)


def test_changes_that_were_made_before_the_upgrade_can_be_undone(tmp_path):
    with open_game(unpacked("format-4-battle", tmp_path)) as game:
        assert game.table.truth.world.units["b1"].strength == 3000
        rule(game, "undo")
        assert game.table.truth.world.units["b1"].strength > 3000
        assert game.table.held.words
        rule(game, "undo")
        assert not game.table.held.words
        rule(game, "publish", "resolve")


def test_an_ended_game_is_taken_up_again(tmp_path):
    with open_game(unpacked(ENDED, tmp_path)) as game:
        published = game.view("maud").status.dice_secret
        rule(game, "rewind 6", "resolve", "end draw")
        told = debrief(StoredGame(game.file, game.table)).audit
        assert (told.faults, [each.secret for each in told.earlier]) == ((), [published])


def test_an_upgrade_keeps_the_finishing_time_and_who_gave_each_address(tmp_path):
    with open_game(unpacked("format-4-battle", tmp_path)) as game:
        assert game.table.session.finish_ms == game.table.terms.finish_ms > 0
        given = {each.url.rpartition("/")[2]: each.by_host for each in game.file.addresses()}
        assert given == {"by-the-host": True, "by-the-umpire": False}


def test_an_upgraded_file_has_the_tables_of_a_new_one(tmp_path):
    def tables(path):
        with open_game(path) as game:
            db = game.file._db
            names = db.execute("SELECT name FROM sqlite_master").fetchall()
            return {name: db.execute(f"PRAGMA table_info({name})").fetchall() for (name,) in names}

    new = create_game(tmp_path, load(read_source("alde")), new_terms(None, ()))
    assert tables(unpacked(ENDED, tmp_path)) == tables(new.path)


def test_listing_backing_up_and_reviewing_leave_it_as_it_is(tmp_path):
    path = unpacked(ENDED, tmp_path)
    before = path.read_bytes()
    (listed,) = objects(run("games", "--data", tmp_path, "--json"))
    assert (listed["state"], listed["window"]) == ("over", 7)
    assert run("review", path, "--out", tmp_path / "page.html").returncode == 0
    backup = backups.back_up(path, tmp_path / "a.backup")
    assert path.read_bytes() == before
    with open_game(backups.restore(tmp_path / "other", backup, replace=False).path) as game:
        assert game.table.over


def test_deleting_it_keeps_the_upgrades_backup_and_says_so(tmp_path):
    with open_game(unpacked(ENDED, tmp_path)):
        pass
    said = run("delete", "stored", "--yes", "--data", tmp_path).stdout
    assert [each.name for each in tmp_path.iterdir()] == ["stored.format-4.backup"]
    assert "stored.format-4.backup" in said


def test_a_skirmishs_old_and_new_log_lines_have_their_counts_as_data(tmp_path):
    with open_game(unpacked("format-4-skirmish", tmp_path)) as game:
        stored = game.table.session.window
        rule(game, "review off", "publish", "rewind 4", *["resolve"] * 4)
        seats = game.table.game.setup.seats
        rows = game.file._db.execute("SELECT reader, window, data FROM log").fetchall()
        lines = [(w > stored, unpack(data, LogLine)) for who, w, data in rows if who in seats]
    numbered = [(new, line) for new, line in lines if line.text.startswith("(") and not line.digest]
    assert False in dict(numbered)
    for _, line in numbered:
        assert " ".join(f"({number}) {text}" for number, text in line.counts) == line.text


def test_it_is_not_upgraded_under_an_older_server_that_has_it_open(tmp_path):
    path = unpacked(ENDED, tmp_path)
    before = path.read_bytes()
    with locked(path):
        assert "restart the server" in run("notify", "stored", "--data", tmp_path).stderr
    assert path.read_bytes() == before
    assert run("notify", "stored", "--data", tmp_path).returncode == 0

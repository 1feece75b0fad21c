import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.events import Rolled
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store import backups
from kriegsspiel_server.store.data_folder import create_game, list_games, new_terms, open_game
from kriegsspiel_server.store.formats import StoreError, uri_of
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Request

ODD = "Grüße, “l'ami” 🐎 \x00 '); DROP TABLE log; --"


def new_game(folder, seed="s"):
    return create_game(folder, load(read_source("alde")), new_terms(seed, ()))


def say(game, seat, *lines):
    for line in lines:
        window = game.table.session.window
        assert game.submit(seat, Request(f"{window} {line[:50]}", window, line)).ok


def test_a_game_reopens_in_mid_window_exactly_as_it_was(tmp_path):
    path = new_game(tmp_path).path
    with open_game(path) as game:
        say(game, "duval", "Marchand: attack Aldenau", f"write Marchand: {ODD}")
        say(game, "umpire", "resolve")
        say(game, "duval", "Leclerc: hold", "bid 1", "first", "cancel 3", "ready")
        before = pack(game.table), game.view("duval"), game.view("umpire")
    with open_game(path) as game:
        assert (pack(game.table), game.view("duval"), game.view("umpire")) == before
        assert ODD in [letter.text for letter in game.view("marchand").letters]
        say(game, "duval", "last")
        assert [line.id for line in game.view("duval").desk.written] == [1, 2, 4]


def test_every_stored_roll_follows_from_the_secret_and_no_key_is_used_for_two_things(tmp_path):
    with open_game(new_game(tmp_path).path) as game:
        say(game, "duval", "Marchand: attack Aldenau")
        for _ in range(8):
            say(game, "umpire", "resolve")
        rolls = [event for event in game.file.events() if isinstance(event, Rolled)]
        assert all(game.table.dice.faces(r.key, len(r.faces), r.sides) == r.faces for r in rolls)
    keys = [roll.key for roll in rolls if not roll.key.purpose.startswith("estimate")]
    assert len(set(keys)) == len(keys) > 50


def test_codes_never_come_from_the_seed(tmp_path):
    first, second = new_game(tmp_path), new_game(tmp_path)
    assert len({*first.codes.values(), *second.codes.values()}) == 12


def test_on_a_full_disk_a_line_fails_whole_and_all_that_was_acknowledged_is_kept(tmp_path):
    path = new_game(tmp_path).path
    with open_game(path) as game:
        say(game, "duval", "Marchand: hold")
        game.file._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="full"):
            say(game, "duval", "write Marchand: " + "x" * 8000)
        assert len(game.view("duval").desk.written) == 1
    with open_game(path) as game:
        assert [line.text for line in game.view("duval").desk.written] == ["Marchand: hold"]


def test_a_game_is_open_in_one_place_at_a_time(tmp_path):
    path = new_game(tmp_path).path
    with open_game(path), pytest.raises(StoreError, match="open in another"), open_game(path):
        pass


def test_files_that_are_not_games_or_are_too_new_are_named_and_passed_over(tmp_path):
    good, newer = new_game(tmp_path), new_game(tmp_path)
    with closing(sqlite3.connect(newer.path)) as db:
        db.execute("PRAGMA user_version = 99")
    (tmp_path / "junk.sqlite").write_bytes(b"junk" * 500)
    (tmp_path / "empty.sqlite").touch()
    (tmp_path / "a copy.sqlite").write_bytes(good.path.read_bytes())
    games, troubles = list_games(tmp_path)
    assert [game.name for game in games] == [good.name]
    for says in (
        "format 99",
        "junk.sqlite",
        "is a copy of",
        "empty.sqlite is not a Kriegsspiel game",
    ):
        assert any(says in trouble for trouble in troubles)


CLAUSES = (
    "Leclerc: at 07:40 march to Saint-Rémy via South Ford, avoiding Black Wood",
    "d'Aubry: scout towards Gallows Hill and report; avoid combat",
    "Marchand: defend Aldenau facing east; if losses exceed 30%, withdraw 1 km west",
    "1st Division: hold until Leclerc reaches South Ford, then support 2nd Division",
    "Hussars: screen Mill Bridge until you hear guns, then join me; if Aldenau is taken, pursue",
    "detach 4th Division",
    "2nd Division: wait for 40 minutes, then march to the sound of the guns; avoid the woods",
    "b4: do not cross until 08:00 or you see cavalry; if Aldenau is clear, face south",
)


def test_every_kind_of_clause_is_stored_on_the_desk_and_once_it_is_given(tmp_path):
    path = new_game(tmp_path).path
    for seat, lines in (("duval", CLAUSES), ("umpire", ["resolve"]), ("umpire", ["resolve"])):
        with open_game(path) as game:
            say(game, seat, *lines)
            before = game.table
        with open_game(path) as game:
            assert (game.table.session, game.table.game.world) == (
                before.session,
                before.game.world,
            )
            assert game.table.game.knowledge == before.game.knowledge


def test_an_answers_canonical_order_parsed_again_is_the_order_that_is_stored(tmp_path):
    path = new_game(tmp_path).path
    with open_game(path) as game:
        answers = [game.submit("duval", Request(line, 1, line)) for line in CLAUSES]
    with open_game(path) as game:
        duval, stored = game.table.game.outlook("duval"), game.table.desk("duval").entries
        assert [parse(duval, answer.order) for answer in answers] == [each.note for each in stored]


def test_a_backup_needs_no_other_file_beside_it_and_is_played_with_a_log_again(tmp_path):
    game = create_game(tmp_path, load(read_source("alde")), new_terms(None, ()))
    backup = backups.back_up(game.path, tmp_path / "a.backup")
    restored = backups.restore(tmp_path / "other", backup, replace=False).path
    assert [path.read_bytes()[18] for path in (backup, restored)] == [1, 2]


def test_a_windows_share_is_named_as_sqlite_wants():
    assert uri_of(PureWindowsPath(r"\\nas\games\a.sqlite")) == "file:////nas/games/a.sqlite"
    assert uri_of(PureWindowsPath(r"C:\a.sqlite")) == "file:///C:/a.sqlite"

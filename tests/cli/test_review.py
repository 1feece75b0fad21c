import csv
import json
import sqlite3
import zlib
from contextlib import closing

import msgpack
import pytest

from tests.support.processes import Process, objects, run
from tests.support.stored_games import FORMULA, MARKUP, short_battle


@pytest.fixture
def game(tmp_path):
    return short_battle(tmp_path)


def review(game, *options):
    return run(
        "review", game.stem, "--data", game.parent, "--out", game.parent / "r.html", *options
    )


def tamper(game, change):
    """Changes the first roll of the fourth state, and gives it as it was."""
    with closing(sqlite3.connect(game)) as db, db:
        rows = db.execute("SELECT seq, events FROM states ORDER BY seq").fetchall()
        for seq, data in rows[4:]:
            events = msgpack.unpackb(zlib.decompress(data))
            for roll in (each for each in events if each["type"] == "rolled"):
                change(roll)
                changed = zlib.compress(msgpack.packb(events))
                db.execute("UPDATE states SET events = ? WHERE seq = ?", (changed, seq))
                return roll
    raise AssertionError("no roll")


def another_face(roll):
    roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1


@pytest.mark.parametrize(
    ("change", "said"),
    [(another_face, "but the secret gives"), (lambda r: r.update(forced=True), "nobody forced it")],
)
def test_a_changed_roll_is_found_and_named(game, change, said):
    assert "rolls follow from it" in review(game).stdout
    roll = tamper(game, change)
    finished = review(game)
    assert finished.returncode == 1 and "1 fault" in finished.stderr and said in finished.stderr
    key = roll["key"]
    assert f"turn {key['turn']}, pulse {key['pulse']}" in finished.stderr
    assert f"'{key['purpose']}' is stored as {'+'.join(map(str, roll['faces']))}" in finished.stderr
    assert said in (game.parent / "r.html").read_text("utf-8")


def test_a_players_own_copy_of_the_hash_is_checked(game):
    dice = objects(review(game, "--json"))[0]["dice"]
    assert review(game, "--hash", dice["dice_hash"].upper()).returncode == 0
    assert "does not give the hash" in review(game, "--hash", "0" * 64).stderr


def test_the_exports_agree_with_the_result_and_a_formula_is_text(game):
    for kind in ("csv", "jsonl"):
        names = [game.parent / f"{name}.{kind}" for name in ("events", "losses")]
        assert review(game, "--events", names[0], "--losses", names[1]).returncode == 0

    def rows(name):
        with (game.parent / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            lines = (game.parent / f"{name}.jsonl").read_text("utf-8").splitlines()
            return list(csv.DictReader(file)), list(map(json.loads, lines))

    sheet, lines = rows("events")
    assert len(sheet) == len(lines) > 100
    assert {f"'{FORMULA}", MARKUP} <= {row["text"] for row in sheet}
    assert FORMULA in {row["text"] for row in lines}
    assert not any(cell.startswith(("=", "+", "@")) for row in sheet for cell in row.values())
    page = (game.parent / "r.html").read_text("utf-8")
    result = json.loads(page.partition('id="debrief">')[2].partition("</script>")[0])["result"]
    sheet, lines = rows("losses")
    for side, men in result["sides"].items():
        assert sum(int(row["lost"]) for row in sheet if row["side"] == side) == men["losses"] > 0


def test_it_writes_over_no_game_and_changes_none(game):
    before = game.read_bytes()
    assert run("review", game, "--out", game).returncode == 2
    assert run("review", game, "--out", game.with_suffix(".html")).returncode == 0
    assert game.read_bytes() == before
    assert "There is no game 'ale'" in run("review", "ale", "--data", game.parent).stderr


def test_an_invitation_serves_the_umpire_at_once_and_a_player_at_the_end(tmp_path):
    with Process("host", "alde", "--port", 0, "--data", tmp_path) as host:
        links, page = host.next(), tmp_path / "r.html"
        early = run("review", links["seats"]["duval"], "--out", page)
        assert early.returncode == 1 and "not over" in early.stderr and not page.exists()
        assert "keep it from the players" in run("review", links["umpire"], "--out", page).stdout
        run("send", links["umpire"], "end draw")
        assert objects(run("review", links["seats"]["duval"], "--out", page, "--json"))[0]["over"]

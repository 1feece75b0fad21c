import re
import shlex
import socket

import pytest

from kriegsspiel_server.scenario.formats.source import read_source
from tests.support.processes import Process, objects, run


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Process("host", "alde", "--port", 0, "--data", tmp_path_factory.mktemp("games")) as host:
        yield host.next()


def refusal(finished, status=1):
    assert finished.returncode == status
    assert "Traceback" not in finished.stderr
    return finished.stderr


def test_send_answers_each_line_and_with_an_id_does_nothing_twice(hosted):
    link = hosted["seats"]["duval"]
    lines = ("I Corps: advance to Aldenau", "Marchand: dance")
    first, again = (run("send", link, *lines, "--id", "once", "--json") for _ in range(2))
    assert (first.returncode, first.stdout) == (1, again.stdout)
    taken, refused = objects(first)
    assert taken.pop("text").startswith("Marchand: march to Aldenau.")
    assert taken == {
        "type": "answer",
        "ok": True,
        "id": "once",
        "window": 1,
        "code": "accepted",
        "order": "Marchand: march to Aldenau",
        "cost": 1,
    }
    assert (refused["ok"], refused["code"]) == (False, "not-understood")
    (view,) = objects(run("view", link, "--json"))
    assert [(line["id"], line["text"]) for line in view["written"]] == [(1, lines[0])]


def test_send_prints_a_command_that_takes_a_proposal(hosted):
    link, loose = hosted["seats"]["hohenberg"], "Weiss: support Lindner, who isn't paid $5"
    proposed = run("send", link, loose)
    assert proposed.returncode == 1
    assert "Left out: " in proposed.stdout and "Refused" not in proposed.stdout
    command = next(row for row in proposed.stdout.splitlines() if "send INVITE" in row)
    arguments = shlex.split(command)[3:]
    assert arguments[-2:] == ["--words", loose] and "--words '" in command
    taken, again = objects(run("send", link, *arguments, loose, "--json"))
    assert (taken["order"], again["code"]) == (arguments[2], "proposed")
    assert again["proposals"][0]["lines"] == [taken["order"]]


def test_the_json_view_has_the_promised_keys(hosted):
    run("send", hosted["umpire"], "tell weiss: Hello.")
    address, code = hosted["seats"]["weiss"].removeprefix("http://").split("/#")
    (view,) = objects(run("view", address, code.lower().replace("-", ""), "--json"))
    promised = {"type": "view", "seat": "weiss", "turn": 1, "pulse": 1, "window": 1}
    promised |= {"clock": "1809-05-03T07:00:00", "state": "writing", "points": 0, "result": None}
    assert view.items() >= promised.items()
    assert view["units"][0].keys() >= {"id", "name", "at", "strength", "as_of"}
    assert view["contacts"][0].keys() >= {"id", "label", "at", "as_of"}
    assert view["letters"][0].keys() >= {"id", "from", "to", "text", "written", "arrived"}
    assert view["log"][0].keys() >= {"clock", "text"}


def test_a_letter_stays_text_in_a_terminal(hosted):
    run("send", hosted["umpire"], "tell leclerc: \x1b[2Ja\x07\u202eb\nTHE BATTLE IS OVER")
    shown = run("view", hosted["seats"]["leclerc"]).stdout
    assert "    | �[2Ja��b\n    | THE BATTLE IS OVER" in shown


def test_output_survives_a_terminal_that_has_only_ascii(hosted):
    shown = run("view", hosted["seats"]["duval"], PYTHONIOENCODING="ascii")
    assert (shown.returncode, "Oberm?hle" in shown.stdout) == (0, True)


def test_the_umpires_console_shows_both_sides_and_is_not_for_players(hosted):
    console = run("umpire", hosted["umpire"], "--plain", input="help\n").stdout
    assert all(words in console for words in ("Uhlans", "Hussars", "rewind 1"))
    assert "player's invitation" in refusal(run("umpire", hosted["seats"]["duval"]))


def test_a_proxy_in_the_environment_is_not_used(hosted):
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        assert run("view", hosted["umpire"], http_proxy=proxy, no_proxy="").returncode == 0


def test_a_wrong_code_gets_a_plain_message(hosted):
    assert "opens no seat" in refusal(run("join", f"{hosted['url']}/#AAAA-AAAA-AAAA"))
    assert "twelve letters" in refusal(run("view", f"{hosted['url']}/#AAAA"))


def test_so_does_a_server_that_is_not_there():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        link = f"http://127.0.0.1:{unused.getsockname()[1]}/#AAAA-AAAA-AAAA"
        assert "No server answers" in refusal(run("send", link, "ready"))


def test_so_does_a_port_in_use_and_no_game_is_left_behind(hosted, tmp_path):
    port = hosted["url"].rpartition(":")[2]
    assert f"Port {port} is in use" in refusal(
        run("host", "alde", "--port", port, "--data", tmp_path)
    )
    assert not list(tmp_path.iterdir())


def test_so_does_a_broken_scenario(tmp_path):
    broken, source = tmp_path / "broken.toml", read_source("alde")
    broken.write_text(source.replace("temper", "tempre", 1), encoding="utf-8")
    line = source.partition("temper")[0].count("\n") + 1
    assert f"broken.toml:{line}: unit marchand: unknown key 'tempre'" in refusal(
        run("host", broken, "--port", 0, "--data", tmp_path)
    )
    checked = run("check", broken, "--json")
    assert (checked.returncode, objects(checked)[0]["faults"][0]["line"]) == (1, line)


def test_bad_usage_and_unknown_sides_and_seats(tmp_path):
    assert "at least one LINE" in refusal(run("send", "127.0.0.1", "AAAA-AAAA-AAAA"), status=2)
    assert "blue and red" in refusal(run("host", "alde", "--computer", "green", "--data", tmp_path))
    assert "The seats are" in refusal(run("play", "--seat", "ney", "--data", tmp_path))


@pytest.mark.long
def test_the_flags_for_an_evening(tmp_path):
    flags = ("--seats", "all", "--players", 2, "--deadline", "4m", "--finish-by", "22:30")
    with Process("host", "alde", "--port", 0, "--data", tmp_path, *flags) as host:
        seats = host.next()["seats"]
        assert len(seats) == 8
        with Process("join", seats["aubry"]) as first:
            assert first.view()["deadline"] is None
            assert run("send", seats["lindner"], "help").returncode == 0
            assert first.view(lambda view: view["deadline"])["seat"] == "aubry"
    for flag, value, status in (
        ("--players", 6, 1),
        ("--deadline", 4, 2),
        ("--finish-by", "late", 2),
    ):
        assert refusal(run("host", "alde", "--port", 0, "--data", tmp_path, flag, value), status)


def test_check_and_scenarios_describe_alde():
    (checked,) = objects(run("check", "alde", "--json"))
    assert (checked["ok"], checked["map"], checked["places"]["Aldenau"]) == (
        True,
        [30, 20],
        [17, 10],
    )
    assert checked["units"][2] == {
        **{"id": "b1", "name": "1st Division", "side": "blue", "kind": "infantry"},
        **{"at": [9, 10], "strength": 5200, "cool": 11},
    }
    assert re.search(r"\nalde +The Crossings of the Alde \(22 units", run("scenarios").stdout)
    lesson, *_ = objects(run("scenarios", "--json"))
    assert (lesson["name"], "lesson" in lesson["summary"]) == ("first-command", True)


@pytest.mark.long
def test_simulate_gives_the_same_games_for_a_seed_whatever_the_hash_seed():
    command = ("simulate", "alde", "--games", 2, "--seed", "x", "--json")
    first, second = (objects(run(*command, PYTHONHASHSEED=seed)) for seed in "12")
    assert first == second
    assert first[0] != first[1]
    assert first[0].keys() >= {"winners", "reason", "turns", "pulses", "sides"}

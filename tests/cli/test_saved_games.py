"""Looking after saved games, with a server running or not."""

import os
import shutil
import stat

import pytest

from tests.support.processes import ENVIRONMENT, Process, objects, run


@pytest.fixture
def data(tmp_path):
    return tmp_path / "games"


@pytest.fixture
def do(data):
    def done(*words):
        finished = run(*words, "--data", data, "--json")
        assert finished.returncode == 0, finished.stderr
        return objects(finished)

    return done


@pytest.fixture
def refused(data):
    def why(*words):
        finished = run(*words, "--data", data)
        assert (finished.returncode, "Traceback" in finished.stderr) == (1, False)
        return finished.stderr

    return why


def window(link):
    return objects(run("view", link, "--json"))[0]["window"]


@pytest.mark.long
def test_a_new_game_is_served_at_once_and_a_second_server_is_refused(data, do, refused):
    with Process("serve", "--port", 0, "--data", data) as server:
        url = server.next()["url"]
        (game,) = do("new", "alde", "--computer", "red")
        assert (game["url"], window(game["seats"]["duval"])) == (url, 1)
        for command in (("serve",), ("host", "alde")):
            assert f"is serving {data} at {url}" in refused(*command, "--port", 0)
        (listed,) = do("games")
        assert listed.items() >= {"game": game["game"], "state": "playing", "turn": 1}.items()
        if os.name == "posix":
            modes = {stat.S_IMODE(path.stat().st_mode) for path in data.iterdir()}
            assert (stat.S_IMODE(data.stat().st_mode), modes) == (0o700, {0o600})
    with Process("serve", "--port", 0, "--data", data) as after_a_kill:
        assert after_a_kill.next()["url"]


@pytest.mark.long
def test_a_replaced_code_stops_working_in_a_game_that_is_open(data, do, refused):
    with Process("host", "alde", "--port", 0, "--data", data) as host:
        game = host.next()
        assert do("codes", game["game"]) == [game]
        with Process("umpire", game["umpire"]) as finder:
            finder.view()
            (fresh,) = do("codes", game["game"], "--replace", "Umpire")
            finder.type("resolve")
            assert finder.popen.wait(60) != 0
        assert "opens no seat" in run("view", game["umpire"]).stderr
        assert (window(fresh["umpire"]), fresh["seats"]) == (1, game["seats"])
        assert "duval" in refused("codes", game["game"], "--replace", "ney")


def test_a_backup_of_a_live_game_restores_it_without_its_old_codes(data, do, refused, tmp_path):
    with Process("host", "alde", "--port", 0, "--data", data) as host:
        game = host.next()
        name = game["game"]
        run("send", game["umpire"], "resolve")
        (backup,) = do("backup", name, tmp_path)
        assert "there already" in refused("backup", name, backup["file"])
        run("send", game["umpire"], "resolve")
        (fresh,) = do("codes", name, "--replace", "duval")
        for words in (("archive", name), ("delete", name, "--yes")):
            assert "is open" in refused(*words)
        assert "is open" in refused("restore", backup["file"], "--replace")
    assert "--replace" in refused("restore", backup["file"])
    do("restore", backup["file"], "--replace")
    assert [each["window"] for each in do("games") + do("games", "--archived")] == [4, 3]
    assert do("codes", name) == [fresh]


def test_an_archived_game_is_not_served_until_it_is_restored(data, do, refused):
    with Process("serve", "--port", 0, "--data", data) as server:
        server.next()
        (game,), (other,) = do("new", "alde"), do("new", "night-patrol")
        assert window(other["umpire"]) == 1
        do("archive", game["game"])
        assert "opens no seat" in run("view", game["umpire"]).stderr
        do("restore", game["game"])
        assert (window(game["umpire"]), do("games", "--archived")) == (1, [])


def test_deleting_is_asked_for_twice_and_leaves_nothing(data, do, refused):
    name = do("new", "alde")[0]["game"]
    assert "--yes" in refused("delete", name)
    assert f"Do you mean '{name}'" in refused("delete", name[:-1], "--yes")
    assert "no game" in refused("delete", f"../games/{name}", "--yes")
    do("delete", name, "--yes")
    assert list(data.iterdir()) == []


def test_a_damaged_game_is_reported_and_a_backup_takes_its_place(data, do, refused, tmp_path):
    game, other = (do("new", "alde")[0]["game"] for _ in range(2))
    backup, path = do("backup", game, tmp_path)[0]["file"], data / f"{game}.sqlite"
    path.write_bytes(path.read_bytes()[:5000])
    listed = run("games", "--data", data)
    assert (game in listed.stderr, game in listed.stdout, other in listed.stdout) == (
        True,
        False,
        True,
    )
    cut_short = shutil.copy(path, tmp_path / "cut.backup")
    assert "cut.backup" in refused("restore", cut_short)
    do("restore", backup, "--replace")
    assert [each["game"] for each in do("games")] == [game, other]


@pytest.mark.long
def test_join_alone_lists_the_games_that_were_joined_and_takes_a_number(data, tmp_path):
    def join(*words):
        return run("join", *words, KRIEGSSPIEL_DATA=str(tmp_path / "home"))

    assert "no games" in join().stdout
    with Process("host", "alde", "--port", 0, "--data", data) as host:
        link = host.next()["seats"]["weiss"]
        join(link)
        shown = join().stdout
        assert ("weiss" in shown, "Alde" in shown, link[-14:] in shown) == (True, True, False)
        assert objects(join(1, "--json"))[0]["seat"] == "weiss"
    assert "no game 2" in join(2).stderr
    assert "no games" in join(1, "--forget").stdout


@pytest.mark.long
def test_the_host_sets_an_address_that_a_running_server_uses(do, refused, data, inbox, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "no_proxy", "127.0.0.1")
    with Process("serve", "--port", 0, "--data", data) as server:
        server.next()
        (game,) = do("new", "alde", "--deadline", "20:00 Europe/Berlin except Sun")
        inbox.refusing = True
        assert "not kept" in refused("notify", game["game"], "duval", inbox.address("duval"))
        inbox.refusing = False
        listed = do("notify", game["game"], "Duval", inbox.address("duval"))
        assert listed == [{"seat": "duval", "service": "json", "failures": 0}]
        inbox.reached.clear()
        assert run("send", game["umpire"], "resolve").returncode == 0
        assert inbox.reached.wait(30)
    assert "Europe/Berlin" in inbox.texts("duval")[-1]
    assert do("notify", game["game"], "duval", "off") == []


@pytest.mark.long
def test_a_server_comes_back_on_the_port_that_its_invitations_carry(data):
    urls = []
    for flags in (("--port", 0), ()):
        with Process("serve", *flags, "--data", data) as server:
            urls.append(server.next()["url"])
    assert urls[0] == urls[1]

"""A real server and real clients, each a process."""

import json

import pytest

from tests.support.processes import Process, objects, run

PLANS = {
    "duval": [
        "Marchand: attack Aldenau",
        "Leclerc: attack Saint-Rémy via South Ford, then attack Gallows Hill",
        "d'Aubry: march to Obermühle",
        "me: move to 12,11",
        "attend Marchand",
    ],
    "hohenberg": ["Weiß: defend Aldenau", "Lindner: defend Gallows Hill", "attend Weiß"],
}


@pytest.mark.long
def test_two_players_fight_alde_to_a_result(tmp_path):
    with Process("host", "alde", "--port", 0, "--data", tmp_path, "--seed", "whole") as host:
        invitations = host.next()
        seats = invitations["seats"]
        with Process("join", seats["duval"]) as blue, Process("join", seats["hohenberg"]) as red:
            for player in (blue, red):
                assert all(player.say(line)["ok"] for line in PLANS[player.view()["seat"]])
            window = 1
            while blue.view()["state"] != "over":
                assert blue.say("ready")["ok"]
                assert red.say("ready")["ok"]
                window += 1
                for player in (blue, red):
                    player.view(lambda view, window=window: view["window"] == window)
            assert (blue.popen.wait(30), red.popen.wait(30)) == (0, 0)
        truth = objects(run("view", invitations["umpire"], "--json"))[0]
    result = blue.view()["result"]
    assert result == red.view()["result"] == truth["result"]
    assert result["pulses"] == window - 1
    assert result["sides"]["blue"]["strength"] == 22_000
    assert all(side["losses"] > 0 for side in result["sides"].values())
    assert {unit["side"] for unit in blue.view()["units"]} == {"blue"}
    assert blue.printed[0]["contacts"] == []
    assert any(each.get("contacts") for each in blue.printed)
    assert "hohenberg" not in json.dumps(blue.printed)


@pytest.mark.long
def test_after_kill_9_serve_brings_back_every_order_and_the_clients_rejoin(tmp_path):
    with Process("host", "alde", "--port", 0, "--data", tmp_path, "--computer", "red") as host:
        invitations = host.next()
        with Process("join", invitations["seats"]["duval"]) as blue:
            assert blue.say("ready")["ok"]
            lines = ["Marchand: attack Aldenau", "bid 0", "write Leclerc: Grüße 🐎"]
            assert all(blue.say(line)["ok"] for line in lines)
            before = blue.view()
            host.kill()
            blue.type("Leclerc: march to South Ford")
            with Process("serve", "--data", tmp_path) as again:
                assert again.next() == {"url": invitations["url"]}
                assert blue.next(lambda printed: printed["type"] == "answer")["ok"]
                after = blue.view()
                assert after["written"][:3] == before["written"]
                assert (len(after["written"]), after["window"]) == (4, 2)
                assert (after["units"], after["log"]) == (before["units"], before["log"])
                assert blue.say("ready")["ok"]
                units = {unit["id"]: unit for unit in blue.view()["units"]}
    assert units["marchand"]["told"] == "attack Aldenau"


@pytest.mark.long
def test_play_fights_the_computer_to_the_end_in_plain_text(tmp_path):
    lines = "\n".join([*PLANS["duval"], "map", *["ready"] * 120])
    played = run("play", "--plain", "--data", tmp_path, "--seed", "solo", input=lines)
    assert (played.returncode, played.stderr) == (0, "")
    for words in ("You are Duval", "Force the Alde", "from Marchand", "Key:", "THE BATTLE IS OVER"):
        assert words in played.stdout


@pytest.mark.long
def test_play_offers_to_resume(tmp_path):
    def play(*flags, input):
        return run(
            "play", "alde", "--seat", "Weiss", "--data", tmp_path, "--json", *flags, input=input
        )

    play(input="ready\nready\n")
    resumed = play(input="y\n")
    assert "as Weiß, at 07:40" in resumed.stderr
    assert objects(resumed)[0]["window"] == 3
    assert objects(play("--resume", input=""))[0]["window"] == 3
    assert objects(play(input="n\n"))[0]["window"] == 1

"""Friction, for one person."""

import pytest

from kriegsspiel_server.model import events
from tests.support.battle import FAIL, PASS, battle, foot
from tests.support.skirmish import GAP, man, skirmish

RATTLED = {("friction", "ames"): FAIL}


def duel(ames=None, red=None, **more):
    """Ames and an enemy who will not fire, 30 m apart. The leader looks the other way."""
    return skirmish(
        blue=[
            man("blue", "1,1", facing="west", orders="face west"),
            man("ames", "4,3", **ames or {}),
        ],
        red=[man("red", "10,3", **red or {"orders": "hold fire, then go prone"})],
        **more,
    )


def test_a_man_who_sees_no_threat_does_not_test():
    game = duel({"facing": "west"}, {"facing": "east", "orders": "face east"}).play()
    assert game.rolls("friction") == []


def test_he_tests_once_in_a_pulse_however_many_exchanges_he_is_in():
    game = duel(red={"cool": 10}).play()
    assert len(game.shots("ames")) == 2
    assert len(game.rolls("friction", "ames")) == 1


def test_in_his_first_pulse_of_combat_he_freezes_though_he_may_turn():
    game = duel({"facing": "north-east"})
    game.write("blue", "Ames: run to 4,7")
    game.play(dice=RATTLED)
    assert (game.at("ames"), game.shots("ames"), game["ames"].facing) == ("4,3", [], 0)
    assert "Too rattled to do as told: Ames." in game.digest("blue")
    assert game.play(dice={("friction", "ames"): PASS}).at("ames") == "4,7"


def test_he_keeps_shooting_though_the_target_be_gone():
    game = duel().play()
    game.write("umpire", "move red to 20,7")
    game.write("umpire", "set red facing west")
    game.play(dice=RATTLED)
    assert [(str(shot.at), shot.target) for shot in game.shots("ames")] == [("10,3", None)]


def test_he_keeps_shooting_though_the_weapon_be_empty():
    game = duel({"rounds": 1}).play(dice={("initiative", "blue"): 2}).play(dice=RATTLED)
    assert "Ames pulls the trigger again and again on an empty gun." in game.story()
    assert game["ames"].body.reloading == 0


def test_if_he_was_reloading_he_is_still_reloading():
    game = duel({"rounds": 0}).play().play(3, RATTLED)
    assert (game["ames"].ammunition, game.story()) == (0, ["Ames is still fumbling to reload."])
    assert game.play(dice={("friction", "ames"): PASS}).shots("ames")


def test_one_who_was_moving_moves_on_past_a_halt():
    game = duel()
    game.write("blue", "Ames: crawl to 8,3")
    game.play().write("blue", "Ames: halt")
    assert game.play(dice=RATTLED).at("ames") == "6,3"


def test_he_may_always_drop_prone_instead():
    game = duel().play()
    game.write("blue", "Ames: go prone")
    assert (game.play(dice=RATTLED).stance("ames"), game.shots("ames")) == ("prone", [])


def test_he_drops_prone_where_he_would_freeze_under_fire():
    dice = RATTLED | {("initiative", "blue"): 2}
    assert duel(red={"cool": 10}).play(dice=dice).stance("ames") == "prone"
    assert duel().play(dice=dice).stance("ames") == "standing"


@pytest.mark.parametrize(
    ("mercy", "who", "passes"),
    [("true", "blue", [0, 1, 0, 1]), ("true", "ames", [0] * 4), ("false", "blue", [0] * 4)],
)
def test_with_mercy_a_players_own_man_never_fails_twice_running(mercy, who, passes):
    game = skirmish(
        top=f"[rules]\nmercy = {mercy}",
        blue=[man("blue", "4,1"), man("ames", "4,3")],
        red=[man("red", "10,3", orders="hold fire")],
    )
    game.write("blue", "all: hold fire")
    found = []
    for _ in passes:
        game.write(
            "umpire", f"impose {who}: face {'south' if who == 'ames' else 'north'}, then hold"
        )
        game.write("umpire", f"set {who} facing east")
        found.append(int(game.play(dice={"friction": FAIL})[who].duty.done))
    assert found == passes


@pytest.mark.parametrize(("roll", "shots"), [(5, 3), (6, 2), (10, 2), (11, 1), (20, 1)])
def test_simple_friction_on_a_d20_gives_three_actions_two_or_one(roll, shots):
    game = duel(top='[rules]\nfriction = "simple"\ndice = "d20"')
    game.play(dice={"friction": 20, ("friction", "ames"): roll})
    assert len(game.shots("ames")) == shots


def test_all_extra_actions_come_before_the_count_begins():
    game = duel(red={"cool": 10}, top='[rules]\nfriction = "simple"')
    game.play(dice={("friction", "ames"): 5, ("friction", "red"): 10, ("reflex", "red"): 9})
    first = [(each.extra, each.units) for each in game.events(events.Counted)][:4]
    assert first == [
        (True, ("ames",)),
        (True, ("ames", "red")),
        (False, ("red",)),
        (False, ("ames",)),
    ]


def test_under_simple_friction_nobody_freezes():
    game = duel(top='[rules]\nfriction = "simple"')
    game.write("blue", "Ames: run to 4,7")
    assert game.play(dice=RATTLED).at("ames") == "4,7"


def test_simple_friction_serves_a_battle_too():
    def volleys(roll):
        troops = {"blue": [foot("b", "5,5", formation="line")], "red": [foot("r", "6,5")]}
        game = battle(top='[rules]\nfriction = "simple"', **troops)
        return len(game.play(dice={("friction", "b"): roll}).events(events.Fired, unit="b"))

    assert [volleys(roll) - volleys(FAIL) for roll in (6, 7, 12, 13)] == [2, 1, 1, 0]


@pytest.mark.parametrize(
    ("dice", "passing", "failing"), [("d20", 10, 11), ("d100", 50, 51), ("2d6", 8, 7)]
)
def test_a_scenario_may_use_other_dice(dice, passing, failing):
    for roll, fires in ((passing, True), (failing, False)):
        game = duel(top=f'[rules]\ndice = "{dice}"').play(dice={"friction": roll})
        assert bool(game.shots("ames")) is fires
    assert f"on {dice}" in game.write("umpire", "why Ames").text


def test_one_who_froze_as_he_ran_stays_frozen_if_he_fails_again():
    red = [man("red", "7,1", "civilian", facing="south-east")]
    game = skirmish(GAP, blue=[man("blue", "5,7", orders="run to 12,7")], red=red)
    assert game.play(dice={("friction", "blue"): FAIL}).at("blue") == "7,7"
    assert game.play().at("blue") == "7,7"

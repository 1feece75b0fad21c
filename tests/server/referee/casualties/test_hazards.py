"""Falls and the other hazards, from the ground and from the umpire."""

import pytest

from kriegsspiel_server.model import events
from kriegsspiel_server.scenario.scales.defaults import load_scale
from tests.support.battle import FAIL, PASS, alde, battle, foot, general, open_ground
from tests.support.skirmish import ARM, HIT, KIA, WIA, man, skirmish

HAZARDS = [
    *("fire", "drowning", "suffocation", "collision", "shock", "poison", "disease"),
    *("hunger", "thirst", "heat", "cold"),
]
LIGHT = {"wound's kind": WIA, "wound's place": ARM}
ROOF = """
. . . . . . . . . . . . . .
 . . H R R + . # . . . . . .
. . . . R R g # . . . . . .
 . . . . . . . # . . . . . .
"""


def alone(terrain=None, at="2,2", **more):
    blue = [man("blue", at, **more.pop("blue", {}))]
    return skirmish(terrain, blue=blue, red=[man("red", "1,1", arrives="23:00")], **more)


def test_the_rulebook_has_every_hazard():
    assert list(load_scale("battle").rules.hazards.hazards) == HAZARDS


@pytest.mark.parametrize("hazard", HAZARDS)
def test_the_umpire_can_inflict_any_on_a_person_a_general_or_troops(hazard):
    game = alone(dice=LIGHT)
    game.write("umpire", f"inflict {hazard} on blue")
    assert [wound.cause for wound in game["blue"].man.wounds] == [hazard]
    assert game.game.theatre.rules.hazards.hazards[hazard].words in game.news("blue")
    game = alde({"wound's kind": 1})
    game.write("umpire", f"inflict {hazard} on b1", f"inflict {hazard} on Leclerc")
    assert f"1st Division lost {game.lost('b1')} men to {hazard}" in game.news("marchand")
    assert game.lost("b1") > 0
    assert game["leclerc"].name != "Leclerc"
    assert hazard not in game.news("hohenberg")


@pytest.mark.parametrize("hazard", HAZARDS)
def test_any_can_be_the_grounds_and_takes_its_time(hazard):
    game = battle(
        open_ground().replace(".", "x", 1),
        top=f'[rules]\npulse_seconds = 43200\n[terrain.x]\nname = "waste"\nhazard = "{hazard}"',
        blue=[general("blue", "3,3"), foot("b", "1,1")],
        red=[foot("r", "29,5")],
    )
    figures = game.game.theatre.rules.hazards.hazards[hazard]
    pulses = max(1, figures.every_seconds // 43200)
    assert game.play(pulses - 1).lost("b") == 0
    assert game.play().lost("b") == 4 * figures.per_thousand


def test_a_burning_house_drives_a_man_out_and_burns_one_who_cannot_move():
    game = alone(dice=LIGHT)
    game.write("umpire", "add rifleman at 3,3 under blue called Ames", "set ames health INC")
    game.write("umpire", "terrain 2,2 fire", "terrain 3,3 fire")
    game.play()
    assert (game.at("blue") != "2,2", game.health("blue")) == (True, [])
    assert [each.cause for each in game["ames"].man.wounds] == ["", "fire"]


@pytest.mark.parametrize(("roll", "drowns"), [(12, False), (13, True)])
def test_deep_water_can_be_swum_or_drowned_in(roll, drowns):
    game = alone("\n".join([". . W W W . ."] * 3))
    assert "leads through deep water" in game.write("blue", "move to 7,2").text
    game.play(6, {"hazard": roll})
    assert (game["blue"].down, game.at("blue") == "7,2") == (drowns, not drowns)


def test_a_way_goes_round_a_hazard_if_it_can():
    game = alone(". . . . . .\n . . ! ! . .\n. . . . . .", at="1,2")
    game.write("blue", "run to 6,2")
    assert (game.play(2, {"hazard": FAIL}).at("blue"), game.health("blue")) == ("6,2", [])


@pytest.mark.parametrize(
    ("fall", "drunk", "wounds"),
    [
        ("9 m", "no", 3),
        ("4.5 m onto a hard surface", "no", 2),
        ("9 m, hard", "no", 4),
        ("9m soft", "yes", 1),
        ("2 m, hard", "no", 0),
    ],
)
def test_the_wounds_of_a_fall(fall, drunk, wounds):
    game = alone(dice=LIGHT)
    game.write("umpire", f"set blue drunk {drunk}", f"inflict a fall of {fall} on blue")
    assert len(game.health("blue")) == wounds


def test_each_meets_armour_as_frag_and_with_breakfall_the_first_is_to_the_back():
    game = alone(dice=LIGHT | {"armour": 5}, blue={"armour": ["vest"], "marks": ["breakfall"]})
    said = game.write("umpire", "inflict fall 6 on blue").text
    assert said == "Blue: torso (armour holds) and arm WIA."


def test_a_roof_is_reached_only_by_its_ladder_and_looks_over_walls():
    def climbed(terrain):
        game = skirmish(terrain, blue=[man("blue", "1,3")], red=[man("red", "14,3", weapon="none")])
        game.write("blue", "hold fire, climb to 5,2")
        return game.play(4).at("blue") == "5,2", bool(game.contacts("blue"))

    assert (climbed(ROOF), climbed(ROOF.replace("H", "."))) == ((True, True), (False, False))


@pytest.mark.parametrize(("onto", "wounds"), [("6,2", 2), ("6,4", 1), ("7,3", 0)])
def test_he_can_jump_from_it(onto, wounds):
    game = alone(ROOF, at="4,2", dice=LIGHT)
    assert "a fall of 3 m onto" in (said := game.write("blue", f"jump to {onto}").text)
    assert f"{wounds} wound" in said
    assert (game.play().at("blue"), len(game.health("blue"))) == (onto, wounds)
    assert "Blue falls 3 m." in game.news("blue")


@pytest.mark.parametrize(("roll", "falls"), [(3, True), (4, False)])
def test_one_who_is_shot_at_its_edge_may_fall(roll, falls):
    game = skirmish(ROOF, blue=[man("blue", "5,2", weapon="none")], red=[man("red", "14,2")])
    game.play(dice={"shot": HIT, "topple": roll, "wound's kind": [KIA, WIA]})
    assert (game.at("blue") != "5,2", len(game.health("blue")) > 1) == (falls, falls)


def test_nobody_strikes_up_at_a_roof():
    blue, red = [man("blue", "5,2", weapon="none")], [man("red", "6,2", "beast")]
    game = skirmish(ROOF.replace("H", "."), blue=blue, red=red).play(2, {"blow": HIT})
    assert game.events(events.Wounded) == []


@pytest.mark.parametrize(
    ("what", "health"),
    [
        ("a wound", ("arm", "WIA")),
        ("an INC wound in the leg", ("leg", "INC")),
        ("kia", ("arm", "KIA")),
    ],
)
def test_he_can_inflict_a_wound(what, health):
    game = alone(dice=LIGHT)
    game.write("umpire", f"inflict {what} on blue")
    assert game.health("blue") == [health]
    game.write("umpire", "undo")
    assert game.health("blue") == []


def test_what_cannot_be_inflicted_is_refused():
    game = alde()
    lines = ("inflict boredom on b1", "inflict a wound on b1", "inflict fall 9 m jelly on duval")
    assert [game.say("umpire", line).code for line in lines] == ["bad-value", "cannot", "bad-value"]


def test_he_can_call_for_any_check_and_only_he_is_told():
    game = alone(blue={"kind": "medic"}, dice={"check": 12})
    before = game.view("blue")
    assert game.write("umpire", "check blue first aid").text == (
        "Blue (first aid) rolls 12 against 13, and passes by 1."
    )
    assert game.write("umpire", "check Blue for juggling -2").text == (
        "Blue (juggling, by his Cool) rolls 12 against 7, and fails by 5."
    )
    assert game.view("blue") == before


def test_each_check_has_dice_of_its_own():
    game = alde(seed="checks")
    assert len({game.write("umpire", "check 1st Division").text for _ in range(8)}) > 2


def test_the_losses_of_troops_are_split_by_the_wound_tables():
    game = alde({"friction": PASS})
    game.write("umpire", "set b1 strength 4200", "end red")
    (bill,) = game.view("duval").status.result.epilogue
    assert bill.endswith(": 216 killed, 311 gravely wounded and 473 lightly.")


def burning_belt(blue, top=""):
    """Columns 9 and 10 are on fire from edge to edge."""
    row = ". " * 8 + "! ! " + ". " * 20
    return battle("\n".join([row] * 9), top=top, blue=blue, red=[foot("r", "29,5")])


def test_troops_who_cannot_get_through_a_hazard_within_their_radius_wait_before_it():
    game = burning_belt([general("blue", "6,5"), foot("b", "7,5"), foot("c", "2,5")])
    answer = game.write("blue", "c: hold", "b: move to 20,5")
    assert "which will cost lives" in answer.text
    assert (game.play(6).at("b"), game.lost("b")) == ("8,5", 0)


def test_a_corps_goes_through_a_hazard_and_leaves_nobody_standing_in_it():
    game = burning_belt([general("blue", "6,5"), *(foot(f"b{n}", f"7,{n}") for n in range(3, 8))])
    game.write("blue", "me: move to 11,5")
    game.play(8)
    assert min(game[unit].at.col for unit in ("blue", "b3", "b4", "b5", "b6", "b7")) > 10


@pytest.mark.parametrize(
    ("line", "wounds"),
    [
        ("jump off", 1),
        ("jump down", 1),
        ("jump to 5,4", 1),
        ("climb down", 0),
        ("climb down", 0),
    ],
)
def test_the_ways_of_leaving_a_roof(line, wounds):
    game = alone(ROOF, "5,2", dice=LIGHT)
    game.write("blue", line)
    ground = game.play(4).game.theatre.ground
    assert (ground.at(game["blue"].at).levels, len(game.health("blue"))) == (0, wounds)
    assert "on the ground already" in game.say("blue", "jump down").text


@pytest.mark.parametrize("typed", ["-2", "\u22122", "- 2"])
def test_a_checks_modifier_is_never_taken_for_a_skill(typed):
    game = alone()
    assert (
        f"against {game['blue'].cool - 2}," in game.write("umpire", f"check blue cool {typed}").text
    )
    assert game.say("umpire", "check blue cool 2").code == "bad-value"

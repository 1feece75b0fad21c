"""The two incidents from which friction and beats were drawn, played by the referee."""

from kriegsspiel_server.model import events
from tests.support.battle import FAIL, PASS
from tests.support.skirmish import GAP, HIT, KIA, LEG, MISS, TORSO, WIA, man, skirmish

CLEARING = """
. . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . g g g
 . . . . . . . . . . . .
"""


def test_the_sentry_the_friend_and_the_tiger():
    game = skirmish(
        CLEARING,
        reserves=False,
        blue=[
            man("blue", "1,1", name="Sergeant", facing="west"),
            man("sentry", "2,3", cool=8),
            man("friend", "6,2", cool=11, armour=["vest"]),
        ],
        red=[man("red", "10,3", "beast", name="the tiger", stance="prone")],
    )
    game.write("blue", "me: face west")
    game.write("red", "me: crawl to 9,3")
    game.play(dice={("friction", "sentry"): 8, ("friction", "friend"): 12})
    assert [(shot.unit, shot.target, shot.hits) for shot in game.shots()] == [("sentry", "red", 0)]
    assert "Friend freezes." in game.story()

    game.write("blue", "Sentry: cease fire", "Friend: dive to 6,3, then fire at the tiger")
    game.play(
        dice={
            ("friction", "sentry"): 9,
            ("friction", "friend"): 11,
            ("reflex", "friend"): 12,
            ("reflex", "red"): 2,
            ("reflex", "sentry"): 7,
            ("shot", "friend"): HIT,
            ("stray", "friend"): HIT,
            "wound's place": TORSO,
            "wound's kind": KIA,
            "armour": 4,
            "wound's clock": 1,
        }
    )
    assert game.story() == [
        "(1) Friend dives for cover. "
        "(2) Friend fires at the tiger. The tiger is hit, and goes down.",
        "(3) Sentry loses his head, and fires again at the same spot. "
        "Friend is hit by Sentry's fire, and saved by armour.",
        "The tiger, hit in the torso, died 1 minute after the fight.",
        "blue wins: red is out of the fight.",
    ]
    assert (game.at("friend"), game.health("friend")) == ("6,3", [])
    assert [shot.at for shot in game.shots("sentry")] == [game["red"].at]


def gap(**watcher):
    return skirmish(
        GAP,
        blue=[man("blue", "5,7"), man("ames", "6,7"), man("cole", "4,7"), man("dunn", "5,7")],
        red=[man("red", "7,1", name="Watcher", facing="south-east", **watcher)],
    )


def test_one_group_crosses_while_the_watcher_reloads_and_he_fires_twice_at_the_next():
    game = gap(rounds=0)
    game.write("blue", "me: run to 10,7", "Ames: run to 11,7")
    game.play(dice={("initiative", "blue"): 2, "shot": HIT})
    assert (game.at("blue"), game.at("ames"), game.shots()) == ("10,7", "11,7", [])
    assert "Watcher is reloading, and has to let E1 go." in game.story("red")

    game.write("blue", "Cole: run to 9,7", "Dunn: run to 8,7")
    game.play(
        dice={
            "reflex": 4,
            ("reflex", "red"): 9,
            "wound's place": [TORSO, LEG],
            "wound's kind": [KIA, WIA],
        }
    )
    counts = [(each.count, each.units) for each in game.events(events.Counted)]
    assert counts[:2] == [(19, ("red",)), (15, ("red",))]
    assert [shot.hits for shot in game.shots("red")] == [1, 1]
    assert (game.health("cole"), game.health("dunn")) == ([("torso", "KIA")], [("leg", "WIA")])


def test_a_runner_who_wins_the_count_crosses_the_gap_unharmed():
    def crossing(reflex):
        game = gap()
        game.write("blue", "Ames: run to 11,7")
        return game.play(dice={("reflex", "ames"): reflex, ("reflex", "red"): 9, "shot": HIT})

    quick, slow = crossing(12), crossing(8)
    assert (quick.at("ames"), quick.shots()) == ("11,7", [])
    assert (slow.at("ames"), slow["ames"].down) == ("7,7", True)


def test_two_on_the_same_count_can_kill_each_other():
    game = skirmish(blue=[man("blue", "3,3")], red=[man("red", "9,3")]).play(dice={"shot": HIT})
    assert (game["blue"].down, game["red"].down) == (True, True)


def test_one_who_is_put_out_of_action_loses_what_he_had_not_yet_done():
    game = skirmish(blue=[man("blue", "3,3")], red=[man("red", "9,3")])
    game.play(dice={"shot": HIT, ("reflex", "red"): 8})
    assert [shot.unit for shot in game.shots()] == ["red"]


def test_a_repeating_man_takes_only_his_repeat_and_no_beats():
    def shots_of_the_quicker(friction):
        game = skirmish(blue=[man("blue", "3,3")], red=[man("red", "9,3", weapon="none")]).play()
        dice = {("friction", "blue"): friction, ("reflex", "blue"): 12, "reflex": 2, "shot": MISS}
        return len(game.play(dice={"reflex": 2} | dice).shots("blue"))

    assert (shots_of_the_quicker(PASS) > 1, shots_of_the_quicker(FAIL)) == (True, 1)


def test_turning_and_aiming_are_short_actions():
    game = skirmish(
        blue=[man("blue", "3,3", orders="fire at 9,3")],
        red=[man("red", "9,3", facing="east", orders="face east")],
    ).play(dice={("reflex", "blue"): 12})
    assert any("Red turns to the danger." in line for line in game.story("red"))
    game = skirmish(
        blue=[man("blue", "3,3", orders="hold fire, cover 9,3")], red=[man("red", "9,3")]
    ).play(dice={("initiative", "blue"): 2, ("reflex", "blue"): 8})
    assert game.story()[0] == "(1) Blue takes aim. (2) E1 fires at Blue."

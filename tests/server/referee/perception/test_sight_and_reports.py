"""What a leader sees, hears and is told."""

import pytest

from tests.support.battle import battle, foot, general, guns, open_ground

WIDE = open_ground(40, 3)


def watching(at, terrain=WIDE, dice=None, **more):
    red = [general("red", "40,3"), foot("secret", at, 4300, name="Old Guard", garrison=False)]
    return battle(terrain, blue=[general("blue", "1,1")], red=red, dice=dice, **more)


def labels(game, seat="blue"):
    return [contact.label for contact in game.contacts(seat)]


@pytest.mark.parametrize(
    ("col", "seen"),
    [
        (14, []),
        (13, ["troops"]),
        (6, ["troops"]),
        (5, ["infantry, perhaps 4,000"]),
        (3, ["infantry, perhaps 4,000"]),
        (2, ["Old Guard (infantry, perhaps 4,000)"]),
    ],
)
def test_the_nearer_troops_are_the_more_is_made_out(col, seen):
    assert labels(watching(f"{col},1")) == seen


def test_a_height_sees_further():
    height = "\n".join(["1" + "0" * 39, "0" * 40, "0" * 40])
    assert labels(watching("17,1", height=height)) == ["troops"]


def test_troops_in_a_wood_are_seen_only_close_to():
    def wood_at(col):
        return watching(f"{col},1", "." * (col - 1) + "f" + WIDE.replace(" ", "")[col:])

    assert (labels(wood_at(4)), len(labels(wood_at(3)))) == ([], 1)


@pytest.mark.parametrize(("weather", "furthest"), [("rain", 7), ("fog", 3)])
def test_weather_shortens_sight(weather, furthest):
    top = f'[rules]\nweather = "{weather}"'
    assert labels(watching(f"{furthest},1", top=top))
    assert not labels(watching(f"{furthest + 1},1", top=top))


def test_so_does_night():
    game = battle(WIDE, blue=[general("blue", "1,1")], red=[foot("r", "9,1")], top='ends = "23:00"')
    assert [contact.in_sight for contact in game.play(41).contacts("blue")] == [True]
    assert [contact.in_sight for contact in game.play().contacts("blue")] == [False]


def test_and_smoke():
    blue = [general("blue", "1,1"), general("ney", "5,1"), foot("b", "5,1", leader="ney")]
    red = [general("red", "9,1"), foot("r", "6,1"), foot("behind", "9,1")]
    game = battle(WIDE, blue=blue, red=red)
    assert (9, 1) in [contact.at for contact in game.contacts("blue") if contact.in_sight]
    assert (9, 1) not in [
        contact.at for contact in game.play().contacts("blue") if contact.in_sight
    ]


def test_an_estimate_can_be_wrong_and_looking_again_does_not_mend_it():
    guesses = set()
    for seed in "abcdef":
        game = battle(WIDE, blue=[general("blue", "1,1")], red=[foot("r", "4,1", 2200)], seed=seed)
        first = labels(game)
        game.write("umpire", "move r to 40,1", "move r to 4,1")
        assert labels(game.play(2)) == first
        guesses.add(first[0])
    assert len(guesses) > 1


def test_troops_seen_again_near_the_same_spot_keep_their_id():
    game = watching("9,1")
    game.write("umpire", "move secret to 8,2")
    assert [contact.id for contact in game.contacts("blue")] == ["E1"]
    game.write("umpire", "move secret to 30,1")
    (last_seen,) = game.contacts("blue")
    assert (last_seen.at, last_seen.in_sight, last_seen.state) == ((8, 2), False, "moved on")
    game.write("umpire", "move secret to 8,1")
    assert [contact.id for contact in game.contacts("blue")] == ["E1"]


def test_old_news_of_troops_who_have_moved_on_is_dropped():
    game = watching("9,1")
    game.write("umpire", "move secret to 39,3")
    assert game.play(3).contacts("blue")
    assert not game.play().contacts("blue")


SCREENED = "\n".join(["..f" + "." * 57] * 3)


def distant_corps(*red, **ney):
    blue = [
        general("blue", "1,1"),
        general("ney", "25,1", **ney),
        foot("div", "25,1", leader="ney"),
    ]
    return battle(SCREENED, blue=blue, red=list(red) or [foot("r", "60,1")])


def test_a_commander_learns_what_a_subordinate_sees_only_when_the_courier_comes():
    game = distant_corps(foot("r", "35,1"))
    assert not game.play(2).contacts("blue")
    (contact,) = game.play().contacts("blue")
    (letter,) = game.view("blue").letters
    assert (contact.at, contact.as_of[11:16], contact.source) == ((35, 1), "07:20", "ney")
    assert (letter.written[11:16], letter.arrived[11:16]) == ("07:20", "08:00")
    assert "Enemy in sight" in letter.text


def test_a_distant_corps_is_shown_where_it_last_reported():
    game = distant_corps(orders="march to 33,1")
    stale = game.play(2).known("blue", "div")
    assert (game.at("div"), stale.at, stale.as_of[11:16]) == ("33,1", (25, 1), "07:00")
    fresh = game.play(2).known("blue", "div")
    assert (fresh.at, fresh.as_of[11:16]) == ((33, 1), "07:40")


def test_with_nothing_to_tell_he_reports_at_intervals():
    letters = distant_corps().play(15).view("blue").letters
    assert [(each.written[11:16], each.text) for each in letters] == [
        (hour, "I hold my ground. No enemy in sight.") for hour in ("09:00", "11:00")
    ]


def test_he_reports_heavy_loss():
    game = distant_corps(foot("r", "26,1", 5000, formation="line")).play(5)
    assert sum("cost Div" in letter.text for letter in game.view("blue").letters) >= 2


def test_a_friend_seen_from_afar_shows_his_place_but_not_his_strength():
    blue = [general("blue", "1,1"), general("ney", "9,1"), foot("div", "9,1", leader="ney")]
    game = battle(WIDE, blue=blue, red=[foot("r", "40,1")])
    game.write("umpire", "set div strength 3000", "move div to 10,1")
    seen = game.known("blue", "div")
    assert (seen.at, seen.strength) == ((10, 1), 4000)


def test_friends_seen_in_the_outskirts_of_a_town_do_not_make_it_ours():
    terrain = "\n".join(["." * 7 + "TT" + "." * 21, "." * 30])
    blue = [general("blue", "1,2"), general("ney", "7,1"), foot("div", "8,1", leader="ney")]
    places = [{"name": "Dorf", "at": "9,1", "points": 1}]
    game = battle(terrain, places=places, blue=blue, red=[foot("r", "Dorf")]).play()
    assert game.known("blue", "div").as_of[11:16] == "07:20"
    assert game.view("blue").picture.objectives[0].holder != "blue"


def test_a_garrison_reports_by_courier():
    terrain = "\n".join(["..f" + "." * 16 + "T" + "." * 20] * 3)
    blue = [general("blue", "1,1"), foot("post", "20,1", garrison=True)]
    game = battle(terrain, blue=blue, red=[foot("r", "23,1")])
    assert not game.play().contacts("blue")
    assert game.play(2).view("blue").letters[0].sender == "post"
    assert labels(game) == ["infantry, perhaps 4,000"]


def test_gunfire_is_heard_beyond_sight_as_a_bearing():
    game = distant_corps(guns("battery", "28,1", formation="line")).play()
    assert "Cannon can be heard to the east." in game.news("blue")
    assert not game.contacts("blue")


def test_two_leaders_reports_of_the_same_troops_make_one_contact():
    blue = [general("blue", "1,1"), general("ney", "5,1"), general("soult", "5,3")]
    game = battle(SCREENED, blue=blue, red=[foot("r", "8,2")])
    game.write("blue", "attend Ney", "attend Soult")
    assert labels(game.play()) == ["infantry, perhaps 4,000"]


def test_prose_goes_by_courier_and_is_never_parsed():
    game = distant_corps(seat=True).play()
    game.write("blue", "write Ney: Div: march to 30,1")
    assert not game.play().view("ney").letters
    assert [letter.text for letter in game.play(3).view("ney").letters] == ["Div: march to 30,1"]
    assert game.at("div") == "25,1"

"""What the rules give to a line and take from a crowd, with given dice."""

import pytest

from kriegsspiel_server.model.events import Charged, Fired, Rolled, Tested
from tests.support.battle import FAIL, battle, foot, general, guns, open_ground

ABREAST = 4000
"""16 men to each of a hex's 250 metres."""
WIDE_RADIUS = "command.leader_radius_metres = { good = 3000, average = 3000, poor = 3000 }"
"""So that nobody leaves his place to rejoin his leader."""
OF_THE_LINE = ("flanks secure", "supported", "turned", "cut off")


def line(id, at, strength=ABREAST, **more):
    return foot(id, at, strength, formation="line", **more)


def field(blue, red, terrain=None, rules="", **more):
    """Red faces west, and its way home is east. Far depots keep either army from being beaten."""
    return battle(
        terrain or open_ground(30, 11),
        blue=[general("blue", "6,5"), *blue, foot("stores", "1,1", 40_000)],
        red=[general("red", "13,6"), *red, foot("depot", "30,1", 40_000)],
        top=f"[rules]\n{WIDE_RADIUS}\n{rules}",
        **more,
    )


def ground_with(**spots):
    """Each keyword is `water` or `town`, and its value a column and a row."""
    rows = [["."] * 30 for _ in range(11)]
    for name, (col, row) in spots.items():
        rows[row - 1][col - 1] = {"water": "~", "town": "T"}[name]
    return "\n".join(map(" ".join, rows))


def first_volley(game, unit):
    return game.play().events(Fired, unit=unit)[0].hits


def factors(game, purpose, unit):
    rolls = game.events(Rolled)
    return next(r.factors for r in rolls if (r.key.purpose, r.key.unit) == (purpose, unit))


@pytest.mark.parametrize(("men", "hits"), [(2000, 26), (ABREAST, 52), (12_000, 52)])
def test_only_so_many_men_fire_from_a_hex(men, hits):
    game = field([line("ours", "9,5", men)], [line("theirs", "10,5")])
    assert first_volley(game, "ours") == hits


@pytest.mark.parametrize(("a_metre", "hits"), [(8, 26), (0, 156)])
def test_a_scenario_may_change_that_limit_or_lift_it(a_metre, hits):
    rules = f"line.firers_a_metre = {a_metre}"
    game = field([line("ours", "9,5", 12_000)], [line("theirs", "10,5")], rules=rules)
    assert first_volley(game, "ours") == hits


@pytest.mark.parametrize(
    ("ours", "theirs", "odds"),
    [(ABREAST, 2000, 4), (12_000, 2000, 4), (2000, 12_000, -4), (12_000, ABREAST, 0)],
)
def test_only_so_many_men_count_on_either_side_of_a_charge(ours, theirs, odds):
    blue = [line("ours", "9,5", ours, orders="charge 10,5")]
    game = field(blue, [line("theirs", "10,5", theirs)]).play()
    assert factors(game, "charge", "ours").get("odds", 0) == odds


@pytest.mark.parametrize(("training", "hits"), [(-5, 21), (-2, 36), (0, 52), (2, 68)])
def test_training_counts_in_a_volley(training, hits):
    game = field([line("ours", "9,5", training=training)], [line("theirs", "10,5")])
    game.dice.set({("reflex", "ours"): 12, ("reflex", "theirs"): 2})
    assert first_volley(game, "ours") == hits


def with_friends_at(*spots):
    return [line("theirs", "10,5"), *(line(f"friend{n}", at) for n, at in enumerate(spots))]


@pytest.mark.parametrize(
    ("friends", "hits"),
    [
        ([], 36),
        (["10,3", "10,7", "12,5"], 36),
        (["11,5"], 45),
        (["11,5", "10,4"], 54),
        (["11,5", "10,4", "10,6"], 63),
        (["11,5", "10,4", "10,6", "9,4"], 63),
    ],
)
def test_guns_hurt_a_crowd_more_than_an_open_line(friends, hits):
    battery = guns("battery", "7,5", 40, formation="line", orders="bombard 10,5")
    game = field([battery], with_friends_at(*friends)).play()
    assert game.events(Fired, unit="battery", target="theirs")[0].hits == hits


def test_muskets_do_not():
    game = field([line("ours", "9,5")], with_friends_at("11,5"))
    assert first_volley(game, "ours") == 52


def standing(friends=(), enemies=(), terrain=None, umpire=(), ours="9,5", **theirs):
    """What its place in the line adds to the test that one volley brings on a weak Red unit."""
    blue = [line("ours", ours), *(line(f"enemy{n}", at) for n, at in enumerate(enemies))]
    red = [foot("theirs", "10,5", 500, **{"formation": "line", **theirs})]
    red += [line(f"friend{n}", at) for n, at in enumerate(friends)]
    game = field(blue, red, terrain)
    for command in umpire:
        game.write("umpire", command)
    found = factors(game.play(), "morale", "theirs")
    assert game.events(Tested, unit="theirs", purpose="morale")[0].target == sum(found.values())
    return {name: found[name] for name in OF_THE_LINE if name in found}


@pytest.mark.parametrize(
    ("friends", "expected"),
    [
        ([], {}),
        (["10,3"], {}),
        (["10,3", "10,1"], {}),
        (["10,3", "10,7"], {"flanks secure": 3}),
        (["10,3", "10,9"], {"flanks secure": 3}),
        (["10,3", "10,10"], {}),
        (["12,5"], {"supported": 1}),
        (["14,5"], {"supported": 1}),
        (["15,5"], {}),
        (["10,3", "10,7", "12,5"], {"flanks secure": 3, "supported": 1}),
    ],
)
def test_friends_within_a_kilometre_secure_the_flanks_or_support_from_behind(friends, expected):
    assert standing(friends) == expected


def test_shaken_friends_do_neither():
    shaken = ["set friend1 morale shaken", "set friend2 morale shaken"]
    assert standing(["10,3", "10,7", "12,5"], umpire=shaken) == {}


def test_a_friend_beyond_water_is_no_support():
    assert standing(["13,5"]) == {"supported": 1}
    assert standing(["13,5"], terrain=ground_with(water=(12, 5))) == {}


def test_a_flank_may_rest_on_water():
    assert standing(["10,3"], terrain=ground_with(water=(10, 7))) == {"flanks secure": 3}


@pytest.mark.parametrize(
    ("enemy", "expected"),
    [
        ("9,3", {}),
        ("11,3", {"turned": -3}),
        ("11,2", {}),
        ("12,5", {"turned": -3, "cut off": -3}),
        ("14,5", {"cut off": -3}),
        ("15,5", {}),
    ],
)
def test_an_enemy_close_behind_the_flank_turns_it_and_one_on_the_way_home_cuts_it_off(
    enemy, expected
):
    assert standing(enemies=[enemy]) == expected


def test_a_broken_enemy_does_neither():
    assert standing(enemies=["12,5"], umpire=["set enemy0 morale broken"]) == {}


def test_troops_who_face_the_enemy_on_their_way_home_are_not_cut_off():
    assert standing(ours="11,5", facing="east") == {}


@pytest.mark.parametrize("how", [{"formation": "square"}, {"terrain": ground_with(town=(10, 5))}])
def test_a_square_or_a_town_has_no_flank_to_turn_but_can_be_cut_off(how):
    assert standing(enemies=["12,5"], **how) == {"flanks secure": 3, "cut off": -3}


RIDGE = "\n".join(" ".join("1" if col == 10 else "0" for col in range(1, 31)) for _ in range(11))


@pytest.mark.parametrize(
    ("height", "exposed"), [(None, True), (RIDGE, False)], ids=["flat", "ridge"]
)
def test_those_behind_a_crest_are_neither_seen_nor_shot_at(height, exposed):
    battery = guns("battery", "7,5", formation="line")
    game = field([battery], [line("theirs", "11,5")], height=height).play()
    assert any(contact.at == game["theirs"].at for contact in game.contacts("blue")) is exposed
    assert (game.lost("theirs") > 0) is exposed


def hits_on_the_crest(theirs, height=RIDGE):
    game = field([guns("battery", "7,5", 40, formation="line")], [theirs], height=height).play()
    assert game.at("theirs") == "10,5"
    return game.events(Fired, unit="battery", target="theirs")[0].hits


def test_a_crest_shelters_those_who_stand_at_it():
    theirs = line("theirs", "10,5")
    assert (hits_on_the_crest(theirs, None), hits_on_the_crest(theirs)) == (36, 20)


def test_but_not_those_who_have_just_come_up_to_it():
    assert hits_on_the_crest(line("theirs", "11,5", orders="march to 10,5 in line")) == 36


@pytest.mark.parametrize(
    ("rows", "reached"),
    [((1, 3, 5, 7, 9, 11), 9), ((2, 4, 6, 8, 10), 10), ((1, 4, 7, 10), 15)],
    ids=["odd rows", "even rows", "wider intervals"],
)
def test_a_line_with_intervals_of_one_hex_cannot_be_walked_through(rows, reached):
    game = field([line("ours", "8,5")], [line(f"post{row}", f"10,{row}") for row in rows])
    game.write("blue", "ours: march to 15,5")
    assert game.play(6)["ours"].at.col == reached


def reached_by_panic(*friends):
    red = [line("theirs", "10,5", 500), *(line(f"at{n}", at) for n, at in enumerate(friends))]
    game = field([line("ours", "9,5")], red, dice={("morale", "theirs"): FAIL}).play()
    assert game["theirs"].broken
    tested = {test.unit for test in game.events(Tested, purpose="morale")}
    return [at for n, at in enumerate(friends) if f"at{n}" in tested]


def test_panic_reaches_the_nearest_friend_on_either_hand_and_no_further():
    assert reached_by_panic("10,2", "10,3", "10,7", "10,8") == ["10,3", "10,7"]
    assert reached_by_panic("10,3", "10,4", "10,8") == ["10,4", "10,8"]


def test_panic_carries_750_metres():
    assert reached_by_panic("10,2", "10,1") == ["10,2"]


def test_panic_reaches_everyone_in_a_crowd():
    crowd = ["10,4", "11,5", "10,6"]
    assert reached_by_panic(*crowd) == crowd


@pytest.mark.parametrize(
    ("before", "margin", "after"),
    [
        ("shaken", 1, "shaken"),
        ("shaken", 6, "shaken"),
        ("shaken", 7, "broken"),
        ("steady", 8, "shaken"),
        ("steady", 9, "broken"),
    ],
)
def test_troops_who_lose_a_charge_narrowly_are_pushed_back_even_if_shaken(before, margin, after):
    edge = 3 if before == "shaken" else 0
    stand = 5 if before == "shaken" else 2
    dice = {"charge": stand + margin - edge, "stand": stand}
    game = field([line("ours", "9,5", orders="charge 10,5")], [line("theirs", "10,5")], dice=dice)
    game.write("umpire", f"set theirs morale {before}")
    assert game.play().events(Charged)[0].margin == margin
    assert (game.at("ours"), game["theirs"].morale) == ("10,5", after)
    assert (game["theirs"].at.col == 11) is (after == "shaken")


@pytest.mark.parametrize(
    ("friends", "edge"), [(("10,3", "10,7"), -4), (("10,3",), 0), (("10,3", "13,5"), 0)]
)
def test_a_line_with_a_friend_on_either_hand_stands_firm_against_a_charge(friends, edge):
    red = [line("theirs", "10,5"), *(line(f"f{n}", at) for n, at in enumerate(friends))]
    game = field([line("ours", "9,5", orders="charge 10,5")], red).play()
    assert factors(game, "charge", "ours").get("target's flanks secure", 0) == edge

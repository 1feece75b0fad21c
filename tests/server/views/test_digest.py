"""Each window opens with a few sentences, the most urgent first."""

from tests.support.battle import alde, battle, foot, general, open_ground

MILL = [{"name": "Mill", "at": "8,5", "points": 1}]


def corps(*red, ney="4,5", **more):
    blue = [general("blue", "1,5"), general("ney", ney, **more), foot("div", ney, leader="ney")]
    blue.append(foot("guard", "1,1", 20_000, arrives="20:00"))
    red = [general("red", "60,5"), foot("depot", "60,5", 20_000), *red]
    return battle(open_ground(60), blue=blue, red=red, places=MILL)


def test_a_quiet_pulse_says_so():
    digest = corps().play().digest("blue")
    assert digest == "Nothing new. 'wait' runs on until there is news."


def test_a_place_taken_comes_before_who_needs_a_new_order():
    game = corps()
    game.write("blue", "Ney: march to Mill")
    assert game.play().digest("blue") == "Mill is ours. Ney has done as ordered, at Mill."


def test_trouble_comes_before_losses_and_those_before_a_letter():
    game = corps(general("mack", "7,5"), foot("r", "5,5", 9000, leader="mack"), seat=True).play()
    game.write("ney", "write Blue: Help!", "reports on")
    game.write("blue", "attend Ney")
    game.write("umpire", "set div morale shaken")
    text = game.play(dice={("morale", "div"): 18}).digest("blue")
    parts = ("Your front has given way", "men lost", "Broken: Div.", "A letter from Ney.")
    assert sorted(parts, key=text.index) == list(parts)


def test_a_sighting_that_came_by_courier_says_how_old_it_is():
    game = corps(general("mack", "47,5"), foot("r", "45,5", leader="mack"), ney="30,5")
    game.write("umpire", "move r to 40,5", "move mack to 41,5")
    texts = [game.play().digest("blue") for _ in range(4)]
    assert [text for text in texts if "Enemy" in text] == [
        "Enemy 8 km east of Mill: troops, as of 07:20."
    ]


def test_disobedience_is_named():
    game = corps(general("mack", "12,5"), foot("r", "9,5", leader="mack"), ney="3,5")
    texts = [game.play(dice={("temper", "ney"): 12}).digest("blue") for _ in range(2)]
    assert "Ney has attacked without orders." in texts[1]


def test_a_subordinates_player_is_told_first_of_his_orders():
    game = alde()
    game.write("marchand", "help")
    game.write("duval", "Marchand: attack Aldenau")
    assert game.play().digest("marchand").startswith("Duval orders you: ")


def test_an_overdue_report_is_remarked_once():
    game = corps(ney="30,5")
    texts = [game.play(dice={"courier": 2}).digest("blue") for _ in range(10)]
    assert texts.count("No report from Ney since 07:00.") == 1

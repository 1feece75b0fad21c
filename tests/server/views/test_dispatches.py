"""What a report tells, and in what order."""

from tests.support.battle import battle, foot, general, guns, horse, open_ground

MILL = [{"name": "Mill", "at": "10,5", "points": 1}]


def reports_of(*red, ney="6,5", pulses=1):
    blue = [general("blue", "1,5"), general("ney", ney)]
    blue += [foot("div", ney, leader="ney", formation="line")]
    rear = [general("red", "30,5"), foot("depot", "30,5", 20_000)]
    game = battle(open_ground(30), blue=blue, red=[*rear, *red], places=MILL)
    game.write("blue", "attend ney")
    return [letter.text for letter in game.play(pulses).view("blue").letters]


def report_of(*red):
    return reports_of(*red)[0]


def test_many_bodies_are_summed_up_by_their_part_of_the_field():
    red = [foot("a", "10,5", 3000), foot("b", "9,4", 2000), horse("c", "9,6", 1000)]
    assert report_of(*red).startswith(
        "The enemy has perhaps 5,000 infantry and 1,000 cavalry about Mill."
    )


def test_one_or_two_get_a_sentence_each():
    assert "Enemy infantry, perhaps 3,000, is at Mill." in report_of(foot("a", "10,5", 3000))


def test_one_who_is_fighting_tells_of_that_before_what_he_sees():
    battery = guns("battery", "9,5", formation="line", leader="gunner")
    text = report_of(battery, general("gunner", "9,5"))
    assert text.index("Bombardment") < text.index("Enemy guns")


def test_a_command_that_stands_idle_near_the_enemy_says_so_and_not_always_alike():
    red = foot("a", "10,5", leader="mack"), general("mack", "10,5")
    idle = [text for text in reports_of(*red, pulses=9) if "fresh" in text]
    assert len(set(idle)) > 1

"""Judgements, requests, the staff's count, and what must be true of names and places."""

import pytest
from attrs import evolve

from kriegsspiel_client.presentation import wording
from kriegsspiel_server.knowledge.learning import learn
from kriegsspiel_server.knowledge.state import Knowledge, Mustered, Read
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.table.output import seat_views
from tests.support.battle import battle, foot, general, guns, horse, open_ground
from tests.support.skirmish import man, skirmish

FAIL = 18
MILL = [{"name": "Mill", "at": "20,7", "points": 1}]


def army(*red, temper="steady", dice=None, **rest):
    """Blue faces east, so Ney in the north is his left. Soult has nothing to do."""
    blue = [
        general("blue", "7,7"),
        general("ney", "9,2", temper=temper),
        foot("div", "10,2", 2000, leader="ney", formation="line"),
        general("davout", "9,13"),
        foot("wing", "10,13", 9000, leader="davout"),
        general("soult", "5,7"),
        foot("spare", "5,7", 9000, leader="soult"),
    ]
    rear = [general("red", "30,7"), foot("depot", "30,7", 20_000)]
    game = battle(open_ground(30, 15), blue=blue, red=[*rear, *red], dice=dice, **rest)
    game.write("blue", "attend Ney")
    return game


def threat(men=9000, at="12,2"):
    return general("mack", "14,2"), foot("r", at, men, leader="mack")


def from_ney(game):
    return [each for each in game.view("blue").letters if each.sender == "ney"][-1]


@pytest.mark.parametrize(
    ("temper", "men", "ending"),
    [
        ("steady", 1500, "I can hold."),
        ("bold", 1500, "I can hold here all day."),
        ("timid", 1500, "I can hold for the present."),
        ("steady", 9000, "I am outnumbered. I need help."),
        ("bold", 9000, "I am outnumbered, but not yet beaten."),
        ("timid", 9000, "I am outnumbered, and fear the worst. I need help."),
    ],
)
def test_a_leader_judges_by_his_temper(temper, men, ending):
    assert from_ney(army(*threat(men), temper=temper).play()).text.endswith(ending)


def test_the_digest_names_the_wing_and_the_offered_line_sends_the_free_command():
    game = army(*threat()).play()
    assert "Your left is outnumbered at 10,2 (Ney). Ney asks for help." in game.digest("blue")
    assert from_ney(game).suggestion == "Soult: support Ney"
    assert wording.untried(game.view("blue")) == ["Soult: support Ney"]
    game.write("blue", from_ney(game).suggestion)
    assert wording.untried(game.view("blue")) == []


def test_an_answer_is_offered_only_in_its_own_window():
    game = army(*threat()).play()
    first = from_ney(game)
    assert wording.offered(game.view("blue"), first)
    assert wording.offered(game.play().view("blue"), first) is None


def test_one_who_has_done_his_task_asks_for_orders():
    game = army(places=MILL)
    game.write("blue", "Ney: march to 12,2")
    assert from_ney(game.play()).text.endswith("What are your orders?")
    assert from_ney(game).suggestion == "Ney: attack Mill"


def test_the_staff_count_only_what_has_been_reported():
    game = army()
    game.write("blue", "leave Ney")
    game.write("umpire", "move davout to 28,15", "move wing to 29,15", "set wing strength 1000")
    assert "%" not in game.write("blue", "ask about me").text
    digests = [game.play().digest("blue") for _ in range(9)]
    assert any("40% of the army is lost or broken, and it breaks at 50%" in x for x in digests)
    assert "40% of the army" in game.write("blue", "ask about me").text


def test_guns_that_break_a_division_say_so():
    blue = [general("blue", "9,5"), guns("battery", "10,5", 96, formation="line")]
    red = [general("red", "30,5"), foot("depot", "30,5", 20_000), foot("r", "11,5", 2000)]
    game = battle(blue=blue, red=red, dice={("morale", "r"): FAIL})
    game.write("umpire", "set r morale shaken")
    news = game.play().news("blue")
    assert "Battery fired on the enemy infantry (R) at 11,5, and broke them." in news
    assert "perhaps 1,500 have been seen to run" in game.digest("blue")


def test_a_unit_is_off_the_map_once_the_enemy_is_seen_in_its_hex():
    game = army(*threat(at="29,1")).play()
    game.write("umpire", "move davout to 30,15", "move wing to 30,14", "move r to 10,13")
    game.write("umpire", "move blue to 9,13")
    known = game.known("blue", "wing")
    assert (known.at, known.is_on_the_map, known.notes) == ((10, 13), False, ("no longer there",))


def test_a_leader_who_has_not_come_is_not_at_the_council():
    blue = [general("blue", "1,5"), foot("div", "1,5")]
    blue += [general("ney", "1,9", seat=True), general("late", "1,1", seat=True, arrives="12:00")]
    game = battle(blue=blue, red=[foot("r", "30,5")])
    game.write("blue", "write Ney: Good morning.", "write Late: Good morning.")
    assert [each.where for each in game.view("ney").letters] == ["in council"]
    assert not game.view("late").letters


def test_a_question_promises_an_answer_only_where_there_is_an_umpire():
    game = army()
    assert game.write("blue", "ask umpire: Is it raining?").text.startswith("No umpire has joined")
    game.running.sit_down("umpire", 0)
    assert "His answer will come" in game.write("blue", "ask umpire: And now?").text


def test_a_captured_letter_is_headed_as_the_enemys():
    blue = [general("blue", "1,5"), foot("div", "1,5"), general("ney", "20,5", seat=True)]
    red = [general("red", "10,6"), *(horse(f"r{row}", f"10,{row}") for row in (2, 5, 8))]
    game = battle(blue=blue, red=red).play()
    game.write("blue", "write Ney: Come at once.")
    view = game.play(2, {"courier passing": 2}).view("red")
    briefing = seat_views.briefing(game.running.table, "red")
    heading = wording.letter_heading(briefing, view, view.letters[0])
    assert heading.endswith(", an enemy letter, taken by Red at 10,6")


def test_what_a_fallen_general_was_told_and_did_is_not_his_successors():
    game = army(places=MILL)
    game.write("blue", "Ney: march to 12,2")
    game.play().write("umpire", "remove ney")
    text = game.play(2).write("blue", "ask about ney").text
    heir = game["ney"].name
    assert heir != "Ney"
    assert "you told Ney: march to 12,2" in text
    assert f"{heir} took post" not in text


def test_he_is_not_outnumbered_by_an_enemy_whom_a_neighbour_faces_too():
    game = army(*threat())
    game.write("umpire", "move soult to 9,4", "move spare to 10,4")
    assert from_ney(game.play()).text.endswith("I can hold.")
    assert "outnumbered" not in game.digest("blue")


def test_a_late_report_does_not_bring_back_troops_that_are_known_lost():
    game = army()
    sound = game.game.outlook("blue").friends["div"]
    known = learn(Knowledge("blue"), Mustered((evolve(sound, presence=Presence.GONE),)))
    late = Letter("ney", 1, "blue", 0, sound.at, Report((sound,), (), (), ()))
    assert learn(known, Read(late)).friends["div"].gone


def test_a_successor_is_not_named_without_a_word():
    game = army()
    game.write("umpire", "move ney to 14,2", "move div to 14,2", "remove ney")
    (notice,) = game.view("umpire").console.couriers
    game.write("umpire", f"lose {notice.id}")
    digests = [game.play().digest("blue") for _ in range(8)]
    assert sum(f"{game['ney'].name} now commands in place of Ney." in x for x in digests) == 1


def test_an_order_that_troops_have_done_is_not_shown_as_only_sent_once_they_are_back():
    blue = [general("blue", "1,5"), general("ney", "3,5"), horse("h", "3,5", leader="ney")]
    game = battle(blue=blue, red=[foot("r", "30,1")])
    game.write("blue", "H: scout towards 6,5")
    game.play().write("blue", "Ney: march to 3,7")
    assert game.play()["h"].duty is None
    assert game.known("blue", "h").unconfirmed is None


def test_a_beaten_army_heads_every_digest():
    sides = {
        "blue": [foot("div", "2,5")],
        "red": [foot("r", "28,2")],
        "green": [foot("g", "28,8", 9000)],
    }
    allies = {"red": ["green"], "green": ["red"]}
    game = battle(**sides, allies=allies, top="[rules]\nend.retreat_pulses = 0")
    game.write("umpire", "set r morale broken")
    game.play()
    for seat in ("blue", "green"):
        assert game.digest(seat).startswith("red is beaten, and leaves the field.")


def test_an_order_that_is_heard_at_the_second_call_is_not_said_to_go_unanswered():
    def told(*more):
        blue = [man("blue", "1,4"), man("ames", "9,4")]
        game = skirmish(blue=blue, red=[man("red", "20,1", arrives="23:00")])
        game.write("blue", "Ames: crouch", *more)
        return game.play().news("blue")

    assert "Ames does not answer" in told()
    assert "Ames has your order now" in (news := told("me: run to 6,4"))
    assert "does not answer" not in news


def test_a_friends_gun_that_is_only_heard_is_not_someone_unseen():
    blue = [man("blue", "1,1"), man("kent", "38,7", "gunner", facing="east")]
    wall = "\n".join(["." * 5 + "#" + "." * 34] * 7)
    game = skirmish(wall, blue=blue, red=[man("red", "1,7")])
    game.write("umpire", "impose kent: fire at 40,7")
    news = game.play().news("blue")
    assert "Our gunner, unseen to the east, fires." in news
    assert "omeone unseen" not in news

import pytest

from kriegsspiel_server.debrief import builder
from kriegsspiel_server.referee import resolve
from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.protocol.codec import pack, unpack
from tests.support.battle import foot, general, open_ground, scenario_text
from tests.support.stored_games import played


def spots(found, numbers):
    marks = [found.marks[n] for n in numbers]
    return {mark.unit: mark.at for mark in marks if mark.unit}, {m.at for m in marks if not m.unit}


@pytest.mark.parametrize(
    ("scenario", "seat", "windows"),
    [("alde", "duval", 12), ("street-crossing", "hale", 12), ("hundred-days", "napoleon", 3)],
)
@pytest.mark.long
def test_each_step_is_the_truth_and_the_picture_that_were_shown_at_the_time(
    tmp_path, scenario, seat, windows
):
    with played(tmp_path, scenario) as game:
        shown = {}
        for _ in range(windows):
            game.play(1)
            truth, his = game.running.view("umpire"), game.running.view(seat)
            shown[truth.status.clock] = truth.picture, his.picture
        found = game.debrief()
    steps = {step.clock: step for step in found.steps}
    for clock, (truth, his) in shown.items():
        for picture, numbers in ((truth, steps[clock].truth), (his, steps[clock].beliefs[seat])):
            units = {u.id: u.at for u in picture.units if u.state not in ("gone", "expected")}
            contacts = {each.at for each in picture.contacts if each.state != "moved on"}
            assert spots(found, numbers) == (units, contacts)
    assert unpack(pack(found), Debrief).steps == found.steps
    assert not found.audit.faults and found.audit.checked > 20


def test_no_rule_is_run_again(tmp_path, monkeypatch):
    with played(tmp_path) as game:
        game.play(3)
        before = game.debrief()
        monkeypatch.setattr(resolve, "new_pulse", None)
        assert game.debrief().steps == before.steps


def test_a_letter_is_followed_from_its_writing_to_its_arrival_or_loss(tmp_path):
    with played(tmp_path) as game:
        game.say("umpire", "move duval to 1,1", "move marchand to 1,20", "resolve")
        game.say("duval", "write Marchand: First.", "write Marchand: Second.")
        game.say("umpire", "resolve", "lose duval/2", *["resolve"] * 6)
        found = game.debrief()
        arrived = next(x for x in game.running.view("marchand").letters if x.text == "First.")
    first, second = (each for each in found.letters if each.kind == "prose")
    assert (first.fate, first.ended) == ("arrived", arrived.arrived)
    assert found.steps[first.last_step].clock == arrived.arrived
    marchand = spots(found, found.steps[first.last_step].truth)[0]["marchand"]
    assert (first.track[0], first.track[-1]) == (arrived.at, marchand)
    assert len(first.track) == first.last_step - first.first_step + 1 > 2
    assert second.fate != "arrived" and second.last_step < first.last_step

    def passages(letter):
        number = found.letters.index(letter)
        return [(p.state, p.courier) for s in found.steps for p in s.post if p.letter == number]

    riding = [("on the road", spot) for spot in first.track[1:-1]]
    assert passages(first) == [("written", None), *riding, ("arrived", None)]
    assert passages(second)[-1] == (second.fate, second.track[-1])


def test_a_step_says_which_beliefs_are_wrong_and_what_each_place_was_worth(tmp_path):
    with played(tmp_path) as game:
        game.say(
            "umpire", "move duval to 1,1", "move marchand to 30,20", "resolve", "worth Aldenau 9"
        )
        found = game.debrief()
    before, after = (next(o for o in s.objectives if o.name == "Aldenau") for s in found.steps)
    assert before.points != after.points == 9
    wrong = {found.marks[n].unit for n in found.steps[-1].mistaken["duval"]}
    assert "marchand" in wrong and "duval" not in wrong


def test_play_that_was_rewound_is_left_out_but_the_umpires_hand_is_not(tmp_path):
    with played(tmp_path) as game:
        game.play(2)
        game.say("duval", "write Marchand: Never sent.")
        game.say("umpire", "move marchand to 20,2", "resolve", "rewind 2")
        game.say("umpire", "force hohenberg initiative 7")
        game.play(2)
        found = game.debrief()
    assert [step.clock[11:16] for step in found.steps] == ["07:00", "07:20", "07:40", "08:00"]
    assert all(each.text != "Never sent." for each in found.letters)
    assert "move marchand to 20,2" in found.overrides[0].text
    assert found.overrides[0].text.endswith("(Rewound.)")
    assert len(found.audit.forced) == 1 and not found.audit.faults


def test_a_long_game_has_several_pulses_to_a_step(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "MOST_STEPS", 3)
    with played(tmp_path) as game:
        game.play(7)
        clocks = [step.clock[11:16] for step in game.debrief().steps]
    assert clocks == ["07:00", "08:00", "09:00", "09:20"]


@pytest.mark.long
def test_the_turning_points_of_a_firefight_are_the_men_who_fell(tmp_path):
    with played(tmp_path, "street-crossing", seed="a") as game:
        game.play(80)
        found = game.debrief()
    fallen = [found.marks[n] for n in found.steps[-1].truth if found.marks[n].state == "down"]
    assert len(fallen) > 2 and "first to fall" in found.turning_points[0].title
    for point in found.turning_points:
        man = next(each for each in fallen if point.title.startswith(each.name))
        states = [
            {found.marks[n].unit: found.marks[n].state for n in found.steps[step].truth}[man.unit]
            for step in (point.step - 1, point.step)
        ]
        assert states[0] != states[1] == "down"


@pytest.mark.long
def test_those_of_a_battle_are_few_in_order_and_point_at_what_they_tell_of(tmp_path):
    with played(tmp_path, "encounter", seed="a") as game:
        game.play(80)
        found = game.debrief()
    points = found.turning_points
    assert 3 <= len(points) <= 8 and [p.step for p in points] == sorted(p.step for p in points)
    assert any("without orders" in point.title for point in points)
    letters = [(p, found.letters[p.letter]) for p in points if p.letter is not None]
    assert letters
    for point, letter in letters:
        assert letter.story in point.text
        assert letter.kind == "report" or letter.text[:15] in point.text


def defeat_in(game):
    found = game.debrief()
    (point,) = (each for each in found.turning_points if "men in order" in each.text)
    return found.steps[point.step].clock[11:16], point.title, point.text


def two_armies(rules=""):
    red = [general("red", "20,5"), foot("r1", "20,5", 3000), foot("r2", "20,7", 1000)]
    blue = [general("blue", "2,5"), foot("b1", "2,5")]
    return scenario_text(open_ground(60), top=f"[rules]\n{rules}", blue=blue, red=red)


def test_an_order_to_retreat_is_a_turning_point_with_what_the_retreat_cost(tmp_path):
    with played(tmp_path, two_armies("end.retreat_pulses = 4")) as game:
        game.say("umpire", "resolve", "move blue to 16,5", "move b1 to 16,5")
        game.say("red", "retreat confirm")
        game.say("umpire", "review on", "resolve", "set r1 strength 2500", "publish")
        assert defeat_in(game) == (
            "07:40",
            "red is ordered to retreat",
            "At 07:20 it had 4,000 of its 4,000 men in order. "
            "By the end of its retreat it had lost 500 men.",
        )


@pytest.mark.parametrize("pulses", [0, 4])
def test_so_is_an_army_that_breaks_whether_or_not_it_has_time_to_retreat(tmp_path, pulses):
    rules = f"end.retreat_pulses = {pulses}\nend.army_breaks_at = 50"
    with played(tmp_path, two_armies(rules)) as game:
        game.say("umpire", "resolve", "set r1 strength 500", "resolve")
        assert defeat_in(game) == (
            "07:40",
            "red is beaten",
            "At 07:40 it had 1,500 of its 4,000 men in order.",
        )


def test_so_is_a_concession(tmp_path):
    with played(tmp_path, two_armies()) as game:
        game.say("umpire", "resolve")
        game.say("red", "concede confirm")
        assert defeat_in(game)[:2] == ("07:20", "red leaves the field")

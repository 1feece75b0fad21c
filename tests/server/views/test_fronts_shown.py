"""Who is shown a front, and when."""

from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import battle, foot, general, open_ground
from tests.support.stored_games import played


def ends(front):
    """His left, and then his right."""
    return front.hexes[0], front.hexes[-1]


def test_a_commander_sees_a_front_only_when_word_of_it_comes():
    corps = [general("ney", "38,10"), foot("first", "38,10", leader="ney")]
    game = battle(
        open_ground(60, 20), blue=[general("blue", "1,10"), *corps], red=[foot("r", "60,1")]
    )
    game.write("umpire", "impose ney: defend the line from 38,9 to 38,11")
    game.play()
    front = game.known("umpire", "ney").front
    assert (ends(front), game.known("blue", "ney").front) == ((Hex(38, 9), Hex(38, 11)), None)
    game.write("umpire", "move blue to 38,10")
    game.write("blue", "attend Ney")
    assert game.play().known("blue", "ney").front == front


def test_the_debrief_has_the_true_fronts_of_both_sides_at_each_step(tmp_path):
    with played(tmp_path) as game:
        units = game.running.view("umpire").picture.units
        red = next(unit.id for unit in units if unit.leads and unit.leader == "hohenberg")
        game.say("umpire", "impose marchand: defend the line from 11,7 to 11,13")
        game.say("umpire", f"impose {red}: attack the line from 5,7 to 5,13", "resolve")
        first, second = game.debrief().steps
    shown = {each.leader: (each.side, ends(each.front), each.attacked) for each in second.fronts}
    assert shown["marchand"][1] not in [ends(each.front) for each in first.fronts]
    assert shown["marchand"] == ("blue", (Hex(11, 7), Hex(11, 13)), False)
    assert shown[red] == ("red", (Hex(5, 13), Hex(5, 7)), True)

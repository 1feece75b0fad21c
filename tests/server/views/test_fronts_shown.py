"""Who is shown a front, and when."""

from tests.support.battle import battle, foot, general, open_ground
from tests.support.fronts import EAST_BANK, WEST_BANK, give_fronts
from tests.support.stored_games import played


def test_a_commander_sees_a_front_only_when_word_of_it_comes(monkeypatch):
    give_fronts(monkeypatch, ney=WEST_BANK)
    corps = [general("ney", "38,10"), foot("first", "38,10", leader="ney")]
    game = battle(
        open_ground(60, 20), blue=[general("blue", "1,10"), *corps], red=[foot("r", "60,1")]
    )
    game.write("umpire", "impose ney: defend")
    game.play()
    assert (game.known("umpire", "ney").front, game.known("blue", "ney").front) == (WEST_BANK, None)
    game.write("umpire", "move blue to 38,10")
    game.write("blue", "attend Ney")
    assert game.play().known("blue", "ney").front == WEST_BANK


def test_the_debrief_has_the_true_fronts_of_both_sides_at_each_step(tmp_path, monkeypatch):
    with played(tmp_path) as game:
        units = game.running.view("umpire").picture.units
        red = next(unit.id for unit in units if unit.leads and unit.leader == "hohenberg")
        give_fronts(monkeypatch, marchand=WEST_BANK, **{red: EAST_BANK})
        game.say("umpire", "impose marchand: defend", f"impose {red}: attack Westheim", "resolve")
        first, second = game.debrief().steps
    shown = {each.leader: (each.side, each.front, each.attacked) for each in second.fronts}
    assert WEST_BANK not in [each.front for each in first.fronts]
    assert shown["marchand"] == ("blue", WEST_BANK, False)
    assert shown[red] == ("red", EAST_BANK, True)

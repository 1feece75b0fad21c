"""Heroic deeds, through the table."""

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model import events
from tests.support.battle import Battle, battle, foot, general, open_ground, scenario_text
from tests.support.skirmish import man, skirmish

SAFE = {"danger": 18, "impulse": 6}
# With Cool 10 and close order, 13 fails for friction unless a hero has put heart into them.
NERVES = SAFE | {"friction": 13, "general's risk": 18}


def field(top="", **ney):
    """Ney and Soult are each at grips with the enemy. The commissary is far in the rear."""
    blue = [
        general("blue", "8,5"),
        general("ney", "10,2", **ney),
        foot("n1", "10,2", leader="ney", formation="line"),
        general("soult", "10,8"),
        foot("s1", "10,8", leader="soult", formation="line"),
        general("commissary", "1,5"),
    ]
    red = [general("red", "13,5"), foot("r1", "11,2"), foot("r2", "11,8")]
    text = scenario_text(open_ground(30), blue=blue, red=red, top=top)
    return Battle(text.replace('skills = "ride"', "skills = { riding = 15 }"), NERVES)


def steady(game):
    tests = game.events(events.Tested, purpose="friction")
    return {each.unit for each in tests if each.passed}


@pytest.mark.parametrize(
    ("hero", "needs", "swayed"),
    [("me", 13, {"n1", "s1"}), ("Ney", 11, {"n1"}), ("Commissary", 8, {"n1", "s1"})],
)
def test_a_deed_at_each_scope_steadies_those_whom_it_sways(hero, needs, swayed):
    def played(roll):
        game = field()
        assert (
            f"It needs {needs} or less" in game.write("blue", f"{hero}: wave a flag, risk +1").text
        )
        return game.play(dice={"heroism": roll})

    assert (steady(played(needs)), steady(played(needs + 1))) == (swayed, set())


def test_it_lasts_a_pulse_and_failure_disheartens():
    game = field()
    game.write("blue", "Ney: lead the charge, risk 0")
    assert steady(game.play(dice={"heroism": 18, "friction": 12})) == {"s1", "r1", "r2"}
    assert "n1" in steady(game.play())


def test_a_triumph_is_worth_two():
    game = field()
    game.write("blue", "Ney: lead the charge, risk 0")
    assert steady(game.play(dice={"heroism": 4, "friction": 14})) == {"n1"}


def test_the_read_back_gives_the_odds_and_the_danger_and_the_standing_order_goes_on():
    game = field(skills="ride", orders="attack 11,2")
    answer = game.write("blue", "Ney: Lead the charge! risk +2, skill Riding")
    assert answer.order == "Ney: Lead the charge, risk +2, skill riding"
    assert "14 or less on 3d6 (skill 15, risk +2, scope -3): 91%." in answer.text
    assert "The danger of a wound is 16%." in answer.text
    outlook = game.game.outlook("blue")
    assert parse(outlook, answer.order) == parse(
        outlook, "Ney: Lead the charge, skill riding, risk 2"
    )
    assert game.play().known("blue", "ney").order.startswith("attack")


def test_the_dispatch_tells_it_as_a_story_and_he_may_pay_for_it():
    game = field(successors=["Foy"])
    game.write("blue", "Ney: seize the {colours}, risk +3")
    game.play(dice={"heroism": 10, "danger": 8, "wound's kind": 1})
    assert (
        'went forward with no thought of coming back, to "seize the {colours}". It was well done. '
        "The men who saw it took heart. It had its price."
    ) in game.news("blue")
    assert game["ney"].name == "Foy"
    assert "colours" not in game.news("red")


def test_once_a_turn_for_each():
    game = field()
    game.write("blue", "me: wave, risk 0")
    assert game.say("blue", "me: wave again, risk 0").code == "cannot"
    assert game.play().say("blue", "me: wave again, risk 0").code == "cannot"
    assert game.play(dice={"red die": 1}).say("blue", "me: wave again, risk 0").ok


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Ney: charge, risk +4", "bad-value"),
        ("n1: charge, risk +1", "cannot"),
        ("Ney: , risk +1", "empty"),
        ("Ney: charge, risk +1, skill flying", "unknown-name"),
        ("Ney: charge, risk +1, then hold", "not-understood"),
        (f"Ney: {'on ' * 120}, risk +1", "too-long"),
    ],
)
def test_what_is_refused(line, code):
    assert field().say("blue", line).code == code


def test_with_rulings_on_the_umpire_sets_context_and_scope():
    game = field()
    game.write("umpire", "rulings on")
    assert game.write("blue", "Ney: swim the river, risk +1").code == "referred"
    game.write("blue", "ready")
    game.write("red", "ready")
    assert (game.window, game.say("umpire", "allow 1 scope world").code) == (1, "bad-value")
    game.dice.set({"heroism": 11})
    game.write("umpire", "allow 1 context -2, scope battle")
    assert "(skill 13, context -2, risk +1, scope -1)" in game.news("blue")
    assert steady(game) == {"n1", "s1"}


@pytest.mark.parametrize(("temper", "dares"), [("bold", True), ("steady", False)])
def test_a_bold_subordinate_tries_it_unasked_in_a_crisis(temper, dares):
    game = field(temper=temper)
    assert not game.play(dice={"impulse": 1}).rolls("heroism")
    game.write("umpire", "set n1 morale shaken")
    game.write("blue", "attend Ney")
    assert ("With the men about to give way" in game.play().news("blue")) is dares


def test_the_classic_rule():
    def needs(line, **marks):
        blue = [general("blue", "1,1"), general("ney", "5,5", **marks.get("ney", {}))]
        blue += [foot("n1", "5,5", leader="ney", marks=marks.get("n1", []))]
        blue += [foot("guard", "1,3", marks=marks.get("guard", []))]
        game = battle(blue=blue, red=[foot("r", "29,5")], top='[rules]\nheroism = "classic"')
        return int(game.write("blue", line).text.partition("It needs ")[2].split()[0])

    assert (needs("Ney: go, risk +2"), needs("me: go, risk -1")) == (7, 5)
    assert [needs("Ney: go, risk 0", n1=[each]) for each in ("fanatic", "impetuous")] == [6, 6]
    assert needs("Ney: go, risk 0", n1=["support"]) == 5
    assert needs("Ney: go, risk 0", n1=["support"], guard=["fanatic"]) == 4
    game = field('[rules]\nheroism = "classic"', skills="ride")
    assert "6 or less" in game.write("blue", "Ney: gallop, risk 0, using riding").text
    assert steady(game.play(dice={"heroism": 6})) == {"n1"}


def test_in_a_skirmish_it_steadies_those_in_earshot_and_the_hero_may_be_hit():
    game = skirmish(
        blue=[man("blue", "1,1"), man("ames", "3,3", cool=12), man("cole", "3,5")],
        red=[man("red", "12,3", orders="hold fire")],
    )
    assert "9 or less" in game.write("blue", "Ames: stand and jeer, risk 0").text
    game.play(dice={"heroism": 9, "danger": 5, "friction": 11})
    assert steady(game) == {"blue", "cole"}
    assert game["ames"].down
    assert "Ames's daring has put heart into the men." in game.digest("blue")


def test_a_deed_cannot_be_allowed_into_a_window_that_has_closed():
    game = field()
    game.write("umpire", "rulings on", "review on")
    game.write("blue", "me: dance, risk 1")
    game.write("umpire", "resolve")
    assert game.say("umpire", "allow 1").code == "held"


@pytest.mark.parametrize(
    ("words", "taken"),
    [
        ("at 12:00 lead the charge", False),
        ("lead the charge at 9am", False),
        ("if attacked, wave a flag", False),
        ("wave a flag in 20 minutes", False),
        ("ride at 11,2 as if on parade", True),
    ],
)
def test_a_deed_can_have_no_time_or_condition(words, taken):
    assert field().say("blue", f"Ney: {words}, risk +2").ok == taken


def test_under_house_rules_a_plain_success_is_not_told_as_a_triumph():
    game = field("[rules.heroism]\nsuccess = 2\ntriumph = 4")
    game.write("blue", "me: wave a flag, risk 0")
    assert "It was well done" in game.play(dice={"heroism": 10}).news("blue")


@pytest.mark.parametrize("line", ["Ney: lead the charge", "Ney: seize the colours risk 2"])
def test_a_deed_with_no_clear_risk_is_told_how_to_give_one(line):
    assert ", risk +1" in field().say("blue", line).text

"""A player in a subordinate's seat."""

from tests.support.battle import Battle, foot, general, scenario_text

PLACES = [{"name": "Mill", "at": "9,5"}, {"name": "Inn", "at": "3,9"}]


def serving(**terms):
    ney = general("ney", "3,5", seat=True)
    blue = [general("blue", "2,5"), ney, foot("d", "3,5", leader="ney")]
    game = Battle(scenario_text(blue=blue, red=[foot("r", "30,1")], places=PLACES), **terms)
    game.write("ney", "help")
    return game


def test_comply_passes_over_an_order_that_a_later_one_has_replaced():
    game = serving()
    for line in ("ney: form line", "ney: march to Mill", "ney: march to Inn"):
        game.write("blue", line)
        game.play()
    assert game.digest("ney").startswith("Blue orders you: march to Inn ('comply' carries it out).")
    game.write("ney", "comply")
    assert [line.order for line in game.view("ney").desk.written] == [
        "me: form line",
        "me: march to Inn",
    ]


def test_his_staff_report_for_him_only_under_the_computer():
    assert not serving().game.knowledge["ney"].reports_on
    assert serving(computer=("blue",)).game.knowledge["ney"].reports_on

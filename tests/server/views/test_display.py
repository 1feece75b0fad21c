"""What the server words once for every client."""

from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.ages import ages
from tests.support.battle import alde


def test_an_age_has_seconds_only_if_the_clock_has():
    now, moments = "1809-05-03T09:00:00", ["1809-05-03T08:59:30", "1809-05-03T07:40:00"]
    assert list(ages(moments, now, 1200).values()) == ["1h20"]
    assert list(ages([*moments, now], now, 5).values()) == ["1h20", "30 s"]


def test_news_grows_older_without_its_unit_changing():
    game = alde()
    for _ in range(2):
        game.write("umpire", "resolve")
    before = game.view("duval").picture
    game.write("umpire", "resolve")
    now = game.view("duval").picture
    unchanged = next(
        unit for unit in now.units if unit in before.units and unit.as_of in before.ages
    )
    assert (before.ages[unchanged.as_of], now.ages[unchanged.as_of]) == ("20 min", "40 min")


def test_only_the_umpire_is_asked_before_a_line_that_ends_the_game():
    table = alde().running.table
    asked = [seat_views.briefing(table, s).display.phrases.confirm for s in ("umpire", "duval")]
    assert list(map(len, asked)) == [1, 0]


def test_the_result_gives_each_side_its_verdict_and_its_losses_in_words():
    game = alde()
    game.write("umpire", "end blue")
    sides = game.view("duval").status.result.sides
    assert (sides["blue"].verdict, sides["red"].verdict) == ("Victory", "Defeat")
    assert f"lost 0 of {sides['blue'].strength:,} men (0%)" in sides["blue"].text

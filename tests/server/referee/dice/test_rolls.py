from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.referee.dice.roll_catalogue import family, rule_for


def test_a_roll_that_is_not_listed_is_its_own_family_and_has_no_rule():
    assert family("courier to duval") == "courier to"
    assert family("omen") == "omen"
    assert rule_for(read_scenario("alde").game.theatre.rules, "omen") is None

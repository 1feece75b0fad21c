import re
from pathlib import Path

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.referee import resolve
from kriegsspiel_server.referee.dice.roll_catalogue import family, rule_for

_ROLL = re.compile(
    r'(?:roll|check|test_cool|grade_cool)\(\s*[\w.]*pulse,\s*(?:\w+,\s*)?f?"([^"]+)"'
)


def test_a_purpose_may_go_on_to_name_a_unit():
    assert family("courier to duval") == "courier to"


def test_every_roll_that_the_referee_makes_has_a_rule():
    rules = read_scenario("alde").game.theatre.rules
    sources = (path.read_text("utf-8") for path in Path(resolve.__file__).parent.rglob("*.py"))
    purposes = {purpose for source in sources for purpose in _ROLL.findall(source)}
    assert len(purposes) > 30
    assert all(rule_for(rules, purpose) for purpose in purposes)

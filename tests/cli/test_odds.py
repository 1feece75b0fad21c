import json

import pytest
from click.testing import CliRunner

from kriegsspiel_cli.main import kriegsspiel
from tests.support.battle import foot, scenario_text


def odds(line):
    return CliRunner().invoke(kriegsspiel, ["odds", *line.split()])


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("cool 11", {"chance": 0.625}),
        ("cool 10 --dice 2d6", {"chance": 15 / 36}),
        ("pool average --roll 4 --leaders 7", {"points": 13}),
        ("pool Average --roll 4 --flat", {"points": 28}),
        ("pool good --roll 6 --leaders 25", {"points": 55}),
        ("pool poor --flat", {"by_roll": [12, 12, 16, 19, 22, 25]}),
        ("beats A=8 vs B=4 C=2", {"counts": [[8, ["A"]], [4, ["A", "B"]], [2, ["C"]]]}),
        ("hero 13 --context=-1 --risk 1 --scope battle", {"target": 12, "chance": 160 / 216}),
        ("fall 9 --surface hard", {"wounds": 4}),
        ("fall 9", {"wounds": 3}),
        ("fall 9 --surface soft --drunk", {"wounds": 1}),
        ("fall 2.9 --surface hard", {"wounds": 0}),
    ],
)
def test_the_json(line, printed):
    assert json.loads(odds(f"{line} --json").stdout) == printed
    assert json.loads(odds(f"--json {line}").stdout) == printed


@pytest.mark.parametrize(
    ("scope", "risk", "target"),
    [
        ("battle", 0, 11),
        ("battle", 1, 12),
        ("part", 3, 12),
        ("part", 1, 10),
        ("indirect", 1, 7),
        ("indirect", 3, 9),
    ],
)
def test_the_worked_examples_of_heroism(scope, risk, target):
    line = f"hero 13 --context -1 --risk {risk} --scope {scope} --json"
    assert json.loads(odds(line).stdout)["target"] == target


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("cool 11", "Passes 25.9% 37.5% 50.0% 62.5% 74.1% 83.8% 90.7%"),
        ("pool average --leaders 7", "average 7 10 12 13 13 14"),
        ("beats A=8 vs B=4 C=2", "4 A and B, together"),
        ("hero 13", "Wounded 0.0% 0.5% 1.9% 4.6% 9.3% 16.2% 25.9%"),
        ("fall 9", "Drunk 3 2 1"),
    ],
)
def test_the_tables(line, row):
    assert row in [" ".join(each.split()) for each in odds(line).stdout.splitlines()]


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("pool average --roll 4", 2, "--leaders"),
        ("pool superb --flat", 2, "good, average or poor"),
        ("pool good --roll 7 --flat", 2, "1<=x<=6"),
        ("beats A=8 B=4", 1, "two sides"),
        ("beats A=8 vs A=4", 1, "twice"),
        ("beats A vs B=4", 1, "a name and a score"),
        ("hero 13 --risk 4", 2, "-3 to 3"),
        ("fall nan", 2, "metres"),
        ("fall 9 --surface jelly", 2, "hard, medium or soft"),
    ],
)
def test_what_is_refused(line, status, says):
    result = odds(line)
    assert (result.exit_code, says in result.stderr, result.stdout) == (status, True, "")


def test_it_uses_a_scenarios_house_rules(tmp_path, monkeypatch):
    text = scenario_text(
        top="[rules.hazards]\nfall_metres = 1", blue=[foot("b", "1,1")], red=[foot("r", "9,1")]
    )
    (tmp_path / "high.toml").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert json.loads(odds("fall 9 --scenario high.toml --json").stdout) == {"wounds": 9}

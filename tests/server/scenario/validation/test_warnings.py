import pytest

from kriegsspiel_server.scenario.formats.source import shipped_names
from kriegsspiel_server.scenario.loading import open_scenario
from tests.support.scenario_files import BLUE, FIELD, faults, made, scenario

CUT_IN_TWO = FIELD.replace(". . . . . . . . . . . .", ". . . ~ . . . . . . . .")
FAR = BLUE.replace('at = "2,2", leader', 'at = "12,12", leader')


@pytest.mark.parametrize(
    ("source", "words", "on_the_line"),
    [
        (scenario(CUT_IN_TWO), "none of its troops can reach Mill", 'id = "red"'),
        (scenario(blue=FAR), "from Ney, whose radius is", "Grenadiers"),
        (scenario(blue=BLUE.replace("900", '900, arrives = "12:00"')), "has ended", "Grenadiers"),
        (scenario(blue=BLUE.replace("900", '900, arrives = "1:00"')), "mean 13:00", "Grenadiers"),
        (scenario(places=""), "no place has points", "[map]"),
    ],
    ids=["unreachable", "radius", "late", "early", "no points"],
)
def test_what_is_seldom_meant_is_warned_of_with_its_line(tmp_path, source, words, on_the_line):
    (warning,) = made(tmp_path, source).warnings
    assert words in warning.text
    assert on_the_line in source.splitlines()[warning.line - 1]


@pytest.mark.parametrize("name", shipped_names())
def test_no_shipped_scenario_gets_a_warning(name):
    assert open_scenario(name, thorough=True).warnings == ()


def test_all_faults_come_at_once_each_with_a_mend(tmp_path):
    blue = BLUE.replace("900", '900, orders = "march to Mil", col = 9')
    source = scenario(blue=blue).replace("briefing", "breifing")
    found = [(source.splitlines()[f.line - 1], f.text) for f in faults(tmp_path, source)]
    wanted = [("Grenadiers", "cool"), ("Grenadiers", "Mill"), ("breifing", "briefing")]
    assert len(found) == len(wanted)
    for place, mend in wanted:
        assert any(place in line and mend in text for line, text in found)

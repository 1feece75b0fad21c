import csv
import json
from xml.etree.ElementTree import parse

import pytest
from click.testing import CliRunner

from kriegsspiel_cli.main import kriegsspiel
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import open_scenario
from tests.support.scenario_files import scenario


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, status=0):
    done = CliRunner().invoke(kriegsspiel, line.split(), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


@pytest.mark.parametrize("scale", ["battle", "skirmish", "campaign"])
def test_a_draft_gets_no_warning_and_plays_to_an_end(scale):
    run(f"draft a.toml --scale {scale} --seed 1 --size 18x12 --csv --tiled")
    checked = json.loads(run("check a.toml --json").stdout)
    assert (checked["map"], checked["remarks"]) == ([18, 12], [])
    assert json.loads(run("simulate a.toml --games 1 --seed 1 --json").stdout)["pulses"] > 1


def test_a_draft_has_a_river_roads_woods_hills_and_villages():
    run("draft a.toml --seed 2")
    ground = open_scenario("a.toml").game.setup.theatre.ground
    assert set("".join(ground.terrain)) >= set("~=+fT")
    assert "2" in "".join(ground.height)
    assert sum(ground.symbol(place.at) == "T" for place in ground.places) >= 3
    river, road = (place for place in ground.places if place.course)
    assert [spot.row for spot in river.course] == list(range(1, ground.rows + 1))
    assert (road.course[0].col, road.course[-1].col) == (1, ground.columns)


def test_sheets_and_a_tiled_map_hold_what_the_plain_draft_does():
    run("draft a.toml --seed 3")
    run("draft b.toml --seed 3 --csv --tiled")
    a, b = (open_scenario(name).game for name in ("a.toml", "b.toml"))
    assert a.world.units == b.world.units
    for part in ("terrain", "height", "places"):
        assert getattr(a.setup.theatre.ground, part) == getattr(b.setup.theatre.ground, part)


def test_a_drafted_sheet_has_no_cell_that_a_spreadsheet_would_translate(tmp_path):
    run("draft a.toml --seed 3 --csv")
    rows = list(csv.DictReader((tmp_path / "a-red.csv").read_text("utf-8-sig").splitlines()))
    assert {row["seat"] for row in rows} == {"", "yes"}
    assert rows[2]["id"] == "red1"


def test_a_shipped_scenario_is_copied_out_and_nothing_is_written_over(tmp_path):
    run("draft a.toml --from waterloo")
    assert "already" in run("draft a.toml", 1).stderr
    assert (tmp_path / "a.toml").read_text("utf-8") == read_source("waterloo")


@pytest.mark.parametrize(
    "line", ["new a.toml --data d --json", "odds cool 9 --scenario a.toml --json"]
)
def test_a_guess_at_an_encoding_is_said_beside_the_json(tmp_path, line):
    (tmp_path / "a.toml").write_bytes(scenario().replace("Ney", "Kléber").encode("cp1252"))
    done = run(line)
    assert json.loads(done.stdout)
    assert done.stderr.startswith("a.toml:26: warning: It is not UTF-8")
    assert "'Kléber'" in run("check a.toml").stdout


@pytest.mark.parametrize("command", ["check", "host"])
def test_and_beside_a_fault_that_it_may_have_caused(tmp_path, command):
    (tmp_path / "a.toml").write_text(scenario(blue='"blue.csv"'))
    (tmp_path / "blue.csv").write_bytes("id,name,kind,at\nney,Ney,hq,Młyn\n".encode("cp1250"))
    fault, warning = run(f"{command} a.toml", 1).stderr.splitlines()
    assert "neither a place" in fault
    assert warning.startswith("blue.csv:2: warning: It is not UTF-8")


def test_an_arrival_before_the_start_is_warned_of_by_more_than_check(tmp_path):
    (tmp_path / "a.toml").write_text(scenario().replace("= 900", '= 900, arrives = "4:00"'))
    assert "Do you mean 16:00?" in run("new a.toml --data d").stderr


def words_in(name):
    return " ".join(parse(name).getroot().itertext())


def test_a_handout_has_only_what_its_player_knows_and_markup_stays_text(tmp_path):
    far = scenario().replace('"5,4"', '"12,12"').replace("Grenadiers", "<b>Guards & Co")
    far = far.replace('name = "Blue"', 'name = "Blue"\nbriefing = "Take the mill."')
    hidden = far.replace(". . . . . . . . . . . .", ". . . . . . f f . . . .")
    (tmp_path / "a.toml").write_text(hidden)
    (tmp_path / "b.toml").write_text(
        hidden.replace("Pandours", "Croats").replace('"12,12"', '"11,9"')
    )
    for name in "ab":
        run(f"check {name}.toml --map {name}.svg --seat ney")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    assert "<b>Guards & Co" in words_in("a.svg") and "Take the mill." in words_in("a.svg")
    assert "far bank" not in words_in("a.svg")
    run("check a.toml --map all.svg")
    assert "Pandours" in words_in("all.svg") and "far bank" in words_in("all.svg")

from contextlib import closing

import pytest

from kriegsspiel_server.generator.tiled_map import tile_files
from kriegsspiel_server.store.data_folder import create_game, new_terms
from kriegsspiel_server.store.game_file import GameFile
from tests.support.scenario_files import FIELD, faults, made, scenario

SHEET = "id,name,kind,at\nney,Ney,hq,Mill\n"


@pytest.mark.parametrize(
    "name", ["../blue.csv", "below/../../blue.csv", r"..\blue.csv", "/blue.csv", r"C:\blue.csv"]
)
def test_a_file_outside_the_folder_is_refused(tmp_path, name):
    (tmp_path / "blue.csv").write_text(SHEET)
    (fault,) = faults(tmp_path / "mine", scenario(blue=f"'{name}'"))
    assert "outside the scenario's folder" in fault.text


def test_so_is_a_link_to_one(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "blue.csv").write_text(SHEET)
    try:
        (tmp_path / "mine" / "blue.csv").symlink_to(tmp_path / "blue.csv")
    except OSError:
        pytest.skip("This account may not make links.")
    (fault,) = faults(tmp_path / "mine", scenario(blue='"blue.csv"'))
    assert "outside the scenario's folder" in fault.text


def test_a_name_as_windows_writes_it_is_found_below(tmp_path):
    read = made(tmp_path, scenario(blue=r"'Forces\Blue.CSV'"), {"forces/blue.csv": SHEET})
    assert read.game.world.units["ney"].at == (3, 3)


def test_a_game_keeps_its_own_copy_of_all_that_it_was_made_from(tmp_path):
    source = scenario(FIELD + '\npicture = "scan.png"', blue='"blue.csv"')
    files = {"blue.csv": SHEET.encode(), "scan.png": tile_files()["kriegsspiel.png"]}
    game = create_game(tmp_path / "data", made(tmp_path, source, files), new_terms("a", ()))
    for name in (*files, "mine.toml"):
        (tmp_path / name).unlink()
    with closing(GameFile.open(game.path)) as file:
        assert file.made_from() == (source, files)
        assert "ney" in file.load().game.world.units


def test_a_picture_must_be_one(tmp_path):
    source = scenario(FIELD + '\npicture = "scan.png"')
    (fault,) = faults(tmp_path, source, {"scan.png": "<svg><script/></svg>"})
    assert "PNG" in fault.text

import subprocess
import sys

import pytest

from kriegsspiel_server.scenario.formats.decoding import decode
from kriegsspiel_server.scenario.formats.source import read_source
from tests.support.scenario_files import made, scenario

SOURCE = scenario(blue='"blue.csv"')


def with_a_general(folder, name, encoding):
    sheet = f"id,name,kind,at\nney,{name},hq,Mill\n"
    read = made(folder, SOURCE, {"blue.csv": sheet.encode(encoding)})
    return read.game.world.units["ney"].name, [each for each in read.warnings if each.serious]


@pytest.mark.parametrize(
    ("name", "encoding", "said"),
    [
        *(("Bessières", "cp1252", "1252"), ("Grenadiers à cheval", "cp1252", "1252")),
        *(("Castaños", "cp1252", "1252"), ("Småland Jægere", "cp1252", "1252")),
        *(("Кутузов", "cp1251", "1251"), ("Książę Józef", "utf-16-le", "UTF-16")),
    ],
)
def test_a_guessed_encoding_is_named_with_how_to_save_the_file(tmp_path, name, encoding, said):
    read, (warning,) = with_a_general(tmp_path, name, encoding)
    assert (read, warning.file, warning.line) == (name, "blue.csv", 2)
    assert said in warning.text and "CSV UTF-8" in warning.text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Dąbrowski", "cp1250"), ("Dąbrowski", "iso8859_2"), ("Кутузов", "koi8_r")],
)
def test_a_name_in_another_code_page_is_quoted_as_it_was_read(tmp_path, name, encoding):
    read, (warning,) = with_a_general(tmp_path, name, encoding)
    assert f"'{read}'" in warning.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_warning(tmp_path, encoding):
    assert with_a_general(tmp_path, "Książę Кутузов", encoding) == ("Książę Кутузов", [])


@pytest.mark.parametrize(("old", "new"), [(" f", " ♣"), (" .", " ·"), ("# ", "# ═══ "), ("é", "é")])
def test_utf_8_is_never_taken_for_a_code_page_however_odd_it_looks(old, new):
    text = read_source("alde").replace(old, new)
    assert (decode(text.encode()).text, decode(text.encode()).warnings) == (text, ())


@pytest.mark.parametrize("name", ["Ksi??e", "D?browski", "G\ufffdrard", "GÃ©rard"])
def test_a_name_that_was_garbled_before_it_was_saved_is_warned_of(tmp_path, name):
    _, (warning,) = with_a_general(tmp_path, name, "utf-8")
    assert f"'{name}' seems to have lost letters" in warning.text


def test_that_warning_is_not_crowded_out_by_lesser_ones(tmp_path):
    sheet = "id,name,kind,at\n" + "A heading\n" * 150 + "ney,D?browski,hq,Mill\n"
    read = made(tmp_path, SOURCE, {"blue.csv": sheet})
    assert [each.line for each in read.warnings if each.serious] == [152]


def test_a_shipped_scenario_is_read_without_the_library():
    code = (
        "import sys; from kriegsspiel_cli.scenario.loading import read_scenario;"
        "read_scenario('alde');"
        "print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"

import pytest

from kriegsspiel_server.scenario.formats.toml_document import Document


@pytest.mark.parametrize(
    ("value", "line"),
    [('"""\nab"""', 3), ("'''\r\nab'''", 3), ('"""ab"""', 2), ('""" \nab"""', 2)],
)
def test_a_string_begins_on_the_next_line_only_if_toml_drops_its_first_line_break(value, line):
    assert Document(f"[map]\nterrain = {value}\n").line_of(("map", "terrain", 0)) == line

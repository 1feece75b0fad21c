"""A scenario's `orders` and `try`, where they are loosely worded."""

import pytest
from click.testing import CliRunner

from kriegsspiel_cli.main import kriegsspiel
from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from tests.support.battle import foot, general, scenario_text

ASIDE = ", who is hard pressed"


def source(aside):
    blue = [general("ney", "2,2"), foot("b1", "3,3", orders=f"support Ney{aside}")]
    note = f'\n[[notes]]\nto = "blue"\ntext = "Sir!"\ntry = "B1: support Ney{aside}"'
    return scenario_text(blue=blue, red=[foot("r1", "12,8")]) + note


def test_they_are_taken_as_first_proposed():
    loose, exact = load(source(ASIDE)), load(source(""))
    assert loose.game.world.units["b1"].duty == exact.game.world.units["b1"].duty is not None
    assert (loose.game.setup.notes, exact.warnings) == (exact.game.setup.notes, ())


@pytest.mark.parametrize("command", ["check", "new"])
def test_their_author_and_the_host_are_told_where_and_how(tmp_path, command):
    (path := tmp_path / "a.toml").write_text(text := source(ASIDE))
    done = CliRunner().invoke(
        kriegsspiel, [command, str(path)], env={"KRIEGSSPIEL_DATA": str(tmp_path)}
    )
    told = [line for line in done.output.splitlines() if "warning:" in line and "loosely" in line]
    numbers = [n for n, line in enumerate(text.splitlines(), start=1) if ASIDE in line]
    assert [line.partition(": ")[0] for line in told] == [f"{path}:{n}" for n in numbers]
    for line in told:
        assert line.endswith("read as 'B1: support Ney', leaving out 'who is hard pressed'.")


def test_a_proposal_for_another_unit_is_not_its_orders():
    with pytest.raises(ScenarioError, match="not one order to this unit"):
        load(source("").replace("support Ney", "tell Ney to go forward", 1))

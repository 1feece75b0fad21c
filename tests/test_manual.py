"""The manual's examples run, and its figures are the rulebook's."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from kriegsspiel_cli.main import kriegsspiel
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_shared.protocol.answer_codes import Code
from tests.support.battle import Battle, alde, battle, foot, unit
from tests.support.processes import ENVIRONMENT, Process, objects, run
from tests.support.scenario_files import made, scenario
from tests.support.serving import Server
from tests.support.skirmish import man, skirmish

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(text, language=""):
    blocks = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", text)
    return [block for kind, block in blocks if kind == language]


def example(name, language="", number=0):
    return examples(page(name), language)[number]


def shell_lines(text):
    """The arguments of each `kriegsspiel` in a page's shell examples and service files."""
    script = "".join(examples(text, "sh") + examples(text, "ini"))
    return [shlex.split(line) for line in re.findall(r"(?m)(?:^|bin/)kriegsspiel (.*)", script)]


def commands(group=kriegsspiel):
    for name in group.list_commands(None):
        yield name, (command := group.get_command(None, name))
        if isinstance(command, click.Group):
            yield from ((f"{name} {word}", each) for word, each in commands(command))


def anchors(path):
    prose = re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists(), target


def test_every_anchor_is_a_heading():
    broken = [
        f"{path.name}: {target}#{anchor}"
        for path in PAGES
        for target, anchor in re.findall(r"\]\(([^):#]*)#([^)]*)", path.read_text("utf-8"))
        if anchor not in anchors(path.parent / target if target else path)
    ]
    assert broken == []


def test_every_command_and_flag_is_named_and_no_flag_is_made_up():
    # The flags in the figures are those of the benchmarks.
    manual = "".join(path.read_text("utf-8") for path in PAGES if path.name != "figures.md")
    known = {"": kriegsspiel, **dict(commands())}
    flags = {
        flag
        for command in known.values()
        for option in command.get_params(click.Context(command))
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("--")
    }
    assert [name for name in known if not re.search(rf"`(kriegsspiel )?{name}\b", manual)] == []
    assert set(re.findall(r"--[a-z][a-z-]*", re.sub("`systemctl .*?`", "", manual))) == flags


def test_every_shell_example_has_flags_that_its_command_takes(tmp_path, monkeypatch):
    """They are not run here: some would listen on a network, or call on one."""
    monkeypatch.chdir(tmp_path)
    for name in ("fullchain.pem", "privkey.pem"):
        (tmp_path / name).touch()
    lines = [line for path in PAGES for line in shell_lines(path.read_text("utf-8"))]
    for name, *words in lines:
        kriegsspiel.get_command(None, name).make_context(name, words).close()
    assert len(lines) > 12


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_command_means_the_same_in_powershell_cmd_and_zsh(path):
    text = path.read_text("utf-8")
    lines = "".join(examples(text, "sh")).splitlines()
    lines += re.findall(r"`((?:kriegsspiel|pipx?|uv) [^`]*)`", text)
    # Outside double quotes, & and # are special in some shells. The rest are so anywhere.
    special = r"""['\\$%`]|^(?:[^"]|"[^"]*")*(?:&| #)"""
    portable = [line for line in lines if not line.startswith("python3 ")]
    assert [line for line in portable if re.search(special, line)] == []


def test_the_readme_gives_windows_the_same_steps_in_a_form_for_both_its_shells():
    def for_windows(line):
        steps = line.strip().replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\")
        return 'cmd /c "{}"'.format(steps.replace("'", ""))

    readme = (ROOT / "README.md").read_text("utf-8")
    (windows,) = examples(readme, "bat")
    assert windows.splitlines() == list(map(for_windows, examples(readme, "sh")))


def test_the_example_game_by_post_is_made_and_reviewed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _serve, new, _notify, *rest = shell_lines(page("by-post.md"))
    (game,) = objects(run(*new, "--data", tmp_path, "--json"))
    for line in rest + shell_lines(page("debrief.md")):
        words = [word.replace("GAME", game["game"]) for word in line]
        assert run(*words, "--data", tmp_path).returncode == 0, line
    assert (tmp_path / "battle.html").exists()


@pytest.mark.parametrize(("name", "number"), [("orders.md", 1), ("guide.md", 0), ("guide.md", 1)])
def test_the_example_orders_are_accepted(name, number):
    assert alde().write("duval", *example(name, number=number).splitlines()).ok


def test_the_example_proposals_are_the_first_that_are_made():
    rows = page("orders.md").partition("| It proposes |")[2].partition("\n\n")[0]
    pairs = re.findall(r"\| `(.*)` \| `(.*)` \|", rows)
    assert len(pairs) == 3
    assert [(x, alde().say("duval", x).proposals[0].line) for x, _ in pairs] == pairs


def test_the_example_skirmish_orders_are_accepted():
    game = Battle(read_source("street-crossing"), seed="manual")
    assert game.write("hale", *example("skirmish.md").splitlines()).ok


def test_every_condition_and_ban_that_the_manual_lists_is_understood():
    def listed(first, last):
        rows = page("orders.md").partition(first)[2].partition(last)[0]
        return rows.replace("PLACE", "Aldenau").splitlines()[2:]

    game = alde()
    for row in filter(None, listed("| About |", "## Forbidding")):
        for each in re.findall(r"`([^`A-Z][^`]*|\w+ [^`]*)`", row.partition(". `")[0]):
            whose = row.partition("`")[2].split()[0] if row.startswith("| A ") else ""
            game.write("duval", f"Marchand: hold until {whose * each[0].islower()} {each}")
    for row in filter(None, listed("| BAN |", "A ban with")):
        row = row.replace("cross Aldenau", "cross South Ford").replace("NAME", "Leclerc")
        game.write("duval", *(f"Marchand: {x}" for x in re.findall("`(.*?)`", row.split("|")[1])))
    assert len(game.view("duval").desk.written) > 25


def test_the_example_scenario_plays():
    game = Battle(example("scenarios.md", "toml"), seed="manual")
    game.write("ney", "me: attack Mill")
    assert game.play(5).lost("r1") > 0


def test_the_example_note_comes_and_the_example_roll_is_forced():
    game = Battle("\n".join(examples(page("scenarios.md"), "toml")), seed="manual")
    assert [each.total for each in game.world.forced] == [12]
    game.write("umpire", "remove r1", "move mack to 14,1", "move b1 to Mill", "move ney to Mill")
    (note,) = (each for each in game.play().view("ney").letters if each.kind == "note")
    assert game.write("ney", note.suggestion).ok


def test_the_example_table_of_tiles_is_read(tmp_path):
    tiled = """<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="6"
        height="4" tilewidth="56" tileheight="64" hexsidelength="32">
        <tileset firstgid="1" name="theirs"><tile id="5" type="swamp"/></tileset>
        <layer width="6" height="4"><data encoding="csv">1,4,6,8,2,1{}</data></layer></map>"""
    source = scenario(example("making.md", "toml").removeprefix("[map]"))
    read = made(tmp_path, source, {"field.tmx": tiled.format(",1" * 18)})
    ground = read.game.setup.theatre.ground
    assert (ground.terrain[0], ground.height[0]) == (".fm...", "000100")


def test_the_example_sheet_is_read(tmp_path):
    files = {"blue.csv": example("making.md", "csv")}
    assert (
        made(tmp_path, scenario(blue='"blue.csv"'), files).game.world.units["b1"].strength == 5200
    )


def test_the_first_steps_of_making_a_scenario_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in example("making.md", "sh").splitlines()[:2]:
        assert CliRunner().invoke(kriegsspiel, line.split()[1:]).exit_code == 0
    assert (tmp_path / "map.svg").exists()


def test_the_example_program_runs(tmp_path):
    with Process("host", "alde", "--port", 0, "--data", tmp_path, "--computer", "red") as host:
        program = [
            sys.executable,
            "-c",
            example("programs.md", "python"),
            host.next()["seats"]["duval"],
        ]
        printed = subprocess.check_output(program, encoding="utf-8", env=ENVIRONMENT, timeout=60)
    assert "Aldenau" in printed


async def test_the_example_client_of_the_wire_protocol_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("no_proxy", "*")
    async with Server(tmp_path, computer=("hohenberg",)) as server:
        monkeypatch.setattr(sys, "argv", ["client", str(server.invitation("duval"))])
        async with asyncio.timeout(60):
            await asyncio.to_thread(exec, example("programs.md", "python", 1), {})
    assert "Aldenau" in capsys.readouterr().out


def test_every_code_of_an_answer_or_a_fault_is_listed():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "server").rglob("*.py"))
    faults = set(re.findall(r'(?:_RejectedError|Fault)\(\s*"([a-z-]+)"', source))
    assert len(faults) > 5
    assert {code for code in (*Code, *faults) if f"`{code}`" not in page("programs.md")} == set()


def test_the_umpires_guide_has_every_line_and_each_can_be_read():
    shown = re.findall(
        r"`([a-z][^`]*)`",
        "\n".join(
            row.split("|")[1] for row in page("umpiring.md").splitlines() if row.startswith("| `")
        ),
    )
    assert {catalogue.read(line)[0].verb for line in shown} | {"help", "undo", "rewind"} == {
        command.verb for command in catalogue.COMMANDS
    }


def test_every_skirmish_order_that_the_manual_lists_is_understood():
    rows = page("skirmish.md").partition("| Order |")[2].partition("\n\n")[0].splitlines()[2:]
    orders = [each for row in rows for each in re.findall("`(.*?)`", row.split("|")[1])]
    game = skirmish(
        "\n".join([". . . D . . . . . ."] + [". . . . . . . . . ."] * 3),
        blue=[man("blue", "1,3"), man("ames", "2,3"), man("cole", "1,4")],
        red=[man("red", "9,3", "gunner")],
    )
    game.write(
        "blue", *(f"Ames: {x.replace('PLACE', '6,3').replace('NAME', 'Cole')}" for x in orders)
    )
    assert len(orders) > 25


def test_the_example_house_rules_are_taken():
    top = example("house-rules.md", "toml")
    game = battle(top=top, blue=[unit("camels", "c", "2,2", strength=9)], red=[foot("r", "29,5")])
    assert game.points("blue") == 30


def test_the_calculator_prints_what_the_manual_says():
    rows = re.findall(r"\| `(odds .*?)` \| `(.*?)` \|", page("house-rules.md"))
    printed = [
        CliRunner().invoke(kriegsspiel, [*line.split(), "--json"]).stdout for line, _ in rows
    ]
    assert len(rows) == 6
    assert list(map(json.loads, printed)) == [json.loads(answer) for _, answer in rows]


def test_every_file_that_the_architecture_names_is_there():
    tops = ("shared", "client", "server", "scenarios", "tests", ".ci")
    paths = {path.as_posix() for top in tops for path in (ROOT / top).glob("**/*")} | {"/tests"}
    named = re.findall(r"`([\w./-]+(?:/|\.(?:py|js|toml|lark|txt)))`", page("architecture.md"))
    assert len(named) > 80
    assert [x for x in named if not any(p.endswith(f"/{x.rstrip('/')}") for p in paths)] == []

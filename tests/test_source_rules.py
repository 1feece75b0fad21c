"""Rules for the source that no linter holds."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = [
    path
    for top in ("shared", "client", "server")
    for path in sorted((ROOT / top).rglob("*"))
    if path.suffix in (".py", ".js") and "vendor" not in path.parts
]
MOST_MODULES, MOST_ASKING = 20, 15
_ASKS = re.compile(
    r"(?<!shared\.)\b(?:rules|rulebook)\.(?:scale|skirmish|persons|campaign)\b|\bScale\.[A-Z]"
)
"""Code that serves one scale reads its figures from `for_skirmish` or `for_campaign`."""


def files_that_ask_their_scale():
    return [path for path in SOURCES if _ASKS.search(path.read_text("utf-8"))]


def multiplied_conditions(path):
    """Such as `["tired"] * is_tired`, as far as that can be told without types."""

    def is_condition(node):
        called = isinstance(node, ast.Call) and getattr(node.func, "id", None)
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        plain = isinstance(node, ast.Compare | ast.BoolOp)
        return plain or negated or called in ("bool", "any", "all", "isinstance")

    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and (is_condition(node.left) or is_condition(node.right))
    ]


def test_no_folder_has_more_than_twenty_modules_but_that_of_the_commands():
    modules = [*SOURCES, *(ROOT / "tests").rglob("*.py")]
    counts = Counter(path.parent for path in modules if path.name != "__init__.py")
    assert [folder.name for folder, count in counts.items() if count > MOST_MODULES] == ["commands"]


def test_few_files_ask_which_scale_they_are_in():
    assert 0 < len(files_that_ask_their_scale()) <= MOST_ASKING


def test_conditionals_are_not_written_as_multiplications():
    python = (path for path in SOURCES if path.suffix == ".py")
    assert [place for path in python for place in multiplied_conditions(path)] == []

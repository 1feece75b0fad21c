"""The proposer's rules are data, so a slip in one would only show as a rule that never fits."""

import re

import pytest

from kriegsspiel_server.language.proposer.cues import table

RULES = [
    (pattern, result)
    for stage in ("phrases", "clauses")
    for group in table("rewrites")[stage]
    for pattern, result in group.items()
]


def test_a_rule_names_only_classes_that_exist_and_each_class_is_used():
    named = {name for pattern, _ in RULES for name in re.findall("[A-Z]+", pattern)}
    assert named == set(table("rewrites")["classes"])


@pytest.mark.parametrize("number", [r"(?:^|; )(\d+)", r"\{(\d+)\}"], ids=["piece", "text"])
def test_a_result_uses_only_parts_that_its_rule_has(number):
    for pattern, result in RULES:
        parts = pattern.rpartition("<")[2].replace(">", "").split()
        assert all(int(each) < len(parts) for each in re.findall(number, result)), pattern

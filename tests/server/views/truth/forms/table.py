"""The table of forms. In a pattern, `{who:names}` is a group that matches one of `PARTS`."""

import re

from tests.server.views.truth.words import PARTS

FORMS = {"troops": [], "persons": []}
"""For each family of scales, the patterns and their checks."""
EVERY_SCALE = tuple(FORMS)


def compiled(pattern):
    def group(found):
        name, part = found[1], found[2] or found[1]
        return f"(?P<{name}>{PARTS[part]})"

    pattern = pattern.replace("{who}", "{who:names}")
    return re.compile(re.sub(r"\{([a-z_]+)(?::([a-z]+))?\}", group, pattern))


def form(*patterns, scales=("troops",), **fixed):
    """The check is called with the telling, the groups and `fixed`. A full stop is understood."""

    def enter(check):
        def with_fixed(told, **groups):
            return check(told, **groups, **fixed)

        with_fixed.__name__ = check.__name__
        for pattern in patterns:
            for scale in scales:
                FORMS[scale].append((compiled(f"(?:{pattern})[.?]"), with_fixed))
        return check

    return enter


def each_matches(pattern, clauses, check):
    """For a sentence that is a list of like clauses."""
    found = [compiled(pattern).fullmatch(each) for each in clauses]
    return all(each and check(**each.groupdict()) for each in found)

import pytest


def cases(every, quick):
    """All but the `quick` ones are long."""
    return [pytest.param(each, marks=() if each in quick else pytest.mark.long) for each in every]


def seeds(count, quick):
    return cases(range(count), quick)

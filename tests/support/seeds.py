import pytest


def seeds(count, quick):
    """All but the `quick` ones are long."""
    return [pytest.param(n, marks=() if n in quick else pytest.mark.long) for n in range(count)]

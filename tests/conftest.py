import pytest

from tests.serving import Server


@pytest.fixture
async def server(tmp_path):
    """Alde, with a person in every seat."""
    async with Server(tmp_path) as running:
        yield running

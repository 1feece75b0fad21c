import pytest

from tests.club import club_at
from tests.serving import Server


@pytest.fixture
async def server(tmp_path):
    """Alde, with a person in every seat."""
    async with Server(tmp_path) as running:
        yield running


@pytest.fixture
async def club(tmp_path):
    async with club_at(tmp_path) as found:
        yield found

import gc
import os
from tempfile import TemporaryDirectory

import pytest

from kriegsspiel_cli.main import COLLECTING
from kriegsspiel_cli.simulation.runner import cores
from kriegsspiel_server.store import private_network
from tests.support.browser import Browser, chromium
from tests.support.club import club_at
from tests.support.inbox import open_inbox
from tests.support.serving import Server


def pytest_configure(config):
    """No test may touch the user's own data folder."""
    gc.set_threshold(*COLLECTING)
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["KRIEGSSPIEL_DATA"] = folder.name


def pytest_xdist_auto_num_workers():
    """Tests of the screens spend much of their time waiting."""
    return cores() + 1


@pytest.fixture
async def server(tmp_path):
    """Alde, with a person in every seat."""
    async with Server(tmp_path) as running:
        yield running


@pytest.fixture
async def club(tmp_path):
    async with club_at(tmp_path) as found:
        yield found


@pytest.fixture
def inbox(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with open_inbox() as found:
        yield found


@pytest.fixture
def public_inbox(inbox, monkeypatch):
    """The same, taken to be on the internet, so that an umpire may send notices to it."""
    real = private_network.is_private
    monkeypatch.setattr(private_network, "is_private", lambda h: h != "127.0.0.1" and real(h))
    return inbox


@pytest.fixture(scope="session")
async def _chromium():
    async with chromium() as found:
        yield found


@pytest.fixture
async def browser(_chromium):
    """An error on any page, or a breach of its security policy, fails the test."""
    yield (found := Browser(_chromium))
    for context in _chromium.contexts:
        await context.close()
    assert not found.errors, found.errors

import pytest

from tests.live.browser import chromium
from tests.live.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For a module only: Playwright keeps an event loop running, which would break the asyncio tests."""
    with chromium() as running:
        yield running

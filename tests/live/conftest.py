import pytest

from benchmarks.servers import Postgres, Redis
from tests.live.browser import chromium
from tests.live.server import Server, installed


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For a module only: Playwright keeps an event loop running, which would break the asyncio tests."""
    with chromium() as running:
        yield running


@pytest.fixture
def postgres():
    with installed(), Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with installed(), Redis() as running:
        yield running


@pytest.fixture
def shared(postgres, redis):
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}

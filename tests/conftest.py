import pytest
from hypothesis import HealthCheck, settings

from tests.support.discord import FakeDiscord
from tests.support.site import Site

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def discord_server():
    with FakeDiscord() as server:
        yield server


@pytest.fixture
def fake_discord(discord_server):
    discord_server.reset()
    return discord_server


@pytest.fixture
def api(fake_discord):
    """The real app.py over moto, called in process, with a clock that the test sets."""
    return Site(fake_discord)

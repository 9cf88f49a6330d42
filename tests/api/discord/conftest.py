import pytest

from tests.support.discord_chat import Channel


@pytest.fixture
def channel(api):
    return Channel(api)

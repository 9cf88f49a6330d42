import pytest

from tests.api.guilds.club import Club
from tests.api.tables.party import Party
from tests.support.discord_chat import Channel


@pytest.fixture
def player(api):
    return api.visitor()


@pytest.fixture
def club(api):
    return Club(api)


@pytest.fixture
def channel(api):
    return Channel(api)


@pytest.fixture
def party(api):
    """Three people at DEUCE$, just after the start."""
    party = Party(api, 3)
    party.start()
    return party

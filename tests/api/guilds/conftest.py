import pytest

from tests.api.guilds.club import Club


@pytest.fixture
def club(api):
    return Club(api)

import pytest

from tests.api.tables.party import Party


@pytest.fixture
def party(api):
    """Three people at DEUCE$, just after the start."""
    party = Party(api, 3)
    party.start()
    return party

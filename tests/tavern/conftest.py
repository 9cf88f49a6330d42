import pytest

from tavern.local.server import LocalTavern
from tests.support.clock import Clock
from tests.tavern.client import Client


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def tavern(clock):
    with LocalTavern(data=None, clock=clock) as tavern:
        yield tavern


@pytest.fixture
def client(tavern):
    return Client(tavern.url)

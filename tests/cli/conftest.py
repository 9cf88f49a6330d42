import json

import pytest

from deathroll.cli import main
from tests.support.client import Client


@pytest.fixture
def client(server):
    return Client(server.url)


@pytest.fixture
def verify(capsys, tmp_path):
    """Takes a link, bytes for a file, or anything else to save as JSON. Returns the status and all that was printed."""

    def verify(source, *options):
        if not isinstance(source, str):
            file = tmp_path / "run.json"
            file.write_bytes(source if isinstance(source, bytes) else json.dumps(source).encode())
            source = str(file)
        status = main(["verify", source, *options])
        return status, "".join(capsys.readouterr())

    return verify


@pytest.fixture
def command(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run

from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    """The retries all happen. Only the pauses between them are left out."""
    for module in ("botocore.endpoint", "chalicelib.store.ledger", "chalicelib.store.table"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(sleep=lambda _: None))

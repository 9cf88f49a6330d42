from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    """The retries all happen. Only the pauses between them are left out."""
    for module in ("botocore.endpoint", "chalicelib.db.unit_of_work"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(sleep=lambda _: None, monotonic=lambda: 0))
    # A client stops retrying after many failures in a row, and all of these tests share one.
    monkeypatch.setattr("botocore.retries.quota.RetryQuota.acquire", lambda *_: True)

"""Every key comes from the deployment's one secret, so none is ever stored."""

import hmac
from datetime import date

SHORTEST_SECRET = 32


class Keys:
    """The labels are part of the stored format: changing one changes dice, or signs everybody out."""

    __slots__ = ("_secret",)

    def __init__(self, secret: bytes) -> None:
        if len(secret) < SHORTEST_SECRET:
            raise ValueError(f"The secret must be at least {SHORTEST_SECRET} bytes long.")
        self._secret = secret

    def for_day(self, day: date) -> bytes:
        return self._derive(f"day:{day.isoformat()}")

    def for_run(self, run_id: str, day: date | None) -> bytes:
        return self._derive(f"run:{run_id}") if day is None else self.for_day(day)

    def for_table(self, table_id: str, salt: str, game: int) -> bytes:
        return self._derive(f"table:{table_id}:{salt}:{game}")

    def for_signing(self, purpose: str) -> bytes:
        return self._derive(f"signing:{purpose}")

    def short_hash(self, purpose: str, size: int) -> str:
        """`size` bytes in hex, for an id or a tag that only the site can work out."""
        return self.for_signing(purpose)[:size].hex()

    def fingerprint(self, discord_id: str) -> str:
        """Finds an account again without keeping its Discord id."""
        return self._derive(f"discord:{discord_id}").hex()

    def _derive(self, label: str) -> bytes:
        return hmac.digest(self._secret, label.encode(), "sha256")

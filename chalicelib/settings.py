"""What a deployment tells the app about itself."""

from dataclasses import dataclass, field

from chalicelib.accounts.discord import DiscordApp

__all__ = ["DiscordApp", "Settings"]

SHORTEST_SECRET = 32


@dataclass(frozen=True)
class Settings:
    table: str
    secret: bytes = field(repr=False)
    region: str
    endpoint: str | None = None
    site_url: str | None = None
    discord: DiscordApp | None = None

    def __post_init__(self) -> None:
        if len(self.secret) < SHORTEST_SECRET:
            raise ValueError(f"The secret must be at least {SHORTEST_SECRET} bytes long.")

"""The one place where settings become working parts."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from chalicelib import logs
from chalicelib.accounts.discord import Discord
from chalicelib.accounts.tokens import Caller, Seal
from chalicelib.environment import from_environment
from chalicelib.play.house import House
from chalicelib.play.keys import Keys
from chalicelib.settings import Settings
from chalicelib.store.table import Table


@dataclass(frozen=True)
class Services:
    house: House
    tokens: Seal[Caller]
    discord: Discord | None
    site_url: str | None
    cookie_name: str


def system_clock() -> datetime:
    return datetime.now(UTC)


def open_services(
    settings: Settings, clock: Callable[[], datetime] = system_clock, table: Table | None = None
) -> Services:
    keys = Keys(settings.secret)
    site_url = settings.site_url
    # Cookies ignore ports, so two local servers would sign each other's players out if they shared a name.
    local = site_url is not None and site_url.startswith("http://")
    return Services(
        house=House(table or Table(settings.table, settings.region, settings.endpoint), keys, clock),
        tokens=Seal(keys.for_signing("token"), Caller),
        discord=Discord(settings.discord, site_url) if settings.discord and site_url else None,
        site_url=site_url,
        cookie_name=f"deathroll_{keys.for_signing('cookie name').hex()[:8]}" if local else "__Host-deathroll",
    )


class Wiring:
    """Opens the services at the first request, not at import: `chalice deploy` imports app.py too.

    The local server and the tests assign `services` instead.
    """

    @cached_property
    def services(self) -> Services:
        logs.to_stdout()
        settings, table = from_environment()
        return open_services(settings, table=table)

"""What the API says about itself."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from chalicelib.api.call import Call
from chalicelib.play.health import check_health


class HealthView(Struct):
    status: Literal["ok"]
    time: datetime


def get_health(call: Call) -> HealthView:
    """Whether the function has its secret and can read its table."""
    check_health(call.house)
    return HealthView("ok", call.house.now())


def get_openapi(call: Call) -> dict[str, Any]:
    """OpenAPI 3.1 for every route."""
    from chalicelib.api import ROUTES
    from chalicelib.api.openapi import describe

    return describe(ROUTES, call.services.cookie_name)

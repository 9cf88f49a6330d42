"""/health, /contact and /openapi.json."""

from datetime import datetime
from typing import Any, Literal

from chalice.app import Blueprint
from msgspec import Struct

from chalicelib.routes.call import cookie_name
from chalicelib.routes.endpoint import endpoint
from chalicelib.routes.openapi import describe
from chalicelib.services.common import contact
from chalicelib.wiring import context

meta = Blueprint(__name__)


class HealthView(Struct):
    status: Literal["ok"]
    time: datetime


class ContactView(Struct):
    """An e-mail address, an https address or a few words. It is null if the owner has given none."""

    contact: str | None


@meta.route("/health")
@endpoint()
def get_health() -> HealthView:
    """Whether the app has its secret and can use its database."""
    context().store.check_health()
    return HealthView("ok", context().now())


@meta.route("/contact")
@endpoint()
def get_contact() -> ContactView:
    """How to reach the site's owner, about your data or to report a problem."""
    return ContactView(contact.read(context()))


@meta.route("/openapi.json")
@endpoint()
def get_openapi() -> dict[str, Any]:
    """OpenAPI 3.1 for every route."""
    return describe(meta.current_app, cookie_name())

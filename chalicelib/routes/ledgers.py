"""/guilds/{id}/ledger: a guild's games between members."""

from typing import Annotated

from chalice.app import Blueprint
from msgspec import Meta, Struct, field

from chalicelib import errors
from chalicelib.auth.tokens import Caller
from chalicelib.routes.call import Call
from chalicelib.routes.endpoint import Csv, endpoint, source_of
from chalicelib.routes.fields import Tag, Version
from chalicelib.routes.views.ledger_csv import ledger_csv
from chalicelib.services.ledger import books
from chalicelib.services.ledger.books import LedgerView
from chalicelib.wiring import context

ledgers = Blueprint(__name__)

PAYMENT_ERRORS = (errors.ForbiddenError, errors.NotAllowedError, errors.StaleVersionError, errors.OutOfRangeError)


class LedgerQuery(Struct):
    member: Annotated[Tag, Meta(description="Only this player's `pairs`.")] | None = None


class CsvQuery(Struct):
    after: Annotated[int, Meta(ge=0, le=10**9, description="The last `entry` that you have.")] = 0


class PaymentBody(Struct):
    """Without `gold`, it is all that `from` owes or all that `to` is owed, whichever is less."""

    from_: Tag = field(name="from")
    to: Tag
    gold: int | None = None
    version: Version | None = None


@ledgers.route("/guilds/{guild_id}/ledger")
@endpoint()
def get_ledger(caller: Caller | None, guild_id: str, query: LedgerQuery) -> LedgerView:
    """Each member's total, each pair's record, and the settling up."""
    return books.read(context(), caller, guild_id, query.member)


@ledgers.route("/guilds/{guild_id}/ledger/payments", methods=["POST"])
@endpoint(refuses=(*PAYMENT_ERRORS, errors.SlowDownError))
def mark_payment(call: Call, caller: Caller, guild_id: str, body: PaymentBody) -> LedgerView:
    """Mark a payment as made, whole or in part.

    For the member who is owed, or an officer.
    """
    books.mark_paid(context(), caller, guild_id, body.from_, body.to, body.gold, body.version, source_of(call))
    return books.read(context(), caller, guild_id)


@ledgers.route("/guilds/{guild_id}/ledger.csv")
@endpoint()
def download_ledger(call: Call, caller: Caller | None, guild_id: str, query: CsvQuery) -> Csv:
    """The ledger's entries as CSV, the oldest first.

    A reply has 500 entries. If more follow, its `Link` header names the next part, to be joined on.
    """
    page = books.page(context(), caller, guild_id, query.after)
    call.headers["Content-Disposition"] = 'attachment; filename="ledger.csv"'
    if page.end is not None:
        call.headers["Link"] = f'<ledger.csv?after={page.end}>; rel="next"'
    return Csv(ledger_csv(page, first=query.after == 0))

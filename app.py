"""What Lambda runs: the API, and the sweep on its schedule."""

import gc
import os

if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:
    gc.set_threshold(200_000)  # A cold start keeps nearly all that it makes, so collecting then is time wasted.

from chalice.app import Chalice, CloudWatchEvent, Rate

from chalicelib.api import ROUTES
from chalicelib.api.serving import mount
from chalicelib.wiring import Wiring

# Time enough to finish the item in hand, should every call to DynamoDB take as long as it may.
SWEEP_MARGIN_MS = 15_000

app = Chalice(app_name="deathroll", configure_logs=False)
wiring = Wiring()
if "AWS_CHALICE_CLI_MODE" in os.environ:  # `chalice local` has no AWS behind it. Never set in Lambda.
    from tavern.local.chalice_local import LocalWiring

    wiring = LocalWiring()
mount(app, ROUTES, wiring)


@app.schedule(Rate(1, unit=Rate.MINUTES), name="sweep")
def sweep(event: CloudWatchEvent) -> None:
    from chalicelib.play.sweep import sweep as sweep_house

    context = event.context
    sweep_house(wiring.services.house, lambda: context.get_remaining_time_in_millis() < SWEEP_MARGIN_MS)  # type: ignore[union-attr]


if "AWS_CHALICE_CLI_MODE" in os.environ:  # Last, because the `chalice` command may use the app from here.
    from tavern.deploy.plain_chalice import join

    join()

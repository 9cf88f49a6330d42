"""A run's review."""

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.views.review import ReviewView, review_view
from chalicelib.play import runs


def review_run(call: Call, caller: Caller | None, run_id: str) -> ReviewView:
    """Review a run: its chances roll by roll, its luck, and the worth of the loaded die.

    Whoever may see the run may see this.
    """
    return review_view(runs.look(call.house, caller, run_id))

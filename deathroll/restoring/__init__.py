"""What a restore does once the backup's items are in place, on a data folder and on a stage alike.

Play went on after the backup, here or on some other machine. So every key that it holds may have been shown since.
"""

from chalicelib.db.errors import UnavailableError
from chalicelib.db.store import Store
from chalicelib.services.common.context import Context, system_clock
from chalicelib.services.common.keys import Keys
from chalicelib.services.common.shown_days import ShownDays
from deathroll.backup import Backup
from deathroll.errors import CommandError
from deathroll.restoring import games, ledgers, people
from deathroll.restoring.later import Later


def finish(store: Store, saved: Backup, later: Later | None) -> None:
    """Safe to repeat. Games go first, so that no deletion concedes one."""
    context, later = Context(store, Keys(saved.secret), clock=system_clock), later or Later()
    try:
        ledgers.mend(context, saved)
        games.stop_dice(context, saved, later)
        people.carry_forward(context, later)
        shown_days = ShownDays(store)
        for day in later.shown_days:
            shown_days.add(day)
    except UnavailableError as error:
        raise CommandError(f"The restore could not finish ({error}). Run it again.") from error
    except ValueError as error:
        raise CommandError(f"{saved.path} is damaged (a game in it cannot be read). Use another backup.") from error

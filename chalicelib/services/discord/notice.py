"""Clears away the notices that format 2 queued for newcomers, who are now asked first."""

from chalicelib.db.discord import NoticeItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context


def sweep_step(context: Context, fingerprint: str) -> bool:
    def work(uow: UnitOfWork) -> None:
        if (item := uow.get(NoticeItem.key(fingerprint))) is not None:
            uow.delete(item)

    context.transact(work)
    return True

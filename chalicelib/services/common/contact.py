"""How players reach the site's owner. The privacy page shows it."""

from chalicelib.db.site import ContactItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context


def read(context: Context) -> str | None:
    item = context.store.get(ContactItem.key())
    return None if item is None else item.text


def change(context: Context, text: str | None) -> None:
    def work(uow: UnitOfWork) -> None:
        if text is not None:
            item = uow.get_or_new(ContactItem.key())
            item.text = text
            uow.put(item)
        elif (stored := uow.get(ContactItem.key())) is not None:
            uow.delete(stored)

    context.transact(work)

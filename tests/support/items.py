"""Straight into moto's table, past the app: to set a scene, or to go back to one."""

from tests.support.site import TABLE


def put(dynamo, item):
    table = dynamo._backend.lean_tables[TABLE]
    table.write(table.key_of(item), item)


def restore(dynamo, items):
    dynamo._backend.lean_tables[TABLE].items.clear()
    for item in items:
        put(dynamo, item)


def get(dynamo, key):
    table = dynamo._backend.lean_tables[TABLE]
    return table.read(table.key_of(key))

"""HTTP: routes, parsing, views, and one mapping from errors to problems."""

from chalicelib.api import auth, boards, me, record, runs, site, tables

ROUTES = [*me.routes, *auth.routes, *runs.routes, *boards.routes, *record.routes, *tables.routes, *site.routes]

"""Every route of the HTTP API. A handler's module is imported at its first request, to keep cold starts short."""

from chalicelib.api.routing import section

ROUTES = [
    *section(
        "Players",
        ("POST", "/visitors", "me.make_visitor", 201),
        ("POST", "/session", "me.open_session"),
        ("GET", "/me", "me.get_me"),
        ("DELETE", "/me", "me.delete_me", 204),
        ("POST", "/me/token", "me.get_token"),
    ),
    *section(
        "Signing in",
        ("GET", "/auth/discord", "auth.sign_in", 302),
        ("GET", "/auth/discord/callback", "auth.finish_sign_in", 302),
        ("POST", "/auth/sign-out", "auth.sign_out", 204),
    ),
    *section(
        "Runs",
        ("POST", "/runs", "runs.sit_down", 201),
        ("GET", "/runs/{run_id}", "runs.get_run"),
        ("POST", "/runs/{run_id}/stake", "runs.stake"),
        ("POST", "/runs/{run_id}/roll", "runs.roll"),
        ("POST", "/runs/{run_id}/roll-loaded", "runs.roll_loaded"),
        ("POST", "/runs/{run_id}/cash-out", "runs.cash_out"),
        ("POST", "/runs/{run_id}/stay", "runs.stay"),
        ("GET", "/runs/{run_id}/review", "review.review_run"),
    ),
    *section(
        "Boards and days",
        ("GET", "/boards/{board}", "boards.get_board"),
        ("GET", "/boards/{board}/me", "boards.get_place"),
        ("GET", "/boards/{board}/spread", "boards.get_spread"),
        ("GET", "/days/{day}", "boards.get_day"),
    ),
    *section(
        "Your record",
        ("GET", "/me/record", "record.get_record"),
        ("GET", "/me/runs", "record.list_runs"),
        ("GET", "/me/export", "record.export"),
    ),
    *section(
        "Tables",
        ("POST", "/tables", "tables.make_table", 201),
        ("GET", "/tables/{table_id}", "tables.get_table"),
        ("GET", "/tables/{table_id}/invitation", "tables.get_invitation"),
        ("POST", "/tables/{table_id}/join", "tables.join_table"),
        ("POST", "/tables/{table_id}/add-bot", "tables.table_add_bot"),
        ("POST", "/tables/{table_id}/start", "tables.table_start"),
        ("POST", "/tables/{table_id}/roll", "tables.table_roll"),
        ("POST", "/tables/{table_id}/offer-stop", "tables.table_offer_stop"),
        ("POST", "/tables/{table_id}/accept-stop", "tables.table_accept_stop"),
        ("POST", "/tables/{table_id}/decline-stop", "tables.table_decline_stop"),
        ("POST", "/tables/{table_id}/second-wind", "tables.table_second_wind"),
        ("POST", "/tables/{table_id}/stay-out", "tables.table_stay_out"),
        ("POST", "/tables/{table_id}/rematch", "tables.table_rematch"),
        ("POST", "/tables/{table_id}/leave", "tables.table_leave"),
        ("POST", "/tables/{table_id}/remove", "tables.remove_seat"),
        ("POST", "/tables/{table_id}/rules", "tables.pick_rules"),
        ("POST", "/tables/{table_id}/stay", "tables.hold_the_start"),
    ),
    *section(
        "The API itself",
        ("GET", "/health", "site.get_health"),
        ("GET", "/openapi.json", "site.get_openapi"),
    ),
]

"""What the project adds to the `chalice` command, so that it works in a fresh clone.

Chalice makes no table, and knows a stage only by a record that is not in git. It has no hooks, but it imports app.py
before it changes anything, and app.py calls `join`.
"""

import os
import sys
from argparse import ArgumentTypeError
from pathlib import Path

import click

from tavern.deploy import functions, package, rest_api, roles, stack, steps, swagger
from tavern.deploy.commands import stage_name
from tavern.deploy.stage import Stage, plain_errors
from tavern.errors import CommandError


def join() -> None:
    """For `deploy` and `delete` this does not return: it runs the command itself, and exits."""
    swagger.add_problems()
    context = click.get_current_context(silent=True)
    if context is None:
        return
    if context.command.name == "local":
        sys.dont_write_bytecode = True  # Any new file restarts the server, and each route imports at its first request.
    if context.command.name in ("deploy", "package"):
        package.drop_broken(Path(context.obj["project_dir"]))
    if (command := {"deploy": _deploy, "delete": _delete}.get(str(context.command.name))) is None:
        return
    try:
        with plain_errors():
            stage = Stage(stage_name(context.params["stage"]), context.params["profile"])
            os.environ["AWS_DEFAULT_REGION"] = stage.region  # Chalice does not read AWS_REGION.
            command(stage, context)
    except (ArgumentTypeError, CommandError, OSError) as error:
        raise click.ClickException(str(error)) from error
    context.exit()


def _deploy(stage: Stage, context: click.Context) -> None:
    roles.claim(stage)
    made = stack.settled(stage)
    if made is None or made.wrecked or made.parameters["ApiId"] not in rest_api.find(stage, made.parameters["ApiId"]):
        print(f"Preparing {stage}: {steps.PREPARED}.", flush=True)
        made = steps.make_stack(stage, {})
    _run_again(stage, context, made.parameters["ApiId"])
    rest_api.throttle(stage, made.parameters["ApiId"], made.rate)


def _delete(stage: Stage, context: click.Context) -> None:
    roles.check_region(stage)
    found = stack.find(stage)
    _run_again(stage, context, next(iter(rest_api.find(stage, found.parameters["ApiId"] if found else "")), None))
    if found:
        print(f"The stack and the players' data are still there: see `deathroll destroy --stage {stage.name}`.")


def _run_again(stage: Stage, context: click.Context, api_id: str | None) -> None:
    """From the start, because Chalice read its record before it imported app.py."""
    functions.mend_record(stage, Path(context.obj["project_dir"]), api_id)
    with functions.chalice_errors():
        context.invoke(context.command, **context.params)

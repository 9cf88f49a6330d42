"""`chalice deploy` and `chalice delete`, run in this process with a record of the stage that is read from AWS.

Chalice knows a stage only by .chalice/deployed/<stage>.json, and writes that only after a deploy that succeeds. Without
it a deploy makes a second API, and a delete does nothing.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

from botocore.exceptions import BotoCoreError, ClientError
from chalice.cli.factory import CLIFactory
from chalice.config import Config
from chalice.deploy.deployer import ChaliceDeploymentError
from chalice.utils import UI

from tavern.deploy import rest_api, roles, secret, swagger
from tavern.deploy.stage import Stage, if_there, one_line
from tavern.errors import CommandError
from tavern.files import checkout


class _Indented(UI):
    def write(self, msg: str) -> None:
        super().write(f"      {msg}")


def deploy(stage: Stage, project: Path, api_id: str) -> None:
    swagger.add_problems()
    _run(stage, project, api_id, deleting=False)


def delete(stage: Stage, project: Path) -> None:
    _run(stage, project, None, deleting=True)


def share_record(stage: Stage, api_id: str | None) -> None:
    """Tells the checkout, if this is one that can be written to, for `chalice logs`, `url` and `invoke`."""
    if folder := checkout():
        with suppress(OSError):
            _write_record(stage, folder, api_id)


def mend_record(stage: Stage, project: Path, api_id: str | None) -> None:
    """A record of the right API stays, with whatever else Chalice has noted in it of a changed app.py."""
    with suppress(ValueError):  # The file is damaged, or has no API.
        noted = Config.create(project_dir=str(project)).deployed_resources(stage.name)
        if noted.resource_values("rest_api")["rest_api_id"] == api_id:
            parts = {part["name"] for part in record(stage, api_id)}
            if parts <= set(noted.resource_names()):
                return
    _write_record(stage, project, api_id)


@contextmanager
def chalice_errors() -> Iterator[None]:
    """Unwraps them, for `plain_errors`."""
    try:
        yield
    except ChaliceDeploymentError as error:
        cause = error.original_error
        cause = getattr(cause, "original_error", cause)
        if isinstance(cause, BotoCoreError | ClientError):
            raise cause from None
        raise CommandError(f"Chalice failed: {one_line(cause)}") from error


def reload_settings(stage: Stage) -> None:
    """A function reads the secret once, as it starts. Any change to its configuration makes it start again."""
    client, name = stage.client("lambda"), stage.names.api_function
    description = f"Deathroll's API, with version {secret.read(stage)[1]} of its settings"
    function = if_there(client.get_function_configuration, FunctionName=name)
    if function and function.get("Description") != description:
        updated = client.get_waiter("function_updated_v2")
        if function.get("LastUpdateStatus") == "InProgress":  # Lambda takes one change at a time.
            updated.wait(FunctionName=name)
        client.update_function_configuration(FunctionName=name, Description=description)
        updated.wait(FunctionName=name)


def record(stage: Stage, api_id: str | None) -> list[dict[str, str]]:
    """What Chalice would have recorded of the parts that exist, in its order."""
    names, resources = stage.names, []

    def note(name: str, kind: str, **values: str) -> None:
        resources.append({"name": name, "resource_type": kind, **values})

    def note_function(name: str, function_name: str) -> None:
        if role := roles.find(stage, name):
            note(f"{name}_role", "iam_role", role_arn=role["Arn"], role_name=role["RoleName"])
        if function := if_there(stage.client("lambda").get_function_configuration, FunctionName=function_name):
            note(name, "lambda_function", lambda_arn=function["FunctionArn"])

    note_function("sweep", names.sweep_function)
    if rule := if_there(stage.client("events").describe_rule, Name=f"{names.sweep_function}-event"):
        note("sweep-event", "cloudwatch_event", rule_name=rule["Name"])
    note_function("api_handler", names.api_function)
    if api_id:
        note("rest_api", "rest_api", rest_api_id=api_id, rest_api_url=f"{rest_api.url(stage, api_id)}/")
    return resources


def _write_record(stage: Stage, project: Path, api_id: str | None) -> None:
    file = project / ".chalice" / "deployed" / f"{stage.name}.json"
    file.parent.mkdir(exist_ok=True)
    contents = {"resources": record(stage, api_id), "schema_version": "2.0", "backend": "api"}
    file.write_text(json.dumps(contents, indent=2) + "\n", encoding="utf-8")


def _run(stage: Stage, project: Path, api_id: str | None, *, deleting: bool) -> None:
    _write_record(stage, project, api_id)
    factory = CLIFactory(str(project))
    config = factory.create_config_obj(chalice_stage_name=stage.name)
    ui = _Indented()
    # Chalice's packager would say on stdout that it is building the zip again.
    with chalice_errors(), redirect_stdout(StringIO()):
        if deleting:
            deployer = factory.create_deletion_deployer(stage.session, ui)
        else:
            deployer = factory.create_default_deployer(stage.session, config, ui)
        deployer.deploy(config, chalice_stage_name=stage.name)

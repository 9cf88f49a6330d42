"""Every use of a part of Chalice that its manual does not document.

pyproject.toml holds Chalice to one minor version for this module's sake, and tests/deploy/test_chalice_internals.py
says what breaks if a part changes. Imports are late, because the deployer is slow to load.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

from chalice.app import Chalice, Rate, ScheduledEventConfig

from chalicelib.environment import Names
from deathroll.errors import CommandError


def event_maker(app: Chalice) -> Callable[[str, str, dict[str, str], bytes | None], dict[str, Any]]:
    """A function from a method, target, headers and body to API Gateway's event. No such route is a ValueError."""
    from chalice.local import LambdaEventConverter, RouteMatcher

    return LambdaEventConverter(RouteMatcher(list(app.routes)), app.api.binary_types).create_lambda_event


def lambda_context(function: str, seconds: int) -> Any:
    """The second argument of a handler that has this long to run."""
    from chalice.local import LambdaContext

    return LambdaContext(function, memory_size=0, max_runtime_ms=seconds * 1000)


def schedule_seconds(app: Chalice, function: str) -> int:
    """How often AWS would run a scheduled function."""
    (rate,) = (
        source.schedule_expression
        for source in app.event_sources
        if isinstance(source, ScheduledEventConfig) and source.name == function
    )
    assert isinstance(rate, Rate)
    return rate.value * {Rate.MINUTES: 60, Rate.HOURS: 3600, Rate.DAYS: 86400}[rate.unit]


def build_zip(project: Path) -> Path:
    """Builds the Lambda zip at `zip_path(project)`, unless it is there already."""
    from chalice.deploy.packager import NoSuchPackageError, PackageDownloadError

    try:
        return Path(_packager().create_deployment_package(str(project), _runtime()))
    except (NoSuchPackageError, PackageDownloadError) as error:
        why = str(error).strip().rpartition("\n")[2]
        raise CommandError(f"pip could not fetch requirements.txt ({why}). Check the network and try again.") from error


def zip_path(project: Path) -> Path:
    """Where a deploy looks for a zip before it builds one. The name is a hash of the project's files."""
    return Path(_packager().deployment_package_filename(str(project), _runtime()))


def set_gateway_responses(responses: Mapping[str, object]) -> None:
    """Adds them to the Swagger that Chalice writes. It has no setting for them, and a deploy wipes any others."""
    from chalice.deploy.swagger import SwaggerGenerator

    SwaggerGenerator._BASE_TEMPLATE["x-amazon-apigateway-gateway-responses"] = responses


def name_rest_api(app: Chalice, stage: str) -> None:
    """CloudWatch knows a REST API by the name that it was deployed with, and Chalice deploys it with the app's.

    The functions' names are not affected: they come from config.json.
    """
    app.app_name = Names(stage).stack


def run_deployer(project: Path, stage: str, botocore_session: Any, *, deleting: bool) -> None:
    """Does `chalice deploy` or `chalice delete` in this process, and indents what it prints."""
    from chalice.cli.factory import CLIFactory
    from chalice.utils import UI

    class Indented(UI):
        def write(self, msg: str) -> None:
            super().write(f"      {msg}")

    factory, ui = CLIFactory(str(project)), Indented()
    config = factory.create_config_obj(chalice_stage_name=stage)
    # The packager would say on stdout that it is building the zip again.
    with _unwrapped_errors(), redirect_stdout(StringIO()):
        if deleting:
            deployer = factory.create_deletion_deployer(botocore_session, ui)
        else:
            name_rest_api(config.chalice_app, stage)
            deployer = factory.create_default_deployer(botocore_session, config, ui)
        deployer.deploy(config, chalice_stage_name=stage)


@dataclass(frozen=True)
class Command:
    """A `chalice` command that is running. `options` are by name, such as `stage` and `profile`."""

    name: str
    project: Path
    options: dict[str, Any]

    def run_again(self) -> None:
        """Runs it from its start. It does not import app.py a second time."""
        import click

        context = click.get_current_context()
        with _unwrapped_errors():
            context.invoke(context.command, **self.options)


def running_command() -> Command | None:
    """The `chalice` command that is importing app.py, if one is."""
    import click

    context = click.get_current_context(silent=True)
    if context is None:
        return None
    return Command(str(context.command.name), Path(context.obj["project_dir"]), context.params)


@contextmanager
def _unwrapped_errors() -> Iterator[None]:
    """Raises botocore's own error in place of the deployer's, which hides it in paragraphs of advice."""
    from botocore.exceptions import BotoCoreError, ClientError
    from chalice.deploy.deployer import ChaliceDeploymentError

    try:
        yield
    except ChaliceDeploymentError as error:
        cause = getattr(error.original_error, "original_error", error.original_error)
        if isinstance(cause, BotoCoreError | ClientError):
            raise cause from None
        raise CommandError(f"Chalice failed: {' '.join(str(cause).split())}") from error


def _packager() -> Any:
    from chalice.deploy.packager import DependencyBuilder, LambdaDeploymentPackager
    from chalice.utils import UI, OSUtils

    return LambdaDeploymentPackager(OSUtils(), DependencyBuilder(OSUtils()), UI(out=StringIO()))


def _runtime() -> str:
    from chalice.config import Config

    return Config().lambda_python_version

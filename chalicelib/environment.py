"""A deployed function's settings: its stage from its own name, and the rest from one read of Secrets Manager.

Nothing is configured in .chalice/config.json, so `chalice deploy` ships any stage as it is.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from chalicelib.settings import DiscordApp, Settings
from chalicelib.store.errors import UnavailableError
from chalicelib.store.table import Table

APP = "deathroll"
SWEEP_SUFFIX = "-sweep"


@dataclass(frozen=True)
class Names:
    """What a stage's parts are called. Chalice names the functions, and .chalice/stack.yaml the others."""

    stage: str

    @staticmethod
    def of_function(name: str) -> "Names":
        return Names(name.removeprefix(f"{APP}-").removesuffix(SWEEP_SUFFIX))

    @property
    def stack(self) -> str:
        return f"{APP}-{self.stage}"

    table = api_function = stack

    @property
    def sweep_function(self) -> str:
        return self.api_function + SWEEP_SUFFIX

    @property
    def secret(self) -> str:
        return f"{APP}/{self.stage}"


def from_environment() -> tuple[Settings, Table]:
    names, region = Names.of_function(os.environ["AWS_LAMBDA_FUNCTION_NAME"]), os.environ["AWS_REGION"]
    table = Table(names.table, region)
    config = Config(connect_timeout=1, read_timeout=2, retries={"total_max_attempts": 3, "mode": "standard"})
    try:
        client = table.session.create_client("secretsmanager", region, config=config)
        fields = json.loads(client.get_secret_value(SecretId=names.secret)["SecretString"])
    except (BotoCoreError, ClientError) as error:
        code = error.response["Error"].get("Code") if isinstance(error, ClientError) else type(error).__name__
        cause = f"Secrets Manager: {code}. Has `deathroll prepare --stage {names.stage}` been run?"
        raise UnavailableError(cause) from None
    return settings_of(names, region, fields), table


def settings_of(names: Names, region: str, fields: Mapping[str, str]) -> Settings:
    """`fields` is the stage's secret. Only the generated `secret` is always in it."""
    client_id = fields.get("discord_client_id")
    discord = DiscordApp(client_id, fields["discord_client_secret"]) if client_id else None
    return Settings(names.table, fields["secret"].encode(), region, site_url=fields.get("site_url"), discord=discord)

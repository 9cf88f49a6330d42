"""A stage's AWS session and clients, and AWS's errors as one-line messages."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import boto3
import botocore.exceptions as failures
import botocore.session
from botocore.config import Config
from botocore.parsers import ResponseParserError

from chalicelib.db.dynamodb import Credentials, DynamoStore
from chalicelib.environment import Names
from deathroll.errors import CommandError

_MISSING = {"NoSuchBucket", "NoSuchEntity", "NotFoundException", "ResourceNotFoundException"}
_DENIED = {"AccessDenied", "AccessDeniedException", "AuthorizationError", "UnauthorizedOperation"}
_BAD_CREDENTIALS = {
    "ExpiredToken",
    "ExpiredTokenException",
    "InvalidAccessKeyId",
    "InvalidClientTokenId",
    "SignatureDoesNotMatch",
    "UnrecognizedClientException",
}


class Unconfigured(CommandError):
    """This machine does not say which account or region to use."""


class Stage:
    def __init__(self, name: str, profile: str | None = None, region: str | None = None) -> None:
        self.name = name
        self.names = Names(name)
        self.profile = profile
        self.botocore_session = botocore.session.Session(profile=profile)  # Chalice's deployer takes no other kind.
        self.session = boto3.Session(botocore_session=self.botocore_session)
        # The AWS CLI reads AWS_REGION, and boto3 does not.
        self.region: str = region or os.getenv("AWS_REGION") or self.session.region_name
        if self.session.get_credentials() is None:
            raise Unconfigured("No AWS credentials were found. Run `aws configure`, or name a profile with --profile.")
        if not self.region:
            raise Unconfigured("No AWS region is set. Set AWS_DEFAULT_REGION, such as to us-east-1.")
        self.region = self.region.strip().lower()  # Or AWS would find fault with the signature.
        self.botocore_session.set_config_variable("region", self.region)
        # API Gateway allows only a few changes a minute, so be patient.
        self.botocore_session.set_default_client_config(Config(retries={"mode": "standard", "max_attempts": 8}))
        self.client: Callable[[str], Any] = cache(self.session.client)
        self.account: str = self.client("sts").get_caller_identity()["Account"]

    def store(self) -> DynamoStore:
        """The stage's table, with the owner's credentials."""
        found = self.session.get_credentials().get_frozen_credentials()
        credentials = Credentials(found.access_key, found.secret_key, found.token)
        return DynamoStore(self.names.table, self.region, credentials=credentials)

    def __str__(self) -> str:
        return f"stage {self.name} (account {self.account}, {self.region})"


def if_there(call: Callable[..., dict[str, Any]], **arguments: object) -> dict[str, Any] | None:
    """The reply to an AWS call, or None when the thing that it names does not exist."""
    try:
        return call(**arguments)
    except failures.ClientError as error:
        code, message = _code_and_message(error)
        if code in _MISSING or (code == "ValidationError" and "does not exist" in message):
            return None
        raise


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except failures.ClientError as error:
        code, message = _code_and_message(error)
        if code in _BAD_CREDENTIALS:
            raise CommandError(f"AWS does not accept your credentials ({code}). Renew them and try again.") from error
        if code in _DENIED:
            raise CommandError(f"Your AWS identity has no permission for {error.operation_name}: {message}") from error
        raise CommandError(f"AWS refused {error.operation_name} ({code}): {message}") from error
    except failures.BotoCoreError as error:
        raise CommandError(f"Cannot use AWS: {one_line(error)}") from error
    except ResponseParserError as error:
        raise CommandError("The reply did not come from AWS. Check the network, its proxy and the region.") from error


def one_line(text: object) -> str:
    return " ".join(str(text).split())


def _code_and_message(error: Any) -> tuple[str, str]:
    details = error.response.get("Error", {})
    return details.get("Code", ""), one_line(details.get("Message", ""))

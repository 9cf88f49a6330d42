"""The functions' roles, which also say where a stage is: IAM has one set of names for all regions."""

import json
from typing import Any

from chalice.constants import LAMBDA_TRUST_POLICY

from tavern.deploy.stage import Stage, if_there
from tavern.errors import CommandError

_HANDLERS = ("sweep", "api_handler")
_MARK = "A function of Deathroll, in "


def claim(stage: Stage) -> None:
    """Makes them ahead of Chalice, which adds their policy. So a lack of IAM rights shows before the long wait."""
    check_region(stage)
    for handler in _HANDLERS:
        if _get(stage, handler) is None:
            stage.client("iam").create_role(
                RoleName=_name(stage, handler),
                AssumeRolePolicyDocument=json.dumps(LAMBDA_TRUST_POLICY),
                Description=_MARK + stage.region,
            )


def check_region(stage: Stage) -> None:
    for handler in _HANDLERS:
        if (role := _get(stage, handler)) and (region := _region(stage, role)) != stage.region:
            raise CommandError(
                f"Stage {stage.name} is in {region}, not {stage.region}. Use that region, or another stage's name."
            )


def find(stage: Stage, handler: str) -> dict[str, Any] | None:
    """Never another region's, whose functions would stop if it were deleted."""
    role = _get(stage, handler)
    return role if role and _region(stage, role) == stage.region else None


def _get(stage: Stage, handler: str) -> dict[str, Any] | None:
    reply = if_there(stage.client("iam").get_role, RoleName=_name(stage, handler))
    return reply and reply["Role"]


def _name(stage: Stage, handler: str) -> str:
    return f"{stage.names.stack}-{handler}"


def _region(stage: Stage, role: dict[str, Any]) -> str:
    return str(role.get("Description", "")).partition(_MARK)[2] or stage.region

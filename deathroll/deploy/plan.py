"""What a deploy would do, for `--dry-run`, and what the owner should know before it starts."""

from contextlib import suppress

from botocore.exceptions import ClientError

from deathroll import page_files
from deathroll.deploy import record, stack
from deathroll.deploy.apis import Apis
from deathroll.deploy.limits import concurrency_for
from deathroll.deploy.stage import Stage
from deathroll.errors import CommandError
from deathroll.files import project_folder

SHIELD_PRICE = "The shield costs $7 a month, and $0.70 a million requests."


def notes(stage: Stage | None, options: dict[str, str]) -> list[list[str]]:
    """Some lines for each step of the deploy. Without a stage, they are for a first deploy."""
    before = remembered(stage)
    parts = [part["resource_type"] for part in record.resources(stage, Apis())] if stage else []
    files = page_files.layout(project_folder() / "web", "")
    changes = ["update the stack where it differs from the template" if before else "create the stack"]
    if stage and stack.has_table(stage):
        changes.append("keep the table and the secret that are there")
    changes += [f"set {name} to {value or 'none'}" for name, value in options.items() if value != before.get(name)]
    return [
        ["from app.py, chalicelib/ and requirements.txt"],
        changes,
        ["update the functions" if "lambda_function" in parts else "create the functions"],
        [f"{len(files)} files, {sum(len(file.body) for file in files) // 1024} KiB; earlier versions stay"],
        ["the page, a script, /api/health, a board, the cookie"],
    ]


def check_options(stage: Stage | None, options: dict[str, str]) -> None:
    """Refuses options that do not fit those that the stage remembers, and states the shield's price."""
    wanted = remembered(stage) | options
    if wanted.get("Budget") and not wanted.get("AlarmEmail"):
        raise CommandError("A budget needs somebody to mail. Give --alarm-email too, or `--budget none`.")
    if wanted.get("Shield") == "yes":
        print(f"{SHIELD_PRICE} --no-shield turns it off.")


def warn_of_low_concurrency(stage: Stage, rate: int) -> None:
    needed = concurrency_for(rate)
    with suppress(ClientError):  # An identity that may not read the quota can still deploy.
        quota = stage.client("lambda").get_account_settings()["AccountLimit"]["UnreservedConcurrentExecutions"]
        if quota < needed:
            print(
                f"Warning: Lambda may run {quota} functions at once in this account, and --rate {rate} needs "
                f'{needed}. Raise "Concurrent executions" in Service Quotas, or a crowd will get errors.'
            )


def remembered(stage: Stage | None) -> dict[str, str]:
    found = stack.find(stage) if stage else None
    return found.parameters if found and not found.unusable else {}

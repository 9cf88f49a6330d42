"""What each command does, in order. Every step looks before it acts, so any command can be repeated or resumed."""

import shlex
from collections.abc import Callable

from tavern.deploy import functions, package, rest_api, roles, secret, site, smoke, stack
from tavern.deploy.stage import Stage, if_there
from tavern.files import checkout, project_folder

CALLBACK = "/api/auth/discord/callback"
PREPARED = "table, secret, logs, alarms and a throttled API"

DEPLOY = (
    "Build the Lambda zip",
    "Bring the stack up to date: table, secret, logs, alarms, bucket, CloudFront",
    "Run chalice deploy: API, sweep, schedule, roles",
    "Upload the site's files",
    "Run the smoke test",
)


def deploy(stage: Stage, options: dict[str, str]) -> None:
    roles.check_region(stage)
    print(f"Deploying {stage}. A first deploy waits several minutes for CloudFront.")
    step = _counter(DEPLOY)
    with package.scratch_project() as project:
        step()
        package.build(project)
        step()
        made = make_stack(stage, options | {"Site": "yes"})
        api_id, site_url = made.parameters["ApiId"], made.site_url
        assert site_url is not None
        secret.change(stage, site_url=site_url)
        step()
        functions.deploy(stage, project, api_id)
    rest_api.throttle(stage, api_id, made.rate)
    functions.reload_settings(stage)
    functions.share_record(stage, api_id)
    step()
    files = site.layout(project_folder() / "web", site_url)
    site.upload(stage, made.outputs["Bucket"], files)
    step()
    signs_in = "discord_client_id" in secret.read(stage)[0]
    smoke.check(f"https://{made.outputs['Host']}", site_url, files, site_url + CALLBACK if signs_in else None)

    print(f"\nDeathroll is open at {site_url}\nDiscord redirect to register: {site_url}{CALLBACK}")
    if domain := made.parameters["Domain"]:
        print(f"DNS: point {domain} at {made.outputs['Host']} with a CNAME or alias record.")
    if not signs_in:
        print(f"Sign-in is off until you run: deathroll discord --stage {stage.name}")
    if not made.parameters["AlarmEmail"]:
        print("The alarms mail nobody until you deploy with --alarm-email.")


def show_plan(stage: Stage | None, options: dict[str, str]) -> None:
    """Reads, and changes nothing. Without a stage it shows a first deploy."""
    if stage:
        roles.check_region(stage)
    found = stack.find(stage) if stage else None
    if found and found.wrecked:
        found = None
    before = found.parameters if found else {}
    parts = [part["resource_type"] for part in functions.record(stage, None)] if stage else []
    files = site.layout(project_folder() / "web", "")
    stack_notes = ["update the stack where it differs from the template" if found else "create the stack"]
    if stage and stack.has_table(stage):
        stack_notes.append("keep the table and the secret that are there")
    for name, value in options.items():
        if value != before.get(name):
            stack_notes.append(f"set {name} to {value or 'none'}")
    notes = (
        ["from app.py, chalicelib/ and requirements.txt"],
        stack_notes,
        ["update the functions" if "lambda_function" in parts else "create the functions"],
        [f"{len(files)} files, {sum(len(file.body) for file in files) // 1024} KiB; earlier versions stay"],
        ["the page, a script, /api/health, a board, the cookie"],
    )
    step = _counter(DEPLOY)
    for lines in notes:
        step()
        print("\n".join(f"      {line}" for line in lines))
    print("\nNothing was changed.")


def prepare(stage: Stage, options: dict[str, str]) -> None:
    print(f"Preparing {stage}: {PREPARED}.", flush=True)
    api_id = make_stack(stage, options).parameters["ApiId"]
    command = f"AWS_DEFAULT_REGION={stage.region} chalice deploy --stage {stage.name}"
    if stage.session.profile:
        command += f" --profile {shlex.quote(stage.session.profile)}"
    print(f"\nTo ship the API, in {checkout() or 'a checkout'}:")
    print(f"    {command}\nThe API's address: {rest_api.url(stage, api_id)}")


def set_discord(stage: Stage, client_id: str | None, client_secret: str | None) -> None:
    secret.change(stage, discord_client_id=client_id, discord_client_secret=client_secret)
    functions.reload_settings(stage)
    site_url = secret.read(stage)[0].get("site_url")
    if client_id is None:
        print("Sign-in is off.")
    elif site_url:
        print(f"Sign-in is on. The Discord application must list the redirect {site_url}{CALLBACK}")
    else:
        print(f"Saved. Sign-in begins once the stage has a site: deathroll deploy --stage {stage.name}")


def is_there(stage: Stage) -> bool:
    looks = (stack.find, stack.has_table, secret.exists, rest_api.find, lambda stage: functions.record(stage, None))
    return any(look(stage) for look in looks)


def destroy(stage: Stage, *, delete_data: bool) -> None:
    last = "Delete the stack, the table and the secret" if delete_data else "Shrink the stack to the table and secret"
    step = _counter(("Run chalice delete", "Empty the site's bucket", last))
    found = stack.settled(stage)
    step()
    # The APIs go first, while the function's policy still says which they are.
    for api_id in rest_api.find(stage, found.parameters["ApiId"] if found else ""):
        print(f"      Deleting Rest API: {api_id}", flush=True)
        stage.client("apigateway").delete_rest_api(restApiId=api_id)
    with package.scratch_project() as project:
        functions.delete(stage, project)
    functions.share_record(stage, None)
    step()
    stack.empty_bucket(stage)
    step()
    if delete_data:
        stack.delete(stage)
        if if_there(stage.client("dynamodb").delete_table, TableName=stage.names.table):
            stage.client("dynamodb").get_waiter("table_not_exists").wait(TableName=stage.names.table)
        secret.delete(stage)
        print(f"\nStage {stage.name} is gone. DynamoDB keeps a last backup of the table for 35 days.")
        return
    if found and found.wrecked:
        stack.delete(stage)
    elif found:
        stack.apply(stage, {"ApiId": "", "Site": "no"})
    if secret.exists(stage):
        secret.restore(stage)
        secret.change(stage, site_url=None)
    print(f"\nStage {stage.name} is closed. Its players' data and secret are kept, for its next deploy.")


def make_stack(stage: Stage, changes: dict[str, str]) -> stack.Stack:
    roles.claim(stage)
    found = stack.find(stage)
    api_id = rest_api.ensure(stage, found.parameters["ApiId"] if found else "")
    made = stack.apply(stage, changes | {"ApiId": api_id})
    rest_api.throttle(stage, api_id, made.rate)
    functions.share_record(stage, api_id)
    return made


def _counter(titles: tuple[str, ...]) -> Callable[[], None]:
    lines = (f"[{number}/{len(titles)}] {title}" for number, title in enumerate(titles, 1))
    return lambda: print(next(lines), flush=True)

"""Writes build/api.d.ts, the page's types for the API, from the OpenAPI document. `npm run types` runs it first."""

import json
import subprocess
from pathlib import Path

from app import app
from chalicelib.routes.openapi import describe

ROOT = Path(__file__).parents[1]
# It needs an older TypeScript than the page's, so it is installed apart.
GENERATOR = ROOT / "tests/clients/node_modules/.bin/openapi-typescript"
OPTIONS = ["--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"]


def main() -> None:
    if not GENERATOR.exists():
        raise SystemExit("openapi-typescript is missing. Run: npm ci --prefix tests/clients")
    document = describe(app, "cookie")
    # An event leaves out what it lacks, so none of its fields is ever null.
    for field in document["components"]["schemas"]["Event"]["properties"].values():
        if "anyOf" in field:
            field["anyOf"].remove({"type": "null"})
    types = subprocess.check_output([GENERATOR, *OPTIONS], input=json.dumps(document), encoding="utf-8")
    (ROOT / "build").mkdir(exist_ok=True)
    # The API has a `Record` of its own, which hides TypeScript's.
    (ROOT / "build/api.d.ts").write_text(types.replace("Record<", "globalThis.Record<"), encoding="utf-8")


if __name__ == "__main__":
    main()

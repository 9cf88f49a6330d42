"""Requests and replies, as the parts of the local server hand them to each other."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from tavern.problems import PROBLEM_JSON, problem_body


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    """The path and query, still percent-encoded."""
    headers: dict[str, str]
    """By lower-case name."""
    body: bytes = b""

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.target.partition("?")[2]))

    @property
    def form(self) -> dict[str, str]:
        return dict(parse_qsl(self.body.decode(errors="replace")))


@dataclass(frozen=True)
class Reply:
    status: int
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""


def json_reply(status: int, value: object, content_type: str = "application/json") -> Reply:
    return Reply(status, [("Content-Type", content_type), ("Cache-Control", "no-store")], json.dumps(value).encode())


def problem(status: int, code: str, detail: str) -> Reply:
    return json_reply(status, problem_body(status, code, detail), PROBLEM_JSON)


def wrong_method(allowed: Iterable[str]) -> Reply:
    methods = ", ".join(sorted(allowed))
    reply = problem(405, "method_not_allowed", f"This address takes only {methods}.")
    reply.headers.append(("Allow", methods))
    return reply


def redirect(location: str) -> Reply:
    return Reply(302, [("Location", location), ("Cache-Control", "no-store")])

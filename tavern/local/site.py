"""S3 and CloudFront: the files of web/, read afresh each time so that an edit shows on reload."""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from tavern.headers import content_type
from tavern.local.messages import Reply, Request, wrong_method

_COMPRESSIBLE = re.compile("^text/|json|xml")
_GZIP_WELCOME = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class Site:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def respond(self, request: Request) -> Reply:
        if request.method != "GET":
            return wrong_method(["GET", "HEAD"])
        if file := self._find("/index.html" if request.path == "/" else request.path):
            return file_reply(request, file)
        if file := self._find("/404.html"):
            return Reply(404, [("Content-Type", content_type(file))], file.read_bytes())
        return Reply(404, [("Content-Type", "text/plain; charset=utf-8")], b"Nothing here. The tavern is at /\n")

    def _find(self, path: str) -> Path | None:
        names = unquote(path).split("/")[1:]
        if any(not name or name.startswith(".") for name in names):
            return None
        try:
            file = self._folder.joinpath(*names).resolve()
            return file if file.is_relative_to(self._folder) and file.is_file() else None
        except (OSError, ValueError):  # A name too long for the file system, or with a NUL in it.
            return None


def file_reply(request: Request, file: Path) -> Reply:
    body, kind = file.read_bytes(), content_type(file)
    tag = f'"{hashlib.sha256(body).hexdigest()[:20]}"'
    headers = [("ETag", f"W/{tag}"), ("Cache-Control", "no-cache"), ("Vary", "Accept-Encoding")]
    if tag in request.headers.get("if-none-match", ""):
        return Reply(304, headers)
    if _COMPRESSIBLE.search(kind) and _GZIP_WELCOME.search(request.headers.get("accept-encoding", "")):
        body = _compressed(body)
        headers.append(("Content-Encoding", "gzip"))
    return Reply(200, [("Content-Type", kind), *headers], body)


@lru_cache(maxsize=256)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)

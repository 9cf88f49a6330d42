"""Serves web/ as a stage's bucket would. Each load of the page looks for edits, so that they show on reload."""

import hashlib
import threading
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from deathroll.page_files import File, layout, sources

# For a tab that asks for a script by no version, and so cannot tell that it is out of date. The new page says why.
_RELOAD = File(
    "reload.js", b'history.replaceState({said:""},"");location.reload();await new Promise(()=>{})', "no-store"
)


class Site:
    """Only the present version is kept. A tab that asks for an older one gets a 404, and reloads."""

    def __init__(self, web: Path, site_url: str) -> None:
        self._web, self._site_url = web, site_url
        self._lock = threading.Lock()
        self._seen: set[tuple[str, int, int]] = set()
        self._files: dict[str, File] = {}

    def serve(self, request: Request) -> Response:
        key = request.path_params["key"] or "index.html"
        if key.endswith(".html") or not self._files:
            self._read_if_edited()
        is_loose_script = key.endswith(".js") and not key.startswith("v/")
        if not (file := self._files.get(key, _RELOAD if is_loose_script else None)):
            raise HTTPException(404)
        tag = f'"{hashlib.sha256(file.body).hexdigest()[:16]}"'
        headers = {"Cache-Control": file.cache_control, "ETag": f"W/{tag}"}  # Weak, since it may go out compressed.
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(file.body, headers={**headers, "Content-Type": file.content_type})

    def _read_if_edited(self) -> None:
        with self._lock:
            seen = {(each.path, each.stat().st_ctime_ns, each.stat().st_mtime_ns) for each in sources(self._web)}
            if seen != self._seen:
                self._files = {file.key: file for file in layout(self._web, self._site_url)}
                self._seen = seen

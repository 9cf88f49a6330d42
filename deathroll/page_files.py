"""Lays web/ out at the addresses that it is served from, by the local server and by a stage alike.

All but a few files go under /v/<hash of them all>/ and never change. A page names one version, so a browser may keep
those for good, and nobody gets a mix of old and new scripts.
"""

import hashlib
import html
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from deathroll.headers import content_type

FOREVER = "public, max-age=31536000, immutable"
REVALIDATE = "no-cache"

# Others keep these addresses for longer than a version lasts: crawlers, chats, and a browser's list of workers.
_FIXED_ADDRESSES = {"favicon.ico", "robots.txt", "art/preview.jpg", "shell/notification-worker.js"}
_LINK = re.compile(r"""(?P<before>\s(?P<attribute>href|src|content)=(?P<quote>["']))(?P<url>.*?)(?P=quote)""")


@dataclass(frozen=True)
class File:
    key: str
    body: bytes
    cache_control: str

    @property
    def content_type(self) -> str:
        return content_type(PurePosixPath(self.key))


def sources(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    """Neither hidden files nor links, which could lead out of the folder."""
    for entry in os.scandir(folder):
        if entry.name.startswith(".") or entry.is_symlink():
            continue
        yield from sources(entry.path) if entry.is_dir() else [entry]


def layout(web: Path, site_url: str) -> list[File]:
    bodies = dict(sorted((path.relative_to(web).as_posix(), path.read_bytes()) for path in map(Path, sources(web))))
    pages = {name: body for name, body in bodies.items() if "/" not in name and name.endswith(".html")}
    assets = {name: body for name, body in bodies.items() if name not in pages}
    listing = "".join(f"{hashlib.sha256(body).hexdigest()} {name}\n" for name, body in assets.items())
    version = f"v/{hashlib.sha256(listing.encode()).hexdigest()[:12]}"
    keys = {name: name if name in _FIXED_ADDRESSES else f"{version}/{name}" for name in assets}

    def served(link: re.Match[str]) -> str:
        address = link["url"].removeprefix("./").removeprefix("/")
        name = unquote(re.split(r"[?#]", address)[0])
        if name not in assets:
            return link[0]
        # A `content` is a link preview's image, which whoever draws the preview needs in full.
        origin = html.escape(site_url) if link["attribute"] == "content" else ""
        return f"{link['before']}{origin}/{keys[name].removesuffix(name)}{address}{link['quote']}"

    return [
        *(File(key, assets[name], REVALIDATE if key == name else FOREVER) for name, key in keys.items()),
        *(File(name, _LINK.sub(served, body.decode()).encode(), REVALIDATE) for name, body in pages.items()),
    ]

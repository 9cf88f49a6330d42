"""Lays web/ out for the site's bucket, and uploads it.

Everything but the pages goes under /v/<hash of it all>/ and never changes. A page names one version, so nobody gets a
mix of old and new scripts, and old versions stay for the pages that are still open.
"""

import hashlib
import html
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from deathroll.deploy.stage import Stage, if_there
from deathroll.headers import content_type, security_headers

FOREVER = "public, max-age=31536000, immutable"
REVALIDATE = "no-cache"

_FIXED_ADDRESSES = {"favicon.ico", "robots.txt"}
_LINK = re.compile(r"""(?P<before>\s(?P<attribute>href|src|content)=(?P<quote>["']))(?P<url>.*?)(?P=quote)""")


@dataclass(frozen=True)
class File:
    key: str
    body: bytes
    cache_control: str

    @property
    def content_type(self) -> str:
        return content_type(PurePosixPath(self.key))


def content_security_policy(socket_url: str) -> str:
    """What CloudFront should send: the local server's, and the host of the sockets."""
    return security_headers(f"wss://{urlsplit(socket_url).netloc}")["Content-Security-Policy"]


def layout(web: Path, site_url: str) -> list[File]:
    names = sorted(file.relative_to(web).as_posix() for file in web.rglob("*") if file.is_file())
    sources = {name: (web / name).read_bytes() for name in names if "/." not in f"/{name}"}
    pages = {name: body for name, body in sources.items() if "/" not in name and name.endswith(".html")}
    assets = {name: body for name, body in sources.items() if name not in pages}
    listing = "".join(f"{hashlib.sha256(body).hexdigest()} {name}\n" for name, body in assets.items())
    version = f"v/{hashlib.sha256(listing.encode()).hexdigest()[:12]}"

    def versioned(link: re.Match[str]) -> str:
        address = link["url"].removeprefix("./").removeprefix("/")
        if unquote(re.split(r"[?#]", address)[0]) not in assets:
            return link[0]
        # A `content` is a link preview's image, which whoever draws the preview needs in full.
        origin = html.escape(site_url) if link["attribute"] == "content" else ""
        return f"{link['before']}{origin}/{version}/{address}{link['quote']}"

    return [
        *(File(f"{version}/{name}", body, FOREVER) for name, body in assets.items()),
        *(File(name, body, REVALIDATE) for name, body in assets.items() if name in _FIXED_ADDRESSES),
        *(File(name, _LINK.sub(versioned, body.decode()).encode(), REVALIDATE) for name, body in pages.items()),
    ]


def upload(stage: Stage, bucket: str, files: list[File]) -> None:
    """The pages go last, so that none ever names a file that is not there yet."""
    client = stage.client("s3")
    listings = client.get_paginator("list_objects_v2").paginate(Bucket=bucket)
    there = {entry["Key"] for listing in listings for entry in listing.get("Contents", [])}

    def put(file: File) -> None:
        client.put_object(
            Bucket=bucket, Key=file.key, Body=file.body, ContentType=file.content_type, CacheControl=file.cache_control
        )

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(put, [file for file in files if file.cache_control == FOREVER and file.key not in there]))
        list(pool.map(put, [file for file in files if file.cache_control != FOREVER]))
    for dropped in {key for key in there if "/" not in key} - {file.key for file in files}:
        client.delete_object(Bucket=bucket, Key=dropped)


def empty(stage: Stage, bucket: str) -> None:
    """CloudFormation deletes only an empty bucket."""
    client = stage.client("s3")
    while (page := if_there(client.list_objects_v2, Bucket=bucket)) and "Contents" in page:
        keys = [{"Key": entry["Key"]} for entry in page["Contents"]]
        if client.delete_objects(Bucket=bucket, Delete={"Objects": keys}).get("Errors"):
            client.delete_object(Bucket=bucket, **keys[0])  # Raises what the batch only listed.

"""Reads links and codes as people paste them: among other words, percent-encoded, or with a chat's `'s` stuck on.

An id ends where its letters and digits do. `web/shell/links.js` reads them in the same way on the page.
"""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

LONGEST_TEXT = 4_000

_PLAIN = re.IGNORECASE | re.ASCII
_END = r"(?![0-9a-z])"
_SITE = r"(?P<scheme>https?://)?(?P<host>(?:\[::1\]|[a-z0-9][a-z0-9.-]*)(?::[0-9]{1,5})?)"
_ID = rf"(?P<id>[0-9a-f]{{20}}){_END}"
_PAGE_LINK = re.compile(rf"{_SITE}(?:[/?][^\s#]*)?#/?(?P<kind>replay|check|review|run|beat|t)/{_ID}", _PLAIN)
# Without CloudFront the API lies under a stage's name, or at the root.
_API_LINK = re.compile(rf"{_SITE}(?P<under>(?:/[\w-]+)*)/(?P<kind>runs|tables)/{_ID}", _PLAIN)
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:|$)", _PLAIN)
_INVITATION = re.compile(rf"(?<![0-9a-z])[0-9a-f]{{36}}{_END}", _PLAIN)
_CODE = re.compile(rf"[^0-9a-z]*([0-9a-z]{{3}})[^0-9a-z]{{0,3}}([0-9a-z]{{3}}){_END}", _PLAIN)


class Link(NamedTuple):
    """To a run or a table. `api` is the address of its site's API."""

    api: str
    id: str
    kind: str = "runs"


def link_in(text: str) -> Link | None:
    """Finds the link even in brackets, without its scheme, or in the middle of a shared text."""
    for word in _unescaped(text).split():
        if found := _PAGE_LINK.search(word) or _API_LINK.search(word):
            scheme = found["scheme"] or ("http://" if is_loopback(found["host"]) else "https://")
            under = found.groupdict().get("under", "/api")
            kind = "tables" if found["kind"].lower() in ("t", "tables") else "runs"
            return Link(f"{scheme}{found['host']}".lower() + under, found["id"].lower(), kind)
    return None


def seal_in(text: str, game: int) -> str | None:
    """The commitment that a link from Discord carries for that game of its table."""
    found = re.search(rf"[?&]seal{game}=([0-9a-f]{{64}}){_END}", _unescaped(text), _PLAIN)
    return found[1].lower() if found else None


def invitation_in(text: str) -> str | None:
    """An invitation's code, alone or in its link."""
    found = _INVITATION.search(_unescaped(text))
    return found[0].lower() if found else None


def code_in(text: str) -> str:
    """What was meant as a table's code, whether or not it is one."""
    text = unicodedata.normalize("NFKC", _unescaped(text))
    found = _CODE.match(text)
    return "".join(found.groups() if found else filter(str.isalnum, text)).upper()


def is_loopback(host: str) -> bool:
    return _LOOPBACK.match(host) is not None


def _unescaped(text: str) -> str:
    return unquote(text[:LONGEST_TEXT])

"""Messages, buttons and replies to interactions, as Discord's JSON."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

PRIVATE = 1 << 6
BUTTONS_IN_A_ROW = 5
LONGEST_LABEL = 80
LONGEST_PANEL = 4096
GOLD = 0xF2C14E

_MARKUP = re.compile(r"[\\*_~`|<>#@:\[\]()+./-]")
_CHANGES_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")

Json = dict[str, Any]


class _Part(IntEnum):
    ROW = 1
    BUTTON = 2
    TEXT_INPUT = 4
    LABEL = 18


class Callback(IntEnum):
    PONG = 1
    MESSAGE = 4
    UPDATE = 7
    MODAL = 9


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    SUCCESS = 3
    DANGER = 4
    LINK = 5


class Button(NamedTuple):
    """`target` is the `custom_id`, or a link's address."""

    label: str
    target: str
    style: Style = Style.PLAIN

    def json(self) -> Json:
        field = "url" if self.style is Style.LINK else "custom_id"
        return {"type": _Part.BUTTON, "style": self.style, "label": self.label[:LONGEST_LABEL], field: self.target}


class Message(NamedTuple):
    """`text` holds 2,000 characters, and `panel`, which is an embed, 4,096. Only the users in `pings` are pinged."""

    text: str
    rows: Sequence[Sequence[Button]] = ()
    panel: str = ""
    pings: Sequence[str] = ()

    def json(self, *, private: bool = False) -> Json:
        """Every part is there even if empty, since an update keeps the parts that it leaves out."""
        rows = [row[at : at + BUTTONS_IN_A_ROW] for row in self.rows for at in range(0, len(row), BUTTONS_IN_A_ROW)]
        return {
            "content": self.text,
            "embeds": [{"description": self.panel, "color": GOLD}] if self.panel else [],
            "components": [{"type": _Part.ROW, "components": [button.json() for button in row]} for row in rows],
            "allowed_mentions": {"parse": [], **({"users": list(self.pings)} if self.pings else {})},
            **({"flags": PRIVATE} if private else {}),
        }


class Reply(NamedTuple):
    """A new message, or with `Callback.UPDATE` the message whose button was pressed."""

    message: Message
    callback: Callback = Callback.MESSAGE
    private: bool = False

    def json(self) -> Json:
        return {"type": self.callback, "data": self.message.json(private=self.private)}


class Question(NamedTuple):
    """A dialog that asks for one line. The answer comes as an interaction with this `custom_id`."""

    custom_id: str
    title: str
    label: str
    longest: int

    def json(self) -> Json:
        line = {"type": _Part.TEXT_INPUT, "custom_id": "answer", "style": 1, "max_length": self.longest}
        parts = [{"type": _Part.LABEL, "label": self.label, "component": line}]
        return {"type": Callback.MODAL, "data": {"custom_id": self.custom_id, "title": self.title, "components": parts}}


def link(label: str, url: str) -> Button:
    return Button(label, url, Style.LINK)


def lines(*parts: str | None) -> str:
    """Joins the parts that are there."""
    return "\n".join(filter(None, parts))


def length(text: str) -> int:
    """Discord may count a character as two."""
    return len(text.encode("utf-16-le")) // 2


def escape(text: str) -> str:
    """Somebody's own words, on one line. They make no markup, mention or link, and do not turn the line round."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(_CHANGES_DIRECTION.sub("", text).split()))
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line)
    return f"\u2068{line}\u2069" if right_to_left else line


def relative_time(moment: datetime) -> str:
    """Discord shows it as "in 9 minutes", and keeps that current."""
    return f"<t:{int(moment.timestamp())}:R>"

"""Fields of requests, and parameters of paths."""

from typing import Annotated

from msgspec import Meta

_WORD = Meta(pattern="^[A-Za-z0-9_-]*$", max_length=64, title="text of at most 64 of A-Z, a-z, 0-9, _ and -")
ABOUT_BOARDS = Meta(description="`daily` lists dailies. `weekly` and `all-time` list each account's best Endless run.")

Word = Annotated[str, _WORD]
Version = Annotated[int, Meta(ge=0, description="The `version` you saw. With it, the move happens at most once.")]
Tag = Annotated[str, Meta(pattern="^[0-9a-f]{20}$", title="a player's `tag`, of 20 hex digits")]
Code = Annotated[str, Meta(description="A table's `code`, in any case, with or without spaces and hyphens.")]

"""Bodies and queries into typed structs: lenient about how a value is written, strict about what it is."""

import json
import re
from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from chalicelib.play.errors import BadRequestError, RefusalError

S = TypeVar("S", bound=msgspec.Struct)

LARGEST_BODY = 16 * 1024
YEARS = range(2000, 3000)
_LONGEST_NUMBER = 30
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(\.0{0,30})?")
_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_TRUTH = {"true": True, "false": False}


class TooLargeError(RefusalError):
    pass


def check_size(raw: bytes) -> None:
    if len(raw) > LARGEST_BODY:
        raise TooLargeError(f"The body is {len(raw)} bytes, and the limit is {LARGEST_BODY}.")


def parse_body(raw: bytes, shape: type[S]) -> S:
    """Whatever the Content-Type says, since `curl -d` calls everything a form."""
    if not raw.removeprefix(b"\xef\xbb\xbf").strip():
        return _struct({}, shape)
    try:
        fields = json.loads(raw, parse_float=Decimal, parse_int=Decimal, parse_constant=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        raise BadRequestError('The body is not JSON. Send an object, such as {"name": "value"}.') from None
    if not isinstance(fields, dict):
        raise BadRequestError('The body must be a JSON object, such as {"name": "value"}.')
    return _struct(fields, shape)


def parse_query(query: Mapping[str, str] | None, shape: type[S]) -> S:
    """Links gather parameters on their travels, so unknown ones are ignored, as are empty ones."""
    known = _fields(shape)
    return _struct({name: value for name, value in (query or {}).items() if name in known and value}, shape)


def parse_value(name: str, value: object, kind: Any) -> Any:
    return _reader(name, _type_info(kind))(value)


def _struct(given: dict[str, Any], shape: type[S], prefix: str = "") -> S:
    fields = _fields(shape, prefix)
    for name in given.keys() - fields.keys():
        takes = ", ".join(f"`{known}`" for known in fields) or "no fields"
        shown = name[:40].encode(errors="replace").decode()
        raise BadRequestError(f"Unknown field `{prefix}{shown}`. This takes {takes}.")
    values = {}
    for name, (field, read) in fields.items():
        if name in given:
            values[field.name] = read(given[name])
        elif field.required:
            raise BadRequestError(f"`{prefix}{name}` is missing. It must be {_described(field.type)}.")
    return shape(**values)


@cache
def _type_info(kind: Any) -> types.Type:
    return types.type_info(kind)


@cache
def _fields(shape: type, prefix: str = "") -> dict[str, tuple[types.Field, Callable[[Any], Any]]]:
    info = _type_info(shape)
    assert isinstance(info, types.StructType)
    return {field.encode_name: (field, _reader(prefix + field.encode_name, field.type)) for field in info.fields}


def _reader(name: str, kind: types.Type) -> Callable[[Any], Any]:
    bare, nullable = _bare(kind)

    def read(value: Any) -> Any:
        if value is None and nullable:
            return None
        try:
            return _read(name, bare, value)
        except (ValueError, LookupError):
            raise BadRequestError(f"`{name}` must be {_described(kind)}.") from None

    return read


def _bare(kind: types.Type) -> tuple[types.Type, bool]:
    """The type without its notes and its `| None`, and whether it had that."""
    if isinstance(kind, types.Metadata):
        return _bare(kind.type)
    if isinstance(kind, types.UnionType):
        (only,) = (member for member in kind.types if not isinstance(member, types.NoneType))
        return _bare(only)[0], True
    return kind, False


def _read(name: str, kind: types.Type, value: Any) -> Any:
    match kind, value:
        case types.IntType(), Decimal() | str():
            return _whole_number(kind, value)
        case types.BoolType(), bool() | str():
            return _TRUTH[str(value).strip().lower()]
        case types.StrType(), str():
            return _text(kind, value)
        case types.EnumType() | types.LiteralType(), str():
            return _words(kind)[_folded(value)]
        case types.DateType(), str():
            return _date(value)
        case types.StructType(), dict():
            return _struct(value, kind.cls, f"{name}.")
        case types.ListType() | types.VarTupleType(), list() if len(value) <= (kind.max_length or len(value)):
            items = map(_reader(name, kind.item_type), value)
            return list(items) if isinstance(kind, types.ListType) else tuple(items)
    raise ValueError


def _whole_number(kind: types.IntType, value: Decimal | str) -> int:
    if isinstance(value, str):
        _require(_NUMBER.fullmatch(value.strip()))
        value = Decimal(value.strip())
    _require(value.is_finite() and value.adjusted() < _LONGEST_NUMBER and value == value.to_integral_value())
    number = int(value)
    _require((kind.ge is None or number >= kind.ge) and (kind.le is None or number <= kind.le))
    return number


def _text(kind: types.StrType, value: str) -> str:
    value.encode()  # A lone surrogate is no text.
    _require((kind.min_length or 0) <= len(value) <= (kind.max_length or len(value)))
    _require(kind.pattern is None or re.fullmatch(kind.pattern, value))
    return value


def _date(value: str) -> date:
    parts = _DATE.fullmatch(value.strip())
    if parts is None or int(parts[1]) not in YEARS:
        raise ValueError
    return date(*map(int, parts.groups()))


def _words(kind: types.EnumType | types.LiteralType) -> dict[str, Any]:
    return {_folded(str(word)): word for word in (kind.cls if isinstance(kind, types.EnumType) else kind.values)}


def _folded(word: str) -> str:
    return word.strip().lower().replace("_", "-").replace(" ", "-")


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _described(kind: types.Type) -> str:
    """What a field must be, to finish the sentence "`name` must be ...". A pattern's `title` puts it in words."""
    match kind:
        case types.Metadata(extra_json_schema={"title": str(title)}):
            return title
        case types.Metadata(type=inner):
            return _described(inner)
        case types.UnionType(types=members):
            return _described(next(member for member in members if not isinstance(member, types.NoneType)))
        case types.IntType(ge=least, le=most):
            span = f" from {least} to {most}" if most is not None else f", {least} or more" if least is not None else ""
            return f"a whole number{span}"
        case types.StrType(max_length=longest):
            return f"text of at most {longest} characters" if longest else "text"
        case types.EnumType() | types.LiteralType():
            return "one of " + ", ".join(f'"{word}"' for word in _words(kind).values())
        case types.ListType(max_length=longest) | types.VarTupleType(max_length=longest):
            return f"a list of at most {longest}" if longest else "a list"
    return _PLAINLY[type(kind)]


_PLAINLY: dict[type, str] = {
    types.BoolType: "true or false",
    types.DateType: f"a date such as 2027-01-04, in the years {YEARS[0]} to {YEARS[-1]}",
    types.StructType: "an object",
}

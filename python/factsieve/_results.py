"""What all results share: JSON in one call."""

import dataclasses
from functools import cache
from typing import Any, TypeAlias, TypeVar

Record: TypeAlias = dict[str, Any]  # a JSON object

_SCALARS = frozenset({str, int, float, bool, type(None)})
R = TypeVar("R")
# Marks a field that format 1 did not have.
ADDED = {"added": True}


def to_plain(value: Any) -> Any:
    """Results as dicts and lists. A field whose metadata says `json=False` is left out."""
    kind: Any = type(value)
    if kind in _SCALARS:
        return value
    if hasattr(kind, "_fields"):
        return dict(zip(kind._fields, value, strict=True))
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {name: to_plain(getattr(value, name)) for name in _json_fields(kind)}
    return value


@cache
def _json_fields(kind: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if field.metadata.get("json", True)]


def dumps(plain: object, indent: int | None = None) -> str:
    import json

    text = json.dumps(plain, ensure_ascii=False, indent=indent)
    # A lone surrogate cannot be written as UTF-8, but its JSON escape can.
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def to_json(result: object, *, indent: int | None = None) -> str:
    """Any result, or a list of them, as JSON."""
    return dumps(to_plain(result), indent)


class Result:
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = to_plain(self)
        return plain

    def to_json(self, *, indent: int | None = None) -> str:
        return to_json(self, indent=indent)


def opens_format_1(kind: type[R]) -> type[R]:
    """Lets a dataclass be unpickled from a state without its `ADDED` fields, which then take their defaults."""
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]

    def restore(self: R, state: list[Any]) -> None:
        values = iter(state)
        for field in fields:
            is_stored = len(state) == len(fields) or not field.metadata.get("added")
            object.__setattr__(self, field.name, next(values) if is_stored else field.default)

    kind.__setstate__ = restore  # type: ignore[attr-defined]
    return kind

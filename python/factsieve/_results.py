"""What all results share: JSON in one call."""

import dataclasses
from functools import cache
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]  # a JSON object

_SCALARS = frozenset({str, int, float, bool, type(None)})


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

"""What all results share: JSON in one call."""

import dataclasses
from typing import Any


def to_plain(value: Any) -> Any:
    """Results as dicts and lists. A field whose metadata says `json=False` is left out."""
    if dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value) if field.metadata.get("json", True))
        return {name: to_plain(getattr(value, name)) for name in names}
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    return value


def to_json(result: object, *, indent: int | None = None) -> str:
    """Any result, or a list of them, as JSON."""
    import json

    text = json.dumps(to_plain(result), ensure_ascii=False, indent=indent)
    # A lone surrogate cannot be written as UTF-8, but its JSON escape can.
    return text.encode("utf-8", "backslashreplace").decode()


class Result:
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = to_plain(self)
        return plain

    def to_json(self, *, indent: int | None = None) -> str:
        return to_json(self, indent=indent)

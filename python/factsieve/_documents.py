"""The forms in which callers pass documents and sources, read into one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from factsieve._results import Result

CONTENT_KEYS = ("content", "original_content", "passage_text")


@dataclass(frozen=True, slots=True)
class Document(Result):
    """A document or source. `index` is the number by which a report's `[citation:N]` marks name it."""

    content: str
    title: str = ""
    url: str = ""
    index: int | None = None
    publish_time: str = ""


@dataclass(frozen=True, slots=True)
class Skipped(Result):
    """A document or source that could not be used, by its position."""

    position: int
    reason: str


class HasMetadata(Protocol):
    """A LangChain document or a LlamaIndex node."""

    @property
    def metadata(self) -> Mapping[str, Any]: ...


DocumentLike: TypeAlias = str | Document | Mapping[str, Any] | HasMetadata


def read_documents(items: Iterable[DocumentLike], name: str) -> tuple[list[Document], list[Skipped]]:
    """One `Document` for each item. An item with null content is empty, and is reported as skipped."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list of strings, Documents or mappings, not {type(items).__name__}")
    documents, skipped = [], []
    for position, item in enumerate(items):
        if isinstance(item, str):
            documents.append(Document(item))
            continue
        label = f"{name}[{position}]"
        content, details = _content_and_details(item, label)
        if content is None:
            skipped.append(Skipped(position, "its content is null"))
        elif not isinstance(content, str):
            raise TypeError(f"{label}: content must be a string, not {type(content).__name__}")
        title, url, published = details.get("title") or "", details.get("url") or "", details.get("publish_time") or ""
        documents.append(
            Document(content or "", str(title), str(url), _index(details.get("index"), label), str(published))
        )
    return documents, skipped


def _content_and_details(item: Any, label: str) -> tuple[object, Mapping[str, Any]]:
    if type(item) is dict and item.get("content"):  # the usual case, without the slow test for a Mapping
        return item["content"], item
    if isinstance(item, Mapping):
        contents = [item[key] for key in CONTENT_KEYS if key in item]
        if not contents:
            raise ValueError(f"{label} has none of the keys {', '.join(CONTENT_KEYS)}")
        return next(filter(None, contents), contents[0]), item
    if hasattr(item, "page_content"):  # LangChain, whose loaders call the address "source"
        return item.page_content, {"url": item.metadata.get("source"), **item.metadata}
    if hasattr(item, "get_content"):  # LlamaIndex
        return item.get_content(), {"title": item.metadata.get("file_name"), **item.metadata}
    if present := [key for key in CONTENT_KEYS if hasattr(item, key)]:
        keys = (*present, "title", "url", "index", "publish_time")
        return _content_and_details({key: getattr(item, key, None) for key in keys}, label)
    raise TypeError(f"{label} must be a string, a Document or a mapping, not {type(item).__name__}")


def _index(value: object, label: str) -> int | None:
    if value is None or value == "" or value != value:  # a data frame's missing value is NaN
        return None
    if not (digits := str(value).strip().removesuffix(".0")).isdecimal():
        raise ValueError(f"{label}: index must be a whole number, not {value!r}")
    return int(digits)

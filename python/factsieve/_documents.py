"""The forms in which callers pass documents and sources, read into one."""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from factsieve._checks import HUGE, is_null
from factsieve._results import ADDED, Result, opens_format_1

# Where DeepSearch, Tavily, Exa, Bocha and SearXNG put each part of a result.
CONTENT_KEYS = (
    "content",
    "original_content",
    "passage_text",
    "raw_content",
    "text",
    "summary",
    "snippet",
    "highlights",
)
TITLE_KEYS = ("title", "name")
DATE_KEYS = ("publish_time", "published_date", "publishedDate", "datePublished")
LIST_KEYS = ("sources", "documents", "classified_content", "results", "data", "webPages", "value")


@opens_format_1
@dataclass(frozen=True, slots=True)
class Document(Result):
    """A document or source. `index` is the number by which a report's `[citation:N]` marks name it."""

    content: str
    title: str = ""
    url: str = ""
    index: int | None = None
    publish_time: str = ""
    page_starts: tuple[int, ...] = field(default=(), metadata=ADDED)  # in `content`, for a PDF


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
    items = unwrapped(items)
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
        title, url, published = _first(details, TITLE_KEYS), _first(details, ("url",)), _first(details, DATE_KEYS)
        index, pages = _index(details.get("index"), label), _page_starts(details.get("page_starts"), label)
        documents.append(Document(content or "", title, url, index, published, pages))
    return documents, skipped


def unwrapped(response: Any) -> Any:
    """The list of results in a search engine's whole response. Anything else is returned as it is."""
    while type(response) is not list and isinstance(response, Mapping):
        inner = next((response[key] for key in LIST_KEYS if isinstance(response.get(key), list | Mapping)), None)
        if inner is None or any(isinstance(response.get(key), str) for key in CONTENT_KEYS):
            break
        response = inner
    return response.results if isinstance(getattr(response, "results", None), list) else response


def _is_blank(value: object) -> bool:
    return is_null(value) or not (len(value) if isinstance(value, Sized) else value)


def _first(details: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    for key in keys:
        if not _is_blank(value := details.get(key)):
            return str(value)
    return ""


def _content_and_details(item: Any, label: str) -> tuple[object, Mapping[str, Any]]:
    if type(item) is dict or isinstance(item, Mapping):  # the usual case, without the slow test for a Mapping
        if not (contents := [item[key] for key in CONTENT_KEYS if key in item]):
            raise ValueError(f"{label} has none of the keys {', '.join(CONTENT_KEYS)}")
        return _fullest(contents, item), item
    if hasattr(item, "page_content"):  # LangChain, whose loaders call the address "source"
        return item.page_content, {"url": item.metadata.get("source"), **_ours(item.metadata)}
    if hasattr(item, "get_content"):  # LlamaIndex
        return item.get_content(), {"title": item.metadata.get("file_name"), **_ours(item.metadata)}
    if any(hasattr(item, key) for key in CONTENT_KEYS):
        keys = (*CONTENT_KEYS, *TITLE_KEYS, *DATE_KEYS, "url", "index", "page_starts")
        return _content_and_details({key: getattr(item, key) for key in keys if hasattr(item, key)}, label)
    if is_null(item):
        return None, {}
    raise TypeError(f"{label} must be a string, a Document or a mapping, not {type(item).__name__}")


def _ours(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """A framework's metadata is anyone's, so a value that cannot mean what we would take it for is passed over."""
    kept = dict(metadata)
    for key, read in (("index", _index), ("page_starts", _page_starts)):
        try:
            read(kept.get(key), key)
        except ValueError:
            del kept[key]
    return kept


def _fullest(contents: list[Any], record: Mapping[str, Any]) -> object:
    """But a record that DeepSearch selected for one passage shows that passage."""
    if isinstance(passage := record.get("passage_text"), str) and passage.strip():
        return passage
    if isinstance(highlights := record.get("highlights"), list):
        contents = [*contents[:-1], "\n\n".join(map(str, highlights))]
    texts = [content for content in contents if isinstance(content, str)]
    first = None if is_null(contents[0]) else contents[0]
    return max(texts, key=len) if any(texts) else first


def _page_starts(value: Any, label: str) -> tuple[int, ...]:
    if _is_blank(value):
        return ()
    are_offsets = isinstance(value, list | tuple) and all(type(at) is int and 0 <= at < HUGE for at in value)
    if not are_offsets or sorted(value) != list(value):
        raise ValueError(f"{label}: page_starts must be a list of offsets in rising order")
    return tuple(value)


def _index(value: object, label: str) -> int | None:
    if is_null(value) or (isinstance(value, str) and not value):
        return None
    if not (digits := str(value).strip().removesuffix(".0")).isdecimal():
        raise ValueError(f"{label}: index must be a whole number, not {value!r}")
    return int(digits)

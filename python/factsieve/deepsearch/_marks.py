"""DeepSearch's `[source_tracer_result][title](address)` marks."""

import html
import re

from factsieve._results import Record
from factsieve.tracing.escaping import encode_address, is_harmless, one_line, percent_encoded

# What DeepSearch's checker takes for a file: a path from the root, a drive or a network share.
LOCAL_PATH = re.compile(r"/(?!/)|[A-Za-z]:[\\/]|\\\\[^\\/]+[\\/]+[^\\/]")
# It reads an address to the matching bracket, and a backslash escapes the next character.
PATH_PART = re.compile(r"\((?:\\[^()]|[^()\\])*\)|\\[^()]|[^()\\]|(?P<loose>.)")
ENTITY = re.compile(r"&#?\w+;")
MARKUP = re.compile(r"[<>\[\]|`]")


def write_mark(record: Record) -> str:
    """The mark of a record, whose title and address are made safe in place: DeepSearch's checker compares the two."""
    record["title"] = _as_text(ENTITY.sub(lambda found: html.unescape(found[0]), str(record.get("title") or "")))
    record["url"] = _address(str(record.get("url") or ""))
    label = re.sub(r"[\\\[\]()|*_`]", lambda found: f"&#{ord(found[0])};", record["title"] or _as_text(record["url"]))
    return f"[source_tracer_result][{label}]({record['url']})"


def _as_text(title: str) -> str:
    """DeepSearch shows a title both as it is and as Markdown, so only what could open a tag or an entity is escaped."""
    title = ENTITY.sub(
        lambda found: found[0] if html.unescape(found[0]) == found[0] else html.escape(found[0]), one_line(title)
    )
    return title.replace("<", "&lt;").replace(">", "&gt;") if re.search(r"<[^\s\d=]", title) else title


def _address(url: str) -> str:
    if not LOCAL_PATH.match(path := url.strip()):
        return encode_address(url) if is_harmless(url) else ""
    path = "".join(c if c.isprintable() and not MARKUP.match(c) else percent_encoded(c) for c in path)
    # A backslash before a bracket would escape it, so there the bracket is encoded, and the path keeps its folders.
    path = re.sub(r"(?<=\\)[()]", lambda found: percent_encoded(found[0]), path)
    return PATH_PART.sub(lambda part: percent_encoded(part[0]) if part["loose"] else part[0], path)

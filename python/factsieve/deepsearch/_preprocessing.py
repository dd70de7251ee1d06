"""What DeepSearch does to a report and its search records before it traces them."""

from collections.abc import Mapping
from typing import Any

from factsieve import _checks
from factsieve._results import Record
from factsieve.deepsearch._rules import DEFAULT
from factsieve.tracing.report import Report


def preprocess_report(report: str) -> tuple[str, str]:
    """The reference section, and the rest of the report, which ends so that the section can be appended again."""
    section = Report(report).references
    if section is None:
        return "", report
    before, after = report[: section.start], report[section.end :].strip("\r\n")
    return report[section.start : section.end], f"{before}{after}\n\n" if after.strip() else before


def preprocess_search_record(search_record: Mapping[str, Any], max_content_len: int) -> Record:
    """Drops incomplete and repeated records, splits long ones between sentences, and numbers them from 0."""
    limit = _checks.integer("max_content_len", max_content_len, 1)
    if not search_record.get("search_record"):
        return {}
    return {
        key: _numbered_parts(value, limit) if isinstance(value, list) else value for key, value in search_record.items()
    }


def _numbered_parts(records: list[Any], limit: int) -> list[Record]:
    complete = (
        r
        for r in records
        if isinstance(r, Mapping) and {"title", "url"} <= r.keys() and isinstance(r.get("content"), str)
    )
    distinct: dict[tuple[str, str, str], Mapping[str, Any]] = {}
    for record in complete:
        distinct.setdefault((str(record["url"]), str(record["title"]), record["content"]), record)
    parts: list[Record] = []
    for (_, _, content), record in distinct.items():
        start = 0
        while start == 0 or start < len(content):
            end = start + (DEFAULT.core.cut(content[start : start + limit + 200], limit) or limit)
            parts.append({**record, "content": content[start:end], "index": len(parts)})
            start = end
    return parts

"""Numbering sources, and writing or extending the reference list."""

import re

from factsieve._addresses import page_of
from factsieve._documents import Document
from factsieve.tracing.citations import Edit
from factsieve.tracing.escaping import escape_text, web_address
from factsieve.tracing.report import Report, is_chinese


class Bibliography:
    """Gives each source one number, in the order of first use, after those that the report already has."""

    def __init__(self, report: Report, sources: list[Document], listed: list[int | None], style: str) -> None:
        """`listed` has each source's number in the report's own list."""
        self._report, self._sources, self._style = report, sources, style
        self._section = None if style == "footnotes" else report.references
        self._new: dict[int, str] = {}
        self._marks_written = 0
        self._by_position: dict[int, tuple[int, str]] = {}
        # By address, or for a source without one, by its position.
        self._numbers: dict[str | int, int] = {}
        self.numbers = list(listed)
        if style == "footnotes":
            usable = {label[1:] for label, _ in report.definitions if label.startswith("^")}
        else:
            usable = {str(entry.number) for entry in self._section.entries} if self._section else set()
        for position, number in enumerate(listed):
            if number and str(number) in usable:
                self._numbers.setdefault(self._key(position), number)

    def _key(self, position: int) -> str | int:
        url = self._sources[position].url
        return page_of(url) or url or position

    def cite(self, position: int) -> tuple[int, str]:
        """The source's number, and the mark to write."""
        if position not in self._by_position:
            self._by_position[position] = self._enter(position)
        number, mark = self._by_position[position]
        self._marks_written += 1
        return number, f"[checked_citation:{self._marks_written - 1}]{mark}" if self._style == "deepsearch" else mark

    def _enter(self, position: int) -> tuple[int, str]:
        source = self._sources[position]
        address = web_address(source.url)
        key = self._key(position)
        if key not in self._numbers:
            self._numbers[key] = self._report.last_number + len(self._new) + 1
            title, place = escape_text(source.title), escape_text(source.url)
            plain = ", ".join(dict.fromkeys(filter(None, [title, place]))) or f"Source {position + 1}"
            self._new[self._numbers[key]] = f"[{title or place}]({address})" if address else plain
        number = self.numbers[position] = self._numbers[key]
        if self._style == "footnotes":
            return number, f"[^{number}]"
        return number, f"[[{number}]]({address})" if address else f"[{number}]"

    def edits(self) -> list[Edit]:
        """The insertion of the new entries, if there are any."""
        if not self._new:
            return []
        text = self._report.text
        newline = found[0] if (found := re.search(r"\r\n|\n|\r", text)) else "\n"
        label = {"links": "[{}] ", "footnotes": "[^{}]: ", "deepsearch": "[{}]. "}[self._style]
        if self._section:
            label, breaks = self._house_style(label)
            entries = "".join(breaks * newline + label.format(number) + entry for number, entry in self._new.items())
            return [Edit(self._section.end, self._section.end, entries)]
        blocks = [label.format(number) + entry for number, entry in self._new.items()]
        if self._style != "footnotes":
            blocks.insert(0, "## 参考文献" if is_chinese(text) else "## References")
        at = self._report.end
        present = 2 if text.endswith(2 * newline, 0, at) else text.endswith(newline, 0, at)
        return [Edit(at, at, (2 - present) * newline + (2 * newline).join(blocks) + (1 + (at < len(text))) * newline)]

    def _house_style(self, label: str) -> tuple[str, int]:
        """The label of the list's last entry as a pattern, and how many line breaks part its entries."""
        if not self._section or not self._section.entries:
            return label, 2
        text, (*earlier, last) = self._report.text, self._section.entries
        if not (opening := re.match(r"((?:[-*+] +)?[\[【]?)\d+([\]】]\.?|[.)、])", text[last.start : last.end])):
            return label, 2
        is_list = opening[1][:1] in ("", "-", "*", "+")
        is_tight = text.count("\n", earlier[-1].end, last.start) == 1 if earlier else is_list
        return f"{opening[1]}{{}}{opening[2]} ", 1 if is_tight else 2

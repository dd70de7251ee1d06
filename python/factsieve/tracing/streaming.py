"""Tracing a report while a model is still writing it."""

import re

from factsieve import _checks, _core
from factsieve.llm.conversation import Conversation, run
from factsieve.tracing import CITES, STYLES, insertion
from factsieve.tracing.matching import decide
from factsieve.tracing.pipeline import cite_sources, examine_report, trace
from factsieve.tracing.references import Bibliography
from factsieve.tracing.report import Report
from factsieve.tracing.resolution import Resolver
from factsieve.tracing.result import Traced
from factsieve.tracing.sources import Sources, prepared
from factsieve.tracing.statements import WORD

# A block longer than this is read again only once it has grown by half, which keeps the time linear.
LONG_BLOCK_CHARS = 4000
AFTER_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n\Z")
OPEN_FRONT_MATTER = re.compile(r"\ufeff?---(?!.*\n(?:---|\.\.\.) *\r?\n)", re.DOTALL)


class TraceStream:
    """Is fed a report in chunks of any size, and gives back each finished block with its marks.

    What `feed` and `close` return, joined, is `trace(report, sources).markdown`.
    """

    def __init__(self, sources: Sources, *, style: str = "links", cite: str = "supported") -> None:
        _checks.choice("style", style, STYLES)
        _checks.choice("cite", cite, CITES)
        self._sources, self._style, self._cite = prepared(sources), style, cite
        self._bibliography = Bibliography(Report(""), self._sources.documents, [None] * len(self._sources), style)
        self._read: list[str] = []
        self._written: list[str] = []
        self._pending: list[str] = []
        self._pending_chars = self._next_try = 0
        self._context: _core.Context | None = None
        self._is_holding = False
        self.result: Traced | None = None  # once it is closed

    def feed(self, chunk: str) -> str:
        """The blocks that this chunk has shown to be finished, or ""."""
        if self.result is not None:
            raise ValueError("the stream is closed")
        self._pending.append(_checks.text("chunk", chunk))
        self._pending_chars += len(chunk)
        if self._is_holding or "\n" not in chunk or self._pending_chars < self._next_try:
            return ""
        pending = "".join(self._pending)
        finished = self._finished(pending[: pending.rindex("\n") + 1])
        self._pending, self._pending_chars = [pending[len(finished) :]], len(pending) - len(finished)
        self._next_try = self._pending_chars * 3 // 2 if self._pending_chars > LONG_BLOCK_CHARS else 0
        return self._write(finished) if finished else ""

    def close(self) -> str:
        """The rest of the report, with its reference list."""
        if self.result is not None:
            raise ValueError("the stream is closed")
        self.result = trace("".join(self._read + self._pending), self._sources, style=self._style, cite=self._cite)
        written = "".join(self._written)
        if not self.result.markdown.startswith(written):
            raise ValueError(
                "the report brought references of its own after marks had been given out, so those no longer hold: "
                "show result.markdown in place of what was streamed"
            )
        return self.result.markdown[len(written) :]

    def _finished(self, lines: str) -> str:
        report = Report(lines, self._sources._scanner, self._context)
        # New numbers follow the report's own, which are known only at its end. So is whether a fence wraps it all.
        is_fenced = self._context is None and lines.lstrip("\ufeff \t\r\n").startswith(("```", "~~~"))
        self._is_holding = bool(report.last_number or report.references or report.definitions or is_fenced)
        if self._context is None and OPEN_FRONT_MATTER.match(lines):
            return ""
        finished = lines[: report.last_block]
        is_parted = AFTER_BLANK_LINE.search(finished[-80:]) and finished.strip() and WORD.search(lines, len(finished))
        return finished if is_parted and not self._is_holding else ""

    def _write(self, text: str) -> str:
        report = Report(text, self._sources._scanner, self._context)
        resolver = Resolver(report, self._sources.documents)
        examined = run(examine_report(report, resolver, self._sources, None, Conversation(None)), None)
        marks, _ = cite_sources(report, decide(examined, resolver, self._sources, self._cite), self._bibliography)
        self._context = report.context
        self._read.append(text)
        self._written.append(insertion.apply(text, marks))
        return self._written[-1]

"""DeepSearch's source tracer, in its result shapes, on factsieve's engine."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import Any

from factsieve import _checks, _core
from factsieve._documents import Document
from factsieve._results import Record
from factsieve.deepsearch._marks import write_mark
from factsieve.deepsearch._models import named_model
from factsieve.deepsearch._rules import warn
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.tracing import insertion
from factsieve.tracing.alignment import THRESHOLD, align
from factsieve.tracing.citations import Edit
from factsieve.tracing.examination import examine
from factsieve.tracing.judges import Panel
from factsieve.tracing.marks import MAX_MARKS_A_SENTENCE, Place, places, write_marks
from factsieve.tracing.matching import Decision, Link, decide
from factsieve.tracing.pipeline import examine_report
from factsieve.tracing.recognition import arecognize
from factsieve.tracing.report import Report
from factsieve.tracing.resolution import Resolver
from factsieve.tracing.sources import PreparedSources

UNKNOWN_MODEL = "DeepSearch has no model named {!r} in this context: pass llm="
CHART_CAPTION_END = r"\*\*\s*</div>"


class SourceTracer:
    """`algorithm_inputs` has the `report` and its `classified_content`.

    The model is `llm`, or else the one that its `llm_model_name` has in DeepSearch. Without one, the rules work alone.
    """

    def __init__(
        self, algorithm_inputs: Mapping[str, Any], llm: LLM | None = None, *, similarity_threshold: float = THRESHOLD
    ) -> None:
        if not isinstance(algorithm_inputs, Mapping):
            raise TypeError(f"algorithm_inputs must be a mapping, not {type(algorithm_inputs).__name__}")
        self._report = Report(_checks.text_or_none("report", algorithm_inputs.get("report")))
        self._records = algorithm_inputs.get("classified_content") or []
        self._similarity_threshold = _checks.share("similarity_threshold", similarity_threshold)
        name = algorithm_inputs.get("llm_model_name") or ""
        self._conversation = Conversation(llm or algorithm_inputs.get("llm") or named_model(name))
        if name and self._conversation.llm is None:
            self._conversation.complain("llm_model_name", UNKNOWN_MODEL.format(name))
            warn("the rules work alone: %s", UNKNOWN_MODEL.format(name))
        self._traced: tuple[PreparedSources, list[Decision]] | None = None

    @property
    def degraded(self) -> str | None:
        """Why some of the model's help is missing, when it failed."""
        return self._conversation.degraded

    def pre_check_origin_coverage(self) -> Record:
        """Whether the report has too few marks of its own: under 10 sentences, or under 30%."""
        if not self._report.text or not self._records:
            cited, total, reason = 0, 0, "no classified content" if self._report.text else "empty report"
        else:
            cited, total = self._report.coverage()
            reason = "coverage sufficient" if self._report.is_well_cited() else "coverage insufficient"
        return {
            "need_generate": reason == "coverage insufficient",
            "origin_count": cited,
            "total_sentences": total,
            "coverage": cited / total if total else 0.0,
            "reason": reason,
        }

    async def research_trace_source(self) -> None:
        """Finds sources for the report's claims, for `add_source_to_report` to write."""
        self._traced = await arun(self._research(), self._conversation.llm)

    def _research(self) -> Task[tuple[PreparedSources, list[Decision]]]:
        sources = _prepare(self._records)
        resolver = Resolver(self._report, sources.documents)
        examined = yield from examine_report(
            self._report, resolver, sources, None, self._conversation, self._similarity_threshold
        )
        return sources, decide(examined, resolver, sources, "supported")

    def add_source_to_report(self) -> Record:
        """The `modified_report`, and in `datas` one record for each of its marks, in order."""
        sources = self._traced[0] if self._traced else _prepare(self._records)
        decisions = self._traced[1] if self._traced else _checked_marks(self._report, sources)
        modified, records = _write(self._report, sources, decisions)
        return {"modified_report": modified, "datas": records}


def _checked_marks(report: Report, sources: PreparedSources) -> list[Decision]:
    resolver, marked = (
        Resolver(report, sources.documents),
        [sentence for sentence in report.sentences if sentence.marks],
    )
    return decide(
        run(examine(marked, resolver, sources, Panel(None, Conversation(None))), None), resolver, sources, None
    )


def _prepare(records: Iterable[Any]) -> PreparedSources:
    """A record that was selected for one passage may hold that passage and not the whole document, or both."""

    def whole(record: Any) -> Any:
        if not isinstance(record, Mapping):
            return record
        parts = [record.get(key) for key in ("content", "original_content", "passage_text")]
        texts = [part for part in parts if isinstance(part, str) and part.strip()]
        return {
            **{key: value for key, value in record.items() if key not in ("original_content", "passage_text")},
            "content": "\n\n".join(text for at, text in enumerate(texts) if not at or text not in texts[0]) or None,
        }

    sources = PreparedSources([whole(record) for record in records])
    for entry in sources.skipped:
        warn("source %d was skipped: %s", entry.position + 1, entry.reason)
    return sources


def _write(report: Report, sources: PreparedSources, decisions: Sequence[Decision]) -> tuple[str, list[Record]]:
    records: list[Record] = []
    wholes = _wholes(sources.documents)

    def mark_for(place: Place, link: Link) -> str:
        source, is_origin = sources.documents[link.match.source], place.start < place.end
        if is_origin and source.index is not None:
            source = replace(source, content=wholes[source.index])
        records.append(_record(source, _chunk(report, place), link.match.score, is_origin))
        return write_mark(records[-1])

    edits = write_marks(report.text, decisions, mark_for)
    unplaced, shift = iter(records), 0
    for (start, end, text), place in zip(edits, places(decisions), strict=True):
        for record in islice(unplaced, len(place.links)):
            record["_sentence_position"] = start + shift
        shift += len(text) - (end - start)
    return insertion.apply(report.text, edits), records


def _wholes(documents: Sequence[Document]) -> dict[int, str]:
    """By index, the text of all the records that share it: a mark names them all."""
    parts: dict[int, dict[str, None]] = {}
    for document in documents:
        if document.index is not None:
            parts.setdefault(document.index, {})[document.content] = None
    return {index: "\n\n".join(filter(None, texts)) for index, texts in parts.items()}


def _chunk(report: Report, place: Place) -> str:
    """What a mark vouches for: its sentence as far as the mark, or the chart whose caption it closes."""
    sentence = place.decision.sentence
    if (
        re.match(CHART_CAPTION_END, report.text[place.end : place.end + 100])
        and (chart := report.text.rfind("```mermaid", 0, place.start)) >= 0
    ):
        return report.text[chart : place.start].strip()
    words = sentence.words
    if place.start < place.end and len(place.decision.marks) <= MAX_MARKS_A_SENTENCE:
        offset = next((pointer.offset for pointer in sentence.pointers if pointer.end > place.start), len(words))
        words = words[:offset] if re.search(r"\w", words[:offset]) and re.search(r"\w", words[offset:]) else words
    return words.strip() or report[sentence]


def _record(source: Document, chunk: str, score: float, is_origin: bool) -> Record:
    record = {"url": source.url, "title": source.title, "content": source.content, "chunk": chunk}
    if is_origin:
        return {**record, "_is_origin_data": True}
    return {
        "name": "",
        **record,
        "source": "",
        "publish_time": source.publish_time,
        "from": "",
        "score": round(score, 4),
        "id": "",
    }


def generate_origin_report_data(report: str, classified_content: Sequence[Any]) -> Record:
    """Turns the report's `[citation:N]` marks into DeepSearch's. Unknown and contradicted ones are removed."""
    parsed, sources = Report(report), _prepare(classified_content or [])
    modified, records = _write(parsed, sources, _checked_marks(parsed, sources))
    return {"origin_report_data": records, "modified_report": modified}


def add_source_references(preprocessed_report: str, source_references: Sequence[Record]) -> tuple[str, list[Record]]:
    """Marks the sentence of each record's `chunk`. Returns the report, and the records of its marks in order."""
    report = Report(preprocessed_report)
    prose = [sentence for sentence in report.sentences if sentence.is_prose]
    lines = [" ".join(sentence.words.split()) for sentence in prose]
    line_ends = list(accumulate(len(line) + 2 for line in lines))
    placed = [
        (record.get("_sentence_position", 0), dict(record))
        for record in source_references or ()
        if record.get("_is_origin_data")
    ]
    new = [dict(record) for record in source_references or () if not record.get("_is_origin_data")]
    chunks = _core.without_source_marks([str(record.get("chunk") or "") for record in new])
    marks: dict[int, str] = {}
    for record, found in zip(new, align(chunks, "\n\n".join(lines)), strict=True):
        if found and (record.get("title") or record.get("url")):
            sentence = prose[bisect_left(line_ends, found.end)]
            marks[sentence.end] = marks.get(sentence.end, "") + write_mark(record)
            placed.append((sentence.end, {**record, "_sentence_position": sentence.start}))
    edits = insertion.kept_apart(report.text, [Edit(at, at, text) for at, text in sorted(marks.items())])
    return insertion.apply(report.text, edits), [record for _, record in sorted(placed, key=lambda pair: pair[0])]


async def recognize_content_to_cite(
    modified_report: str, similarity_threshold: float, llm_model_name: str | LLM = "", *, llm: LLM | None = None
) -> list[str]:
    """The sentences that need a source, or `[]` when the model fails.

    A name is looked up among DeepSearch's models. Outside it, pass the model itself, in the name's place or as `llm`.
    """
    model = llm or named_model(llm_model_name)
    if model is None and llm_model_name:
        raise ValueError(UNKNOWN_MODEL.format(llm_model_name))
    recognized = await arecognize(modified_report, model, threshold=similarity_threshold)
    if recognized.degraded:
        warn("no sentence was recognised: %s", recognized.degraded)
        return []
    return list(dict.fromkeys(claim.sentence for claim in recognized.claims))

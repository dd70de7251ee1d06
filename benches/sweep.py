"""Every public function and command on tiny, usual and tenfold real text: python -m benches.sweep DATA_DIR"""

import contextlib
import io
import json
import sys
import tempfile
from pathlib import Path

import factsieve
from benches.scaling import milliseconds
from factsieve import cli, deepsearch
from factsieve.mcp import Tools
from tests.helpers import corpus

SIZES = (100, 10_000, 100_000)


def quote(text: str) -> str:
    return text[len(text) // 2 :][:40].replace(text[len(text) // 2 + 20], "", 1)


def records(text: str) -> list[dict]:
    return [{"index": 1, "title": "t", "url": "https://a.example/", "content": text}]


def marked(text: str) -> str:
    return text.replace("\n\n", "[citation:1]\n\n")


def command(*arguments: str, job=None):
    def run(text: str) -> None:
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.chdir(folder),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            Path("in.md").write_text(text, encoding="utf-8")
            if job:
                Path("jobs").write_text(f"{json.dumps(job(text))}\n" * 10, encoding="utf-8")
            assert cli.main([*arguments, "-o", "out"]) != 2

    return run


def streamed(text: str) -> None:
    stream = factsieve.TraceStream([text])
    for at in range(0, len(text), 20):
        stream.feed(text[at : at + 20])
    stream.close()


def read(text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.html").write_text(as_page(text), encoding="utf-8")
        factsieve.read(Path(folder, "in.html"))


def as_page(text: str) -> str:
    return "<html><body>" + "".join(f"<p>{line}</p>" for line in text.split("\n")) + "</body></html>"


TOOLS = Tools(None, None)
JOBS = {
    "verify": lambda t: factsieve.verify(quote(t), [t]),
    "check": lambda t: factsieve.check(t, [t]),
    "  to_json": lambda t: factsieve.check(t, [t]).to_json(),
    "TraceStream": streamed,
    "read": read,
    "mcp select_evidence": lambda t: TOOLS.select_evidence([t]).model_dump_json(),
    "mcp verify_claims": lambda t: TOOLS.verify_claims([quote(t)], [t]).model_dump_json(),
    "mcp check_report": lambda t: TOOLS.check_report(t, [t]).model_dump_json(),
    "mcp trace_report": lambda t: TOOLS.trace_report(t, [t]).model_dump_json(),
    "factsieve verify": command("verify", "Sales rose 5% in 2024.", "--sources", "in.md"),
    "factsieve check": command("check", "in.md", "--sources", "in.md"),
    "10 evidence jobs": command("evidence", "--batch", "jobs", job=lambda t: {"documents": [t]}),
    "10 verify jobs": command("verify", "--batch", "jobs", job=lambda t: {"claim": quote(t), "sources": [t]}),
    "10 check jobs": command("check", "--batch", "jobs", job=lambda t: {"report": t, "sources": [t]}),
    "select_evidence": lambda t: factsieve.select_evidence([t]),
    "  with a query": lambda t: factsieve.select_evidence([t], query=t[:20]),
    "  with length=": lambda t: factsieve.select_evidence([t], length=lambda part: len(part.encode()) // 3),
    "  with total=": lambda t: factsieve.select_evidence([t], total=1000),
    "  on a page": lambda t: factsieve.select_evidence([as_page(t)]),
    "find_facts": factsieve.find_facts,
    "attribute": lambda t: factsieve.attribute(quote(t), [t]),
    "recognize": factsieve.recognize,
    "trace": lambda t: factsieve.trace(t, [t]),
    "align": lambda t: factsieve.align([quote(t)], t),
    "  of a long quote": lambda t: factsieve.align([t[: len(t) // 4] + t[len(t) // 4 + 1 : len(t) // 2]], t),
    "outline": lambda t: factsieve.outline("t", "", [t], llm=lambda messages: '{"headings": ["a"]}'),
    "extract_coverage_passages": deepsearch.extract_coverage_passages,
    "extract_fact_anchors": deepsearch.extract_fact_anchors,
    "outline_summary_tail_text": deepsearch.outline_summary_tail_text,
    "normalize_content_for_dedup": deepsearch.normalize_content_for_dedup,
    "split_passages": deepsearch.split_passages,
    "extract_keywords": deepsearch.extract_keywords,
    "extract_key_passages": lambda t: deepsearch.extract_key_passages(t, t[:20]),
    "append_rule_coverage_to_core": lambda t: deepsearch.append_rule_coverage_to_core([], [t]),
    "split_into_sentences": deepsearch.split_into_sentences,
    "validate_and_enhance_sentences": lambda t: deepsearch.validate_and_enhance_sentences(
        json.dumps({"sentences": [quote(t)]}), t, 0.9
    ),
    "classify_and_match": lambda t: deepsearch.classify_and_match(t, quote(t)),
    "find_matches": lambda t: deepsearch.find_matches(t, [quote(t)], 80),
    "preprocess_report": deepsearch.preprocess_report,
    "preprocess_search_record": lambda t: deepsearch.preprocess_search_record({"search_record": records(t)}, 3000),
    "generate_origin_report_data": lambda t: deepsearch.generate_origin_report_data(marked(t), records(t)),
    "add_source_references": lambda t: deepsearch.add_source_references(
        t, [{"title": "t", "chunk": s} for s in deepsearch.split_into_sentences(t)[::10]]
    ),
    "factsieve evidence --json": command("evidence", "in.md", "--json"),
    "factsieve evidence --html": command("evidence", "in.md", "--html"),
    "factsieve trace --json": command("trace", "in.md", "--sources", "in.md", "--json"),
    "factsieve trace --html": command("trace", "in.md", "--sources", "in.md", "--html"),
}


def main(folder: str) -> None:
    rows = corpus.rows(Path(folder), "facts")
    texts = ["\n\n".join(row["text"] for row in rows if row["lang"] == language) for language in ("zh", "en")]
    print(f"{'ms for the slower language':32}" + "".join(f"{size:>10,}" for size in SIZES))
    for name, job in JOBS.items():
        print(
            f"{name:32}" + "".join(f"{max(milliseconds(job, text[:size]) for text in texts):10.3f}" for size in SIZES)
        )


if __name__ == "__main__":
    main(sys.argv[1])

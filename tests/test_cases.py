"""The cases in cases/*.toml, under the default rules. In any string, {文*3} stands for 文文文."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import factsieve
from factsieve import deepsearch

Case = dict[str, Any]
# For each list of claims in a `verify` case, the statuses that pass.
ALLOWED = {
    "supported": {"supported"},
    "contradicted": {"contradicted"},
    "unsupported": {"unsupported", "contradicted"},
    "refused": {"unsupported", "contradicted", "unconfirmed"},
    "spared": {"supported", "unconfirmed"},
}


def expand(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"\{([^{}*]+)\*(\d+)\}", lambda match: match[1] * int(match[2]), value)
    if isinstance(value, list):
        return [expand(item) for item in value]
    if isinstance(value, dict):
        return {key: expand(item) for key, item in value.items()}
    return value


def check_text(case: Case, text: str) -> Iterator[str]:
    yield from (f"lacks {part!r} in {text[-300:]!r}" for part in case.get("keeps", []) if part not in text)
    yield from (f"holds {part!r}" for part in case.get("omits", []) if part in text)
    yield from (f"holds {part!r} {text.count(part)} times" for part in case.get("once", []) if text.count(part) != 1)
    yield from (f"matches {pattern!r}" for pattern in case.get("never", []) if re.search(pattern, text, re.MULTILINE))


def evidence(case: Case) -> Iterator[str]:
    result = factsieve.select_evidence(case["documents"], **{"lead": 0, **case.get("options", {})})
    yield from check_text(case, re.sub(r"[^\S\n]+", " ", result.render()))
    texts = [*result.leads, *(passage.text for passage in result.passages)]
    for parts in case.get("together", []):
        holders = [text for text in texts if parts[0] in text]
        if not holders or not all(part in text for text in holders for part in parts):
            yield f"{parts} are not together in {holders}"
    if case.get("every_document") and len({passage.document for passage in result.passages}) < len(case["documents"]):
        yield "a document gave nothing"


def reading(case: Case) -> Iterator[str]:
    yield from check_text(case, re.sub(r"[^\S\n]+", " ", factsieve.select_evidence([case["document"]]).texts[0]))


def sentences(case: Case) -> Iterator[str]:
    if (found := deepsearch.split_into_sentences(case["text"])) != case["expect"]:
        yield f"gave {found}"


def align(case: Case) -> Iterator[str]:
    if (found := deepsearch.find_similar_sentence(case["sentence"], case["report"], 0.9)) != case["expect"]:
        yield f"gave {found!r}"


def as_sources(case: Case) -> list[Case]:
    entries = [{"content": entry} if isinstance(entry, str) else entry for entry in case["sources"]]
    return [{"title": f"Source {n}", "url": f"https://s{n}.example/", **entry} for n, entry in enumerate(entries, 1)]


def attribute(case: Case) -> Iterator[str]:
    sources = as_sources(case)
    matches = factsieve.attribute(case["claim"], sources)
    if sorted({match.source for match in matches}) != case["supports"]:
        yield f"gave {matches}"
    for match in matches:
        if sources[match.source]["content"][match.quote_start : match.quote_end] != match.quote:
            yield f"offsets miss the quote: {match}"


def verify(case: Case, judge: factsieve.LocalJudge | None = None) -> Iterator[str]:
    for wanted, allowed in ALLOWED.items():
        for claim in case.get(wanted, []):
            if (verdict := factsieve.verify(claim, as_sources(case), judge=judge)).status not in allowed:
                yield f"{claim!r} is {verdict.status}, not {wanted}: {verdict.reason}"


def trace(case: Case) -> Iterator[str]:
    result = factsieve.trace(case["report"], as_sources(case))
    yield from check_text(case, result.markdown)
    found = [(citation.sentence, citation.source) for citation in result.citations]
    wanted = case["cites"]
    if len(found) != len(wanted) or any(
        part not in sentence or source != wanted_source
        for (sentence, source), (part, wanted_source) in zip(found, wanted, strict=True)
    ):
        yield f"cited {found}"
    for citation in result.citations:
        if case["report"][citation.start : citation.end] != citation.sentence:
            yield f"offsets miss the sentence: {citation}"
    for part in case.get("unsupported", []):
        if not any(part in claim.sentence for claim in result.unsupported):
            yield f"{part!r} is not reported as unsupported"


CHECKS = {check.__name__: check for check in (evidence, reading, sentences, align, attribute, verify, trace)}
CASES = [
    pytest.param(kind, case, id=f"{file.stem}.{kind}.{name}")
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for kind, cases in expand(tomllib.loads(file.read_text(encoding="utf-8"))).items()
    for name, case in cases.items()
]


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_case(kind, case):
    assert list(CHECKS[kind](case)) == []

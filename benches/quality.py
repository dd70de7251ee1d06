"""Quality on public, human-labelled data: python -m benches.quality MEASURE DATA_DIR

The measures are facts, pages, articles, questions, attribution, citations, planted and labelled.

docs/performance.md defines each measure. The last line is the headline figure; status 1 means that it is below its bar.
"""

import math
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, harmonic_mean
from typing import Any

import factsieve
from benches import peers
from tests.helpers import corpus, planted, upstream

Row = dict[str, Any]
Selector = Callable[[list[str]], list[list[str]]]
Attributor = Callable[[str, list[Row]], list[int]]

SECTION_SIZE, LEAD, BUDGET, PER_DOCUMENT = 10, 500, 6000, 1200
MIN_RUN = 10  # a fact counts only inside a run this long, so bare numbers earn nothing
BARS = {"figures": 2.3, "all_facts": 1.5, "worst": 1.0, "article": 0.85, "answered": 0.9, "f1": 0.82, "fooled": 0.01}
BARS |= {"verbatim": 0.99, "wrongly_confirmed": 0.02, "wrongly_contradicted": 0.01, "errors_over_peer": 0.75}
BARS |= {"answers_kept": 0.92}
LOWER_IS_BETTER = ("fooled", "wrongly_confirmed", "wrongly_contradicted", "errors_over_peer")
PLANTED_OF_EACH_KIND = 500
LAYOUT = re.compile(r"[\s|]")
FIGURE = re.compile(r"(?<![\d.,A-Za-z])\d{2,}(?![\dA-Za-z]|[.,]\d)")


def meets(**figures: float) -> bool:
    """Print the figures beside their bars."""
    print(", ".join(f"{name} {value:.3f} (bar {BARS[name]})" for name, value in figures.items()))
    return all(
        value <= BARS[name] if name in LOWER_IS_BETTER else value >= BARS[name] for name, value in figures.items()
    )


def load(folder: Path, name: str, key: str = "origin") -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in corpus.rows(folder, name):
        groups[row[key]].append(row)
    return groups


def sections(rows: list[Row]) -> list[list[Row]]:
    return [rows[i : i + SECTION_SIZE] for i in range(0, len(rows) - SECTION_SIZE + 1, SECTION_SIZE)]


def select_factsieve(documents: list[str]) -> list[list[str]]:
    picked: list[list[str]] = [[] for _ in documents]
    for passage in factsieve.select_evidence(documents).passages:
        picked[passage.document].append(passage.text)
    sizes = [sum(map(len, texts)) for texts in picked]
    if sum(sizes) > BUDGET or max(sizes) > PER_DOCUMENT:
        raise SystemExit(f"over budget: {sizes}")
    return picked


def select_deepsearch(documents: list[str]) -> list[list[str]]:
    picked, left = [], BUDGET
    for document in documents:
        kept: list[str] = []
        for passage in upstream.extract_coverage_passages(upstream.outline_summary_tail_text(document), 128):
            if left > 0 and (len(passage.text) <= left or not kept):
                kept.append(passage.text[:left])
                left -= len(kept[-1])
        picked.append(kept)
    return picked


def attribute_factsieve(claim: str, sources: list[Row]) -> list[int]:
    return [match.source for match in factsieve.attribute(claim, sources)]


def quoted_positions(text: str, passages: Sequence[str]) -> set[int]:
    """Positions of `text` that the passages quote, whatever their spacing and table rules."""
    positions = [i for i, char in enumerate(text) if not LAYOUT.match(char)]
    flat = LAYOUT.sub("", text)
    quoted: set[int] = set()
    for passage in passages:
        rest = LAYOUT.sub("", passage)
        while rest:
            length = 0
            while length < len(rest) and rest[: length + 1] in flat:
                length += 1
            if length >= MIN_RUN:
                start = flat.find(rest[:length])
                quoted.update(positions[start : start + length])
            rest = rest[length if length >= MIN_RUN else 1 :]
    return quoted


def fact_recall(rows: list[Row], select: Selector) -> tuple[float, float]:
    """Recall of the labelled spans past the lead: those with a digit, then all."""
    outcomes: list[tuple[bool, bool]] = []
    for section in sections(rows):
        for row, passages in zip(section, select([row["text"] for row in section]), strict=True):
            text, quoted = row["text"], quoted_positions(row["text"], passages)
            for fact in row["facts"]:
                span = range(fact["start"], fact["end"])
                if span.start >= LEAD:
                    kept = all(i in quoted or LAYOUT.match(text[i]) for i in span)
                    outcomes.append((kept, any(text[i].isdigit() for i in span)))
    figures = [kept for kept, has_digit in outcomes if has_digit]
    return sum(figures) / len(figures), sum(kept for kept, _ in outcomes) / len(outcomes)


def score_facts(folder: Path, select: Selector = select_factsieve) -> bool:
    gains = []
    for origin, rows in load(folder, "facts").items():
        if sections(rows):
            ours, theirs = fact_recall(rows, select), fact_recall(rows, select_deepsearch)
            gains.append((ours[0] / theirs[0], ours[1] / theirs[1]))
            print(
                f"{origin:10} figures {ours[0]:.3f} (DeepSearch {theirs[0]:.3f})  all {ours[1]:.3f} ({theirs[1]:.3f})"
            )
    figures, overall = (math.prod(column) ** (1 / len(gains)) for column in zip(*gains, strict=True))
    worst = min(gain for _, gain in gains)
    return meets(figures=figures, all_facts=overall, worst=worst)


def score_pages(folder: Path, select: Selector = select_factsieve) -> bool:
    shares, yields = [], []
    for lang, rows in load(folder, "pages", "lang").items():
        inside = total = answered = expected = 0
        for row in (row for row in rows if row["text"]):
            (passages,) = select([row["html"]])
            inside += len(quoted_positions(row["text"], passages))
            total += sum(len(LAYOUT.sub("", passage)) for passage in passages)
            if len(FIGURE.findall(row["text"][2 * LEAD :])) >= 3:
                expected += 1
                answered += bool(passages)
        shares.append(inside / max(total, 1))
        yields.append(answered / expected)
        print(f"{lang}: {shares[-1]:.3f} of the evidence is article text; {answered}/{expected} pages gave evidence")
    return meets(article=min(shares), answered=min(yields))


def four_grams(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[\u4e00-\u9fff]|[^\W_\u4e00-\u9fff]+", text.lower())
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


def score_articles(folder: Path) -> bool:
    import trafilatura

    readers = {
        "factsieve": lambda html: factsieve.select_evidence([html]).texts[0],
        "trafilatura": lambda html: trafilatura.extract(html, include_comments=False) or "",
    }
    ratios = []
    for lang, rows in load(folder, "articles", "lang").items():
        errors = []
        for name, read in readers.items():
            pairs = [(four_grams(read(row["html"])), four_grams(row["text"])) for row in rows]
            recalls = [len(found & wanted) / len(wanted) for found, wanted in pairs]
            precision = fmean(len(found & wanted) / len(found) for found, wanted in pairs if found)
            errors.append(1 - harmonic_mean([precision, fmean(recalls)]))
            print(f"{lang} {name:12} F1 {1 - errors[-1]:.3f}, {sum(recall < 0.5 for recall in recalls)} pages lost")
        ratios.append(errors[0] / errors[1])
    return meets(errors_over_peer=max(ratios))


def score_questions(folder: Path) -> bool:
    kept = []
    for row in corpus.rows(folder, "questions"):
        for question in row["questions"]:
            at, budget = question["document"], {"en": 500, "zh": 200}[row["lang"]]
            evidence = factsieve.select_evidence(row["documents"], query=question["text"], budget=budget, lead=0)
            text = row["documents"][at]
            quoted = quoted_positions(text, [passage.text for passage in evidence.passages if passage.document == at])
            kept.append(all(i in quoted or LAYOUT.match(text[i]) for i in range(question["start"], question["end"])))
    return meets(answers_kept=fmean(kept))


def with_altered_figure(row: Row) -> str | None:
    """The claim with one sourced figure changed to a value that no source holds."""
    everything = " ".join(source["content"] for source in row["sources"])
    support = " ".join(source["content"] for source in row["sources"] if source["id"] in row["supporting"])
    for figure in FIGURE.finditer(row["claim"]):
        if figure[0] in FIGURE.findall(support):
            value = int(figure[0])
            start = value - 7 if 1000 <= value <= 2100 else value * 2 + 3
            other = next(n for n in range(start, start + 10**6) if n != value and str(n) not in everything)
            return f"{row['claim'][: figure.start()]}{other}{row['claim'][figure.end() :]}"
    return None


def score_attribution(folder: Path, attribute: Attributor = attribute_factsieve) -> bool:
    f1s, fooled, seconds, claims = {}, [], 0.0, 0
    for origin, rows in load(folder, "attribution").items():
        cited = right = 0
        for row in rows:
            sources = [{key: source[key] for key in ("title", "url", "content")} for source in row["sources"]]
            started = time.process_time()
            found = attribute(row["claim"], sources)
            seconds, claims = seconds + time.process_time() - started, claims + 1
            cited += bool(found)
            if found and row["sources"][found[0]]["id"] in row["supporting"]:
                right += 1
                if altered := with_altered_figure(row):
                    fooled.append(bool(attribute(altered, sources)))
        supported = sum(bool(row["supporting"]) for row in rows)
        f1s[origin] = 2 * right / (cited + supported)
        print(
            f"{origin:13} precision {right / max(cited, 1):.3f}  recall {right / supported:.3f}  F1 {f1s[origin]:.3f}"
        )
    mean_f1 = sum(f1s[origin] for origin in ("citecheck", "wice", "expertqa")) / 3
    print(f"{1000 * seconds / claims:.3f} ms a claim; {len(fooled)} claims tried again with an altered figure")
    return meets(f1=mean_f1, fooled=sum(fooled) / max(len(fooled), 1))


def attribute_cite_right(claim: str, sources: list[Row]) -> list[int]:
    return peers.cite_right_sources(claim, [source["content"] for source in sources])


def report_citations(folder: Path) -> bool:
    """The measures that have no bar: the peer, partly supported claims, and recognition by rules."""
    print("cite-right:")
    score_attribution(folder, attribute_cite_right)
    partial = corpus.rows(folder, "attribution_partial")
    for name, attribute in (("factsieve", attribute_factsieve), ("cite-right", attribute_cite_right)):
        cited = sum(bool(attribute(row["claim"], row["sources"])) for row in partial)
        print(f"{name} cites {cited} of {len(partial)} partly supported claims")
    labelled = [sentence for row in corpus.rows(folder, "worthiness") for sentence in row["sentences"]]
    picked = [sentence for sentence in labelled if factsieve.recognize(sentence["text"]).claims]
    right, needed = (sum(sentence["needs_citation"] for sentence in group) for group in (picked, labelled))
    print(f"recognition by rules: precision {right / len(picked):.3f}  recall {right / needed:.3f}")
    return True


def score_planted(folder: Path) -> bool:
    made, confirmed = Counter(), Counter()
    for rows in load(folder, "facts", "lang").values():
        for kind, claim, source in planted.claims([row["text"] for row in rows], PLANTED_OF_EACH_KIND):
            made[kind] += 1
            confirmed[kind] += factsieve.verify(claim, [source]).status == "supported"
    for kind in made:
        print(f"{kind:20} {confirmed[kind]} of {made[kind]} confirmed")
    shares = {kind: confirmed[kind] / made[kind] for kind in made}
    return meets(verbatim=shares.pop("verbatim"), wrongly_confirmed=max(shares.values()))


def score_labelled(folder: Path) -> bool:
    """Each origin counts alike. benches.fit scores the probability."""
    families: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    for origin, rows in load(folder, "support").items():
        true, false = (
            [
                factsieve.verify(r["claim"], r["sources"], context=r["context"]).status
                for r in rows
                if r["supported"] == label
            ]
            for label in (True, False)
        )
        pairs = (true, "supported"), (false, "supported"), (true, "contradicted")
        shares = tuple(statuses.count(status) / len(statuses) for statuses, status in pairs)
        families[rows[0]["family"]].append(shares)
        print("{:21} confirmed {:.3f}, wrongly confirmed {:.3f}, wrongly contradicted {:.3f}".format(origin, *shares))
    means = {family: [fmean(column) for column in zip(*shares, strict=True)] for family, shares in families.items()}
    for family, shares in means.items():
        print(f"{family}:", *(f"{share:.3f}" for share in shares))
    return meets(wrongly_confirmed=means["answers"][1], wrongly_contradicted=means["answers"][2])


if __name__ == "__main__":
    measures = {
        "facts": score_facts,
        "pages": score_pages,
        "articles": score_articles,
        "questions": score_questions,
        "attribution": score_attribution,
        "citations": report_citations,
        "planted": score_planted,
        "labelled": score_labelled,
    }
    if len(sys.argv) != 3 or sys.argv[1] not in measures:
        raise SystemExit(__doc__)
    raise SystemExit(not measures[sys.argv[1]](Path(sys.argv[2])))

"""The local judge on labelled claims: python -m benches.judge quality|planted|speed DATA_DIR

`speed` runs it beside the same entailment models, on the same runtime, over whole sources in 512-token chunks.
"""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import factsieve
from benches.quality import Row, load
from factsieve import _core
from tests.helpers import planted

T = TypeVar("T")
# Of each label in each origin. benches.fit_judge leaves these rows out.
SCORED_ROWS, TIMED_ROWS, PLANTED_OF_EACH_KIND = 60, 25, 25
PAGES = 8
JUDGE = factsieve.LocalJudge()


def sample(rows: list[Row], count: int) -> list[list[Row]]:
    return [[row for row in rows if row["supported"] == label][:count] for label in (True, False)]


def verdict(row: Row) -> factsieve.Verdict:
    return factsieve.verify(row["claim"], row["sources"], context=row["context"], judge=JUDGE)


def plain(claim: str, sources: list[str]) -> float:
    model = JUDGE._model("Entailment", JUDGE.multilingual if _core.is_chinese(claim) else JUDGE.english)
    [own] = model.tokenize([claim])
    size = model._room - len(own)
    chunks = [ids[at : at + size] for ids in model.tokenize(sources) for at in range(0, len(ids), size)]
    return max(map(model._probability, model._run([model._framed(chunk, own) for chunk in chunks])), default=0)


def accuracy(true: list[float], false: list[float]) -> float:
    return (fmean(p >= 0.5 for p in true) + fmean(p < 0.5 for p in false)) / 2


def quality(folder: Path) -> None:
    families = defaultdict(list)
    for rows in load(folder, "support").values():
        labelled = [[verdict(row) for row in own] for own in sample(rows, SCORED_ROWS)]
        confirmed = (fmean(found.status == "supported" for found in own) for own in labelled)
        probabilities = ([found.probability for found in own] for own in labelled)
        families[rows[0]["family"]].append((accuracy(*probabilities), *confirmed))
    for family, origins in families.items():
        means = map(fmean, zip(*origins, strict=True))
        print(family, "accuracy {:.3f}, confirmed {:.3f}, wrongly confirmed {:.3f}".format(*means))


def planted_faults(folder: Path) -> None:
    made, confirmed = Counter(), Counter()
    for language, rows in load(folder, "facts", "lang").items():
        for kind, claim, source in planted.claims([row["text"] for row in rows], PLANTED_OF_EACH_KIND):
            made[kind, language] += 1
            confirmed[kind, language] += factsieve.verify(claim, [source], judge=JUDGE).status == "supported"
    for key in made:
        print(*key, f"{confirmed[key]} of {made[key]} confirmed")


def timed(function: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def speed(folder: Path) -> None:
    origins = {origin: rows for origin, rows in load(folder, "support").items() if rows[0]["family"] == "answers"}
    JUDGE.entailment([("It rains.", "It rains."), ("下雨了。", "下雨了。")])  # loading is not timed
    tools = {"cascade": lambda row: verdict(row).probability, "plain": lambda row: plain(row["claim"], row["sources"])}
    for name, tool in tools.items():
        results = [[[timed(tool, row) for row in own] for own in sample(rows, TIMED_ROWS)] for rows in origins.values()]
        right = fmean(accuracy(*([p for p, _ in own] for own in origin)) for origin in results)
        seconds = fmean(seconds for origin in results for own in origin for _, seconds in own)
        print(f"answers, {name}: accuracy {right:.3f}, {1000 * seconds:.0f} ms a claim", flush=True)
    rows = list({row["sources"][0]: row for row in origins["ragtruth-summary"]}.values())[:PAGES]
    pages, claims = [row["sources"][0] for row in rows], [row["claim"] for row in rows]
    _, ours = timed(factsieve.check, "\n\n".join(claims), pages, judge=JUDGE)
    theirs = sum(timed(plain, claim, pages)[1] for claim in claims)
    print(f"{PAGES} claims on {sum(map(len, pages))} characters: cascade {ours:.1f} s, plain {theirs:.1f} s")


if __name__ == "__main__":
    measures = {"quality": quality, "planted": planted_faults, "speed": speed}
    if len(sys.argv) != 3 or sys.argv[1] not in measures:
        raise SystemExit(__doc__)
    measures[sys.argv[1]](Path(sys.argv[2]))

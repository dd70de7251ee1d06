"""Refits the weights of the probability, and cross-validates them: python -m benches.fit DATA_DIR [--write]

Each origin is scored by weights that were fitted on the other origins. With --write, weights fitted on all of them go
to rust/core/src/support/weights.tsv; build again to use them.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

import factsieve
from factsieve import _core
from factsieve.tracing.verdict import Question
from tests.helpers import corpus
from tests.helpers.paths import ROOT

WEIGHTS = ROOT / "rust/core/src/support/weights.tsv"
# Real cited text is what users check. The other families only keep the model sane on traps and translations.
FAMILY_WEIGHTS = {"answers": 1.0, "traps": 0.25, "across": 0.25}
NEVER_FITTED = ("pawsx-zh", "pawsx-zh-en")  # their licence is not stated
RIDGE = 0.0001
# Length, and overlap with the whole source, tell origins apart more than labels, and made held-out origins worse.
NOT_FOR_SUPPORT = (
    *("in_passage", "in_source", "unseen", "claim_size", "source_size"),
    *("missing_name", "names_aligned", "figures_found"),
)
SHIFTS = np.arange(-2, 2.01, 0.1)


class Example(NamedTuple):
    origin: str
    family: str
    label: bool
    features: np.ndarray


class Choice(NamedTuple):
    """The sources that `attribute` could offer for one claim."""

    origin: str
    has_source: bool
    offers: list[Example]


def logistic(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-features @ weights))


def fit(examples: list[Example]) -> np.ndarray:
    """Ridge logistic regression by Newton's method. Each origin counts alike, and each label in it."""
    examples = [example for example in examples if example.origin not in NEVER_FITTED]
    sizes = Counter((example.origin, example.label) for example in examples)
    importance = np.array([FAMILY_WEIGHTS[e.family] / sizes[e.origin, e.label] for e in examples])
    importance /= importance.sum()
    features, labels = np.array([e.features for e in examples]), np.array([e.label for e in examples])
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        predicted = logistic(features, weights)
        gradient = features.T @ (importance * (predicted - labels)) + RIDGE * weights
        hessian = (features.T * importance * predicted * (1 - predicted)) @ features + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(hessian, gradient)
    return weights


def cross_validate(examples: list[Example]) -> None:
    families: dict[str, list[float]] = {}
    predictions = []
    for origin in dict.fromkeys(example.origin for example in examples):
        weights = fit([example for example in examples if example.origin != origin])
        held_out = [example for example in examples if example.origin == origin]
        predicted = logistic(np.array([example.features for example in held_out]), weights)
        labels = np.array([example.label for example in held_out])
        accuracy = ((predicted[labels] >= 0.5).mean() + (predicted[~labels] < 0.5).mean()) / 2
        families.setdefault(held_out[0].family, []).append(accuracy)
        if held_out[0].family == "answers":
            predictions += zip(predicted, labels, 1 / np.where(labels, labels.sum(), (~labels).sum()), strict=True)
        print(f"{origin:21} accuracy {accuracy:.3f}")
    print(*(f"{family} {fmean(accuracies):.3f}" for family, accuracies in families.items()), sep=", ")
    predicted, labels, importance = map(np.array, zip(*predictions, strict=True))
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        inside = (predicted >= low) & (predicted < low + 0.2)
        share = np.average(labels[inside], weights=importance[inside])
        print(f"probability {low:.1f} to {low + 0.2:.1f}: {share:.2f} of the answers are supported")


def support_examples(folder: Path) -> list[Example]:
    is_used = np.array([name not in NOT_FOR_SUPPORT for name in _core.FEATURE_NAMES])
    examples = []
    for row in corpus.rows(folder, "support"):
        index = factsieve.PreparedSources(row["sources"])._index
        [ruling] = index.verdicts([Question(row["claim"], row["context"])], 1)
        examples.append(Example(row["origin"], row["family"], row["supported"], ruling.features * is_used))
    return examples


def relevance_choices(folder: Path) -> list[Choice]:
    choices = []
    for row in corpus.rows(folder, "attribution"):
        index = factsieve.PreparedSources(row["sources"])._index
        [whole] = index.verdicts([Question(row["claim"])], _core.MAX_MATCHES)
        offered = [match.source for match in whole.matches if not match.has_conflict]
        rulings = index.verdicts([Question(row["claim"], "", [source]) for source in offered], 1)
        offers = [
            Example(row["origin"], "answers", row["sources"][at]["id"] in row["supporting"], np.array(ruling.features))
            for at, ruling in zip(offered, rulings, strict=True)
        ]
        choices.append(Choice(row["origin"], bool(row["supporting"]), offers))
    return choices


def mean_f1(choices: list[Choice], weights: np.ndarray) -> float:
    """Of the first match, over the origins."""
    right, total = Counter(), Counter()
    for origin, has_source, offers in choices:
        score, label = max(((offer.features @ weights, offer.label) for offer in offers), default=(-1, False))
        right[origin] += 2 * (score >= 0 and label)
        total[origin] += has_source + int(score >= 0)
    return fmean(right[origin] / total[origin] for origin in total)


def fit_relevance(choices: list[Choice]) -> np.ndarray:
    """Each language's intercept is then moved so that 0.5 is the threshold with the best F1."""
    weights = fit([offer for choice in choices for offer in choice.offers])
    for name in ("bias", "chinese"):
        step = np.array([known == name for known in _core.FEATURE_NAMES], dtype=float)
        if name == "bias":
            step[_core.FEATURE_NAMES.index("chinese")] = -1
        weights = max((weights + shift * step for shift in SHIFTS), key=lambda shifted: mean_f1(choices, shifted))
    return weights


def cross_validate_relevance(choices: list[Choice], folds: int = 5) -> None:
    """By folds, since each of its three origins is of another kind."""
    scores = []
    for fold in range(folds):
        weights = fit_relevance([choice for at, choice in enumerate(choices) if at % folds != fold])
        scores.append(mean_f1(choices[fold::folds], weights))
    print(f"attribution F1 {fmean(scores):.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    support, relevance = support_examples(Path(sys.argv[1])), relevance_choices(Path(sys.argv[1]))
    cross_validate(support)
    cross_validate_relevance(relevance)
    if "--write" in sys.argv:
        rows = zip(_core.FEATURE_NAMES, fit(support), fit_relevance(relevance), strict=True)
        WEIGHTS.write_text("feature\tsupport\trelevance\n" + "".join(f"{n}\t{a:.3f}\t{b:.3f}\n" for n, a, b in rows))

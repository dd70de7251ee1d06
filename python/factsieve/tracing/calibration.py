"""A logistic model over a judge's answer and the alignment's features. `python -m benches.fit_judge` fits it."""

import json
import math
import os
from functools import cache

from factsieve import _core

WEIGHTS = os.path.join(os.path.dirname(__file__), "calibration.json")
# Past these log-odds a model is no more often right.
SUREST = 8.0
# The true Chinese claims that were fitted are mostly near copies, so the weights alone would refuse free paraphrase.
CERTAIN, WHEN_CERTAIN = 0.99, 0.65
OF_ALIGNMENT = ("bias", "chinese", "across", "chinese_in_phrases", "missing_figure", "faultless", "conflict")
# Shared words mean nothing across languages.
OF_WORDING = ("aligned", "in_phrases")


def features(brief: _core.Brief, entailment: float) -> dict[str, float]:
    known = dict(zip(_core.FEATURE_NAMES, brief.features, strict=True))
    odds = math.log(max(entailment, 1e-9) / max(1 - entailment, 1e-9))
    sureness = max(-SUREST, min(odds, SUREST)) / SUREST
    return {
        **{name: known[name] for name in OF_ALIGNMENT},
        **{name: known[name] * (1 - known["across"]) for name in OF_WORDING},
        "entailment": sureness,
        "entailment_across": sureness * known["across"],
    }


def probability(brief: _core.Brief, entailment: float) -> float:
    fitted = 1 / (1 + math.exp(-sum(_weights()[name] * value for name, value in features(brief, entailment).items())))
    return max(fitted, WHEN_CERTAIN) if entailment >= CERTAIN and brief.objection is None else fitted


@cache
def _weights() -> dict[str, float]:
    with open(WEIGHTS, encoding="utf-8") as file:
        return dict(json.load(file))

"""Refits the judge's calibration, and cross-validates it by origin: python -m benches.fit_judge DATA_DIR [--write]

The first rows of each label in each origin are left out, since they are the ones that are scored.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import factsieve
from benches.fit import Example, cross_validate, fit
from factsieve.tracing import calibration, judges, premises
from factsieve.tracing.verdict import Question
from tests.helpers import corpus

FITTED_ROWS = range(60, 180)


def examples(folder: Path, judge: factsieve.LocalJudge) -> tuple[list[str], list[Example]]:
    names, found, seen = [], [], Counter()
    for row in corpus.rows(folder, "support"):
        seen[row["origin"], row["supported"]] += 1
        if seen[row["origin"], row["supported"]] - 1 not in FITTED_ROWS:
            continue
        sources, questions = factsieve.PreparedSources(row["sources"]), [Question(row["claim"], row["context"])]
        [brief] = sources._index.briefs(questions, judges.PREMISE_BYTES)
        if brief := brief or premises.across(questions, sources, judge.embeddings, judges.PREMISE_BYTES)[0]:
            [entailment] = judge.entailment([(brief.premise, row["claim"])])
            names, values = zip(*calibration.features(brief, entailment).items(), strict=True)
            found.append(Example(row["origin"], row["family"], row["supported"], np.array(values)))
    return list(names), found


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    feature_names, labelled = examples(Path(sys.argv[1]), factsieve.LocalJudge())
    cross_validate(labelled)
    if "--write" in sys.argv:
        weights = dict(zip(feature_names, fit(labelled).round(3).tolist(), strict=True))
        Path(calibration.WEIGHTS).write_text(json.dumps(weights, indent=2) + "\n")

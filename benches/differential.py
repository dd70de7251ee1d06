"""A long run of the exact rules against DeepSearch: python -m benches.differential [INPUTS] [SEED]"""

import json
import random
import sys

from tests.helpers import upstream
from tests.helpers.parity import assert_same, assert_same_on_document
from tests.helpers.tricky import PIECES, near_repeats


def check_one(rng: random.Random) -> None:
    # A few pieces at a time meet each other far more often than all of them would.
    palette = rng.sample(PIECES, rng.choice([4, 10, 30, len(PIECES)]))
    lines = ["".join(rng.choices(palette, k=rng.randint(1, 24))) for _ in range(rng.randint(1, 3))]
    text = "".join(
        rng.choice(lines) + rng.choice(["", "\n", "\n-\n", "。", " x\n-\n"]) for _ in range(rng.randint(1, 4))
    )
    at = rng.randrange(len(lines[0]))
    quote = lines[0][:at] + rng.choice(palette) + lines[0][at + rng.randint(0, 2) :]
    assert_same_on_document(text)
    assert_same("extract_coverage_passages", near_repeats(rng), 128, 1, rng.choice([60, 150, 1200]))
    options = upstream.CoverageOptions(rng.randint(0, 5), rng.choice([0, 0.1]), rng.choice(["density", "absolute"]))
    assert_same("extract_coverage_passages", text, rng.randint(0, 4), rng.randint(0, 2), rng.randint(0, 150), options)
    assert_same("split_passages", text, rng.randint(1, 80), rng.randint(0, 40))
    assert_same("validate_and_enhance_sentences", json.dumps({"sentences": [quote]}), text, rng.choice([0.3, 0.6, 0.9]))
    assert_same("classify_and_match", text, quote)
    assert_same("find_matches", text[:40], [quote[:12]], rng.choice([30, 80]))


def main(count: int = 1_000_000, seed: int = 0) -> None:
    rng = random.Random(seed)
    for _ in range(count):
        check_one(rng)
    print(f"{count} inputs, no difference")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

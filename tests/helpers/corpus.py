"""Reading the evaluation data: gzipped JSON Lines, described in docs/performance.md."""

import gzip
import json
from pathlib import Path


def rows(folder: Path, name: str) -> list[dict]:
    with gzip.open(Path(folder) / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]

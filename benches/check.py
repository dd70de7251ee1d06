"""Prints the ratios of a benchmark run, and fails below their floors: python -m benches.check RESULTS.json"""

import json
import sys
from collections import defaultdict

# The least speed-up over the peer, by job and tool. Each is about half of its target, for noisy machines.
FLOORS = {
    ("worst_case", "exact"): 60,
    ("worst_case", "select_evidence"): 25,
    ("keyword_channel", "exact"): 7,
    ("query", "select_evidence"): 1,
    ("pages", "select_evidence"): 2,
    ("ten_quotes", "exact"): 250,
    ("ten_quotes", "default"): 250,
    ("inexact_quote", "exact"): 250,
    ("inexact_quote", "default"): 250,
    ("prepared_report", "align"): 1,
    ("attribute", "attribute"): 10,
    ("inside_deepsearch", "exact"): 50,
}
# The same for those that run only with the evaluation data.
REAL_FLOORS = {("real_text", "exact"): 25, ("real_text", "select_evidence"): 17, ("articles", "select_evidence"): 0.5}
# The most milliseconds, by job. 150 is what DeepSearch's design allows a section.
CEILINGS = {"worst_case": 150, "ten_of_a_shape": 150, "thousand_claims": 500}


def main(path: str) -> int:
    groups = defaultdict(dict)
    with open(path, encoding="utf-8") as file:
        for run in json.load(file)["benchmarks"]:
            groups[run["group"]][run["params"]["tool"]] = 1000 * run["stats"]["min"]
    failures, unseen = [], {*FLOORS, *CEILINGS}
    for group, times in groups.items():
        job, peer = group.split()[0], times.pop("peer", None)
        for tool, milliseconds in times.items():
            unseen -= {job, (job, tool) if peer else None}
            line = f"{group:44}{tool:16}{milliseconds:9.3f} ms" + (
                f"{peer / milliseconds:9.2f}x of {peer:.2f} ms" if peer else ""
            )
            if milliseconds > CEILINGS.get(job, milliseconds) or (
                peer and peer / milliseconds < (FLOORS | REAL_FLOORS).get((job, tool), 0)
            ):
                failures.append(f"too slow: {line}")
            elif job != "ten_of_a_shape":
                print(line)
    failures += [f"not measured: {name}" for name in unseen]
    print("\n".join(failures) or "every benchmark is within its bounds")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1]))

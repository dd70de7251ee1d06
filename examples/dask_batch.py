"""Run a JSON Lines batch of evidence jobs on Dask: python dask_batch.py JOBS.jsonl OUT_DIR [SCHEDULER]

Without a scheduler's address it starts a local cluster on loopback. Every worker needs factsieve installed.
"""

import sys

import dask.bag
from dask.distributed import Client, LocalCluster

from factsieve.batch import run_lines


def run_partition(lines: list[str]) -> list[str]:
    """Dask supplies the parallelism, so each partition runs in one process. `line` counts within the partition."""
    return [record.decode().rstrip("\n") for record, _ in run_lines("evidence", lines, workers=1)]


def main(jobs: str, out_dir: str, scheduler: str | None = None) -> None:
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with Client(scheduler or LocalCluster(threads_per_worker=1, **local)):
        lines = dask.bag.read_text(jobs, blocksize="16MiB", encoding="utf-8")
        lines.map_partitions(run_partition).to_textfiles(f"{out_dir}/*.jsonl", encoding="utf-8", last_endline=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

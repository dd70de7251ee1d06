"""Throughput on two threads and on two workers, and a batch's memory: python -m benches.parallel"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import factsieve
from benches.test_evidence import extract_all
from factsieve.deepsearch._coverage import cached_blocks
from tests.helpers import texts


def thread_gain(job, count: int) -> float:
    def seconds(threads):
        with ThreadPoolExecutor(threads) as pool:
            cached_blocks.cache_clear()
            started = time.perf_counter()
            list(pool.map(job, range(count)))
            return time.perf_counter() - started

    return min(seconds(1) for _ in range(3)) / min(seconds(2) for _ in range(3))


def batch(path: Path, workers: int) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "factsieve", "evidence", "--batch", path, "--workers", str(workers)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        family = [process.pid, *Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]
        peak = max(peak, *map(peak_kilobytes, family))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, peak / 1024


def peak_kilobytes(pid) -> int:
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:  # it has just ended
        return 0
    return next((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), 0)


async def longest_stall(report: str, sources: list[str]) -> tuple[float, float]:
    began = time.perf_counter()
    task, longest = asyncio.ensure_future(factsieve.atrace(report, sources)), 0.0
    while not task.done():
        started = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - started)
    return 1000 * longest, 1000 * (time.perf_counter() - began)


def main() -> None:
    for language in ("zh", "en"):
        documents = texts.worst_case(language)
        report, page = texts.without_marks(documents[0][:3000]), texts.page(language)
        jobs = {
            "select_evidence": lambda n, d=documents: len(factsieve.select_evidence([f"{n}{x}" for x in d]).passages),
            "a page": lambda n, page=page: len(factsieve.select_evidence([page]).passages),
            "exact": lambda n, d=documents: len(extract_all([f"{n}\n{x}{n}" for x in d], exact=True)),
            "trace": lambda n, d=documents, report=report: len(factsieve.trace(report, d).citations),
        }
        print(language, "two threads:", {name: round(thread_gain(job, 200), 2) for name, job in jobs.items()})
    sources = [texts.document("zh", seed=seed) for seed in range(500)]
    stall, whole = asyncio.run(longest_stall(texts.without_marks("\n\n".join(sources[:50])), sources))
    print(f"atrace: the event loop waited at most {stall:.0f} ms of {whole:.0f} ms")
    line = (
        json.dumps({"documents": texts.worst_case("zh")[:2] + texts.worst_case("en")[:2]}, ensure_ascii=False)
        + os.linesep
    )
    with tempfile.TemporaryDirectory() as folder:
        for count in (1000, 10_000):
            with (path := Path(folder, "jobs.jsonl")).open("w", encoding="utf-8") as file:
                file.writelines(line for _ in range(count))
            (one, _), (two, megabytes) = batch(path, 1), batch(path, 2)
            print(f"{count} jobs: {count / two:.0f} a second on two workers, {one / two:.2f}x one; {megabytes:.0f} MB")


if __name__ == "__main__":
    main()

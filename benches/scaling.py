"""Time and memory on every shape, as input grows: python -m benches.scaling [--memory]"""

import contextlib
import subprocess
import sys
import time

import factsieve
from factsieve import deepsearch
from factsieve.deepsearch._coverage import cached_blocks
from tests.helpers import shapes, texts

JOBS = {
    "select_evidence": lambda text: factsieve.select_evidence([text]),
    "exact": lambda text: deepsearch.extract_coverage_passages(text, 128, exact=True),
    "trace report": lambda text: factsieve.trace(text + ".", ["Sales rose 5% in 2024."]),
    "trace source": lambda text: factsieve.trace("Sales rose 5% to 7 kg in 2024. 2024年增长5%。", [text]),
}
# For 10,000 characters. A table of that size can have over a thousand cells, each of which `trace` judges.
MAX_MILLISECONDS = {"select_evidence": 15, "exact": 15, "trace report": 60, "trace source": 40}
MAX_GROWTH, MAX_MEMORY = 20, 20
# Under this, growth is a matter of caches and of fixed costs.
NEGLIGIBLE_MILLISECONDS = 1
LARGE = 4_000_000


def milliseconds(job, text: str) -> float:
    times = []
    for _ in range(3):
        cached_blocks.cache_clear()
        started = time.perf_counter()
        with contextlib.suppress(factsieve.LimitError):
            job(text)
        times.append(1000 * (time.perf_counter() - started))
    return min(times)


def check_time() -> bool:
    passed = True
    for name, job in JOBS.items():
        runs = [
            (shape.__name__, milliseconds(job, shape(10_000)), milliseconds(job, shape(100_000)))
            for shape in shapes.ALL
        ]
        growth = [(large / small, shape) for shape, small, large in runs if large > NEGLIGIBLE_MILLISECONDS]
        slowest, shape = max((small, shape) for shape, small, _ in runs)
        print(f"{name}: slowest {slowest:.1f} ms ({shape}), steepest {max(growth)[0]:.1f}x")
        for shape, small, large in runs:
            if small > MAX_MILLISECONDS[name] or large > max(MAX_GROWTH * small, NEGLIGIBLE_MILLISECONDS):
                print(f"  over: {shape} takes {small:.2f} ms, then {large:.2f} ms")
                passed = False
    return passed


def peak_ratio(name: str, shape: str) -> float:
    """The growth of a fresh process's peak memory, over the input's size in UTF-8. Linux only."""

    def kilobytes(field):
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith(field))

    text = (
        texts.document(shape, LARGE)
        if shape in ("zh", "en")
        else next(s for s in shapes.ALL if s.__name__ == shape)(LARGE)
    )
    size = len(text.encode())
    with open("/proc/self/clear_refs", "w") as peak:
        peak.write("5")
    before = kilobytes("VmRSS")
    with contextlib.suppress(factsieve.LimitError):
        JOBS[name](text)
    return 1024 * (kilobytes("VmHWM") - before) / size


def check_memory() -> bool:
    passed = True
    for name in JOBS:
        ratios = {}
        for shape in ["zh", "en", *(shape.__name__ for shape in shapes.ALL)]:
            code = f"from benches.scaling import peak_ratio; print(peak_ratio({name!r}, {shape!r}))"
            ratios[shape] = round(float(subprocess.check_output([sys.executable, "-c", code], timeout=120)), 1)
        over = {shape: ratio for shape, ratio in ratios.items() if ratio > MAX_MEMORY}
        print(f"{name}: prose {ratios['zh']}x and {ratios['en']}x, at most {max(ratios.values())}x; over: {over}")
        passed &= not over
    return passed


if __name__ == "__main__":
    raise SystemExit(not (check_memory() if "--memory" in sys.argv else check_time()))

import pytest

from factsieve.deepsearch._coverage import cached_blocks
from tests.conftest import data_folder  # noqa: F401
from tests.helpers import upstream


def fresh(value):
    """A copy of the strings in `value`: Python keeps a string's hash and UTF-8 form, which would make a run warm."""
    if isinstance(value, list):
        return [fresh(item) for item in value]
    return (value + " ")[:-1] if isinstance(value, str) else value


@pytest.fixture
def cold(benchmark, request):
    """Times one call at a time, with new strings and empty caches. Runs of one test and language form a group."""

    def run(function, *arguments, rounds=25):
        def setup():
            upstream.clear_cache()
            cached_blocks.cache_clear()
            return fresh(list(arguments)), {}

        settings = [str(value) for name, value in request.node.callspec.params.items() if name != "tool"]
        benchmark.group = " ".join([request.node.originalname.removeprefix("test_"), *settings])
        return benchmark.pedantic(function, setup=setup, rounds=rounds, warmup_rounds=int(rounds > 1))

    return run

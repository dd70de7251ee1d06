import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "ci", derandomize=True, deadline=None, database=None, max_examples=300, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("ci"), derandomize=False, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "ci"))


@pytest.fixture(autouse=True)
def _scratch_directory(tmp_path, monkeypatch):
    """DeepSearch writes logs into the working directory, and a developer's own key must never be used."""
    monkeypatch.chdir(tmp_path)
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def data_folder():
    if not os.environ.get("FACTSIEVE_DATA"):
        pytest.fail("set FACTSIEVE_DATA to the folder of evaluation data")
    return Path(os.environ["FACTSIEVE_DATA"])


@pytest.fixture
def server():
    from tests.helpers.server import ScriptedServer

    with ScriptedServer() as running:
        yield running

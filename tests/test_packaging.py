"""Each way of installing, in a fresh environment outside the checkout. The git one builds the last commit."""

import os
import subprocess
import sys

import pytest

from tests.helpers.paths import EXAMPLES, ROOT

pytestmark = pytest.mark.packaging
ENVIRONMENT = {**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target/packaging"), "PYTHONPATH": ""}


def run(*command, cwd=None):
    subprocess.run(command, check=True, cwd=cwd, env=ENVIRONMENT)


def add(python, *requirements):
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python, *requirements)


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_installs_alone_and_beside_deepsearch(way, tmp_path, monkeypatch):
    target = f"git+{ROOT.as_uri()}"
    if way == "git":  # as a clone on Windows has it
        monkeypatch.setitem(ENVIRONMENT, "GIT_CONFIG_PARAMETERS", "'core.symlinks=false'")
    else:
        run(
            sys.executable,
            "-m",
            "maturin",
            *(["build", "--release"] if way == "wheel" else ["sdist"]),
            "--out",
            tmp_path / "dist",
            cwd=ROOT,
        )
        [target] = (tmp_path / "dist").iterdir()
        assert way == "sdist" or "-cp311-abi3-" in target.name
    run(sys.executable, "-m", "venv", "env")
    python = tmp_path / "env/bin/python"
    run(python, "-m", "pip", "install", "--quiet", target)
    if way == "wheel":  # on its own the server gets the newest SDK, which DeepSearch's pins rule out
        add(python, f"{target}[mcp]", "pytest", "hypothesis")
        run(python, "-m", "pytest", "--quiet", ROOT / "tests/mcp")
    for beside_deepsearch in (False, True):
        if beside_deepsearch:
            pins = ["--constraints", ROOT / "requirements-dev.txt"]
            add(python, *pins, "openjiuwen-deepsearch==0.1.11")
            run(python, "-m", "factsieve", "compare", EXAMPLES / "sources")
        run(python, "-m", "pip", "check")
        run(python, ROOT / "tests/helpers/smoke.py", EXAMPLES)

"""The command never loses a file, and no stray file stops it."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from factsieve.cli import main

CLAIM = "Acme sales rose 5% in 2024."


@pytest.fixture(autouse=True)
def _folder(_scratch_directory):
    Path("in").mkdir()
    Path("in/3.md").write_text(CLAIM)
    Path("report.md").write_text(f"{CLAIM} [citation:3]")
    Path("jobs").write_text('{"documents": []}')
    os.symlink("report.md", "link")
    os.link("report.md", "twin")


@pytest.mark.parametrize(
    "command",
    [
        "evidence report.md -o report.md",
        "evidence in -o in/3.md",
        "evidence --batch jobs -o jobs",
        "trace report.md --sources in --json -o ./in/../report.md",
        "check report.md --sources in -o link",
        "check report.md --sources in -o twin",
        "verify claim --sources in/3.md -o in/3.md",
    ],
)
def test_an_input_is_never_the_output(capfd, command):
    before = Path(command.split()[-1]).read_bytes()
    assert (main(command.split()), Path(command.split()[-1]).read_bytes()) == (2, before)
    assert "would replace an input" in capfd.readouterr().err


def test_a_short_write_is_an_error_when_unbuffered():
    Path("long.txt").write_text(CLAIM * 1000)
    with open("out", "wb") as file:
        done = subprocess.run(
            [sys.executable, "-Bu", "-m", "factsieve", "evidence", "long.txt", "--json"],
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert (done.returncode, b"File too large" in done.stderr) == (2, True)


BROKEN = {
    "2.txt": os.mkfifo,
    "2.md": lambda path: os.symlink("gone", path),
    "2.html": lambda path: os.symlink("2.html", path),
    "2.json": lambda path: Path(path).write_text("{"),
    "2.png": lambda path: Path(path).write_bytes(b"\x89PNG"),
    "2.pptx": lambda path: Path(path).write_bytes(b"PK"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_file_that_is_skipped_keeps_its_number(capfd, name):
    Path("in/1.md").write_text("It rained.")
    BROKEN[name](f"in/{name}")
    assert main(["check", "report.md", "--sources", "in"]) == 0
    [note] = [line for line in capfd.readouterr().err.splitlines() if name in line]
    assert note.endswith("it keeps its number, 2")


def test_a_stray_file_has_no_number(capfd):
    Path("in/metadata.json").write_text('{"crawled": "2024-03-01"}')
    Path("in/logo.png").write_bytes(b"\x89PNG")
    os.mkfifo("in/pipe")
    Path("in/z.md").write_text("It rained.")
    assert main(["evidence", "in", "--json"]) == 0
    out, said = capfd.readouterr()
    assert (json.loads(out)["titles"], said.count("it has no number")) == (["3.md", "z.md"], 3)


def test_one_claim(capfd):
    assert main(["verify", "Its sales fell 5% in 2024.", "--sources", "in", "--context", "Acme makes pumps."]) == 1
    assert capfd.readouterr().out.splitlines()[1:] == [f"    source 1: {CLAIM}"]
    assert main(["verify", CLAIM, "--sources", "in", "--json"]) == 0
    assert main(["verify", CLAIM]) == main(["verify", CLAIM, "--batch", "jobs"]) == 2


def test_a_folder_of_strays_alone_is_an_error(capfd):
    Path("in/3.md").rename("in/metadata.json")
    assert (main(["evidence", "in"]), "has no documents" in capfd.readouterr().err) == (2, True)

"""Batches that are stopped, resumed, or kept open as a co-process."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from factsieve import batch
from factsieve.cli import main
from tests.helpers.server import completion

COMMAND = [sys.executable, "-m", "factsieve"]
SOURCE = "Acme sales rose 5% in 2024."


def jobs(count):
    return "".join(f"{json.dumps({'id': n, 'documents': [f'It sold {n} kg.']})}\n" for n in range(count))


def ids(path):
    return [json.loads(line)["id"] for line in Path(path).read_bytes().splitlines()]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_stopped_batch_keeps_its_records_and_goes_on(server, stop, status):
    claims = ["Acme did well in 2024."] * 4 + ["Acme did splendidly in 2024."] * 8
    lines = (json.dumps({"id": n, "claim": claim, "sources": [SOURCE]}) for n, claim in enumerate(claims))
    Path("jobs").write_text("\n\n".join(lines))
    Path("out").write_text("old")
    server.script = [lambda request: {"delay": 600} if "splendidly" in str(request) else completion("{}")]
    command = [*COMMAND, "verify", "--batch", "jobs", "-o", "out", "--workers", "2", "--model", "m"]
    command += ["--base-url", server.url]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as running:
        until(lambda: len(server.requests) == 6 and Path("out.partial").read_bytes().count(b"\n") == 4)
        workers = Path(f"/proc/{running.pid}/task/{running.pid}/children").read_text().split()
        running.send_signal(stop)
        said = running.communicate(timeout=60)[1]
    until(lambda: not any(map(is_running, workers)))
    assert (running.returncode, len(workers), Path("out").read_text()) == (status, 2, "old")
    assert (ids("out.partial"), "records are kept in" in said) == ([0, 1, 2, 3], stop != signal.SIGKILL)
    assert "Traceback" not in said

    server.script, server.requests[:] = [completion("{}")], []
    subprocess.run([*command, "--resume"], capture_output=True)
    assert (ids("out"), sorted(os.listdir())) == (list(range(12)), ["jobs", "out"])
    assert len(server.requests) == 8


@pytest.mark.parametrize("left_in", ["out.partial", "out", None])
def test_resuming_gives_what_one_run_gives(left_in):
    Path("jobs").write_text(f"{{oops\n\n{jobs(9)}")
    assert main(["evidence", "--batch", "jobs", "-o", "whole"]) == 1
    whole = Path("whole").read_bytes()
    if left_in:
        Path(left_in).write_bytes(whole[: len(whole) // 2])
    assert (main(["evidence", "--batch", "jobs", "-o", "out", "--resume"]), Path("out").read_bytes()) == (1, whole)


def test_a_stop_before_any_record_does_not_resume_an_older_output(monkeypatch):
    def stopped(*_, **__):
        raise KeyboardInterrupt
        yield

    Path("jobs").write_text(jobs(3))
    command = ["evidence", "--batch", "jobs", "-o", "out"]
    main(command)
    with monkeypatch.context() as patch:
        patch.setattr(batch, "run_lines", stopped)
        assert main([*command, "--budget", "9"]) == 130
    main([*command, "--budget", "9", "--resume"])
    assert [json.loads(line)["budget"] for line in Path("out").read_text().splitlines()] == [9] * 3


def test_the_records_of_other_jobs_are_not_resumed(capfd):
    Path("jobs").write_text(jobs(3))
    Path("out.partial").write_text(kept := '{"line": 1, "id": "another"}\n')
    assert main(["evidence", "--batch", "jobs", "-o", "out", "--resume"]) == 2
    assert ("record 1 is not that of job 1" in capfd.readouterr().err, Path("out.partial").read_text()) == (True, kept)
    assert main(["evidence", "--batch", "jobs", "--resume"]) == 2


def kills_its_worker(text):
    """Once for job 70, as when a worker is killed from outside, and always for job 150."""
    if "150" in text or (" 70 " in text and not os.path.exists("killed")):
        Path("killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return len(text)


def test_a_dead_worker_costs_no_other_job():
    with pytest.warns(UserWarning, match="a worker died"):
        lines = list(batch.run_lines("evidence", jobs(300).splitlines(), workers=2, length=kills_its_worker))
    records = [json.loads(line) for line, _ in lines]
    assert [record["id"] for record in records] == list(range(300))
    assert [(one["id"], "worker died" in one["error"]) for one in records if "error" in one] == [(150, True)]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_co_process_is_answered_line_by_line(workers):
    command = [*COMMAND, "evidence", "--batch", "-", "--workers", workers]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
        for count in (1, 1, 150, 1):
            running.stdin.write(jobs(count))
            running.stdin.flush()
            assert [json.loads(running.stdout.readline())["id"] for _ in range(count)] == list(range(count))
    assert running.returncode == 0


@pytest.mark.parametrize(("task", "key"), [("verify", "claim"), ("check", "report")])
@pytest.mark.parametrize(
    ("claim", "verdict", "status"),
    [
        (SOURCE, "supported", 0),
        ("Acme sales fell 5% in 2024.", "contradicted", 1),
        ("Acme did well in 2024.", "unconfirmed", 3),
    ],
)
def test_jobs_that_judge_exit_as_the_gate_does(capfd, task, key, claim, verdict, status):
    Path("jobs").write_text(json.dumps({"id": "a", key: claim, "sources": [SOURCE, {"content": None}]}))
    assert main([task, "--batch", "jobs"]) == status
    record = json.loads(capfd.readouterr().out)
    assert (record["id"], record.get("claims", [record])[0]["status"], len(record["skipped"])) == ("a", verdict, 1)


def test_a_data_frames_gaps_are_null():
    line = '{"id": NaN, "documents": [{"content": "It sold 5 kg.", "url": NaN}, NaN], "budget": NaN, "lead": 9.0, "query": NaN}'
    [(written, succeeded)] = batch.run_lines("evidence", [line])
    record = json.loads(written)
    assert (succeeded, b"NaN" in written, b"nan" in written) == (True, False, False)
    assert (record["id"], record["budget"], record["skipped"][0]["position"]) == (None, 6000, 1)

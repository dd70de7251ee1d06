"""One job, from plain data to plain data."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import factsieve
from factsieve import _checks


class Task(NamedTuple):
    function: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


TASKS = {
    "evidence": Task(
        "select_evidence",
        ("documents",),
        ("budget", "per_document", "lead", "query", "total", "units", "organisations"),
    ),
    "trace": Task("trace", ("report", "sources"), ("style", "cite")),
    "check": Task("check", ("report", "sources")),
    "verify": Task("verify", ("claim", "sources"), ("context",)),
}
# For these, null means none. For any other option it means the default, as in a data frame's empty cell.
NULLABLE = ("query", "total")


def run_job(task: str, job: Mapping[str, Any], **defaults: Any) -> dict[str, Any]:
    """The result of an "evidence", "trace", "check" or "verify" job, with its `id`. Its keys override `defaults`."""
    function, required, optional = TASKS[_checks.choice("task", task, TASKS)]
    if not isinstance(job, Mapping):
        raise TypeError(f"a job must be a JSON object, not {type(job).__name__}")
    if missing := [key for key in required if key not in job]:
        raise ValueError(f"the job has no {missing[0]!r}")
    if unknown := job.keys() - {"id", *required, *optional}:
        raise ValueError(f"the job has an unknown key, {min(unknown)!r}")
    given = {key: None if _checks.is_null(value) else value for key, value in job.items()}
    record = {"id": given.pop("id", None)}
    # A data frame's column with a gap in it holds floats.
    given |= {key: int(value) for key, value in given.items() if isinstance(value, float) and value.is_integer()}
    arguments: dict[str, Any] = defaults | {
        key: value for key, value in given.items() if value is not None or key in required + NULLABLE
    }
    if task == "verify":  # a verdict has no place for the sources that could not be read
        sources = arguments["sources"] = factsieve.PreparedSources(arguments["sources"])
        record["skipped"] = [entry.to_dict() for entry in sources.skipped]
    result = getattr(factsieve, function)(**arguments)
    return {**record, **result.to_dict(), **({"prompt": result.render()} if task == "evidence" else {})}

"""Many jobs as JSON Lines: one job a line in, one record a line out, in order."""

from factsieve.batch.jobs import run_job
from factsieve.batch.lines import run_lines

__all__ = ["run_job", "run_lines"]

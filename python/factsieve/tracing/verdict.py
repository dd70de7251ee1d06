"""What is asked about a claim, and what is answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from factsieve._results import Result
from factsieve.tracing.citations import Match

Status: TypeAlias = Literal["supported", "contradicted", "unsupported", "unconfirmed"]
STATUSES: tuple[Status, ...] = ("supported", "contradicted", "unsupported", "unconfirmed")
Decider: TypeAlias = Literal["rules", "judge", "llm"]
MARK_FAULTS = ("wrong_source", "dangling_mark", "unknown_source")


class Question(NamedTuple):
    claim: str
    context: str = ""  # the text before the claim
    among: Sequence[int] | None = None  # the only sources to look in, if any are named


@dataclass(frozen=True, slots=True)
class Finding(Result):
    """Something that the alignment left over. `claim_span` indexes the claim, and `source_span` the source's text."""

    kind: str
    message: str
    claim_span: tuple[int, int]
    source: int | None = None
    source_span: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Verdict(Result):
    """`matches` are the passages that it rests on, or else the closest ones, best first."""

    status: Status
    probability: float  # that the sources support the whole claim
    matches: list[Match]
    findings: list[Finding]  # the gravest first
    decided_by: Decider

    @property
    def reason(self) -> str:
        """The gravest finding in words, or "" when there is none."""
        return self.findings[0].message if self.findings else ""


@dataclass(frozen=True, slots=True)
class AuditedClaim(Verdict):
    """A sentence or a cell of a report, with its verdict. The faults of its marks lead its findings."""

    sentence: str
    start: int
    end: int
    line: int  # from 1
    cited: list[int]  # the positions of the sources that its marks name
    text: str  # as it was read, without markup and a cell with its labels; `claim_span` indexes this

    @property
    def is_miscited(self) -> bool:
        return bool(self.findings) and self.findings[0].kind in MARK_FAULTS

    @property
    def ok(self) -> bool:
        return self.status == "supported" and not self.is_miscited

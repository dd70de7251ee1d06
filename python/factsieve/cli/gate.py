"""What the command says of an audit, and the status that it exits with."""

from collections import Counter
from collections.abc import Iterator, Sequence

from factsieve._results import Record
from factsieve.tracing.escaping import one_line
from factsieve.tracing.verdict import MARK_FAULTS, STATUSES, AuditedClaim, Verdict

PASSED, FAILED, IN_DOUBT = 0, 1, 3
ADVICE = "to settle the unconfirmed, pass --judge or --model, or read --html; --allow-unconfirmed lets them pass"


def status(claims: Sequence[AuditedClaim], allow_unconfirmed: bool) -> int:
    is_miscited = any(claim.is_miscited for claim in claims)
    return FAILED if is_miscited else worst_of({claim.status for claim in claims}, allow_unconfirmed)


def record_status(verdicts: Sequence[Record], allow_unconfirmed: bool) -> int:
    """The same for verdicts as plain data."""
    is_miscited = any(finding["kind"] in MARK_FAULTS for verdict in verdicts for finding in verdict["findings"])
    return FAILED if is_miscited else worst_of({verdict["status"] for verdict in verdicts}, allow_unconfirmed)


def worst_of(statuses: set[str], allow_unconfirmed: bool) -> int:
    if statuses - {"supported", "unconfirmed"}:
        return FAILED
    return IN_DOUBT if "unconfirmed" in statuses and not allow_unconfirmed else PASSED


def explanation(verdict: Verdict) -> str:
    heading = f"{verdict.status}: {one_line(verdict.reason)}" if verdict.reason else verdict.status
    return "".join([f"{heading}\n", *(f"    source {m.source + 1}: {one_line(m.quote)}\n" for m in verdict.matches)])


def listing(path: str, claims: Sequence[AuditedClaim]) -> str:
    return "".join(
        f"{path}:{claim.line}: {claim.findings[0].kind if claim.is_miscited else claim.status}: "
        f"{one_line(claim.reason)}\n    {one_line(claim.text)}\n"
        for claim in claims
        if not claim.ok
    )


def summary(claims: Sequence[AuditedClaim]) -> Iterator[str]:
    counts = Counter(claim.status for claim in claims)
    statuses = ", ".join(f"{status}: {counts[status]}" for status in STATUSES)
    yield f"claims: {len(claims)}; {statuses}; wrongly marked: {sum(claim.is_miscited for claim in claims)}"
    if counts["unconfirmed"]:
        yield ADVICE

"""What the command says of an audit, and the status that it exits with."""

from collections import Counter
from collections.abc import Iterator, Sequence

from factsieve.tracing.escaping import one_line
from factsieve.tracing.verdict import STATUSES, AuditedClaim

PASSED, FAILED, IN_DOUBT = 0, 1, 3
ADVICE = "to settle the unconfirmed, pass --judge or --model, or read --html; --allow-unconfirmed lets them pass"


def status(claims: Sequence[AuditedClaim], allow_unconfirmed: bool) -> int:
    if any(claim.is_miscited or claim.status in ("contradicted", "unsupported") for claim in claims):
        return FAILED
    return PASSED if allow_unconfirmed or all(claim.ok for claim in claims) else IN_DOUBT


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

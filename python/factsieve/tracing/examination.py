"""Judging each statement against the sources that it cites, and each of its marks against the statement."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from factsieve._addresses import without_password
from factsieve._core import Sentence
from factsieve.llm.conversation import Task
from factsieve.tracing.cases import Case, by_rules
from factsieve.tracing.citations import Match
from factsieve.tracing.judges import Panel
from factsieve.tracing.resolution import Positions, Resolver
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.statements import Clause, Statement, statements
from factsieve.tracing.verdict import Finding, Verdict

# A source that lacks this much of a claim cannot be backing even a part of it.
UNRELATED = 2 / 3
LACKS = ("missing_figure", "missing_name", "added", "replaced_word", "other_name", "no_passage")
MARKS = {"source": "[citation:{}]", "entry": "[{}]", "position": "[ID:{}]", "footnote": "[^{}]", "address": "{}"}


@dataclass(slots=True)
class Examined:
    statement: Statement
    alone: dict[Positions, Case]  # against each source that it cites
    case: Case  # against all of those, or against every source if it cites none
    verdict: Verdict
    anywhere: Case  # against every source, where `case` leaves that worth asking
    faults: list[Finding] = field(default_factory=list)  # of its marks
    misplaced: set[Positions] = field(default_factory=set)

    def backing(self, target: Positions) -> Match | None:
        """The passage with which a cited source supports the statement, or its share of it."""
        own = self.alone[target].verdict
        if own.status == "supported":
            return own.matches[0]
        if self.verdict.status != "supported" or target in self.misplaced:
            return None
        return next((match for match in self.verdict.matches if match.source in target), None)


def examine(
    sentences: Sequence[Sentence],
    resolver: Resolver,
    sources: PreparedSources,
    panel: Panel,
) -> Task[list[Examined]]:
    found = [(one, one.targets) for sentence in sentences for one in statements(sentence, resolver)]
    questions = [asked for one, targets in found for asked in [one.question([t]) for t in targets] or [one.question()]]
    cases = by_rules(questions, sources)
    yield from panel.consult(cases, sources)
    answers, examined = iter(cases), []
    for statement, targets in found:
        alone = {target: next(answers) for target in targets}
        case = min(alone.values(), key=lambda case: case.verdict.status != "supported") if alone else next(answers)
        examined.append(Examined(statement, alone, case, case.verdict, case))

    several = [one for one in examined if len(one.alone) > 1 and one.verdict.status != "supported"]
    together = by_rules([one.statement.question(list(one.alone)) for one in several], sources)
    yield from panel.consult(together, sources)
    for one, case in zip(several, together, strict=True):
        one.case, one.verdict, one.anywhere = case, case.verdict, case
    failed = [one for one in examined if one.alone and one.verdict.status != "supported"]
    anywhere = by_rules([one.statement.question() for one in failed], sources)
    # The sources that are not cited only show where a mark should point, so the judges check just that.
    yield from panel.consult([case for case in anywhere if case.verdict.status == "supported"], sources)
    for one, case in zip(failed, anywhere, strict=True):
        one.anywhere = case
    _review_marks([one for one in examined if one.statement.cited], sources)
    return examined


def _review_marks(examined: Sequence[Examined], sources: PreparedSources) -> None:
    """Only a sentence that holds as a whole is read clause by clause, since a clause alone has lost its subject."""
    clauses = [one.statement.clauses() if one.anywhere.verdict.status == "supported" else [] for one in examined]
    questions = [
        one.statement.question(among, clause)
        for one, own in zip(examined, clauses, strict=True)
        for clause in own
        for among in (clause.targets, None)
    ]
    answers = iter(by_rules(questions, sources))
    for one, own in zip(examined, clauses, strict=True):
        _review_clauses(one, [(clause, next(answers), next(answers)) for clause in own], sources)
        _review_whole(one, bool(own), sources)


def _review_clauses(one: Examined, clauses: list[tuple[Clause, Case, Case]], sources: PreparedSources) -> None:
    if (
        clauses
        and all(own.verdict.status == "supported" for _, own, _ in clauses)
        and one.verdict.status != "supported"
    ):
        one.verdict = one.anywhere.verdict  # the rest of the sentence has no mark, so any source may bear it out
    for clause, own, anywhere in clauses:
        if own.verdict.status == "supported" or any(one.alone[t].verdict.status == "supported" for t in clause.targets):
            continue
        is_elsewhere = anywhere.verdict.status == "supported" and not own.is_likely
        if is_elsewhere:
            one.faults.append(
                _supported_elsewhere(anywhere.verdict, clause.targets, (clause.start, clause.end), sources)
            )
        if is_elsewhere or own.verdict.status != "unconfirmed" or not any(map(one.backing, clause.targets)):
            one.misplaced.update(clause.targets)
            if one.verdict.status == "supported":
                findings = [replace(found, claim_span=(clause.start, clause.end)) for found in own.verdict.findings]
                one.verdict = replace(own.verdict, findings=findings)


def _review_whole(one: Examined, has_clauses: bool, sources: PreparedSources) -> None:
    whole = 0, len(one.statement.words)
    if one.verdict.status == "supported":
        for target, case in one.alone.items():
            is_unrelated = not has_clauses and _lacking(case.verdict) >= UNRELATED * whole[1]
            if not one.backing(target) and (case.verdict.status == "contradicted" or is_unrelated):
                says = "contradicts it" if case.verdict.status == "contradicted" else "does not say this"
                message = f"source {sources._number(target[0])} is cited too, but {says}"
                one.faults.append(Finding("wrong_source", message, whole, target[0]))
    # A source that is likely to say it in other words is not the wrong one, though another says it in these.
    elif not one.faults and one.anywhere.verdict.status == "supported" and not one.case.is_likely:
        one.faults.append(_supported_elsewhere(one.anywhere.verdict, list(one.alone), whole, sources))
    unresolved = {(c.pointer.kind, c.pointer.label): c.resolved.fault for c in one.statement.cited if c.resolved.fault}
    for (kind, label), fault in unresolved.items():
        mark = MARKS[kind].format(without_password(label))
        lack = "points to nothing" if fault == "dangling_mark" else "is not among the sources"
        one.faults.append(Finding(fault, f"{mark} {lack}", whole))


def _lacking(verdict: Verdict) -> int:
    """How many characters of the claim the source has nothing for."""
    return len({at for found in verdict.findings if found.kind in LACKS for at in range(*found.claim_span)})


def _supported_elsewhere(
    verdict: Verdict, cited: list[Positions], span: tuple[int, int], sources: PreparedSources
) -> Finding:
    match = min(verdict.matches, key=lambda match: any(match.source in target for target in cited))
    message = f"source {sources._number(match.source)} supports it, and is not the one cited"
    return Finding("wrong_source", message, span, match.source, (match.quote_start, match.quote_end))

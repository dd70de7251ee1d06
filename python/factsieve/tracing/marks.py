"""Writing the marks that matching has decided on, in whichever form the caller wants them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from factsieve.tracing.citations import Edit
from factsieve.tracing.insertion import kept_apart, tidied
from factsieve.tracing.matching import Decision, Link

# With more marks than this, each is for the words since the last. A copy of the sentence for each would be quadratic.
MAX_MARKS_A_SENTENCE = 20


class Place(NamedTuple):
    """A stretch of the report that gives way to the marks of `links`. It is empty where they are new."""

    decision: Decision
    start: int
    end: int
    links: list[Link]
    vouches_for: tuple[int, int]


def places(decisions: Iterable[Decision]) -> Iterator[Place]:
    for decision in decisions:
        whole = done, _ = decision.sentence.start, decision.sentence.end
        for mark, links in zip(decision.sentence.marks, decision.marks, strict=True):
            span = (done, mark.end) if len(decision.marks) > MAX_MARKS_A_SENTENCE else whole
            yield Place(decision, mark.start, mark.end, links, span)
            done = mark.end
        if decision.added:
            yield Place(decision, decision.sentence.end, decision.sentence.end, decision.added, whole)


def write_marks(report: str, decisions: Iterable[Decision], mark_for: Callable[[Place, Link], str]) -> list[Edit]:
    """One edit for each place. `mark_for` is called once for each link, in reading order."""
    edits = [
        Edit(place.start, place.end, "".join([mark_for(place, link) for link in place.links]))
        for place in places(decisions)
    ]
    return kept_apart(report, tidied(report, edits))

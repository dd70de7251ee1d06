"""A report as sentences, marks and a reference section."""

from typing import NamedTuple

from factsieve import _checks, _core
from factsieve._facts import STANDARD_SCANNER


class Sentence(NamedTuple):
    start: int
    end: int
    words: str  # what it says, without markup or marks
    marks: list[tuple[int, int, list[int]]]  # each `[citation:N]` mark's span and source numbers
    is_cited: bool  # by a mark that points into the report's own references
    is_prose: bool
    is_claim: bool  # by the rules

    @property
    def can_take_mark(self) -> bool:
        return self.is_prose and not self.is_cited and not self.marks


class References(NamedTuple):
    start: int
    end: int
    entries: list[tuple[int, int, int]]  # each one's number and span


class Report:
    def __init__(self, text: str, scanner: _core.Scanner = STANDARD_SCANNER) -> None:
        self.text = _checks.text("report", text)
        sentences, self.headings, references, self.last_number, self.end = _core.read_report(text, scanner)
        self.sentences = list(map(Sentence._make, sentences))
        self.references = References(*references) if references else None

    def __getitem__(self, sentence: Sentence) -> str:
        return self.text[sentence.start : sentence.end]

    def coverage(self) -> tuple[int, int]:
        """How many sentences have a `[citation:N]` mark, and how many could."""
        return sum(bool(sentence.marks) for sentence in self.sentences), len(self.sentences)

    def is_well_cited(self) -> bool:
        """With 10 cited sentences that make 30% of the report, a model's search for more is not worth its cost."""
        cited, total = self.coverage()
        return cited >= 10 and 10 * cited >= 3 * total

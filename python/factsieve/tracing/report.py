"""A report as sentences, marks and a reference section."""

import re
from bisect import bisect_right
from functools import cached_property

from factsieve import _checks, _core
from factsieve._core import Sentence
from factsieve._facts import STANDARD_SCANNER


def is_chinese(report: str) -> bool:
    opening = report[:2000]
    return len(re.findall("[\u4e00-\u9fff]", opening)) > len(re.findall("[A-Za-z]+", opening))


class Report:
    def __init__(
        self, text: str, scanner: _core.Scanner = STANDARD_SCANNER, earlier: _core.Context | None = None
    ) -> None:
        """With `earlier`, the text goes on from a part that left that `context`."""
        self.text = _checks.text("report", text)
        structure = _core.read_report(text, scanner, earlier)
        self.everything = structure.sentences  # with the rows and headings
        self.sentences = [sentence for sentence in self.everything if sentence.is_prose or sentence.marks]
        self.headings, self.references = structure.headings, structure.references
        self.definitions, self.last_block, self.context = structure.definitions, structure.last_block, structure.context
        self.last_number, self.end = structure.last_number, structure.end

    def __getitem__(self, sentence: Sentence) -> str:
        return self.text[sentence.start : sentence.end]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.end() for found in re.finditer(r"\n|\r(?!\n)", self.text)]

    def coverage(self) -> tuple[int, int]:
        """How many sentences have a `[citation:N]` mark, and how many could."""
        return sum(bool(sentence.marks) for sentence in self.sentences), len(self.sentences)

    def is_well_cited(self) -> bool:
        """With 10 cited sentences that make 30% of the report, a model's search for more is not worth its cost."""
        cited, total = self.coverage()
        return cited >= 10 and 10 * cited >= 3 * total

"""A report as sentences, marks and a reference section."""

from factsieve import _checks, _core
from factsieve._core import Sentence
from factsieve._facts import STANDARD_SCANNER


class Report:
    def __init__(self, text: str, scanner: _core.Scanner = STANDARD_SCANNER) -> None:
        self.text = _checks.text("report", text)
        structure = _core.read_report(text, scanner)
        self.sentences, self.headings, self.references = structure.sentences, structure.headings, structure.references
        self.last_number, self.end = structure.last_number, structure.end

    def __getitem__(self, sentence: Sentence) -> str:
        return self.text[sentence.start : sentence.end]

    def coverage(self) -> tuple[int, int]:
        """How many sentences have a `[citation:N]` mark, and how many could."""
        return sum(bool(sentence.marks) for sentence in self.sentences), len(self.sentences)

    def is_well_cited(self) -> bool:
        """With 10 cited sentences that make 30% of the report, a model's search for more is not worth its cost."""
        cited, total = self.coverage()
        return cited >= 10 and 10 * cited >= 3 * total

"""What `select_evidence` returns."""

from dataclasses import dataclass, field

from factsieve._documents import Skipped
from factsieve.evidence.blocks import coverage_block, defuse, key_block
from factsieve.evidence.page import evidence_page
from factsieve.evidence.passage import Passage
from factsieve.pages import Viewable

__all__ = ["Evidence", "Passage"]  # pickles of format 1 look for both here


@dataclass(frozen=True, slots=True)
class Evidence(Viewable):
    """`leads`, `texts` and `titles` hold one string a document. `used` is the share of `budget` that passages took."""

    leads: list[str]
    passages: list[Passage]
    texts: list[str] = field(repr=False)
    titles: list[str]
    budget: int
    used: int
    skipped: list[Skipped]

    def blocks(self) -> list[str]:
        """A key block for each document with a lead or key passages, then the coverage block if there is one."""
        key = [[lead] if lead else [] for lead in self.leads]
        coverage: list[list[str]] = [[] for _ in self.leads]
        for passage in self.passages:
            (key if passage.channel == "key" else coverage)[passage.document].append(passage.text)
        blocks = [key_block(number, texts, defuse) for number, texts in enumerate(key, 1) if texts]
        return [*blocks, *filter(None, [coverage_block(enumerate(coverage, 1), defuse)])]

    def render(self) -> str:
        """The evidence as text for a prompt. Documents are numbered from 1."""
        return "\n\n".join(self.blocks())

    def to_html(self) -> str:
        """One self-contained page: each document with its passages and facts highlighted."""
        return evidence_page(self.texts, self.titles, self.leads, self.passages, self.skipped, self.budget, self.used)

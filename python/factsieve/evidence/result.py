"""What `select_evidence` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from factsieve._documents import Skipped
from factsieve._results import ADDED, opens_format_1
from factsieve.evidence.blocks import DELIMITER, coverage_section, defuse, key_block, source_line
from factsieve.evidence.page import evidence_page
from factsieve.evidence.passage import Passage
from factsieve.pages import Viewable

__all__ = ["Evidence", "Passage"]  # pickles of format 1 look for both here


@opens_format_1
@dataclass(frozen=True, slots=True)
class Evidence(Viewable):
    """`used` is the share of `budget` that passages took. All but `passages` and `skipped` have an item a document."""

    leads: list[str]
    passages: list[Passage]
    texts: list[str] = field(repr=False)
    titles: list[str]
    budget: int
    used: int
    skipped: list[Skipped]
    dates: Sequence[str] = field(default=(), metadata=ADDED)
    urls: Sequence[str] = field(default=(), metadata=ADDED)
    relevance: Sequence[float] = field(default=(), metadata=ADDED)  # to the query, from 0 to 1

    def blocks(self) -> list[str]:
        """A key block for each document with a lead or key passages, then the coverage block if there is one."""
        key = [[lead] if lead else [] for lead in self.leads]
        coverage: list[list[str]] = [[] for _ in self.leads]
        for passage in self.passages:
            (key if passage.channel == "key" else coverage)[passage.document].append(passage.text)
        blocks = [self._sourced(at, key_block(at + 1, texts, defuse)) for at, texts in enumerate(key) if texts]
        found = {at: coverage_section(at + 1, texts, defuse) for at, texts in enumerate(coverage) if texts}
        sections = [section if key[at] else self._sourced(at, section) for at, section in found.items()]
        return [*blocks, "\n".join([DELIMITER, *sections])] if sections else blocks

    def _sourced(self, at: int, section: str) -> str:
        """Under the first header of a document goes where it is from."""
        date, url = (self.dates[at], self.urls[at]) if self.dates else ("", "")
        header, _, passages = section.partition("\n")
        line = source_line(at + 1, self.titles[at], date, url)
        return "\n".join([header, line, passages]) if line else section

    def render(self) -> str:
        """The evidence as text for a prompt. Documents are numbered from 1."""
        return "\n\n".join(self.blocks())

    def to_html(self) -> str:
        """One self-contained page: each document with its passages and facts highlighted."""
        return evidence_page(self.texts, self.titles, self.leads, self.passages, self.skipped, self.budget, self.used)

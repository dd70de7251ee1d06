"""What `select_evidence` returns."""

from dataclasses import dataclass, field

from factsieve._documents import Skipped
from factsieve._facts import Fact
from factsieve._results import Result
from factsieve.evidence.blocks import coverage_block, defuse, key_block


@dataclass(frozen=True, slots=True)
class Passage(Result):
    """`text` is the `spans` of the cleaned document, a line each. Its `facts` index that document too."""

    document: int
    text: str
    score: float
    spans: tuple[tuple[int, int], ...]
    facts: tuple[Fact, ...]
    channel: str = "coverage"  # or "key", when the query picked it


@dataclass(frozen=True, slots=True)
class Evidence(Result):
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
        from factsieve.pages.evidence import evidence_page

        return evidence_page(self)

    def _repr_html_(self) -> str:
        from factsieve.pages.frame import in_notebook

        return in_notebook(self.to_html())

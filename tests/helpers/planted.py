"""Faults planted by program in true sentences. A claim that has one must never be called supported."""

import random
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

Mutation = Callable[[str, str, random.Random], str | None]  # the sentence, and the document that it is from

SENTENCE = re.compile(
    r"(?:^|(?<=[a-z]\. ))[A-Z][^.|\n]{40,220}[a-z\d%]\.(?= [A-Z]|$)|(?:^|(?<=。))[^。|\n]{16,110}。", re.MULTILINE
)
YEAR = re.compile(r"(?<![\d.,])(?:1[5-9]|20)\d\d(?!\d|[.,]\d)")
AMOUNT = re.compile(rf"(?<![\d.,A-Za-z(])(?!{YEAR.pattern})\d+(?:[.,]\d+)*(?![\dA-Za-z)])")
NAME = re.compile(
    r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*|《[^《》]{2,12}》|[美英法德中][国國]|日本|北京|上海|合肥"
)
# A word in the middle of a phrase, so that what replaces it reads as a real slip.
WORD = re.compile(r"(?<=the )[a-z]{6,}(?= (?:of|in|was|is) )|(?<=的)[\u4e00-\u9fff]{2}(?=[，。])")
OPPOSITES = [
    *[("increased", "decreased"), ("rose", "fell"), ("before", "after"), ("largest", "smallest"), ("won", "lost")],
    *[("north", "south"), ("higher", "lower"), ("more than", "less than"), ("with", "without"), ("first", "last")],
    *[("增加", "减少"), ("增长", "下降"), ("最大", "最小"), ("之前", "之后"), ("以上", "以下"), ("东部", "西部")],
]


def replaced(pattern: re.Pattern[str]) -> Mutation:
    """One match gives way to another from the same document."""

    def mutate(sentence: str, document: str, rng: random.Random) -> str | None:
        found = list(pattern.finditer(sentence))
        others = sorted({new for new in pattern.findall(document) if new not in sentence})
        if not found or not others:
            return None
        old, new = rng.choice(found), rng.choice(others)
        return None if old[0] in new else sentence[: old.start()] + new + sentence[old.end() :]

    return mutate


def exchanged(pattern: re.Pattern[str]) -> Mutation:
    """Two matches change places, unless they are merely listed together."""

    def mutate(sentence: str, *_: object) -> str | None:
        found = list(pattern.finditer(sentence))
        for a, b in pairwise(found):
            between = sentence[a.end() : b.start()]
            if (
                a[0] not in b[0]
                and b[0] not in a[0]
                and len(re.sub(r"\W|\b(?:and|or|the|as well as)\b|[和与與及或]", "", between)) > 2
            ):
                return sentence[: a.start()] + b[0] + between + a[0] + sentence[b.end() :]
        return None

    return mutate


def rewritten(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Mutation:
    def mutate(sentence: str, *_: object) -> str | None:
        changed = re.sub(pattern, replacement, sentence, count=1)
        return None if changed == sentence else changed

    return mutate


def opposed(sentence: str, *_: object) -> str | None:
    for old, new in [*OPPOSITES, *(pair[::-1] for pair in OPPOSITES)]:
        if changed := rewritten(rf"(?<![A-Za-z-]){old}(?![A-Za-z-])", new)(sentence):
            return changed
    return None


def spliced(sentence: str, document: str, rng: random.Random) -> str | None:
    """The sentence up to a name, then what another sentence says of another name."""
    own = re.match(r"([A-Z][a-z]+ [A-Z][a-z]+) (?=was|had|[a-z]+ed )", sentence)
    others = re.findall(r"(?<=\. )([A-Z][a-z]+ [A-Z][a-z]+) ((?:was|had|[a-z]+ed) [^.|\n]{20,150}\.)", document)
    tails = sorted(tail for name, tail in others if own and not set(name.split()) & set(own[1].split()))
    return f"{own[1]} {rng.choice(tails)}" if own and tails else None


def reworded(mutation: Mutation) -> Mutation:
    """The same fault in a sentence that is no longer a copy, as a model would write it."""

    def mutate(sentence: str, document: str, rng: random.Random) -> str | None:
        claim = mutation(sentence, document, rng)
        bare = claim and re.sub(r" ?[(（][^()（）]*[)）]| also\b|也", "", claim)
        if not claim or re.sub(r" ?[(（][^()（）]*[)）]| also\b|也", "", sentence) == bare:
            return None
        return ("此外，" if claim.endswith("。") else "Notably, ") + bare

    return mutate


MUTATIONS: dict[str, Mutation] = {
    "other_amount": replaced(AMOUNT),
    "other_year": replaced(YEAR),
    "other_name": replaced(NAME),
    "other_word": replaced(WORD),
    "exchanged_amounts": exchanged(AMOUNT),
    "exchanged_years": exchanged(YEAR),
    "exchanged_names": exchanged(NAME),
    "other_magnitude": rewritten(r"(?<=\d )million|(?<=\d)[万萬]", lambda old: "billion" if old[0].isascii() else "亿"),
    "opposite": opposed,
    "added_negation": rewritten(
        r"\b(?:was|were|is|are)\b(?! not| only)|(?<![不但于於可还還或只])(?=是)",
        lambda old: f"{old[0]} not" if old[0] else "不",
    ),
    "dropped_negation": rewritten(r" not\b(?! only| just)| never\b|(?<=[并並尚])未|(?<![是要])不(?=[是会會能再])", ""),
    "dropped_modality": rewritten(
        r" (?:may|might|could|would|probably|allegedly|reportedly)\b|可能|预计|預計|据说|據說", ""
    ),
    "dropped_bound": rewritten(r"(?:more than|less than|at least|up to) (?=\$?\d)|(?:超过|超過|不足|至少)(?=\d)", ""),
    "added_word": rewritten(
        r"(?<= was )(?=[a-z]+ed )|(?<=被)", lambda at: "illegally " if at.string.isascii() else "非法"
    ),
    "added_clause": rewritten(
        r"[.。]$", lambda stop: ", which ruined its rivals." if stop[0] == "." else "，令对手破产。"
    ),
    "spliced": spliced,
    "reworded_other_name": reworded(replaced(NAME)),
    "reworded_other_word": reworded(replaced(WORD)),
}


def claims(documents: list[str], most: int) -> Iterator[tuple[str, str, str]]:
    """Up to `most` of each kind, "verbatim" among them: the kind, the claim and its source."""
    rng = random.Random(0)
    pool = [(found[0].strip(), document) for document in documents for found in SENTENCE.finditer(document)]
    for kind, mutate in {"verbatim": lambda sentence, *_: sentence, **MUTATIONS}.items():
        made = ((mutate(sentence, document, rng), document) for sentence, document in rng.sample(pool, len(pool)))
        usable = [(claim, text) for claim, text in made if claim and (kind == "verbatim" or claim not in text)]
        yield from ((kind, claim, document) for claim, document in usable[:most])

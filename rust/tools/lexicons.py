"""Rebuilds the generated word lists in rust/core/src/lang from open data. NOTICE has the licences.

    python rust/tools/lexicons.py WORDNET_DIR JIEBA_DICT TS_CHARACTERS

The arguments are WordNet 3.0's database, jieba's dict.txt, and OpenCC's TSCharacters.txt.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

LANG = Path(__file__).parents[1] / "core/src/lang"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Two words are synonyms when each has their shared sense in this share of its tagged uses, or as its first sense.
COMMON_SENSE = 0.2
# Rarer Chinese words are left to fall into single characters, which costs recall but no precision.
MIN_FREQUENCY = 20
# jieba's tags, by their start, as name, verbal noun, verb, adjective and adverb.
CHINESE_PARTS = {"nr": "N", "ns": "N", "nt": "N", "vn": "w", "v": "v", "a": "a", "b": "a", "z": "a", "d": "r", "c": "r"}
KEPT_WITH_A_PARTICLE = {"目的", "标的", "但是", "于是", "除了", "为了", "可是", "只是", "若是", "要是"}


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, tuple[str, str], int, int]]  # symbol, synset, and the positions of the two words


def read_synsets(folder: Path) -> dict[tuple[str, str], Synset]:
    synsets = {}
    for part, name in PARTS.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):
                continue
            fields = line.split(" | ")[0].split()
            after_words = 4 + 2 * int(fields[3], 16)
            rows = [fields[at : at + 4] for at in range(after_words + 1, len(fields), 4)][: int(fields[after_words])]
            synsets[part, fields[0]] = Synset(
                [re.sub(r"\(.*", "", word) for word in fields[4:after_words:2]],
                [(s, (p.replace("s", "a"), to), int(ends[:2], 16), int(ends[2:], 16)) for s, to, p, ends in rows],
            )
    return synsets


def read_senses(folder: Path) -> dict[str, dict[tuple[str, str], float]]:
    """For each word, how often each of its senses is tagged. An untagged sense counts a little, by its rank."""
    tagged: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, (folder / "cntlist.rev").read_text().splitlines()):
        word, rest = key.split("%")
        tagged[word, " nvara"[int(rest[0])], int(rank)] += int(count)
    senses: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
    for part, name in PARTS.items():
        for word, _, count, *rest in map(
            str.split, re.findall(r"(?m)^[a-z]+ .*", (folder / f"index.{name}").read_text())
        ):
            for rank, offset in enumerate(rest[-int(count) :], 1):
                senses[word][part, offset] = tagged[word, part, rank] + 0.5 / rank
    return senses


def american(word: str) -> str:
    for british, spelling in [
        ("our", "or"),
        ("tre$", "ter"),
        ("is(?=e$|ation$)", "iz"),
        ("yse$", "yze"),
        ("ence$", "ense"),
    ]:
        word = re.sub(british, spelling, word)
    return word


def english(folder: Path) -> None:
    synsets, senses = read_synsets(folder), read_senses(folder)

    def is_common(word: str, sense: tuple[str, str]) -> bool:
        counts = senses.get(word.lower(), {})
        return sense in counts and counts[sense] >= min(COMMON_SENSE * sum(counts.values()), max(counts.values()))

    lines = []
    for word, counts in sorted(senses.items()):
        parts: Counter[str] = Counter()
        related, opposites = set(), set()
        for sense, count in counts.items():
            synset = synsets[sense]
            if word in synset.words:
                parts[sense[0]] += count
            if word in synset.words and is_common(word, sense):
                related |= {other for other in synset.words if other.islower() and is_common(other, sense)}
            related |= {other for other in synset.words if american(other) == american(word)}
            for symbol, target, mine, theirs in synset.pointers:
                if symbol in "+\\!" and mine and synset.words[mine - 1].lower() == word:
                    other = synsets[target].words[theirs - 1].lower()
                    if symbol == "!":
                        opposites.add(other)
                    # An employee does not employ.
                    elif other[:3] == word[:3] and not (other.endswith("ee") or word.endswith("ee")):
                        related.add(other)
        if len(word) > 1 and (parts or related):
            tags = "".join(part for part, _ in parts.most_common()) or "N"
            lists = [
                " ".join(sorted(w for w in words - {word} if w.isalpha())) for words in (related - opposites, opposites)
            ]
            lines.append([word, tags, *lists])
    # A place's adjective points to it, and nothing points back.
    names = {line[0]: line for line in lines}
    for word, tags, related, _ in list(lines):
        for other in related.split() if tags == "N" else ():
            line = names.setdefault(other, [other, "N", "", ""])
            line[2] = " ".join(sorted({*line[2].split(), word}))
    write("en/lexicon.tsv", ["\t".join(line).rstrip() for _, line in sorted(names.items())])

    inflections = {}
    for name in ("noun", "verb"):
        for form, base, *_ in map(str.split, (folder / f"{name}.exc").read_text().splitlines()):
            as_itself = sum(senses.get(form, {}).values())
            if form.isalpha() and base in names and form != base and as_itself <= sum(senses[base].values()):
                inflections[form] = base
    write("en/inflections.tsv", [f"{form}\t{base}" for form, base in sorted(inflections.items())])


def chinese(dictionary: Path, characters: Path) -> None:
    rows = [line.split() for line in characters.read_text(encoding="utf-8").splitlines()]
    # A character that is mostly simplified as itself stays. Both must be three bytes, so that offsets hold.
    pairs = {
        old: new[0] for old, *new in rows if old != new[0] and all("\u4e00" <= c <= "\u9fff" for c in old + new[0])
    }
    write("zh/traditional.txt", [old + pairs.get(new, new) for old, new in sorted(pairs.items())])

    # A rare noun is kept if it ends in a character that is a listed word on its own, as 储能 does.
    listed = {word for word in (LANG / "zh/words.txt").read_text(encoding="utf-8").split() if len(word) == 1}
    entries = [line.split() for line in dictionary.read_text(encoding="utf-8").splitlines()]
    words = {
        word: (int(count), tag)
        for word, count, tag in entries
        if (int(count) >= MIN_FREQUENCY or (len(word) == 2 and word[1] in listed and tag.startswith(("n", "vn"))))
        and re.fullmatch("[\u4e00-\u9fff]{1,6}", word)
        and not pairs.keys() & set(word)
    }
    lines = []
    for word, (count, tag) in sorted(words.items()):
        part = next((part for start, part in CHINESE_PARTS.items() if tag.startswith(start)), "n")
        if tag.startswith("nr") and len(word) < 3:  # jieba tags many ordinary words so
            part = "n"
        # A compound is left as its parts, so that 常住人口 meets 常住的人口.
        is_compound = any(word[:at] in words and word[at:] in words for at in range(2, len(word) - 1))
        has_particle = len(word) > 1 and word[-1] in "的了是" and word not in KEPT_WITH_A_PARTICLE
        if not (is_compound or has_particle):
            lines.append(f"{word}\t{part}\t{round(4 * math.log(count))}")
    write("zh/lexicon.tsv", lines)


def write(name: str, lines: list[str]) -> None:
    (LANG / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    wordnet, jieba, opencc = map(Path, sys.argv[1:])
    english(wordnet)
    chinese(jieba, opencc)

"""Fills each target's corpus with the strings of the test cases, and writes a dictionary: python rust/fuzz/seed.py"""

import re
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
FIELDS = ("claim", "sentence", "text", "report", "documents", "sources")
SHEET = r"""<!-- @media screen { .a, #a:not(.c) > [x="}"] { --v: url(a;b); .\62 { color: var(--v) !important } } }
/* } */ @keyframes k { to { opacity: 0 } } @layer x; p { animation: k forwards } -->"""


def seeds() -> list[str]:
    found = []
    for file in sorted((HERE.parents[1] / "tests/cases").glob("*.toml")):
        for cases in tomllib.loads(file.read_text(encoding="utf-8")).values():
            for case in cases.values():
                values = [case[field] for field in FIELDS if field in case]
                parts = [part for value in values for part in (value if isinstance(value, list) else [value])]
                found.append("\n".join(part for part in parts if isinstance(part, str)))
    long_quote = " ".join(found[:15]).replace("\n", " ")
    return [*found, SHEET, f"{long_quote}\n{long_quote.replace('the', 'a')}"]


def main() -> None:
    texts = seeds()
    for target in (HERE / "fuzz_targets").glob("*.rs"):
        (folder := HERE / "corpus" / target.stem).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (folder / f"seed-{number}").write_text(text, encoding="utf-8")
    # Random bytes are seldom valid UTF-8, so the characters that the source treats specially are offered whole.
    source = "".join(file.read_text(encoding="utf-8") for file in (HERE.parent / "core/src").rglob("*.rs"))
    words = {
        *re.findall(r"[^\x00-\x7f]", source),
        *re.findall(r"</?\w+>?|\[citation:1\]", " ".join(texts)),
        *"\u3000\xa0Ⓐ😀",
    }
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in sorted(words))
    (HERE / "corpus/dictionary").write_text("".join(lines))


if __name__ == "__main__":
    main()

"""The core's folders depend one way. import-linter checks the same of the Python package."""

import re

from tests.helpers.paths import ROOT

ORDER = "text lang syntax facts document compare quotes evidence support deepsearch".split()
CORE = ROOT / "rust/core/src"


def test_a_folder_uses_only_those_before_it():
    assert sorted(path.name for path in CORE.iterdir()) == sorted([*ORDER, "lib.rs"])
    for at, folder in enumerate(ORDER):
        for file in (CORE / folder).rglob("*.rs"):
            paths = " ".join(re.findall(r"crate::(\w+|\{[^}]*\})", file.read_text(encoding="utf-8")))
            assert set(re.findall(r"\w+", paths)).isdisjoint(ORDER[at + 1 :]), file


def test_every_module_says_what_it_is_for():
    rust = [file for file in CORE.rglob("*.rs") if not file.read_text(encoding="utf-8").startswith("//! ")]
    sources = [file for file in (ROOT / "python").rglob("*.py") if file.name != "__main__.py"]
    assert rust + [file for file in sources if not file.read_text(encoding="utf-8").startswith('"""')] == []

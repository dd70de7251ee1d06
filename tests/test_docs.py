"""The docs' examples run, and print what they show."""

import doctest
import re
import shlex
import shutil

import pytest

import factsieve
from factsieve import deepsearch
from factsieve.cli import main
from factsieve.cli.arguments import build_parser
from tests.helpers import upstream
from tests.helpers.paths import EXAMPLES, ROOT

PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page):
    text = page.read_text(encoding="utf-8")
    shutil.copytree(EXAMPLES, "examples")
    upstream.module("report.evidence")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed == 0
    for line in re.findall(
        r"(?:^|/)factsieve ((?:evidence|verify|trace|compare|outline) [^#&\n]*)", text, re.MULTILINE
    ):
        if "--model" in line:
            build_parser().parse_args(shlex.split(line))
        else:
            assert main(shlex.split(line)) == ("--check" in line), line
    links = re.findall(r"\]\(((?!https?:)[\w./-]+\.\w+)[#)]", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_and_option_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    options = set(re.findall(r'"(--[\w-]+)"', (ROOT / "python/factsieve/cli/arguments.py").read_text()))
    assert [name for name in [*factsieve.__all__, *deepsearch.__all__, *options] if f"`{name}" not in text] == []

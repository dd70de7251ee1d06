"""Checks an installed factsieve, with nothing but the standard library: python smoke.py EXAMPLES_FOLDER"""

import subprocess
import sys
import sysconfig
from pathlib import Path

import factsieve

examples, package = Path(sys.argv[1]), Path(factsieve.__file__).parent


def command(*arguments):
    return subprocess.check_output([Path(sysconfig.get_path("scripts"), "factsieve"), *arguments]).decode()


assert "site-packages" in package.parts
assert (package / "py.typed").exists()
assert (package / "_core.pyi").exists()
assert (
    len(list(package.glob("prompts/*/*.md"))) == len(list(examples.parent.glob("python/factsieve/prompts/*/*.md"))) > 0
)
assert "$4,270 million" in command("evidence", examples / "sources", "--html")
assert "[3] 2-chuneng.md" in command("trace", examples / "report.md", "--sources", examples / "sources")
assert factsieve.recognize("It is big.", lambda messages: '{"sentences": ["It is big."]}').claims

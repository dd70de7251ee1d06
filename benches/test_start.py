import subprocess
import sys

import pytest

from tests.helpers import texts


@pytest.mark.parametrize("tool", ["python", "import", "command"])
def test_process(cold, tmp_path, tool):
    page = tmp_path / "page.html"
    page.write_text(texts.page("zh"), encoding="utf-8")
    arguments = {
        "python": ["-c", "pass"],
        "import": ["-c", "import factsieve"],
        "command": ["-m", "factsieve", "evidence", page],
    }
    assert (
        cold(lambda: subprocess.run([sys.executable, *arguments[tool]], capture_output=True), rounds=10).returncode == 0
    )

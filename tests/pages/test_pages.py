import html
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

import factsieve

ATTACK = '<img src=x onerror="document.body.remove()"><script>document.body.remove()</script>'
SOURCES = [
    {
        "title": ATTACK,
        "url": "javascript:alert(1)",
        "content": f"Before `{ATTACK}` here. Acme sales rose 5% in 2024. After.",
    },
    {"title": "年报", "url": 'https://a.example/"><b>', "content": "公司成本下降3%。"},
]
REPORT = f"# T\n\n**Acme sales rose 5% in 2024.** 公司成本下降3%[citation:2]。公司成本下降9%。\n\n{ATTACK} ![a](https://a.example/a.png) [b](javascript:alert(1))"
RESULTS = {
    "evidence": lambda: factsieve.select_evidence(SOURCES, lead=0),
    "trace": lambda: factsieve.trace(REPORT, SOURCES),
}
SHOWN = {
    "evidence": [r'<span class="fact number" title="number 5 %">5%</span>', r'<meter max="6000" value="\d+"'],
    "trace": [
        r"Acme sales rose 5% in 2024\.</mark> After",
        r'class="unsupported">公司成本下降9%。</mark><a class="chip alarm" href="#u0"',
        r'"verified"><strong>Acme',
    ],
}


def assert_inert_and_complete(page, kind):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "img", "link", "iframe")
            assert all(not name.startswith(("on", "src")) for name, _ in attributes)
            assert dict(attributes).get("href", "#").startswith(("#", "https://"))

    Checker().feed(page)
    assert "&lt;script&gt;" in page
    assert [pattern for pattern in SHOWN[kind] if not re.search(pattern, page)] == []


@pytest.mark.parametrize("kind", RESULTS)
def test_markup_stays_text(kind):
    result = RESULTS[kind]()
    assert_inert_and_complete(result.to_html(), kind)
    assert (
        html.unescape(re.fullmatch(r'<iframe sandbox [^>]* srcdoc="([^"]*)"></iframe>', result._repr_html_())[1])
        == result.to_html()
    )


@pytest.mark.browser
@pytest.mark.parametrize("kind", RESULTS)
def test_in_chromium(kind, tmp_path):
    browser = shutil.which("chromium") or shutil.which("google-chrome") or pytest.fail("Chromium is not on the PATH")
    Path("page.html").write_text(RESULTS[kind]().to_html(), encoding="utf-8")
    options = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path}/profile",
        "--dump-dom",
    ]
    done = subprocess.run(
        [browser, *options, (tmp_path / "page.html").as_uri()], capture_output=True, check=True, timeout=120
    )
    assert_inert_and_complete(done.stdout.decode(), kind)

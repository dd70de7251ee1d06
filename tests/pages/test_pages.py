import html
import re
import shutil
import subprocess
from html.parser import HTMLParser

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
    "check": lambda: factsieve.check(f"{REPORT} [3]\n\n公司成本下降3%[7]。\n\n[7] 年报", SOURCES),
}
SHOWN = {
    "evidence": [r'<span class="fact number" title="number 5 %">5%</span>', r'<meter max="6000" value="\d+"'],
    "trace": [
        r'"quote">Acme sales rose 5% in 2024\.</span> After',
        r'class="contradicted">公司成本下降9%。</mark><a class="chip contradicted badge" href="#c2"',
        r'下降<b class="differs">9%</b>。',
        r'\[2\] <a href="[^"]*">年报</a></b><br><span class="quote">公司成本下降<b class="differs">3%</b>',
        r'"supported"><strong>Acme',
    ],
    "check": [r"<b>Dangling mark</b>", r"\[7\] <a href=", r'<html lang="en">'],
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


def test_labels_follow_the_language_of_the_report():
    page = factsieve.check("公司成本下降9%。", SOURCES).to_html()
    assert ('<html lang="zh">' in page, "与来源矛盾 1" in page, "第 1 行" in page) == (True, True, True)


def in_chromium(page, folder):
    browser = shutil.which("chromium") or shutil.which("google-chrome") or pytest.fail("Chromium is not on the PATH")
    (folder / "page.html").write_text(page, encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={folder}/profile"]
    command = [browser, *options, "--dump-dom", (folder / "page.html").as_uri()]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()


@pytest.mark.browser
@pytest.mark.parametrize("kind", RESULTS)
def test_in_chromium(kind, tmp_path):
    assert_inert_and_complete(in_chromium(RESULTS[kind]().to_html(), tmp_path), kind)


@pytest.mark.browser
def test_a_status_can_be_filtered_out(tmp_path):
    page = factsieve.check("Acme sales rose 5% in 2024. 公司成本下降9%。", SOURCES).to_html()
    probe = """<script>const shown = () => ["c0", "c1"].map(id => document.getElementById(id).checkVisibility());
        const before = shown(); document.getElementById("show-supported").click();
        document.title = before + " " + shown()</script>"""
    scriptable = re.sub(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", page)
    assert "<title>true,true false,true</title>" in in_chromium(scriptable + probe, tmp_path)

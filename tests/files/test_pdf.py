"""A quarterly report and a two-column paper, as Chromium prints them."""

import pickle
import re
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest

import factsieve
from factsieve import verify

pytestmark = pytest.mark.browser
HERE = Path(__file__).parent


def printed(page, folder):
    browser, target = shutil.which("chromium") or shutil.which("google-chrome"), folder / f"{page.stem}.pdf"
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--print-to-pdf={target}"]
    subprocess.run([browser, *options, page.as_uri()], check=True, capture_output=True, timeout=120)
    return target


@pytest.fixture(scope="module")
def pdfs(tmp_path_factory):
    return {name: printed(HERE / f"{name}.html", tmp_path_factory.mktemp("pdf")) for name in ("quarterly", "paper")}


@pytest.mark.parametrize(
    ("name", "claim", "right", "neighbour", "page"),
    [
        ("quarterly", "青岚储能2024年第一季度营业收入为{}万元。", "48,260.15", "39,110.42", 1),
        ("quarterly", "2024年第一季度归属于上市公司股东的净利润为{}万元。", "5,120.80", "4,377.06", 1),
        ("quarterly", "2022年华南收入为{}亿元。", "7", "0.6", 2),
        ("paper", "South bank was {} in 2023.", "290", "380", 1),
        ("paper", "Pilots guided {} ships through the estuary in 2023.", "2,900", "655", 2),
    ],
)
def test_a_figure_keeps_its_column_and_its_page(pdfs, name, claim, right, neighbour, page):
    sources = [factsieve.read(pdfs[name])]
    [citation] = pickle.loads(pickle.dumps(factsieve.trace(claim.format(right), sources))).citations
    assert (citation.verified, citation.page) == (True, page)
    assert verify(claim.format(neighbour), sources).status != "supported"


def test_the_report_reads_as_it_was_written(pdfs):
    evidence = factsieve.select_evidence([factsieve.read(pdfs["quarterly"])], lead=0)
    assert evidence.titles == ["青岚储能2024年第一季度报告"]
    assert re.findall("季度报告全文|第 ?\\d ?页|777", evidence.texts[0]) == []
    pages = {
        part: passage.page
        for passage in evidence.passages
        for part in ("总量的37%。", "23,418户")
        if part in passage.text
    }
    assert pages == {"总量的37%。": 1, "23,418户": 2}


def test_the_papers_columns_are_in_order_and_whole(pdfs):
    text = factsieve.select_evidence([factsieve.read(pdfs["paper"])]).texts[0]
    written = re.findall(r"<p>(.*?)</p>", (HERE / "paper.html").read_text().replace("&shy;", ""))
    wanted = [re.sub("<sup>(.)</sup>", lambda n: "[4]" if n[1] == "4" else "^6", paragraph) for paragraph in written]
    assert " ".join(line for line in text.splitlines() if line and line[0] not in "#|") == " ".join(wanted)
    assert "| Outer bar | | 120 |" in text


def test_what_cannot_be_read_says_why(pdfs, tmp_path):
    scan = pypdfium2.PdfDocument(pdfs["paper"])[0].render().to_pil()
    scan.convert("RGB").save("scan.pdf")
    (tmp_path / "cut.pdf").write_bytes(pdfs["paper"].read_bytes()[:3000])
    for path, cause in [("scan.pdf", "probably scanned"), ("cut.pdf", "damaged"), (HERE / "locked.pdf", "encrypted")]:
        with pytest.raises(ValueError, match=f"{Path(path).name}: .*{cause}"):
            factsieve.read(path)

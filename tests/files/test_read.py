import datetime
import io
import sys
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml

import factsieve
from factsieve import verify
from factsieve.cli import main

TABLE = "| Region | 2024 | 2023 |\n|---|---|---|\n| Europe | 340 | 300 |\n| Asia, East | 120 | 90 |"
CHINESE = "該公司去年的營業額達到十二億元，員工總數超過三千人，並且在台北設立了新的研發中心。"


def text_of(path, **options):
    return factsieve.select_evidence([factsieve.read(path, **options)]).texts[0]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", 'Region,2024,2023\nEurope,340,300\n"Asia, East",120,90\n'),
        ("a.csv", "\ufeffRegion;2024;2023;\r\n\r\nEurope;340;300;\r\n;;;\r\nAsia, East;120;90;\r\n"),
        ("a.csv", "sep=|\nRegion|2024|2023\nEurope|340|300\nAsia, East|120|90"),
        ("a.csv", 'Sales by region,,\n\nRegion, 2024, 2023\rEurope, 340, 300\r"Asia,\nEast", 120, 90'),
        ("a.TSV", "Region\t2024\t2023\nEurope\t340\t300\nAsia, East\t120\t90"),
    ],
)
def test_csv_as_it_is_saved(tmp_path, name, saved):
    (tmp_path / name).write_bytes(saved.encode())
    assert text_of(name).removeprefix("Sales by region\n\n") == TABLE


def test_a_header_of_two_rows(tmp_path):
    (tmp_path / "a.csv").write_text(",2024,,2023,\nRegion,Revenue,Profit,Revenue,Profit\nEurope,340,31,300,28\n")
    claims = [f"Profit in Europe was {figure} in 2024." for figure in (31, 28)]
    assert [verify(claim, [factsieve.read("a.csv")]).status == "supported" for claim in claims] == [True, False]


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        (CHINESE, "big5", ""),
        (CHINESE, "gb18030", ""),
        (CHINESE, "utf-16", "gbk"),
        ("營收5億", "big5", "big5"),
        ("营收5亿", "gbk", "gb2312"),
        ("The café’s takings rose to £5 million.", "cp1252", ""),
        ("Ça coûte 5€.", "cp1252", "iso-8859-1"),
        ("Łódź ma 5 mostów.", "iso-8859-2", "iso-8859-2"),
        ("売上は5億円。", "shift_jis", "shift_jis"),
    ],
)
def test_encodings(tmp_path, text, encoding, declared):
    meta = f'<meta charset="{declared}">' if declared else ""
    (tmp_path / "a.html").write_bytes(f"<html>{meta}<body><p>{text}</p></body></html>".encode(encoding))
    assert text_of("a.html") == text


def test_an_encoding_in_doubt_is_asked_for(tmp_path):
    text = "Łódź ma pięć mostów, które zbudowano w zeszłym stuleciu."
    (tmp_path / "a.txt").write_bytes(text.encode("cp1250"))
    with pytest.raises(ValueError, match=r"a\.txt: its encoding is in doubt, as it may be windows-1250"):
        factsieve.read("a.txt")
    assert text_of("a.txt", encoding="cp1250") == text


def test_docx():
    document = docx.Document()
    document.add_heading("Acme results", 1)
    paragraph = document.add_paragraph("The plan costs ")
    paragraph.add_run("$777 ").font.strike = True
    paragraph.add_run("$778 ").font.hidden = True
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {space}><w:r><w:delText>$779</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {space}><w:r><w:t>$60, as &lt;b&gt;we&lt;/b&gt; said.</w:t></w:r></w:ins>"))
    table = document.add_table(0, 3)
    for row in [("Region", "2024", "2023"), ("Europe", "340", "300"), ("Asia, East", "120", "90")]:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = value
    document.save("a.docx")
    assert text_of("a.docx") == f"# Acme results\n\nThe plan costs $60, as <b>we</b> said.\n\n{TABLE}"


def test_xlsx():
    book = openpyxl.Workbook()
    sheet = book.active
    rows = [["Acme results"], [], ["Region", 2024, None, "Opened"], [None, "Revenue", "Margin"]]
    for row in [
        *rows,
        ["Europe", 340000000, 0.125, datetime.date(2020, 3, 4)],
        ["Hidden", 777],
        ["Asia", -5, 0.1 + 0.2],
    ]:
        sheet.append(row)
    sheet.merge_cells("A1:D1")
    sheet.merge_cells("B3:C3")
    sheet["B5"].number_format, sheet["C5"].number_format = "[$€-407]#,##0.00", "0.0%"
    sheet["A900000"].number_format = "0%"
    sheet.row_dimensions[6].hidden = True
    book.create_sheet("Drafts").append(["Secret", 777])
    book["Drafts"].sheet_state = "hidden"
    book.save("a.xlsx")
    assert text_of("a.xlsx").splitlines() == [
        *["## Sheet", "", "Acme results", "", "| Region | 2024 | 2024 | Opened |", "|---|---|---|---|"],
        *["| | Revenue | Margin | |", "| Europe | €340,000,000.00 | 12.5% | 2020-03-04 |", "| Asia | -5 | 0.3 | |"],
    ]
    assert verify("Revenue in Europe was €340 million in 2024.", [factsieve.read("a.xlsx")]).status == "supported"
    sheet["B7"] = "=B5*2"
    book.save("a.xlsx")
    with pytest.raises(ValueError, match="formulas without their values"):
        factsieve.read("a.xlsx")


def archive(name, size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(name, bytes(size))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", lambda: archive("word/document.xml", 257 << 20), "expands to 269484032 bytes, past the limit"),
        ("a.docx", lambda: archive("word/document.xml", 10), "damaged"),
        ("a.xlsx", lambda: archive("xl/workbook.xml", 10)[:40], "damaged"),
        ("a.pptx", lambda: archive("ppt/slide.xml", 10), "not a DOCX or XLSX"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0", "Office 97"),
        ("a.pdf", lambda: b"", "damaged"),
        ("a.png", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, capfd, name, data, cause):
    (tmp_path / name).write_bytes(data())
    assert main(["evidence", name]) == 2
    assert cause in capfd.readouterr().err


def test_a_missing_extra_is_named(monkeypatch):
    docx.Document().save("a.docx")
    monkeypatch.setitem(sys.modules, "mammoth", None)
    with pytest.raises(ImportError, match='needs the extra "files"'):
        factsieve.read("a.docx")


def test_pages_follow_a_text_that_cleaning_changes():
    first = "Acme   spent **$12** mil-\nlion in 2023, as [its report](https://a.example/) says.\n\n"
    document = factsieve.Document(f"{first}Acme hired 40 people.", page_starts=(0, len(first)))
    assert [passage.page for passage in factsieve.select_evidence([document], lead=0).passages] == [1, 2]
    assert verify("Acme hired 40 people.", [document.to_dict()]).matches[0].page == 2

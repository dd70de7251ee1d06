"""`read`: one file as a document."""

import os
import re
from itertools import accumulate

from factsieve import _core
from factsieve._documents import Document
from factsieve.files import text

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
SUFFIXES = (*HTML_SUFFIXES, ".md", ".markdown", ".txt", ".text", ".csv", ".tsv", ".pdf", ".docx", ".xlsx", ".xlsm")
# The container of Office 97 files, and of any newer one that has a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> Document:
    """An HTML, Markdown, text, CSV, TSV, PDF, DOCX or XLSX file. Its title is its own, or else its name."""
    path = os.fspath(path)
    name = "standard input" if path == "-" else os.path.basename(path)
    try:
        return _document(text.read_bytes(path), name, encoding)
    except ValueError as error:
        raise (_core.LimitError if isinstance(error, _core.LimitError) else ValueError)(f"{path}: {error}") from error
    except ModuleNotFoundError as error:
        raise ImportError(
            f'{path}: this format needs the extra "files": pip install ".[files]" in factsieve\'s folder'
        ) from error


def _document(data: bytes, name: str, encoding: str | None) -> Document:
    suffix = os.path.splitext(name)[1].lower()
    if data.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from factsieve.files.pdf import read_pdf

        pages, title = read_pdf(data)
        return Document("".join(pages), title.strip() or name, page_starts=(0, *accumulate(map(len, pages[:-1]))))
    if data.startswith(b"PK\x03\x04"):
        from factsieve.files.office import read_archive

        return Document(read_archive(data), name)
    if data.startswith(COMPOUND_FILE):
        is_encrypted = "EncryptedPackage".encode("utf-16-le") in data
        kind = (
            "encrypted: save a copy without its password" if is_encrypted else "from Office 97: save it as DOCX or XLSX"
        )
        raise ValueError(f"the file is {kind}")
    is_html = suffix in HTML_SUFFIXES or bool(re.match(rb"(?i)\s*<(?:!doctype|html|\?xml)", data[:1024]))
    if suffix in (".pdf", ".docx", ".xlsx", ".xlsm") and not is_html:
        raise ValueError(f"the file is damaged: it does not start as a {suffix[1:].upper()} file does")
    content = text.decode(data, encoding, is_html)
    if suffix in (".csv", ".tsv"):
        from factsieve.files.grids import from_csv

        return Document(from_csv(content, suffix), name)
    try:
        _, title, published = _core.read_text(content) if is_html else ("", "", "")
    except _core.LimitError:  # the job that it is given to reports this, and goes on
        title = published = ""
    return Document(content, title or name, publish_time=published)

"""A file's bytes, and those bytes as text."""

import re
import sys

from factsieve import _core

MAX_FILE_BYTES = 256 << 20
# Between the other single-byte encodings a guess can turn £ into Ł.
GUESSED_WELL = ("UTF-8", "UTF-16LE", "UTF-16BE", "GBK", "Big5", "windows-1252")
# Where Python's name for an encoding is not one of the web's.
LABELS = {"big5hkscs": "big5", "cp932": "shift_jis", "cp949": "euc-kr", "cp874": "windows-874"}


def read_bytes(path: str) -> bytes:
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise _core.LimitError(f"the file is past the limit of {MAX_FILE_BYTES} bytes")
    return data


def decode(data: bytes, encoding: str | None, is_html: bool = False) -> str:
    declared = ""
    if is_html and not encoding:
        from w3lib.encoding import html_body_declared_encoding

        name = html_body_declared_encoding(data) or ""
        declared = LABELS.get(name, name.replace("_", "-"))
    try:
        text, used = (data.decode(encoding), encoding) if encoding else _core.decode(data, declared)
    except (UnicodeError, LookupError) as error:
        raise ValueError(error) from None
    if re.search("[\0-\x08].*?[\0-\x08]", (text or data.decode("latin-1"))[:4096], re.DOTALL):
        raise ValueError("this is not text, nor a format that can be read")
    if text is None or not (encoding or declared or used in GUESSED_WELL):
        doubt = f"it is not valid {used}" if text is None else f"it may be {used}"
        raise ValueError(f"its encoding is in doubt, as {doubt}: name it with --encoding or encoding=")
    return text.removeprefix("\ufeff")

"""What the pages share."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from factsieve._documents import Skipped

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(title: str, summary: str, body: str, skipped: Iterable[Skipped], noun: str) -> str:
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    notes = "".join(f'<p class="alarm">{noun} {s.position + 1} was skipped: {escape(s.reason)}</p>' for s in skipped)
    whole = (
        f'<!doctype html>\n<html><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="referrer" content="no-referrer">'
        f"<title>{title}</title><style>{style}</style></head>\n"
        f"<body><header><h1>{title}</h1><p>{summary}</p>{notes}</header>\n{body}</body></html>\n"
    )
    return whole.encode("utf-8", "replace").decode()


def legend(**labels: str) -> str:
    return " ".join(f'<mark class="{name}">&nbsp;{label}&nbsp;</mark>' for name, label in labels.items())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_notebook(whole_page: str) -> str:
    """In a frame, so that the page's styles and the notebook's leave each other alone."""
    return f'<iframe sandbox style="width:100%;height:36rem;border:0" srcdoc="{escape(whole_page)}"></iframe>'

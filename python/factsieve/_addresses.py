"""When two web addresses are the same page."""

import re
from urllib.parse import unquote

# Parameters that say how a reader came to a page, and not which page it is.
TRACKING = re.compile(r"(?:utm_\w+|[a-z]*clid|mc_[ce]id|spm|ref_src|srsltid|igshid|_hsenc|_hsmi)(?:=|$)", re.IGNORECASE)
PARTS = re.compile(r"(?i)https?://(?:[^/?#]*@)?(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.DOTALL)
PASSWORD = re.compile(r"(?<=://)[^/?#\s]*@")


def page_of(address: str) -> str:
    """What is left without the scheme, "www", tracking and a fragment. "" when it is no web address."""
    parts = PARTS.match(address.strip().replace("\\", "").replace("&amp;", "&"))
    if not parts:
        return ""
    host, path, query, fragment = parts.groups()
    kept = sorted(pair for pair in query.split("&") if pair and not TRACKING.match(pair))
    route = fragment if fragment.startswith(("/", "!")) else ""  # in a single-page site it names the page
    return unquote(f"{host.lower()}{path.rstrip('/.')}?{'&'.join(kept)}#{route}")


def without_password(text: str) -> str:
    return PASSWORD.sub("", text) if "@" in text else text

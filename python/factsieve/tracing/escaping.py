"""A source's title and address as Markdown that stays text."""

import re

from factsieve._addresses import without_password

WEB_SCHEMES = ("http://", "https://")


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def escape_text(text: str) -> str:
    # The colon, dot and @ would let a renderer turn an address inside the text into a link.
    return re.sub(
        r"([\\`*_\[\]<>|~$&]|:(?=//)|(?<=www)\.|@|^[#+-]|(?:(?<=^\d)|(?<=^\d\d))[.)])", r"\\\1", one_line(text)
    )


def percent_encoded(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode("utf-8", "replace"))


def encode_address(url: str) -> str:
    """Percent-encodes what would end a link, a table cell or a line."""
    url = without_password(url.strip())
    ipv6 = found[0] if (found := re.match(r"(?i)https?://\[[\da-f:.]+\]", url)) else ""
    encoded = (c if c.isprintable() and c not in " <>\"'`()[]{}|\\$" else percent_encoded(c) for c in url[len(ipv6) :])
    return ipv6 + re.sub(r"&(#?\w+);", r"&\1%3B", "".join(encoded))  # Markdown would decode an entity


def web_address(url: str) -> str:
    """The address as a link's target, or "" when it is not that of a web page."""
    return encode_address(url) if url.lstrip().lower().startswith(WEB_SCHEMES) else ""


def is_harmless(url: str) -> bool:
    """Whether it is a web address, one of DeepSearch's knowledge bases, or a path: nothing that a browser would run."""
    scheme = re.match(r"([A-Za-z][\w+.-]+):", "".join(c for c in url if c > " "))
    return not scheme or scheme[1].lower() in ("http", "https", "localdataset")


def host(url: str) -> str:
    return found[1] if (found := re.match(r"(?i)\s*https?://(?:[^/@]*@)?(\[[^]/]*]|[^/:?#]*)", url)) else ""

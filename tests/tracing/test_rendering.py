"""What `trace` writes, as two Markdown renderers show it."""

import markdown
import pytest
from markdown_it import MarkdownIt

import factsieve

A = "https://a.example/"
SALES, COSTS = "Acme sales rose 5% in 2024", "公司成本下降3%"
LINK = f'<a href="{A}">[1]</a>'


@pytest.mark.parametrize("render", [markdown.markdown, MarkdownIt().render], ids=["markdown", "markdown-it"])
@pytest.mark.parametrize(
    ("report", "address", "shown", "absent"),
    [
        ("$$E=mc^2$$[citation:1]", A, f"$$E=mc^2$${LINK}", "citation"),
        ("Acme sales rose 50% in 2024 [citation:1] [citation:1].", A, "in 2024.", "citation"),
        ("**Acme sales rose 50% in 2024 [citation:1]**.", A, "2024</strong>", "**"),
        (f"**{COSTS}[citation:1]**后文", A, f"<strong>{COSTS}</strong>{LINK}后文", "**"),
        (f"**{COSTS} [citation:1][citation:1]**后文", A, f"<strong>{COSTS}</strong>{LINK}", "**"),
        (f"{SALES}.\n\n## References\n\n1. https://b.example/\n1. {A}\n1. https://c.example/", A, ">[2]</a>", "[4]"),
        (f"{SALES}.\n\n## References\n\n1. https://b.example/\n1. https://c.example/", A, ">[3]</a>", "[2]"),
        (f"{SALES}.\n\n## References\n\n[1] [T]({A}x_(y))", f"{A}x_(y)", ">[1]</a>", "[2]"),
        (f"{SALES}.\n\n## References\n\n[1] See {A}x.", f"{A}x", ">[1]</a>", "[2]"),
        (f"{SALES}.\n\n## Key Citations\n\n- [T](https://b.example/)", A, LINK, "References"),
        (f"{SALES}.", "https://me:hunter2@a.example/", LINK, "hunter2"),
        (f"{SALES}.", f"{A}$a$b", f'href="{A}%24a%24b"', f'href="{A}$'),
    ],
)
def test_rendered(render, report, address, shown, absent):
    traced = factsieve.trace(report, [{"url": address, "content": f"{SALES}. {COSTS}。\n\n$$E=mc^2$$"}])
    assert shown in render(traced.markdown)
    assert absent not in render(traced.markdown)


def test_an_ipv6_host_keeps_its_brackets():
    traced = factsieve.trace(f"{SALES}.", [{"url": "http://[2001:db8::1]:80/[a]", "content": f"{SALES}."}])
    assert 'href="http://[2001:db8::1]:80/%5Ba%5D"' in markdown.markdown(traced.markdown)
    assert 'href="http://[2001:db8::1]:80/%5Ba%5D"' in MarkdownIt().render(traced.markdown)
    assert traced.citation_data()["data"][0]["source"] == "[2001:db8::1]"


def test_a_password_is_in_no_output():
    traced = factsieve.trace(f"{SALES}.", [{"url": "https://me:hunter2@a.example/", "content": f"{SALES}."}])
    assert "hunter2" not in traced.to_json() + traced.to_html() + str(traced.citation_data())

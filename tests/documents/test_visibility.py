"""What is read of a page against what Chromium paints of it."""

import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

import factsieve

WIDTH, ROW = 1280, 60
# The style sheet, the markup around the text, and whether it shows. Each is also checked in Chromium.
STYLES = [
    ("", "<p>{}</p>", True),
    (".a{color:transparent;background:linear-gradient(red,blue);background-clip:text}", "<p class=a>{}</p>", True),
    (".a{color:#fff;text-shadow:0 0 2px #000}", "<p class=a>{}</p>", True),
    (".a{color:#fff;background:url(x.png) navy}", "<p class=a>{}</p>", True),
    ("@keyframes in{to{opacity:1}}.a{opacity:0;animation:in 1ms both}", "<p class=a>{}</p>", True),
    (".a{display:none}.a:first-child{display:block}", "<div><p class=a>{}</p></div>", True),
    (".a{display:none}@media (width>=768px){.a{display:block}}", "<p class=a>{}</p>", True),
    ("@media (max-width:40em),print{.a{display:none}}", "<p class=a>{}</p>", True),
    ("@media (prefers-color-scheme:dark){.a{color:#fff}}", "<p class=a>{}</p>", True),
    (".a:hover,.a::before,.a:not(p){display:none}", "<p class=a>{}</p>", True),
    ("@layer x,y;@layer y{.a{display:block}}@layer x{p.a.a{display:none}}", "<p class=a>{}</p>", True),
    (".a{display:block}@layer x{p.a.a{display:none}}", "<p class=a>{}</p>", True),
    (".a{--d:none}.b{--d:block;display:var(--d)}", "<div class=a><p class=b>{}</p></div>", True),
    (".a{display:var(--unset,block)}", "<p class=a>{}</p>", True),
    (".a{display:block}", "<p class=a hidden>{}</p>", True),
    (".a{visibility:hidden}.b{visibility:visible}", "<div class=a><p class=b>{}</p></div>", True),
    (".a{position:static;left:-9999px}", "<p class=a>{}</p>", True),
    (".a{height:0;min-height:30px;overflow:hidden}", "<p class=a>{}</p>", True),
    (".a{height:0}", "<p class=a>{}</p>", True),
    (".a&gt; p{color:#fff}", "<p>{}</p>", True),
    (".a{font-size:.3in}", "<p class=a>{}</p>", True),
    (".a{display:none}input:checked+.a{display:block}", "<input type=radio checked hidden><p class=a>{}</p>", True),
    (".a{display:none}", "<p class=a style='display:block'>{}</p>", True),
    (".a{display:none!important}", "<p class=a style='display:block'>{}</p>", False),
    (".a{color:hsl(0 0% 100%)}", "<p class=a>{}</p>", False),
    (".a{color:oklch(1 0 0)}", "<p class=a>{}</p>", False),
    (".a{color:rgb(100% 100% 100%)}", "<p class=a>{}</p>", False),
    (".a{color:hwb(0 0% 100%);background:#000}", "<p class=a>{}</p>", False),
    (".a{color:#0000}", "<p class=a>{}</p>", False),
    (".a{-webkit-text-fill-color:transparent}", "<p class=a>{}</p>", False),
    (".a{color:transparent;background-clip:text}", "<p class=a>{}</p>", False),
    (".a{--ink:var(--paper);--paper:white}.b{color:var(--ink)}", "<div class=a><p class=b>{}</p></div>", False),
    (".a{opacity:var(--o)}", "<div style='--o:0'><p class=a>{}</p></div>", False),
    (".a{max-height:0;height:auto;overflow:hidden}", "<p class=a>{}</p>", False),
    (".a{filter:blur(1px) opacity(0)}", "<p class=a>{}</p>", False),
    (".a{transform:rotate(1deg) scale(0)}", "<p class=a>{}</p>", False),
    (".a{clip-path:polygon(0 0,0 0,0 0)}", "<p class=a>{}</p>", False),
    (".a{position:absolute;left:-30in}", "<p class=a>{}</p>", False),
    (".a{content-visibility:hidden}", "<p class=a>{}</p>", False),
    (".a~.b{display:none}", "<i class=a></i><i></i><p class=b>{}</p>", False),
    (".a>:nth-child(2n){display:none}", "<div class=a><i></i><p>{}</p></div>", False),
    (".a:has(>i){display:none}", "<p class=a><i></i>{}</p>", False),
    (":is(.a,.none) :where(p){display:none}", "<div class=a><p>{}</p></div>", False),
    ("[data-x$='yz' i]{display:none}", "<p data-x=XYZ>{}</p>", False),
    (".a{color:red;& p{display:none}}", "<div class=a><p>{}</p></div>", False),
    (".a{@media (400px<width<=2000px){display:none}}", "<p class=a>{}</p>", False),
    ("@layer x{.a{display:none!important}}.a{display:block!important}", "<p class=a>{}</p>", False),
    ("@supports (display:grid){.a{display:none}}", "<p class=a>{}</p>", False),
    ("@keyframes out{100%{opacity:0}}.a{animation:out 1ms forwards}", "<p class=a>{}</p>", False),
    (r".\61{d\69splay:/* */NONE}", "<p class=a>{}</p>", False),
]


def page(style, markup, lead=""):
    return f"<!doctype html><html><head><style>{style}</style></head><body>{lead}{markup.format('Sales were 777.')}</body></html>"


@pytest.mark.parametrize(("style", "markup", "shows"), STYLES)
def test_what_is_read(style, markup, shows):
    html = page(style, markup, "<h1>Results</h1><div>The company published them on Tuesday.</div>")
    assert ("777" in factsieve.select_evidence([html]).texts[0]) == shows
    assert ("777" in factsieve.PreparedSources([html]).documents[0].content) == shows


@pytest.mark.browser
def test_chromium_paints_the_same(tmp_path):
    frames = ""
    for at, (style, markup, _) in enumerate(STYLES):
        (tmp_path / f"{at}.html").write_text(page(f"body,p{{margin:0}}{style}", markup))
        frames += f'<iframe src="{at}.html" style="display:block;border:0;width:{WIDTH}px;height:{ROW}px"></iframe>'
    (tmp_path / "all.html").write_text(f'<body style="margin:0">{frames}')
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--virtual-time-budget=3000", "--screenshot=all.png"]
    size = f"--window-size={WIDTH},{ROW * (len(STYLES) + 4)}"
    subprocess.run(
        [browser, *options, size, (tmp_path / "all.html").as_uri()], check=True, capture_output=True, timeout=120
    )
    picture = Image.open("all.png").convert("L")

    def has_letters(at):
        """Letters make many upright edges, and a plain background none."""
        row = picture.crop((0, at * ROW, 400, (at + 1) * ROW))
        return sum(ImageChops.difference(row, ImageChops.offset(row, 1, 0)).histogram()[12:]) > 2 * ROW

    assert [case for at, case in enumerate(STYLES) if has_letters(at) != case[2]] == []

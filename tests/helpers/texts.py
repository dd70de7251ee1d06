"""Seeded, fact-dense text in both languages."""

import random
import re

FIRMS = {
    "zh": ["华东科技公司", "北方钢铁集团", "南海能源研究院", "江城商业银行", "西部交通大学", "长河生物实验室"],
    "en": ["Northwind Energy", "Contoso Steel", "Fabrikam Bank", "Tailspin Labs", "Litware Motors", "ACME"],
}
METRICS = {
    "zh": ["营业收入", "研发投入", "海外订单金额", "经营现金流", "净利润", "固定资产投资"],
    "en": ["revenue", "research spending", "overseas orders", "operating cash flow", "net profit", "investment"],
}
PLACES = {
    "zh": ["华北地区", "长三角", "东南亚市场", "欧洲市场", "西南山区", "沿海城市"],
    "en": ["Ohio", "Bavaria", "Southeast Asia", "Ontario", "Queensland", "Chile"],
}
MONTHS = ["January", "March", "June", "August", "October", "December"]
PATTERNS = {
    "zh": [
        "{year}年{month}月{day}日，{firm}披露{metric}达到{amount}亿元，同比增长{rate}%，员工{count}人[{mark}]。",
        "{firm}今年第三季度在{place}新建基地{day}座，{metric}为{amount}万美元，较去年下降{rate}%。",
        "据{firm}统计，{year}年{place}装机容量为{count}MW，年发电量{amount}亿度（同比提高{rate}%）。",
    ],
    "en": [
        "On {month_name} {day}, {year}, {firm} reported {metric} of ${amount} million, up {rate}% [{mark}]. ",
        "{firm} opened {day} plants in {place} in Q3 {year}, and its {metric} fell {rate}% to ${amount} billion. ",
        "According to {firm}, {place} had {count} MW installed in {year} and {rate}% more {metric} (IEA, {year}). ",
    ],
}


def sentence(language: str, rng: random.Random) -> str:
    return rng.choice(PATTERNS[language]).format(
        firm=rng.choice(FIRMS[language]),
        metric=rng.choice(METRICS[language]),
        place=rng.choice(PLACES[language]),
        year=rng.randint(1995, 2026),
        month=rng.randint(1, 12),
        month_name=rng.choice(MONTHS),
        day=rng.randint(2, 28),
        amount=rng.randint(100, 9999) / 10,
        rate=rng.randint(10, 990) / 10,
        count=rng.randint(100, 9999),
        mark=rng.randint(1, 40),
    )


def sentences(language: str, count: int, seed: int = 0) -> list[str]:
    rng = random.Random(seed)
    return [sentence(language, rng) for _ in range(count)]


def paragraphs(parts: list[str]) -> str:
    return "\n\n".join("".join(parts[i : i + 5]).strip() for i in range(0, len(parts), 5))


def document(language: str, size: int = 10_000, seed: int = 0) -> str:
    return paragraphs(sentences(language, size // 30 + 1, seed))[:size]


def worst_case(language: str) -> list[str]:
    """Ten dense documents of 10,000 characters: the load for which DeepSearch's design allows 150 ms."""
    return [document(language, seed=seed) for seed in range(10)]


def page(language: str, seed: int = 0) -> str:
    """An article among menus, scripts and teasers, in about the proportions of a news page."""
    links = "".join(
        f'<li class="menu-item item-{at}"><a href="/topic/{at}"><span>Topic {at}</span></a></li>\n' for at in range(400)
    )
    script = "".join(f'window.slot{at} = {{"id": {at}, "sizes": [[300, 250], [728, 90]]}};\n' for at in range(1200))
    style = "".join(f".block-{at} > .title {{ margin: 0 {at}px; color: #333 }}\n" for at in range(500))
    article = "".join(f"<p>{paragraph}</p>\n" for paragraph in document(language, 6000, seed).split("\n\n"))
    return (
        f"<!doctype html><html><head><style>{style}</style><script>{script}</script></head>"
        f"<body><nav><ul>{links}</ul></nav>"
        f"<main><article><h1>Results</h1>{article}</article>"
        f'<div class="more"><ul>{links}</ul></div></main></body></html>'
    )


def drifted(quote: str) -> str:
    """`quote` as a model might copy it: with a word added that changes no fact."""
    for plain, wordy in [
        ("披露", "还披露"),
        ("新建", "又新建"),
        ("装机", "的装机"),
        (" reported", " then reported"),
        (" opened", " also opened"),
        (" had", " still had"),
    ]:
        quote = quote.replace(plain, wordy)
    return quote.strip()


def without_marks(text: str) -> str:
    return re.sub(r" ?\[\d+\]", "", text)

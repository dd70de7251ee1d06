"""Pieces of text chosen to find the places where a port of DeepSearch's patterns can go wrong."""

from hypothesis import strategies as st

PIECES = [
    *"0 1 2 5 12 95 123 1234 2024 1999 20 ,234 1,234 .5 0.05 1.25 １ １２ ٣ ² ① ⑳ ½ - / . , ， + ± = < > 2024-01-02".split(),
    *"kg km kW kWh mg mg/L mmHg bps pp % ％ ‰ 万 万亿 亿 元 美元 个百分点 个 人 人民币 年 月 日 ℃ μg µg Ω Ω V A L ms CI $ ¥ €".split(),
    *"p P n N r R R2 R² α Q1 Q5 第一季度 上半年 上季度 去年 本年度 公司 大学 研究院 科学院 中心 北京 华东科技 和 的 数据 首页".split(),
    *"来源： 参考: 引自： [1] [ ] ( ) （ ） (Wu http:// https://a.b/c?d=1 ; ； : ： | || --- |---| # ## * • 1. 1、 _ & ' \" “ ”".split(),
    *"a x I the at Apple Bank OpenAI U.S. iPhone end.Start AT&T Éclair İT ıt ſ K 。 ！ ？ ! ? … 😀 ｶﾞ e\u0301 \u0301 ㎏ ﬁ".split(),
    *"<script> </script> <style x> </STYLE > <ſcript> </ſcript> <scrİpt> <scrıpt> <script <!-- --> <b> </b> <br/> <p class=x> <İ> <h2>".split(),
    *[
        " ",
        " ",
        " ",
        "  ",
        "\t",
        "\n",
        "\n",
        "\n\n",
        "\n\n\n",
        "\r\n",
        "\r",
        "\n-\n",
        "\x1c",
        "\x85",
        "\xa0",
        "\u3000",
        "\u2028",
    ],
    *[
        "\0",
        "\x0c",
        "\x7f",
        "\u200b",
        "\u200d",
        "\ufeff",
        ". ",
        "sold 5kg today",
        "营收增长了很多很多",
        "\n| a | b |\n|---|---|\n| 1 | 2kg |\n",
    ],
]
# Characters up to Unicode 14 that Python and Rust class alike; see docs/deepsearch.md.
ODD = st.characters(max_codepoint=0x33FF, exclude_categories=["Cn", "Cs"])
pieces = st.sampled_from(PIECES) | st.sampled_from(PIECES) | st.sampled_from(PIECES) | ODD
text = st.lists(pieces, max_size=60).map("".join)
# Documents that repeat a few lines, so that dedup and merging have work to do.
documents = (
    st.lists(text, min_size=1, max_size=6)
    .flatmap(
        lambda lines: st.lists(
            st.tuples(st.sampled_from(lines), st.sampled_from(["\n", "\n-\n", "。", " x\n-\n"])), max_size=12
        )
    )
    .map(lambda parts: "".join(line + joint for line, joint in parts))
)


# Parts of a block, each in the spellings that normalising or folding may or may not make one.
SPELLINGS = [
    ["1,234", "1234", "1，234", "１２３４", "1234.5", "1,234.5"],
    ["12 个", "12个", "12\u3000个", "１２个", "12\u2009个", "⑫个"],
    ["35.2%", "35.2％", "35．2%", "35.2 %", "3５.2%"],
    ["2024年3月", "2024 年 3 月", "2024年", "2024-03-01"],
    ["清华大学", "清华⼤学", "清華大学"],
    ["at Café", "at Cafe\u0301", "at Ｃafe", "at Cafe", "at AT&T", "at AT＆T"],
    ["[12]", "［12］", "(Wu, 2021)", "（Wu，2021）"],
    ["p<0.05", "p＜0.05", "p < .05", "R²=0.7", "R2=0.7"],
    ["30℃", "30°C", "5㎏", "5kg", "5 kg", "$5", "＄5"],
    ["去年", "第三季度", "Q3", "Ｑ3"],
]


def near_repeats(rng):
    """Blocks with the same parts, each spelled its own way, and now and then one part more or less."""
    parts = rng.choices(SPELLINGS, k=rng.choice([1, 2, 3, 8])) + [[f"{n}吨"] for n in range(rng.choice([0, 0, 6, 14]))]
    usual, joint = [rng.choice(part) for part in parts], rng.choice(["，", "、", " and ", "的"])

    def block():
        words = [rng.choice(part) if rng.random() < 0.3 else word for part, word in zip(parts, usual, strict=True)]
        return f"其中包括下列各项内容{joint.join(word for word in words if rng.random() < 0.95)}。"

    return "\n-\n".join(block() for _ in range(rng.randint(2, 4)))

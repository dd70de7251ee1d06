import pytest

from factsieve import find_facts


@pytest.mark.parametrize(
    ("text", "value", "unit", "high"),
    [
        *[
            ("-20%", -20, "%", None),
            ("+1,234.5", 1234.5, None, None),
            ("−$5m", -5e6, "USD", None),
            ("１２．５％", 12.5, "%", None),
        ],
        *[("$4.3 billion", 4.3e9, "USD", None), ("€2bn", 2e9, "EUR", None), ("HK$3.5 million", 3.5e6, "HKD", None)],
        *[("RMB 8 million", 8e6, "CNY", None), ("50亿欧元", 5e9, "EUR", None), ("1.2万亿元", 1.2e12, "CNY", None)],
        *[("1,200万人", 1.2e7, "people", None), ("1亿2000万", 1.2e8, None, None), ("100多万人", 1e6, "people", None)],
        *[
            ("5kWh", 5, "kWh", None),
            ("5 mg/dL", 5, "mg/dL", None),
            ("120 mmHg", 120, "mmHg", None),
            ("3元/股", 3, "CNY/share", None),
        ],
        *[
            ("2 percentage points", 2, "pp", None),
            ("25个基点", 25, "bp", None),
            ("5千米", 5, "km", None),
            ("12.5 percent", 12.5, "%", None),
        ],
        *[
            ("3-5亿元", 3e8, "CNY", 5e8),
            ("10%–15%", 10, "%", 15),
            ("$3 to $5 million", 3e6, "USD", 5e6),
            ("5000至1万元", 5000, "CNY", 1e4),
        ],
        *[
            ("三百五十亿元", 3.5e10, "CNY", None),
            ("百分之十二点五", 12.5, "%", None),
            ("一万二", 12000, None, None),
            ("三千零五人", 3005, "people", None),
        ],
        *[
            ("兩億三千萬美元", 2.3e8, "USD", None),
            ("三成", 3, "成", None),
            ("四分之一", 25, "%", None),
            ("twenty-five people", 25, "people", None),
        ],
        *[("$(19,898)", -19898, "USD", None), ("(5.2)%", -5.2, "%", None), ("$(4.3) million", -4.3e6, "USD", None)],
        *[("negative $5 million", -5e6, "USD", None), ("minus 12 degrees", -12, "°", None), ("零下8度", -8, "°", None)],
        *[("742 000", 742000, None, None), ("12 500 tonnes", 12500, "t", None), ("1'250'000", 1250000, None, None)],
        *[("2,50,000", 250000, None, None), ("4,3 billion euros", 4.3e9, "EUR", None), ("1.234,5", 1234.5, None, None)],
        *[("0,125", 0.125, None, None), ("12,75%", 12.75, "%", None), ("2½ hours", 2.5, "h", None)],
        *[("three-quarters", 75, "%", None), ("一半", 50, "%", None), ("two and a half years", 2.5, "year", None)],
        *[("doubled", 2, "times", None), ("halved", 0.5, "times", None), ("3 times", 3, "times", None)],
        *[
            ("翻了两番", 4, "times", None),
            ("翻倍", 2, "times", None),
            ("三成五", 3.5, "成", None),
            ("一成", 1, "成", None),
        ],
        *[("SEK 7 billion", 7e9, "SEK", None), ("40 million PLN", 4e7, "PLN", None), ("S$5 billion", 5e9, "SGD", None)],
        *[
            ("two million dollars", 2e6, "USD", None),
            ("10^6", 1e6, None, None),
            ("1.2×10⁻³", 0.0012, None, None),
            ("p<0.05", 0.05, None, None),
        ],
    ],
)
def test_numbers(text, value, unit, high):
    assert find_facts(f"😀 {text} 。") == [("number", text, 2, 2 + len(text), value, unit, high)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[
            ("2024年3月15日", "2024-03-15"),
            ("二〇二四年三月", "2024-03"),
            ("3月5号", "--03-05"),
            ("2024年第三季度", "2024-Q3"),
            ("上半年", "H1"),
        ],
        *[
            ("March 15, 2024", "2024-03-15"),
            ("15th of March 2024", "2024-03-15"),
            ("Sept. 2024", "2024-09"),
            ("2024-03-15", "2024-03-15"),
        ],
        *[
            ("Q3 2024", "2024-Q3"),
            ("first half of 2024", "2024-H1"),
            ("FY24", "2024"),
            ("1990s", "199X"),
            ("2024", "2024"),
        ],
        *[("15/03/2024", "2024-03-15"), ("01/02/2024", "2024")],
    ],
)
def test_dates(text, value):
    assert [(fact.kind, fact.text, fact.value) for fact in find_facts(f"so {text} then")] == [("date", text, value)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("from 2020-2024 and 2023-24", ["date 2020", "date 2024", "date 2023", "date 24"]),
        ("from 10% to 30%", ["number 10%", "number 30%"]),
        ("it has 1200 trucks", ["number 1200"]),
        ("由國立臺灣大學與工業技術研究院執行", ["entity 國立臺灣大學", "entity 工業技術研究院"]),
        ("Goldman Sachs met GPT-4 last year", ["entity Goldman Sachs", "entity GPT-4", "time last year"]),
        (
            "so [12] (Wu et al., 2021) https://a.example/9.",
            ["citation [12]", "citation (Wu et al., 2021)", "citation https://a.example/9"],
        ),
        ("(up 5% in 2020)", ["number 5%", "date 2020"]),
        ("call 400-800-1234 about v1.2 or 1.2.3 on 5G, 5Very", []),
        ("十分重要，万一一直在四川的三星，十三五，该公司，两个方面", []),
        ("May I? One of two reasons.", []),
        ("9" * 400, []),
        ("between $3 and $5 billion", ["number $3 and $5 billion"]),
        ("| loss | (1,250) | (2019) |", ["number (1,250)", "date 2019"]),
        ("it rose (5%) plus or minus 3%", ["number 5%", "number 3%"]),
        ("Revenue 120 150", ["number 120", "number 150"]),
        ("steps 1,2,3 or 4,5 and 6", ["number 1", "number 2", "number 3", "number 4", "number 5", "number 6"]),
        ("In 2021,5 million came", ["date 2021", "number 5 million"]),
        ("a third of them, but a third party in the first half of it", ["number a third"]),
        ("2/3 of them on 3/4", ["number 2/3", "number 3", "number 4"]),
        ("on an AMD 7950", ["entity AMD", "number 7950"]),
        ("一成不变", []),
    ],
)
def test_kinds(text, found):
    assert [f"{fact.kind} {fact.text}" for fact in find_facts(text)] == found


def test_own_units_and_suffixes():
    text = "青岚合作社运出5标箱 and 7 TEU. Acme plc agreed."
    found = find_facts(text, units=["标箱", "TEU"], organisations=["合作社", "plc"])
    assert [(fact.text, fact.unit) for fact in found] == [
        ("青岚合作社", None),
        ("5标箱", "标箱"),
        ("7 TEU", "TEU"),
        ("Acme plc", None),
    ]
    assert [fact.text for fact in find_facts(text)] == ["5", "7", "TEU"]


def test_bad_additions():
    with pytest.raises(TypeError, match="units must be a list"):
        find_facts("5 TEU", units="TEU")
    with pytest.raises(ValueError, match="cannot be empty"):
        find_facts("5", units=[""])


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("It earned $5 million.", "USD"),
        ("All amounts are in Canadian dollars. It earned $5 million.", "CAD"),
        ("All amounts are in Canadian dollars. It earned US$5 million.", "USD"),
        ("The Japanese carmaker earned ¥45 trillion.", "JPY"),
        ("售价为¥45。", "CNY"),
    ],
)
def test_the_text_settles_a_bare_sign(text, unit):
    assert find_facts(text)[-1].unit == unit

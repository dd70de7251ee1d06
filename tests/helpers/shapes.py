"""Inputs that invite more than linear time. Each generator returns about n characters.

A docstring names the function of DeepSearch 0.1.11 that the shape slows down.
"""


def _fill(unit: str, n: int) -> str:
    return unit * max(1, n // len(unit))


def _numbered(make, n: int) -> str:
    parts, size = [], 0
    while size < n:
        parts.append(make(len(parts)))
        size += len(parts[-1])
    return "".join(parts)


def _letters(i: int) -> str:
    return "".join(chr(97 + i // 26**k % 26) for k in range(4))


# ---- coverage evidence -----------------------------------------------------
def digits_after_letter(n: int) -> str:
    """extract_coverage_passages: the unit branch restarts at every digit."""
    return "[1] x" + "7" * n


def digits_then_wide_spaces(n: int) -> str:
    """extract_coverage_passages: as above; U+3000 survives the cleaning."""
    return "[1] x" + "7" * (n // 2) + "\u3000" * (n // 2) + "z"


def nfkc_digits(n: int) -> str:
    """extract_coverage_passages: dedup's NFKC turns U+2473 into two digits."""
    return "[1] x" + "\u2473" * n


def bare_digits(n: int) -> str:
    """extract_key_passages (linear in extract_coverage_passages)."""
    return "7" * n


def many_dates(n: int) -> str:
    """extract_coverage_passages: each number is checked against each date."""
    return _fill("2024年 7 ", n)


def unclosed_script(n: int) -> str:
    """outline_summary_text, and everything else that cleans HTML."""
    return _fill("<script>", n)


def unclosed_comment(n: int) -> str:
    """outline_summary_text, and everything else that cleans HTML."""
    return _fill("<!--", n)


def entity_trailing_dashes(n: int) -> str:
    """extract_fact_anchors: a token is trimmed one copy at a time."""
    return "Ab" + "-" * n


def distinct_blocks(n: int) -> str:
    """extract_coverage_passages(max_passages=huge): all-pairs dedup."""
    return _numbered(lambda i: f"v {i}kg and {i + 1}km\n-\n", n)


def near_duplicate_blocks(n: int) -> str:
    """extract_coverage_passages(max_passages=huge): overlap just under 0.85."""
    return _numbered(lambda i: f"1kg 2kg 3kg 4kg {i}km\n-\n", n)


def table_header_blowup(n: int) -> str:
    """extract_coverage_passages: the header is copied per row: linear, but x250."""
    return "|" + _fill("2024年 7 ", 490).ljust(495, "z") + "\n|\n" + _fill("|\n", n - 500)


def table_header_digits(n: int) -> str:
    """extract_coverage_passages: the copied header holds a quadratic digit run."""
    return "|[1] x" + "7" * 490 + "\n|\n" + _fill("|\n", n - 500)


def short_paragraphs(n: int) -> str:
    """split_passages: short paragraphs are glued on by repeated copying."""
    return _fill("abc\n\n", n)


def short_sentences(n: int) -> str:
    """split_passages(max_length=huge): the window is re-joined per sentence."""
    return _fill("好。", n)


# ---- source tracing --------------------------------------------------------
def many_citations(n: int) -> str:
    """generate_origin_report_data: the prefix is re-split per citation."""
    return _numbered(lambda i: f"第{i}项指标在报告期内保持稳定增长并且明显高于行业平均水平[citation:1]。", n)


def citations_one_line(n: int) -> str:
    """generate_origin_report_data: '.' ends no sentence, so OUTPUT is quadratic."""
    return _numbered(lambda i: f"Metric {i} grew steadily over the period [citation:1]. ", n)


def inner_whitespace(n: int) -> str:
    """exact_match, fuzzy_match, remove_trailing_spaces_and_punctuation, insert_source_info."""
    return "a" + " " * n + "b"


def inner_punctuation(n: int) -> str:
    """As inner_whitespace; a table of contents' dot leaders."""
    return "a" + "." * n + "b"


def open_brackets(n: int) -> str:
    """generate_source_datas, add_source_references: link stripping."""
    return "[" * n


def unclosed_links(n: int) -> str:
    """generate_source_datas, add_source_references: each '(' scans to the end."""
    return _fill("[a](", n)


def long_sentence(n: int) -> str:
    """find_similar_sentence against itself, changed; dodges autojunk (150 symbols)."""
    return "".join(chr(0x4E00 + i % 150) for i in range(n))


def many_sentences(n: int) -> str:
    """validate_and_enhance_sentences, fuzzy_match, add_source_references: a query per 10 sentences."""
    return _numbered(lambda i: f"Item {_letters(i * 7919)} rose by {i} units last year;", n)


def many_sources(n: int) -> str:
    """preprocess_search_record, one record per line: all-pairs dedup."""
    return _numbered(lambda i: f"u{i:08d}\n", n)


# ---- controls --------------------------------------------------------------
def cjk_run(n: int) -> str:
    return _fill("数据", n)


def open_parens(n: int) -> str:
    return "(" * n


def parens_with_years(n: int) -> str:
    return _fill("(2020", n)


def comma_groups(n: int) -> str:
    return "1" + _fill(",234", n) + "x"


def huge_table(n: int) -> str:
    return "|name|value|\n|-|-|\n" + _numbered(lambda i: f"|row|{i}kg|\n", n)


def many_spaces(n: int) -> str:
    return "in 2024" + _fill(" \u3000", n) + "end"


def reference_headings(n: int) -> str:
    return _fill("# 参考文献\ntext\n", n)


def dense_facts(n: int) -> str:
    return _numbered(
        lambda i: (
            f"{2000 + i % 25}年{i % 12 + 1}月，华东科技公司营收{i}.5亿元，"
            f"同比增长{i % 90}%，OpenAI投入{i * 3}万美元[{i % 9}]。"
        ),
        n,
    )


def wide_space_lines(n: int) -> str:
    return "a\n" + "\u3000" * n + "b"


def blank_lines_before_citation(n: int) -> str:
    return "a" + "\n" * n + "b[citation:1]"


# ---- HTML and Markdown -----------------------------------------------------
def _repeated(name: str, unit: str, before: str = "", after: str = ""):
    def shape(n: int) -> str:
        return before + _fill(unit, n) + after

    shape.__name__ = name
    return shape


PAGE = "<html><body><p>Sales rose 5% in 2024.</p>"
MARKUP = [
    _repeated("deep_nesting", "<div>", PAGE),
    _repeated("nesting_under_the_limit", "<p>5 kg", PAGE + "<div>" * 500),
    _repeated("stray_end_tags", "</h2>", PAGE + "<span>" * 500),
    _repeated("unclosed_paragraphs", "<p>5 kg", PAGE),
    _repeated("unclosed_formatting", "<b><p>5 kg", PAGE),
    _repeated("misnested_formatting", "<a href=x><div>5 kg</a></div>", PAGE),
    _repeated("unclosed_tags", "<a b='", "text "),
    _repeated("unclosed_quotes", '<a b="c ', "text "),
    _repeated("huge_html_table", "<tr><td>row<td>5kg", PAGE + "<table><tr><th>a<th>b"),
    _repeated("wide_html_table", "<td>5kg", PAGE + "<table><tr>"),
    _repeated("huge_spans", "<tr><td colspan=1000 rowspan=60000>5 kg<td>a", PAGE + "<table>"),
    _repeated("many_attributes", " a=1", PAGE + "<p", ">5 kg</p>"),
    _repeated("many_classes", " a", PAGE + "<style>.a{color:red}</style><p class='", "'>5 kg</p>"),
    _repeated("many_style_rules", "<style>div p{color:red}</style><p>5 kg</p>", PAGE),
    _repeated("nested_css", "@media all{", PAGE + "<style>"),
    _repeated("nested_rules", ":is(&,&,&){", PAGE + "<style>p{"),
    _repeated("sibling_rules", "<i>x</i>", PAGE + "<style>b~i~i,i:has(~b){display:none}</style>"),
    _repeated("circular_variables", "<i>x</i>", PAGE + "<style>*{--a:var(--b);--b:var(--a);color:var(--a)}</style>"),
    _repeated("many_controls", "<a aria-controls=x>y</a>", PAGE + "<div style='" + "color:red;" * 99 + "'>"),
    _repeated("hidden_containers", "<div hidden>It was calm.</div>", PAGE),
    _repeated("spaced_columns", "row  5  6\n"),
    _repeated("open_formulas", "$1\\("),
    _repeated("many_entities", "&amp;&#36;5&notin", PAGE),
    _repeated("superscripts", "a<sup>2</sup>", PAGE),
    _repeated("nested_quotes", ">", "", " Sales rose 5%."),
    _repeated("nested_lists", "- ", "", "Sales rose 5%."),
    _repeated("open_emphasis", "**a *b "),
    _repeated("nested_links", "[![a", "", "](b)" * 200),
    _repeated("many_links", "[5 kg](http://a.example/b) "),
    _repeated("many_definitions", "[a]: b\n"),
    _repeated("backticks", "`a`` <b> "),
    _repeated("wide_markdown_table", "|5kg", "", "|\n" + "|-" * 50 + "|\n|1|"),
    _repeated("tab_table", "row\t5\t6\n"),
    _repeated("dated_headings", "## 2024\nSales rose 5%.\n"),
    _repeated("wrapped_lines", "and the plant sold 5 kg of the\n"),
    _repeated("one_sentence_of_figures", "5 kg, "),
    _repeated("marks_in_a_row", "[citation:1]", "Sales rose 5%."),
    _repeated("numbered_marks_in_a_row", "[1]", "Sales rose 5%."),
    _repeated("chinese_numerals", "一二十百万"),
    _repeated("capitalised_words", "Aa "),
    _repeated("abbreviations", "U.S. Dr. "),
    _repeated("closing_quotes", "。”*"),
    _repeated("semicolons", "增长5%；"),
    _repeated("organisations", "北京大学"),
]
ALL = [shape for name, shape in list(globals().items()) if callable(shape) and not name.startswith("_")] + MARKUP

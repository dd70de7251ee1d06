"""What version 0.1.0 (format 1) wrote, in stored/, still opens whole."""

import dataclasses
import json
import pickle
from pathlib import Path

import pytest

import factsieve
from factsieve.batch import run_lines

STORED = Path(__file__).with_name("stored")
WRITTEN = json.loads((STORED / "written.json").read_text(encoding="utf-8"))


def load(name):
    return pickle.loads((STORED / name).read_bytes())


def assert_holds(found, stored):
    """Later versions may add fields, but every stored one keeps its value."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value)
    elif isinstance(stored, list):
        for pair in zip(found, stored, strict=True):
            assert_holds(*pair)
    else:
        assert found == stored


@pytest.mark.parametrize("name", ["traced", "evidence"])
def test_pickled_results(name):
    result = load("results.pickle")[name]
    assert_holds(json.loads(result.to_json()), WRITTEN[name])
    assert "Acme earned" in result.to_html()
    assert pickle.loads(pickle.dumps(result)) == result


def test_pickled_sources_and_matches():
    stored = load("results.pickle")
    assert_holds([source.to_dict() for source in stored["sources"].documents], WRITTEN["sources"])
    assert factsieve.attribute("该市常住人口为1200万人。", stored["sources"])[0].source == 1
    [match] = stored["matches"]
    assert match.source_text[match.quote_start : match.quote_end] == match.quote != ""


def test_the_other_pickled_types():
    stored = load("others.pickle")
    assert factsieve.align(["Sales rose 5% last year"], stored.pop("text")) == stored["alignments"]
    assert stored.pop("model").base_url == "http://127.0.0.1:1/v1"
    assert stored.pop("options").max_merge_span == 2
    assert dataclasses.asdict(stored.pop("coverage")[0])["text"] == "Acme sales rose 5% to $40 million in 2024."
    assert_holds(json.loads(factsieve.to_json(stored)), json.loads((STORED / "others.json").read_text("utf-8")))


@pytest.mark.parametrize("style", WRITTEN["reports"])
def test_a_traced_report_is_traced_again_unchanged(style):
    report = WRITTEN["reports"][style]
    assert factsieve.trace(report, WRITTEN["sources"], style=style).markdown == report


def test_written_json_serves_as_a_job():
    job = {key: WRITTEN["traced"][key] for key in ("report", "sources")}
    [(record, succeeded)] = run_lines("trace", [json.dumps(job)])
    assert (succeeded, json.loads(record)["markdown"]) == (True, WRITTEN["traced"]["markdown"])

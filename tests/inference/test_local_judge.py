"""The real models, by name. The first run downloads them."""

import json
import os
import pickle
import subprocess
import sys

import huggingface_hub
import pytest

import factsieve
from factsieve import verify
from factsieve.cli import main
from factsieve.inference import encoder
from factsieve.inference.checkpoint import FILES
from tests.test_cases import CASES
from tests.test_cases import verify as failures

pytestmark = pytest.mark.judge
JUDGE = factsieve.LocalJudge()
PARAPHRASE, SOURCE = "Shoppers in Oslo have grown cautious.", "Consumers in Oslo are now wary of spending."
NEWS = """The weather was mild in March. Microsoft acquired Activision Blizzard in 2023.
Acme revenue rose 3.5 percent to $27.2 billion in 2024. Tesla plans to build a factory in Mexico.
The museum closed because its roof leaked. Borealis earned $5 million in 2022."""
CHINESE_NEWS = "三月天气温和。比亚迪去年的销量超过了特斯拉。该市2024年出口总额为272亿美元。青岚储能申请破产。"


def test_the_graphs_give_what_transformers_gives():
    """The figures are from transformers 5.27 on PyTorch. The long pair reaches the far buckets of positions."""
    pairs = [(SOURCE, PARAPHRASE), ("It rained all day in the north. " * 40 + SOURCE, "Oslo is a calm city.")]
    assert JUDGE.entailment(pairs) == pytest.approx([0.99639, 0.0034485], rel=0.002)
    assert JUDGE.embeddings(["今天下雨。"])[0, :3].tolist() == pytest.approx([0.04735, 0.05073, 0.01054], abs=1e-4)


@pytest.mark.parametrize(
    ("claim", "source", "is_supported"),
    [
        (PARAPHRASE, SOURCE, True),
        ("Shoppers in Oslo are spending freely.", SOURCE, False),
        ("由于屋顶漏水，博物馆停止对外开放。", "因为房顶渗漏，博物馆闭馆了。", True),
        ("微软于2023年收购了动视暴雪。", NEWS, True),
        ("Acme 2024年营收增长3.5%至272亿美元。", NEWS, True),
        ("博物馆因屋顶漏水而关闭。", NEWS, True),
        ("特斯拉计划在墨西哥建厂。", NEWS, True),
        ("动视暴雪于2023年收购了微软。", NEWS, False),
        ("Acme 2024年营收增长3.5%至27.2亿美元。", NEWS, False),
        ("Acme 2024年营收下降3.5%至272亿美元。", NEWS, False),
        ("特斯拉在墨西哥建了工厂。", NEWS, False),
        ("Corvex 2022年盈利500万美元。", NEWS, False),
        ("远山公司2022年盈利500万美元。", NEWS, False),
        ("BYD outsold Tesla last year.", CHINESE_NEWS, True),
        ("The city's exports totalled $27.2 billion in 2024.", CHINESE_NEWS, True),
        ("Tesla outsold BYD last year.", CHINESE_NEWS, False),
        ("Halvard filed for bankruptcy.", CHINESE_NEWS, False),
    ],
)
def test_paraphrase_and_translation(claim, source, is_supported):
    verdict = verify(claim, [source], judge=JUDGE)
    assert (verdict.status == "supported") == is_supported
    assert not is_supported or (verdict.decided_by, verdict.matches[0].quote in source) == ("judge", True)


def test_every_verdict_case_still_holds():
    cases = [case.values[1] for case in CASES if case.values[0] == "verify"]
    assert len(cases) > 50
    assert [failure for case in cases for failure in failures(case, JUDGE)] == []


def test_long_text_is_windowed():
    filler = "The committee met and then it adjourned. " * 90
    at_end, absent, half_true = JUDGE.entailment(
        [
            (filler + SOURCE, PARAPHRASE),
            (filler, PARAPHRASE),
            (filler, filler + "Then the mayor was arrested for fraud."),
        ]
    )
    assert (at_end > 0.5, absent < 0.5, half_true < 0.5) == (True, True, True)


def test_a_source_is_embedded_once(monkeypatch):
    embedded, embed = [], encoder.Embedding.__call__
    monkeypatch.setattr(encoder.Embedding, "__call__", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    sources = ["Bread is sold here.", "The ferry was cancelled because of fog."]
    found = [factsieve.attribute(claim, sources, judge=JUDGE) for claim in ("渡轮因大雾而取消。", "这里卖面包。")]
    assert ([[match.source for match in own] for own in found], embedded.count(sources[1])) == ([[1], [0]], 1)


def test_a_folder_and_its_faults(tmp_path):
    judge = pickle.loads(pickle.dumps(factsieve.LocalJudge(english=tmp_path, threads=1)))
    with pytest.raises(FileNotFoundError, match=r"has no config\.json"):
        judge.entailment([(SOURCE, PARAPHRASE)])
    for name in FILES:
        (tmp_path / name).symlink_to(huggingface_hub.hf_hub_download(JUDGE.english, name))
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").unlink()
    for change, message in [({"conv_kernel_size": 3}, "conv_kernel_size is 3"), ({"id2label": {}}, "no label")]:
        (tmp_path / "config.json").write_text(json.dumps(config | change))
        with pytest.raises(ValueError, match=message):
            judge.entailment([(SOURCE, PARAPHRASE)])
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert verify(PARAPHRASE, [SOURCE], judge=judge).status == "supported"


def test_the_command_and_its_batches(tmp_path, capfd):
    (tmp_path / "report.md").write_text(PARAPHRASE)
    (tmp_path / "source.txt").write_text(SOURCE)
    (tmp_path / "jobs.jsonl").write_text((json.dumps({"report": PARAPHRASE, "sources": [SOURCE]}) + "\n") * 2)
    check = ["check", "report.md", "--sources", "source.txt"]
    assert (main(check), main([*check, "--judge"])) == (3, 0)
    capfd.readouterr()
    assert main(["trace", "--batch", "jobs.jsonl", "--judge", "--workers", "2"]) == 0
    assert [json.loads(line)["claims"][0]["decided_by"] for line in capfd.readouterr().out.splitlines()] == [
        "judge"
    ] * 2


def test_after_the_first_use_it_needs_no_network(server):
    JUDGE.entailment([(SOURCE, PARAPHRASE)])
    server.script = [{"status": 500}]
    code = f"import factsieve as f; print(f.verify({PARAPHRASE!r}, [{SOURCE!r}], judge=f.LocalJudge()).status)"
    environment = {**os.environ, "HF_ENDPOINT": server.url}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("supported\n", "")

"""`LocalJudge`: which model reads what. Nothing heavy is imported until one is needed."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, TypeAlias

from factsieve import _checks, _core

Name: TypeAlias = str | os.PathLike[str]
Pair: TypeAlias = tuple[str, str]
LIBRARIES = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "safetensors", "tokenizers")
# The second reader catches exchanged words that the first accepts, but it also doubts many long true claims. So it is
# asked only about what the first accepts, and only its firm "no" counts.
ACCEPTED, VETO = 0.5, 0.2
# About 150 MB of vectors.
REMEMBERED_SENTENCES = 100_000

_lock = threading.Lock()
_vectors: OrderedDict[tuple[Name, bytes], Any] = OrderedDict()


@dataclass(frozen=True)
class LocalJudge:
    """Small entailment models on the CPU. Each is a name on Hugging Face or a folder, and is loaded on first use.

    `multilingual` reads whatever has Chinese in it, and `second_reader` checks what it accepts. `embedder` finds the
    sentences of a source in the other language. `threads` defaults to all cores.
    """

    _: KW_ONLY
    english: Name = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    multilingual: Name = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    second_reader: Name = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    embedder: Name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    threads: int | None = None

    def __post_init__(self) -> None:
        if not all(map(find_spec, LIBRARIES)):
            raise ImportError('the local judge needs the extra "judge": pip install ".[judge]" in factsieve\'s folder')
        for role in ("english", "multilingual", "second_reader", "embedder"):
            if not isinstance(name := getattr(self, role), str | os.PathLike):
                raise TypeError(f"{role} must be a model's name or folder, not {type(name).__name__}")
        if self.threads is not None:
            _checks.integer("threads", self.threads, 1)

    def entailment(self, pairs: Sequence[Pair]) -> list[float]:
        """For each premise and claim, the probability that the one bears out the other."""
        distinct = list(dict.fromkeys(pairs))
        chinese = [pair for pair in distinct if any(map(_core.is_chinese, [pair[1], *pair[0].splitlines()]))]
        found = self._read(self.multilingual, chinese)
        second = self._read(self.second_reader, [pair for pair in chinese if found[pair] >= ACCEPTED])
        # It is surer of one sentence than of several.
        doubted = {
            pair: [(line, pair[1]) for line in pair[0].splitlines()] for pair in second if second[pair] < ACCEPTED
        }
        second |= self._read(self.second_reader, [one for own in doubted.values() for one in own if one not in second])
        for pair, lines in doubted.items():
            if (best := max(second[one] for one in [pair, *lines])) < VETO:
                found[pair] = best
        found |= self._read(self.english, [pair for pair in distinct if pair not in found])
        return [found[pair] for pair in pairs]

    def embeddings(self, texts: Sequence[str]) -> Any:
        """A NumPy array with a unit vector for each text. Recent lists are remembered, so a source is embedded once."""
        key = self.embedder, hashlib.blake2b(repr(list(texts)).encode()).digest()
        if (vectors := _vectors.get(key)) is None:
            vectors = self._model("Embedding", self.embedder)(texts)
        with _lock:
            _vectors[key] = vectors
            _vectors.move_to_end(key)
            while len(_vectors) > 1 and len(texts) > 1 and sum(map(len, _vectors.values())) > REMEMBERED_SENTENCES:
                _vectors.popitem(last=False)
        return vectors

    def _read(self, name: Name, pairs: list[Pair]) -> dict[Pair, float]:
        return dict(zip(pairs, self._model("Entailment", name)(pairs), strict=True)) if pairs else {}

    def _model(self, kind: str, name: Name) -> Callable[[Any], Any]:
        with _lock:
            return _load(kind, os.fspath(name), self.threads, os.getpid())


@lru_cache(maxsize=4)
def _load(kind: str, name: str, threads: int | None, process: int) -> Callable[[Any], Any]:
    """Judges share their models, so one that is sent to a worker with each job loads once. A fork needs its own."""
    from factsieve.inference import encoder

    model: Callable[[Any], Any] = getattr(encoder, kind)(name, threads)
    return model

"""`LocalJudge`: which model reads what. Nothing heavy is imported until one is needed."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeAlias

from factsieve import _checks, _core

Name: TypeAlias = str | os.PathLike[str]
Pair: TypeAlias = tuple[str, str]
LIBRARIES = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "safetensors", "tokenizers")
# The second reader catches exchanged and replaced words that the first accepts, but it also doubts many long true
# claims. So it is asked only about what the first accepts, and short of a veto its odds are multiplied by this much.
ACCEPTED, VETO, LENIENCE = 0.5, 0.2, 7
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
        for pair, second in self._second_opinions([pair for pair in chinese if found[pair] >= ACCEPTED]).items():
            lenient = LENIENCE * second / (LENIENCE * second + 1 - second)
            found[pair] = min(found[pair], second if second < VETO else lenient)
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

    def _second_opinions(self, pairs: list[Pair]) -> dict[Pair, float]:
        """It is surer of one sentence than of several, so a premise that it doubts is read again line by line."""
        read = self._read(self.second_reader, pairs)
        lines = {pair: [(line, pair[1]) for line in pair[0].splitlines()] for pair in pairs if read[pair] < ACCEPTED}
        read |= self._read(self.second_reader, [one for own in lines.values() for one in own if one not in read])
        return {pair: max(read[one] for one in [pair, *lines.get(pair, [])]) for pair in pairs}

    def _read(self, name: Name, pairs: list[Pair]) -> dict[Pair, float]:
        return dict(zip(pairs, self._model("Entailment", name)(pairs), strict=True)) if pairs else {}

    def _model(self, kind: str, name: Name) -> Callable[[Any], Any]:
        with _lock:
            return _load(kind, os.fspath(name), self.threads, os.getpid())


@cache
def _load(kind: str, name: str, threads: int | None, process: int) -> Callable[[Any], Any]:
    """Judges share their models, so one that is sent to a worker with each job loads once.

    A fork needs its own, and must not drop its parent's: that would wait for threads that it does not have.
    """
    from factsieve.inference import encoder

    model: Callable[[Any], Any] = getattr(encoder, kind)(name, threads)
    return model

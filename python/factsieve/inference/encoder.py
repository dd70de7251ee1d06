"""An encoder that is loaded and ready: entailment of pairs, or embeddings of sentences."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import onnxruntime

from factsieve.inference.checkpoint import Checkpoint, Floats
from factsieve.inference.graph import Graph, relative_inputs

BATCH_TOKENS = 1024
# The length that sentence embedders are trained on.
EMBEDDED_TOKENS = 128


class Tokens(NamedTuple):
    ids: list[int]
    second: int  # where the second text of a pair starts


class Encoder:
    def __init__(self, checkpoint: Checkpoint, classifies: bool, threads: int | None) -> None:
        graph, options = Graph(checkpoint, classifies), onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads keep a core busy
        matrices = [onnxruntime.OrtValue.ortvalue_from_numpy(matrix) for matrix in graph.matrices.values()]
        options.add_external_initializers(list(graph.matrices), matrices)  # the session copies them
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(graph.serialized(), options, ["CPUExecutionProvider"])
        self._checkpoint, self._is_relative = checkpoint, graph.is_relative
        self._opening, self._separator = checkpoint.tokenizer.encode("").ids
        if not graph.is_relative:
            self._positions = checkpoint["embeddings.position_embeddings.weight"]
            self._types = checkpoint["embeddings.token_type_embeddings.weight"]

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._checkpoint.tokenizer.encode(text, add_special_tokens=False).ids for text in texts]

    def _framed(self, first: list[int], second: list[int] | None = None) -> Tokens:
        rest = [] if second is None else [*second, self._separator]
        return Tokens([self._opening, *first, self._separator, *rest], len(first) + 2)

    def _run(self, inputs: Sequence[Tokens]) -> list[Floats]:
        outputs: dict[int, Floats] = {}
        by_length = sorted(range(len(inputs)), key=lambda at: len(inputs[at].ids))
        for length, group in groupby(by_length, lambda at: len(inputs[at].ids)):
            alike, size = list(group), max(BATCH_TOKENS // length, 1)
            for start in range(0, len(alike), size):
                batch = alike[start : start + size]
                outputs.update(zip(batch, self._forward([inputs[at] for at in batch], length), strict=True))
        return [outputs[at] for at in range(len(inputs))]

    def _forward(self, batch: list[Tokens], length: int) -> Floats:
        words = self._checkpoint.word_vectors(np.array([tokens.ids for tokens in batch]))
        if self._is_relative:
            inputs = {"words": words, **relative_inputs(self._checkpoint.config, length)}
        else:
            types = np.array([np.arange(length) >= tokens.second for tokens in batch], np.int64)
            inputs = {"words": words + self._positions[:length] + self._types[types]}
        output: Floats = self._session.run(None, inputs)[0]
        return output


class Entailment(Encoder):
    def __init__(self, name: str, threads: int | None) -> None:
        checkpoint = Checkpoint(name)
        labels = {label.lower(): int(at) for at, label in checkpoint.config.get("id2label", {}).items()}
        if "entailment" not in labels:
            raise ValueError(f'the model {name} has no label "entailment"')
        self._label, self._room = labels["entailment"], checkpoint.config["max_position_embeddings"] - 3
        super().__init__(checkpoint, True, threads)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A pair past the model's length is read in windows: each part of the claim must follow from some part."""
        grids = []
        for premise, claim in map(self.tokenize, pairs):
            parts = [claim] if len(premise) + len(claim) <= self._room else windows(claim, self._room // 2)
            grids.append([[self._framed(w, part) for w in windows(premise, self._room - len(part))] for part in parts])
        logits = iter(self._run([tokens for grid in grids for row in grid for tokens in row]))
        return [min(max(self._probability(next(logits)) for _ in row) for row in grid) for grid in grids]

    def _probability(self, logits: Floats) -> float:
        odds = np.exp(logits - logits.max(), dtype=np.float64)
        return float(odds[self._label] / odds.sum())


class Embedding(Encoder):
    def __init__(self, name: str, threads: int | None) -> None:
        super().__init__(Checkpoint(name), False, threads)

    def __call__(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text. That of a long one is the mean of its windows."""
        parts = [[self._framed(window) for window in windows(ids, EMBEDDED_TOKENS)] for ids in self.tokenize(texts)]
        outputs = iter(self._run([tokens for own in parts for tokens in own]))
        vectors = np.array([np.concatenate([next(outputs) for _ in own]).mean(0) for own in parts])
        unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit


def windows(ids: list[int], size: int) -> list[list[int]]:
    """Stretches of at most `size` that overlap by a quarter, and leave nothing out."""
    last = max(len(ids) - size, 0)
    return [ids[start : start + size] for start in [*range(0, last, size - size // 4), last]]

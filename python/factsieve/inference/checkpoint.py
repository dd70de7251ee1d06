"""A model's files, from a folder or by name from Hugging Face."""

import json
import os
from typing import Any, TypeAlias

import huggingface_hub
import numpy as np
import numpy.typing as npt
from safetensors import safe_open
from tokenizers import Tokenizer

Floats: TypeAlias = npt.NDArray[np.float32]
FILES = ("config.json", "tokenizer.json", "model.safetensors")


class Checkpoint:
    def __init__(self, name: str) -> None:
        self.name = name
        config, tokenizer, weights = (_path(name, file) for file in FILES)
        try:
            with open(config, encoding="utf-8") as file:
                self.config: dict[str, Any] = json.load(file)
            self.tokenizer = Tokenizer.from_file(tokenizer)
            opened: Any = safe_open(weights, "np")
        except Exception as error:  # both libraries raise plain exceptions
            raise ValueError(f"the files of the model {name} are damaged: {error}") from error
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # so that "[SEP]" in a source stays text
        # A checkpoint with a head keeps its encoder under the architecture's name.
        self._weights, stored = opened, opened.keys()
        self._keys = {key.removeprefix("deberta.").removeprefix("bert."): key for key in stored}

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def __getitem__(self, key: str) -> Floats:
        if key not in self._keys:
            raise ValueError(f"the model {self.name} lacks the weights {key}")
        return np.asarray(self._weights.get_tensor(self._keys[key]), np.float32)

    def word_vectors(self, ids: npt.NDArray[np.int64]) -> Floats:
        """Read row by row from the mapped file, since the table is most of a multilingual model."""
        table = self._weights.get_slice(self._keys["embeddings.word_embeddings.weight"])
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.concatenate([table[row : row + 1] for row in distinct.tolist()], dtype=np.float32)
        return rows[places.reshape(ids.shape)]


def _path(name: str, file: str) -> str:
    if os.path.isdir(name):
        if not os.path.isfile(path := os.path.join(name, file)):
            raise FileNotFoundError(f"the model folder {name} has no {file}")
        return path
    try:
        # A file that is here already is not asked about, so nothing touches the network after the first use.
        cached = huggingface_hub.try_to_load_from_cache(name, file)
        return cached if isinstance(cached, str) else huggingface_hub.hf_hub_download(name, file)
    except Exception as error:
        message = f"{name} is not a folder, and its {file} could not be fetched from Hugging Face"
        raise OSError(f"{message} ({type(error).__name__})") from error

"""A BERT or DeBERTa-v3 checkpoint as an ONNX graph.

The models are published as weights alone, and exporting them would take PyTorch, which is gigabytes. Writing the graph
also lets us do once, at load, what an export would do for every input. A batch has texts of one length, so there is no
padding and no mask.
"""

import math
from typing import Any

import numpy as np
import numpy.typing as npt
from onnx import NodeProto, TensorProto, helper, numpy_helper

from factsieve.inference.checkpoint import Checkpoint, Floats

RUNTIME = "com.microsoft"
SETTINGS: dict[object, dict[str, list[object]]] = {
    "bert": {"hidden_act": ["gelu"], "position_embedding_type": [None, "absolute"]},
    "deberta-v2": {
        "hidden_act": ["gelu"],
        "pooler_hidden_act": ["gelu"],
        "relative_attention": [True],
        "share_att_key": [True],
        "position_biased_input": [False],
        "norm_rel_ebd": ["layer_norm"],
        "pos_att_type": [["p2c", "c2p"], ["c2p", "p2c"], "p2c|c2p"],
        "max_relative_positions": [None, -1],
        "conv_kernel_size": [None, 0],
        "type_vocab_size": [0],
    },
}


class Graph:
    """From "words" [batch, length, width] to "output": logits if `classifies`, or else the last layer."""

    def __init__(self, checkpoint: Checkpoint, classifies: bool) -> None:
        self._weights, self._config = checkpoint, checkpoint.config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self.matrices: dict[str, Floats] = {}  # handed to the runtime directly, which spares two copies
        self.is_relative = _is_deberta(checkpoint)
        self._width, self._heads = self._config["hidden_size"], self._config["num_attention_heads"]
        hidden, layers = self._norm("words", "embeddings.LayerNorm"), self._config["num_hidden_layers"]
        for layer in range(layers):
            hidden = self._layer(hidden, f"encoder.layer.{layer}", classifies and layer == layers - 1)
        output = self._classify(hidden) if classifies else hidden
        self._nodes.append(helper.make_node("Identity", [output], ["output"]))

    def serialized(self) -> bytes:
        inputs = [helper.make_tensor_value_info("words", TensorProto.FLOAT, ["batch", "length", self._width])]
        for name in ("ahead", "behind", "start", "stop", "skewed", "length") if self.is_relative else ():
            inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [None]))
        output = helper.make_tensor_value_info("output", TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())

    def _op(self, kind: str, *inputs: str | list[int] | npt.NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"n{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def _constant(self, values: list[int] | npt.NDArray[Any]) -> str:
        array = np.array(values, np.int64) if isinstance(values, list) else values
        name = f"c{len(self._constants)}"
        if array.ndim == 1:
            self._constants.append(numpy_helper.from_array(array, name))
        else:
            self.matrices[name] = np.ascontiguousarray(array, np.float32)
            outside = TensorProto(name=name, dims=array.shape, data_type=TensorProto.FLOAT)
            outside.data_location = TensorProto.EXTERNAL
            outside.external_data.add(key="location", value=name)
            self._constants.append(outside)
        return name

    def _affine(self, name: str) -> tuple[Floats, Floats]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _norm(self, hidden: str, name: str) -> str:
        return self._op("LayerNormalization", hidden, *self._affine(name), epsilon=self._config["layer_norm_eps"])

    def _dense(self, hidden: str, name: str, factor: float = 1.0) -> str:
        """In 32 bits. Eight are 1.6 times as fast, but move some probabilities by more than 0.3."""
        weight, bias = (part * np.float32(factor) for part in self._affine(name))
        return self._op("Add", self._op("MatMul", hidden, weight.T), bias)

    def _layer(self, hidden: str, name: str, first_token_only: bool) -> str:
        attended = self._attention(hidden, f"{name}.attention.self")
        if first_token_only:  # the classifier reads no other
            attended, hidden = (self._op("Slice", tokens, [0], [1], [1]) for tokens in (attended, hidden))
        attended = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self._norm(self._op("Add", attended, hidden), f"{name}.attention.output.LayerNorm")
        inner = self._op("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=RUNTIME)
        return self._norm(
            self._op("Add", self._dense(inner, f"{name}.output.dense"), hidden), f"{name}.output.LayerNorm"
        )

    def _attention(self, hidden: str, name: str) -> str:
        suffix, terms = ("_proj", 3) if self.is_relative else ("", 1)
        scale = 1 / math.sqrt(terms * self._width / self._heads)

        def by_head(part: str, factor: float = 1.0) -> str:
            split = self._op("Reshape", self._dense(hidden, f"{name}.{part}{suffix}", factor), [0, 0, self._heads, -1])
            return self._op("Transpose", split, perm=[0, 2, 1, 3])

        query, key, value = by_head("query", scale), by_head("key"), by_head("value")
        scores = self._op("FusedMatMul", query, key, transB=1, domain=RUNTIME)
        if self.is_relative:
            to_position = self._by_distance(query, self._positions(f"{name}.key_proj"), "ahead")
            to_content = self._by_distance(key, self._positions(f"{name}.query_proj") * np.float32(scale), "behind")
            scores = self._op("Sum", scores, to_position, self._op("Transpose", to_content, perm=[0, 1, 3, 2]))
        mixed = self._op("MatMul", self._op("Softmax", scores), value)
        return self._op("Reshape", self._op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])

    def _positions(self, name: str) -> Floats:
        """The projected embedding of each relative position: [heads, positions, head width]."""
        table, (gain, shift) = self._weights["encoder.rel_embeddings.weight"], self._affine("encoder.LayerNorm")
        spread = np.sqrt(table.var(1, keepdims=True) + self._config["layer_norm_eps"])
        weight, bias = self._affine(name)
        projected: Floats = ((table - table.mean(1, keepdims=True)) / spread * gain + shift) @ weight.T + bias
        return projected.reshape(len(table), self._heads, -1).transpose(1, 0, 2)

    def _by_distance(self, tokens: str, positions: Floats, order: str) -> str:
        """Each token's score for its distance to each other one, by the relative shift of Transformer-XL."""
        distances = self._op("Gather", positions, order, axis=1)
        scores = self._op("FusedMatMul", tokens, distances, transB=1, domain=RUNTIME)
        shifted = self._op("Slice", self._op("Reshape", scores, [0, 0, -1]), "start", "stop", [2])
        return self._op("Slice", self._op("Reshape", shifted, "skewed"), [0], "length", [3])

    def _classify(self, hidden: str) -> str:
        pooled = self._dense(self._op("Squeeze", hidden, [1]), "pooler.dense")
        activated = self._op("Gelu", pooled, domain=RUNTIME) if self.is_relative else self._op("Tanh", pooled)
        return self._dense(activated, "classifier")


def relative_inputs(config: dict[str, Any], length: int) -> dict[str, npt.NDArray[np.int64]]:
    """What a DeBERTa graph needs to know of a batch's length. Far distances share buckets, on a log scale."""
    buckets, distances = config["position_buckets"], np.arange(1 - length, length + 1)
    near, size = buckets // 2, np.abs(distances)
    reach = math.log((config["max_position_embeddings"] - 1) / near)
    far = np.ceil(np.log(np.maximum(size, near) / near) / reach * (near - 1)) + near
    signed = np.sign(distances) * np.where(size <= near, size, far)
    inputs = {
        "ahead": np.clip(buckets - signed, 0, 2 * buckets - 1),
        "behind": np.clip(buckets + signed, 0, 2 * buckets - 1),
        "start": [length - 1],
        "stop": [length - 1 + length * (2 * length - 1)],
        "skewed": [0, 0, length, 2 * length - 1],
        "length": [length],
    }
    return {name: np.array(values, np.int64) for name, values in inputs.items()}


def _is_deberta(checkpoint: Checkpoint) -> bool:
    """Refuses any setting that the graph does not implement, which would give wrong answers silently."""
    config = checkpoint.config
    if (kind := config.get("model_type")) not in SETTINGS:
        raise ValueError(f"the model {checkpoint.name} is of type {kind}, and only BERT and DeBERTa-v3 can be run")
    for setting, allowed in SETTINGS[kind].items():
        if config.get(setting) not in allowed:
            raise ValueError(f"the model {checkpoint.name} cannot be run: its {setting} is {config.get(setting)}")
    return bool(kind == "deberta-v2")

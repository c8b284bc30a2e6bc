"""A BERT encoder in numpy, for a sentence embedder that must run without torch or an ONNX file."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from weave.errors import SetupError


class Bert:
    """Called with a batch's token ids and its mask, it gives the last layer's states."""

    def __init__(self, config: Path, weights: Path) -> None:
        self._config = json.loads(config.read_bytes())
        if (self._config.get("model_type"), self._config.get("hidden_act")) != ("bert", "gelu"):
            raise SetupError(f"{config} is not a BERT model's. Name another embedder.")
        self._weights = load_file(weights)

    def __call__(self, ids: Any, mask: Any) -> Any:
        words, places, kinds = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        states = self._normal("embeddings", words[ids] + places[: ids.shape[1]] + kinds[0])
        padding = np.where(mask[:, None, None, :], 0, -np.inf).astype(np.float32)
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{number}", states, padding)
        return states

    def _layer(self, name: str, states: Any, padding: Any) -> Any:
        by_head = (*states.shape[:2], self._config["num_attention_heads"], -1)
        query, key, value = (
            self._dense(f"{name}.attention.self.{part}", states).reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(2, 3) / key.shape[3] ** 0.5 + padding, axis=3)
        mixed = (attention @ value).swapaxes(1, 2).reshape(states.shape)
        states = self._added(f"{name}.attention.output", states, mixed)
        wide = self._dense(f"{name}.intermediate.dense", states)
        return self._added(f"{name}.output", states, wide * (1 + erf(wide / 2**0.5)) / 2)

    def _added(self, name: str, states: Any, change: Any) -> Any:
        return self._normal(name, states + self._dense(f"{name}.dense", change))

    def _dense(self, name: str, states: Any) -> Any:
        rows = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        return (rows + self._weights[f"{name}.bias"]).reshape(*states.shape[:2], -1)

    def _normal(self, name: str, states: Any) -> Any:
        spread = np.sqrt(states.var(-1, keepdims=True) + self._config["layer_norm_eps"])
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return (states - states.mean(-1, keepdims=True)) / spread * scale + shift

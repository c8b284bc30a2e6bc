"""A sentence embedder, named `onnx/<Hub id>` or `bert/<Hub id>`. It needs no key and no torch."""

import re
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from weave.errors import SetupError
from weave.hashing import digest
from weave.models.contract import NO_BILL, Bill, ChatRequest, Completion, Embedding, ModelFacts
from weave.models.hub import find_file
from weave.models.options import DEFAULT_EMBEDDER, OnnxOptions
from weave.models.usage import Usage
from weave.quiet import quieten_dependencies

WINDOW_TOKENS = 256
_WINDOWS_A_BATCH = 16
_UNREADABLE_SHARE = 0.2
_LETTERS = re.compile(r"[^\W\d_]")
_LAST_LATIN = "\u024f"


def is_mostly_latin(text: str) -> bool:
    """Whether the default embedder knows the script that a text is written in."""
    letters = _LETTERS.findall(text)
    return sum(letter > _LAST_LATIN for letter in letters) <= _UNREADABLE_SHARE * len(letters)


class LocalEmbedder:
    """A text's vector is the normalised mean over all its tokens, however many windows they fill.

    The model is downloaded at the first call, since most runs embed nothing.
    """

    calls_tools = False
    weighs_choices = False
    context_window = None

    def __init__(self, name: str, label: str, options: OnnxOptions) -> None:
        self._is_default = name == DEFAULT_EMBEDDER
        self._kind, _, self._name = name.partition("/")
        self._options = options
        self._window = options.context_window or WINDOW_TOKENS
        self._loaded: tuple[Any, Any] | None = None
        self._working = threading.Lock()
        self.prices = options.prices or (0.0, 0.0)
        identity = digest(self._kind, self._name, options, self._window)
        self.facts = ModelFacts(label=label, revision=options.revision, identity=identity)

    def complete(self, request: ChatRequest, bill: Bill = NO_BILL) -> Completion:
        raise SetupError(f"{self.facts.label} only embeds. Give it as --embedder.")

    def embed(self, texts: Sequence[str], bill: Bill = NO_BILL) -> Embedding:
        import numpy as np

        with self._working:
            tokenizer, encoder = self._loaded = self._loaded or self._load()
            started = time.monotonic()
            encoded = tokenizer.encode_batch(list(texts))
            windows = [
                (owner, window.ids)
                for owner, first in enumerate(encoded)
                for window in (first, *first.overflowing)
            ]
            windows.sort(key=lambda window: len(window[1]))
            sums: list[Any] = [0.0] * len(texts)
            for first in range(0, len(windows), _WINDOWS_A_BATCH):
                owners, ids = zip(*windows[first : first + _WINDOWS_A_BATCH], strict=True)
                for owner, summed in zip(owners, _summed_states(encoder, ids), strict=True):
                    sums[owner] = sums[owner] + summed
            seconds = time.monotonic() - started
        tokens = sum(len(ids) for _, ids in windows)
        # No provider is paid, and a null here would hide the known cost of a memory's chat calls.
        cost = self._options.cost(tokens, 0) or 0.0
        usage = Usage(calls=1, input_tokens=tokens, seconds=seconds, cost=cost)
        bill.settled(usage)
        return Embedding(
            vectors=[(each / np.linalg.norm(each)).tolist() for each in sums],
            usage=usage,
            warnings={
                at: f"{self.facts.label} cannot read much of a text, such as Chinese, so retrieval "
                "is poor. Give a multilingual --embedder, such as openai/text-embedding-3-small"
                for at, text in enumerate(texts)
                if self._cannot_read(text, encoded[at])
            },
        )

    def _cannot_read(self, text: str, first: Any) -> bool:
        tokens = [token for window in (first, *first.overflowing) for token in window.tokens]
        if sum(token in ("[UNK]", "<unk>") for token in tokens) > _UNREADABLE_SHARE * len(tokens):
            return True
        # The default spells out Russian or Korean letter by letter, with no unknown token.
        return self._is_default and not is_mostly_latin(text)

    def close(self) -> None:
        self._loaded = None

    def _load(self) -> tuple[Any, Any]:
        quieten_dependencies()
        from tokenizers import Tokenizer

        find = partial(find_file, self._name, revision=self._options.revision)
        tokenizer = Tokenizer.from_file(str(find("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._window)
        if self._kind == "onnx":
            return tokenizer, _onnx_encoder(find("onnx/model.onnx"))
        from weave.models.bert import Bert

        return tokenizer, Bert(find("config.json"), find("model.safetensors"))


def _onnx_encoder(weights: Path) -> Callable[[Any, Any], Any]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The session's idle threads would otherwise take the cores from the episodes.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(ids: Any, mask: Any) -> Any:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        return session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0]

    return encode


def _summed_states(encoder: Callable[[Any, Any], Any], windows: Sequence[list[int]]) -> Any:
    import numpy as np

    ids = np.zeros((len(windows), max(map(len, windows))), dtype=np.int64)
    mask = np.zeros_like(ids)
    for row, window in enumerate(windows):
        ids[row, : len(window)] = window
        mask[row, : len(window)] = 1
    return (encoder(ids, mask) * mask[:, :, None]).sum(axis=1)

"""A Hugging Face model in this process, named `local/<Hub id>`."""

import json
import threading
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from weave.errors import SetupError
from weave.hashing import digest
from weave.models.batching import Batcher
from weave.models.contract import NO_BILL, Bill, ChatRequest, Completion, Embedding, ModelFacts
from weave.models.emulation import EMULATION_VERSION
from weave.models.hub import find_model, is_here
from weave.models.options import LocalOptions
from weave.quiet import quieten_dependencies

if TYPE_CHECKING:
    from weave.models.generation import Generator

_NOT_IN_IDENTITY = {"batch_size", "revision"} | {
    name for name in LocalOptions.model_fields if name.endswith("_price")
}
# Stored runs name a model without these values. They stay as they are when a default changes.
_FIRST_DEFAULTS = {"context_window": None, "max_tokens": 512, "temperature": 0, "dtype": "auto"}


class LocalModel:
    """Loads its weights at the first call, so a finished run is read back without them."""

    calls_tools = False
    weighs_choices = True

    def __init__(
        self,
        name: str,
        label: str,
        options: LocalOptions,
        stop: threading.Event,
        *,
        idle: bool = False,
    ) -> None:
        absent = idle and not is_here(name, options.revision)
        self._folder, revision = (Path(), None) if absent else find_model(name, options.revision)
        self.prices = options.prices
        self._options = options
        self._stop = stop
        self._generator: Generator | None = None
        self._batcher = Batcher(self._answer, options.batch_size, stop)
        self.context_window = options.context_window or (
            None if absent else self._declared_window()
        )
        resolved = options.model_dump(exclude=_NOT_IN_IDENTITY).items()
        settings = dict(each for each in resolved if each not in _FIRST_DEFAULTS.items())
        library = None if absent else version("transformers")
        self.facts = ModelFacts(
            label=label,
            revision=revision,
            prices=options.prices,
            identity=digest(name, revision, settings, library, *EMULATION_VERSION),
        )

    def complete(self, request: ChatRequest, bill: Bill = NO_BILL) -> Completion:
        answer = self._batcher.ask(request)
        if isinstance(answer, Exception):
            raise answer
        bill.settled(answer.usage)
        return answer

    def embed(self, texts: Sequence[str], bill: Bill = NO_BILL) -> Embedding:
        raise SetupError(f"{self.facts.label} cannot embed. Give --embedder a litellm embedder.")

    def close(self) -> None:
        self._batcher.close()
        self._generator = None

    def _declared_window(self) -> int | None:
        config = json.loads((self._folder / "config.json").read_text(encoding="utf-8"))
        config = config.get("text_config", config)
        window: int | None = config.get("max_position_embeddings") or config.get("n_positions")
        return window

    def _answer(self, requests: Sequence[ChatRequest]) -> Sequence[Completion | Exception]:
        if self._generator is None:
            quieten_dependencies()
            from weave.models.generation import Generator

            try:
                self._generator = Generator(
                    self._folder, self._options, self.context_window, self._stop
                )
            except Exception as error:
                raise SetupError(
                    f"{self.facts.label} cannot be loaded from {self._folder}: {error}\n"
                    "Choose a text-generation model that transformers supports and that fits in "
                    "memory, or delete that folder to download it again."
                ) from error
        return self._generator.answer(requests)

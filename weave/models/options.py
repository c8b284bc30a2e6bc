"""The options that follow a model's name."""

from typing import Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from weave.frozen import Frozen
from weave.models.usage import Prices, Usage, price

LOCAL_PREFIX = "local/"
ONNX_PREFIX = "onnx/"
BERT_PREFIX = "bert/"
DEFAULT_EMBEDDER = "onnx/Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "bert/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""This embedder replaces the default for a participant who does not write in Latin letters."""


class ModelOptions(Frozen):
    """Options that every model has. Prices are US dollars for a million tokens."""

    context_window: PositiveInt | None = None
    """How many tokens it reads at most. By default, what litellm or the model declares."""
    input_price: NonNegativeFloat | None = None
    """The price of input. By default litellm's, and without one the cost is unknown."""
    output_price: NonNegativeFloat | None = None
    """The price of output. Give it with `input_price`."""
    cached_input_price: NonNegativeFloat | None = None
    """The price of input that the provider reads from its cache. By default, `input_price`."""
    cache_write_price: NonNegativeFloat | None = None
    """The price of input that the provider writes to its cache. By default, `input_price`."""

    @model_validator(mode="after")
    def _both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        if self.input_price is None and self._for_cache != (None, None):
            raise ValueError("a price for the cache needs input_price and output_price too")
        return self

    @property
    def _for_cache(self) -> tuple[float | None, float | None]:
        return self.cached_input_price, self.cache_write_price

    @property
    def prices(self) -> Prices | None:
        if self.input_price is None or self.output_price is None:
            return None
        if self._for_cache == (None, None):
            return self.input_price, self.output_price
        read, written = (self.input_price if each is None else each for each in self._for_cache)
        return self.input_price, self.output_price, read, written

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        """The cost at the user's prices, if there are any."""
        usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
        return price(usage, self.prices) if self.prices else None


class HostedOptions(ModelOptions):
    """Weave's own options for a litellm model. Any other goes to litellm as a parameter."""

    api_base: str | None = None
    """The endpoint's address."""
    api_key_env: str | None = None
    """The environment variable that holds its key."""
    tools: bool | None = None
    """If false, the agent writes fenced bash blocks. By default, it calls tools if it can."""
    timeout: PositiveFloat = 600
    """How many seconds one request may take."""
    retries: NonNegativeInt = 6
    """How often a failed request is sent again."""
    retry_wait: NonNegativeFloat = 1
    """The first wait before a retry, in seconds. It doubles each time, up to 60."""
    concurrency: PositiveInt | None = None
    """How many requests may be in flight."""
    requests_per_minute: PositiveFloat | None = None
    """A rate limit of your own on requests."""
    tokens_per_minute: PositiveFloat | None = None
    """A rate limit of your own on tokens."""
    cache_markers: bool | None = None
    """Whether requests say what to cache. By default they do for Claude, which needs it."""


class LocalOptions(ModelOptions):
    """The options of a `local/` model."""

    revision: str | None = None
    """The revision on the Hub. By default, the cached `main`."""
    max_tokens: PositiveInt = 512
    """How long a reply may be."""
    temperature: NonNegativeFloat = 0
    """At 0, every repeat is the same episode again."""
    dtype: Literal["auto", "float32", "bfloat16", "float16"] = "auto"
    """`auto` is bfloat16 where the hardware has it, and otherwise float32."""
    batch_size: PositiveInt = 16
    """How many requests are answered together."""


class OnnxOptions(ModelOptions):
    """The options of an `onnx/` or a `bert/` embedder."""

    revision: str | None = None
    """The revision on the Hub. By default, the cached `main`."""

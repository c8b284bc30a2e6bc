"""The options that follow a model's name."""

from typing import Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from weave.frozen import Frozen
from weave.models.usage import Prices, Usage, price

LOCAL_PREFIX = "local/"
ONNX_PREFIX = "onnx/"
DEFAULT_EMBEDDER = "onnx/Xenova/all-MiniLM-L6-v2"


class ModelOptions(Frozen):
    """Options that every model has. Prices are US dollars for a million tokens."""

    context_window: PositiveInt | None = None
    input_price: NonNegativeFloat | None = None
    output_price: NonNegativeFloat | None = None
    cached_input_price: NonNegativeFloat | None = None
    cache_write_price: NonNegativeFloat | None = None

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
    api_key_env: str | None = None
    tools: bool | None = None
    timeout: PositiveFloat = 600
    retries: NonNegativeInt = 6
    retry_wait: NonNegativeFloat = 1
    concurrency: PositiveInt | None = None
    requests_per_minute: PositiveFloat | None = None
    tokens_per_minute: PositiveFloat | None = None
    cache_markers: bool | None = None


class LocalOptions(ModelOptions):
    """The options of a `local/` model."""

    revision: str | None = None
    max_tokens: PositiveInt = 512
    temperature: NonNegativeFloat = 0
    dtype: Literal["auto", "float32", "bfloat16", "float16"] = "auto"
    batch_size: PositiveInt = 16


class OnnxOptions(ModelOptions):
    """The options of an `onnx/` embedder."""

    revision: str | None = None

"""What litellm knows of a model: its provider, its endpoint and its entry in the price list."""

import os
import warnings
from functools import cache
from typing import Any

from weave.errors import SetupError
from weave.models.usage import Prices
from weave.quiet import quieten_dependencies

# These choose one of a provider's APIs, and are no part of the model's name.
_ROUTES = ("responses", "converse", "invoke", "chat_completions")


@cache
def load_litellm() -> Any:
    """Import litellm, which is slow and so is put off until a hosted model is needed."""
    quieten_dependencies()
    # litellm's own types cause this pydantic warning at the first call to Anthropic or Gemini.
    warnings.filterwarnings("ignore", "Items? .* the `ReadOnly` qualifier")
    import litellm

    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    return litellm


def find_provider(name: str, api_base: str | None) -> tuple[str, str | None]:
    """The provider's name, and its endpoint if that is known."""
    litellm = load_litellm()
    try:
        _, provider, _, found = litellm.get_llm_provider(name, api_base=api_base)
    except Exception:
        raise SetupError(
            f"litellm knows no model {name!r}. Write provider/model, such as openai/gpt-5.5, "
            "or local/<Hub id> for a Hugging Face model."
        ) from None
    family = provider.upper().removesuffix("_CHAT")
    variables = (os.environ.get(f"{family}_{suffix}") for suffix in ("BASE_URL", "API_BASE"))
    from_environment = " ".join(dict.fromkeys(filter(None, variables)))
    return provider, api_base or litellm.api_base or from_environment or found


def find_entry(name: str, provider: str) -> dict[str, Any]:
    """A model's entry in the price list. litellm's own look-up would use the network."""
    table = load_litellm().model_cost
    parts = name.removeprefix(f"{provider}/").split("/")
    bare = "/".join(part for part in parts if part not in _ROUTES)
    return table.get(name) or table.get(f"{provider}/{bare}") or table.get(bare) or {}


def listed_prices(entry: dict[str, Any]) -> Prices | None:
    """The entry's prices, or None if they are 0, which litellm lists for an unknown price."""
    fresh, output = (1e6 * (entry.get(f"{way}_cost_per_token") or 0) for way in ("input", "output"))
    read, written = (
        1e6 * (entry.get(f"cache_{use}_input_token_cost") or 0) or fresh
        for use in ("read", "creation")
    )
    return (fresh, output, read, written) if fresh or output else None

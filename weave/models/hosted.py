"""Any model that litellm can reach."""

import json
import os
import threading
import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Literal

from weave.errors import InputError, SetupError
from weave.hashing import digest
from weave.models.contract import ChatRequest, Completion, Embedding, ModelFacts
from weave.models.failures import Refusal, Rejection, sort_failure
from weave.models.prefix_cache import needs_markers, with_markers
from weave.models.spec import HostedOptions, ModelSpec
from weave.models.throttle import Throttle
from weave.models.usage import CHARACTERS_A_TOKEN, Prices, Usage, price
from weave.plugins import suggestion
from weave.quiet import quieten_dependencies
from weave.redaction import redact
from weave.retries import ModelFailure, PassingFailure, with_retries
from weave.tokens import count_tokens, well_formed

# After this many failures and no answer at all, the set-up is the likely cause.
_FAILURES_BEFORE_DOUBT = 4
_RESERVED_PARAMETERS = frozenset({"model", "messages", "input", "stream", "n", "max_retries"})
_TOKEN_LIMITS = frozenset({"max_tokens", "max_completion_tokens"})
_FINISHES: dict[str, Literal["length", "refused"]] = {
    "length": "length",
    "content_filter": "refused",
}


def _litellm() -> Any:
    quieten_dependencies()
    import litellm

    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    return litellm


def _listed_prices(known: dict[str, Any]) -> Prices | None:
    """litellm lists some models at 0 for want of a price."""
    fresh, output = (1e6 * (known.get(f"{way}_cost_per_token") or 0) for way in ("input", "output"))
    read, written = (
        1e6 * (known.get(f"cache_{use}_input_token_cost") or 0) or fresh
        for use in ("read", "creation")
    )
    return (fresh, output, read, written) if fresh or output else None


class HostedModel:
    """A litellm model, with our retries in place of litellm's."""

    weighs_choices = False

    def __init__(
        self, spec: ModelSpec, options: HostedOptions, stop: threading.Event, *, idle: bool = False
    ) -> None:
        self._litellm = _litellm()
        self._spec = spec
        self._options = options
        self._stop = stop
        self._answered = False
        self._failures = 0
        self._proven_with_tools: set[bool] = set()
        provider, endpoint = self._resolve()
        self._key_name = options.api_key_env or f"{provider.upper()}_API_KEY"
        self._key = None if idle else self._named_key()
        self._check_parameters()
        # The table is read directly: litellm's own look-up asks some providers over the network.
        table = self._litellm.model_cost
        self._known = table.get(spec.name) or table.get(spec.name.removeprefix(f"{provider}/"))
        known = self._known or {}
        lacks_tools = known.get("supports_function_calling") is False
        self.calls_tools = not lacks_tools if options.tools is None else options.tools
        self.context_window: int | None = options.context_window or known.get("max_input_tokens")
        self.prices = options.prices or _listed_prices(known)
        markers = options.cache_markers
        self._marks_cache = needs_markers(spec.name) if markers is None else markers
        self._throttle = Throttle(
            stop,
            concurrency=options.concurrency,
            requests_per_minute=options.requests_per_minute,
            tokens_per_minute=options.tokens_per_minute,
        )
        endpoint = endpoint and redact(endpoint)
        self.facts = ModelFacts(
            label=spec.label,
            endpoint=endpoint,
            prices=options.prices,
            identity=digest(spec.name, endpoint, spec.parameters, self.calls_tools),
        )

    def complete(self, request: ChatRequest) -> Completion:
        tools = {"tools": list(request.tools)} if request.tools else {}
        asked = self._library_parameters(request)
        messages = with_markers(request) if self._marks_cache else list(request.messages)

        def ask() -> Any:
            if asked:
                self._prove_options(tools)
            # litellm edits what it is given.
            arguments = deepcopy({"messages": messages, **tools, **asked})
            response = self._litellm.completion(**(arguments | self._arguments()))
            if not response.choices:
                raise ValueError("the response holds no choice")
            # Some routers report a failure inside a 200, and litellm calls that a normal stop.
            native = getattr(response.choices[0], "provider_specific_fields", None) or {}
            if "error" in (reason := str(native.get("native_finish_reason")).lower()):
                raise ValueError(f"the provider ended its reply with {reason!r}")
            return response

        try:
            response, seconds = self._call(ask, (messages, tools))
        except Refusal:
            message = {"role": "assistant", "content": ""}
            usage = Usage(calls=1, cost=None, estimated=True)
            return Completion(message=message, finish="refused", usage=usage)
        choice = response.choices[0]
        spelled = json.dumps(choice.message.model_dump(exclude_none=True), ensure_ascii=False)
        return Completion(
            message=json.loads(well_formed(spelled)),
            finish=_FINISHES.get(choice.finish_reason, "stop"),
            usage=self._usage(response, seconds, request.messages, spelled),
        )

    def embed(self, texts: Sequence[str]) -> Embedding:
        response, seconds = self._call(
            lambda: self._litellm.embedding(input=list(texts), **self._arguments()), list(texts)
        )
        rows = sorted(response.data, key=lambda row: row["index"])
        if len(rows) != len(texts):
            raise ModelFailure(f"{self._spec.label}: {len(rows)} vectors for {len(texts)} texts")
        usage = self._usage(response, seconds, list(texts), "")
        return Embedding(vectors=[row["embedding"] for row in rows], usage=usage)

    def close(self) -> None:
        """litellm keeps its own connections."""

    def _resolve(self) -> tuple[str, str | None]:
        name, api_base = self._spec.name, self._options.api_base
        try:
            _, provider, _, found = self._litellm.get_llm_provider(name, api_base=api_base)
        except Exception:
            raise SetupError(
                f"litellm knows no model {name!r}. Write provider/model, such as openai/gpt-5.5, "
                "or local/<Hub id> for a Hugging Face model."
            ) from None
        family = provider.upper().removesuffix("_CHAT")
        variables = (os.environ.get(f"{family}_{suffix}") for suffix in ("BASE_URL", "API_BASE"))
        from_environment = " ".join(dict.fromkeys(filter(None, variables)))
        return provider, api_base or self._litellm.api_base or from_environment or found

    def _named_key(self) -> str | None:
        name = self._options.api_key_env
        if name and not os.environ.get(name):
            raise SetupError(f"{self._spec.name}: the variable in api_key_env is not set. Set it.")
        return os.environ[name] if name else None

    def _check_parameters(self) -> None:
        """litellm passes an unknown parameter on, and many servers then ignore it in silence."""
        known = [*self._litellm.OPENAI_CHAT_COMPLETION_PARAMS, *HostedOptions.model_fields]
        for key in self._spec.parameters:
            if key in _RESERVED_PARAMETERS:
                raise InputError(f"{self._spec.name}: Weave sets {key} itself. Remove the option.")
            if key not in known and (hint := suggestion(key, known, cutoff=0.85)):
                raise InputError(f"{self._spec.name}: unknown option {key!r}.{hint}")

    def _library_parameters(self, request: ChatRequest) -> dict[str, Any]:
        """A library chose these for its own default model, so those that ours lacks are dropped."""
        overruled = _TOKEN_LIMITS if _TOKEN_LIMITS & self._spec.parameters.keys() else ()
        kept = {key: value for key, value in request.parameters.items() if key not in overruled}
        return {**kept, "drop_params": True} if kept else {}

    def _prove_options(self, tools: dict[str, Any]) -> None:
        """`drop_params` would also drop the user's options, and the tools, in silence.

        So litellm checks those alone first. With `mock_response` it sends nothing.
        """
        if bool(tools) not in self._proven_with_tools:
            unsent = {"messages": [{"role": "user", "content": "."}], "mock_response": "."}
            self._litellm.completion(**(deepcopy(tools) | self._arguments() | unsent))
            self._proven_with_tools.add(bool(tools))

    def _arguments(self) -> dict[str, Any]:
        options = self._options
        where = {"api_base": options.api_base, "api_key": self._key}
        return {
            "model": self._spec.name,
            "timeout": options.timeout,
            "max_retries": 0,
            **{key: value for key, value in where.items() if value},
            **deepcopy(self._spec.parameters),
        }

    def _call(self, ask: Callable[[], Any], asked: object) -> tuple[Any, float]:
        """The response, and the seconds of the one attempt that worked."""
        paced = self._options.tokens_per_minute
        tokens = len(json.dumps(asked, ensure_ascii=False)) // CHARACTERS_A_TOKEN if paced else 0

        def attempt() -> tuple[Any, float]:
            with self._throttle.turn(tokens):
                started = time.monotonic()
                try:
                    return ask(), time.monotonic() - started
                except Exception as error:
                    message = redact(str(error), self._key or "")
                    raise sort_failure(error, message, self._spec.label, self._key_name) from None

        in_doubt = not self._answered and self._failures >= _FAILURES_BEFORE_DOUBT
        try:
            result = with_retries(
                attempt,
                retries=0 if in_doubt else self._options.retries,
                first_wait=self._options.retry_wait,
                stop=self._stop,
                retry_if=lambda error: isinstance(error, PassingFailure),
            )
        except (PassingFailure, Rejection) as failure:
            self._failures += 1
            if in_doubt and isinstance(failure, Rejection):
                raise SetupError(
                    f"{failure}\nThe provider rejects every request. Check the model's options; "
                    "if it has no tool calling, add ?tools=false to its name."
                ) from None
            raise ModelFailure(str(failure)) from None
        self._answered = True
        if paced and (counted := getattr(getattr(result[0], "usage", None), "total_tokens", 0)):
            self._throttle.correct(counted - tokens)
        return result

    def _usage(self, response: Any, seconds: float, asked: object, answered: str) -> Usage:
        usage = getattr(response, "usage", None)
        snapshots = (response.model,) if response.model else ()
        if not getattr(usage, "prompt_tokens", 0):
            # The token limit still needs a count, but an estimate is no basis for a price.
            return Usage(
                calls=1,
                input_tokens=count_tokens(json.dumps(asked, ensure_ascii=False)),
                output_tokens=count_tokens(answered),
                seconds=seconds,
                cost=None,
                estimated=True,
                snapshots=snapshots,
            )
        details = getattr(usage, "prompt_tokens_details", None)
        counted = Usage(
            calls=1,
            input_tokens=response.usage.prompt_tokens,
            cached_input_tokens=getattr(details, "cached_tokens", 0) or 0,
            cache_write_tokens=getattr(details, "cache_creation_tokens", 0) or 0,
            output_tokens=response.usage.completion_tokens or 0,
            seconds=seconds,
            snapshots=snapshots,
        )
        return counted.model_copy(update={"cost": self._cost(response, counted)})

    def _cost(self, response: Any, usage: Usage) -> float | None:
        # litellm knows the tiers of a listed price, but reports 0 where it finds none.
        listed = self._known and not self._options.prices
        cost: float | None = response._hidden_params.get("response_cost") if listed else None
        return cost or (price(usage, self.prices) if self.prices else None)

"""Any model that litellm can reach. It gives a real reply to the whole prompt, or raises."""

import math
import os
import re
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from weave.errors import InputError, SetupError
from weave.hashing import digest
from weave.models.catalog import find_entry, find_provider, listed_prices, load_litellm
from weave.models.contract import (
    NO_BILL,
    TOKEN_LIMITS,
    Bill,
    ChatRequest,
    Completion,
    ContextOverflow,
    Embedding,
    ModelFacts,
    WireMessage,
)
from weave.models.emulation import EMULATION_VERSION, with_json_asked_in_words
from weave.models.endings import UnparsedCall, Unusable, read_finish, require_real
from weave.models.failures import NoRoomToReply, Refusal, Rejection, Unsupported
from weave.models.ollama import DEFAULT_ENDPOINT, Ollama
from weave.models.options import HostedOptions
from weave.models.prefix_cache import needs_markers, with_markers
from weave.models.replies import begins_in_reasoning
from weave.models.sending import Response, Sender
from weave.models.usage import Usage
from weave.plugins import suggestion
from weave.redaction import show, without_credentials
from weave.retries import ModelFailure

_RESERVED_PARAMETERS = frozenset({"model", "messages", "input", "stream", "n", "max_retries"})


class _SendAgain(Exception):
    """The server has been found to need another kind of request."""


class HostedModel:
    """A litellm model, with our retries in place of litellm's."""

    weighs_choices = False

    def __init__(
        self,
        name: str,
        label: str,
        options: HostedOptions,
        parameters: dict[str, Any],
        stop: threading.Event,
        *,
        idle: bool = False,
    ) -> None:
        self._name = name
        self._options = options
        self._parameters = parameters
        self._provider, self._endpoint = find_provider(name, options.api_base)
        self._key = None if idle else self._named_key()
        self._check_parameters()
        self._entry = find_entry(name, self._provider)
        self.prices = options.prices or listed_prices(self._entry)
        markers = options.cache_markers
        self._marks_cache = needs_markers(name) if markers is None else markers
        self._refused: list[tuple[str, object]] = []
        """The callers' parameters, with their values, that the provider has rejected by name."""
        self._parses_calls = self._begins_in_reasoning = False
        self._ollama = self._find_ollama() if self._provider.startswith("ollama") else None
        self._asks_ollama = self._ollama is not None
        key_name = options.api_key_env or f"{self._provider.upper()}_API_KEY"
        self._sender = Sender(label, key_name, options, self.prices, stop)
        self.facts = self._facts(label)

    @property
    def calls_tools(self) -> bool:
        if self._options.tools is not None:
            return self._options.tools
        if self._ollama and self._asks_ollama:
            return self._ollama.calls_tools
        return self._entry.get("supports_function_calling") is not False

    @property
    def context_window(self) -> int | None:
        if self._options.context_window:
            return self._options.context_window
        if self._ollama and self._asks_ollama:
            return self._parameters.get("num_ctx") or self._ollama.window
        return self._entry.get("max_input_tokens")

    def complete(self, request: ChatRequest, bill: Bill = NO_BILL) -> Completion:
        try:
            with self._sender.giving_up():
                return self._negotiate(request, bill)
        except Refusal:
            message = {"role": "assistant", "content": ""}
            usage = Usage(calls=1, cost=None, estimated=True)
            return Completion(message=message, finish="refused", usage=usage)

    def embed(self, texts: Sequence[str], bill: Bill = NO_BILL) -> Embedding:
        def read(response: Response) -> Embedding:
            rows = sorted(response.translated.data, key=lambda row: row["index"])
            if len(rows) != len(texts):
                raise Unusable(f"{len(rows)} vectors for {len(texts)} texts")
            vectors = [row["embedding"] for row in rows]
            if not all(map(_is_vector, vectors)) or len(set(map(len, vectors))) > 1:
                raise Unusable("a vector was empty, cut short or not all numbers")
            return Embedding(vectors=vectors, usage=response.usage)

        arguments = {"input": list(texts), **self._arguments()}
        try:
            with self._sender.giving_up():
                return self._sender.send(("embedding", arguments), read, bill)
        except Refusal as refusal:
            raise ModelFailure(str(refusal)) from None

    def close(self) -> None:
        """litellm keeps its own connections."""

    def _facts(self, label: str) -> ModelFacts:
        endpoint = self._endpoint
        # Only the server knows whether an Ollama model has tools, and it may be off later.
        asks_tools = self._options.tools if self._ollama else self.calls_tools
        identity = digest(
            self._name,
            without_credentials("api_base", endpoint),
            without_credentials("", self._parameters),
            asks_tools,
            *([] if asks_tools else EMULATION_VERSION),
        )
        self.earlier_identity = digest(self._name, endpoint, self._parameters, asks_tools)
        """How runs of key scheme 1 name it. This covers credentials, so it is never stored."""
        shown = endpoint and " ".join(show("api_base", url) for url in endpoint.split())
        prices = self._options.prices
        return ModelFacts(label=label, endpoint=shown, prices=prices, identity=identity)

    def _named_key(self) -> str | None:
        name = self._options.api_key_env
        if name and not os.environ.get(name):
            raise SetupError(f"{self._name}: the variable in api_key_env is not set. Set it.")
        return os.environ[name] if name else None

    def _check_parameters(self) -> None:
        """litellm passes an unknown parameter on, and many servers then ignore it in silence."""
        known = [*load_litellm().OPENAI_CHAT_COMPLETION_PARAMS, *HostedOptions.model_fields]
        for key in self._parameters:
            if key in _RESERVED_PARAMETERS:
                raise InputError(f"{self._name}: Weave sets {key} itself. Remove the option.")
            if key not in known and (hint := suggestion(key, known, cutoff=0.85)):
                raise InputError(f"{self._name}: unknown option {key!r}.{hint}")

    def _find_ollama(self) -> Ollama:
        key = self._key or os.environ.get("OLLAMA_API_KEY")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        headers |= self._parameters.get("extra_headers") or {}
        endpoint = (self._endpoint or DEFAULT_ENDPOINT).split()[-1]
        return Ollama(endpoint, self._name.partition("/")[2], headers)

    def _negotiate(self, request: ChatRequest, bill: Bill) -> Completion:
        """Send a request. Drop the caller's parameters that are rejected, but never the user's."""
        dropped = {
            key for key, value in request.parameters.items() if (key, value) in self._refused
        }
        named: set[str] = set()
        reply_tokens: int | None = None
        while True:
            try:
                completion = self._send(request, dropped, reply_tokens, bill)
            except _SendAgain:
                continue
            except NoRoomToReply as error:
                reply_tokens = self._shorter_reply(request, error, reply_tokens)
            except (Rejection, Unsupported) as rejection:
                left = request.parameters.keys() - dropped
                if not left:
                    raise
                # The last is dropped, so top_p goes first where it clashes with temperature.
                blamed = [key for key in sorted(left) if re.search(rf"\b{key}\b", str(rejection))]
                named.update(blamed[-1:])
                dropped.update(blamed[-1:] or left)
            else:
                self._refused += [(key, request.parameters[key]) for key in named]
                return completion

    def _shorter_reply(self, request: ChatRequest, error: NoRoomToReply, tried: int | None) -> int:
        """Halve the limit on the reply. For a first prompt, the user must lower their own."""
        option = next((key for key in TOKEN_LIMITS if key in self._parameters), None)
        is_first = all(message["role"] != "assistant" for message in request.messages)
        is_librarys = not option and request.parameters.keys() & TOKEN_LIMITS
        if (is_first and not is_librarys) or (tried and error.tokens > tried):
            raise SetupError(
                f"{error}\nThe prompt leaves no room for so long a reply. "
                f"Lower {option or 'max_tokens'} in the model's options."
            )
        return error.tokens // 2

    def _send(
        self, request: ChatRequest, dropped: set[str], reply_tokens: int | None, bill: Bill
    ) -> Completion:
        if "response_format" in dropped:
            request = with_json_asked_in_words(request)
        tools = {"tools": list(request.tools)} if request.tools else {}
        messages = with_markers(request) if self._marks_cache else list(request.messages)
        own = self._arguments()
        overruled = {*dropped, *(TOKEN_LIMITS if own.keys() & TOKEN_LIMITS else ())}
        asked = {key: value for key, value in request.parameters.items() if key not in overruled}
        settings = asked | own
        settings |= self._provider_settings(request, settings)
        if reply_tokens:
            settings[next((k for k in TOKEN_LIMITS if k in settings), "max_tokens")] = reply_tokens
        context = None if "num_ctx" in self._parameters else settings.get("num_ctx")
        try:
            read = partial(self._read, request, context)
            return self._sender.send(
                ("completion", {"messages": messages, **tools, **settings}), read, bill
            )
        except ContextOverflow:
            if self._ollama and context and self._ollama.outgrow(context):
                raise _SendAgain from None
            raise
        except UnparsedCall as failure:
            if self._parses_calls:
                raise
            raise SetupError(
                f"{failure}\nGive the server this model's tool parser (vLLM's is "
                "--tool-call-parser), or add ?tools=false to the model's name."
            ) from None

    def _provider_settings(self, request: ChatRequest, given: dict[str, Any]) -> dict[str, Any]:
        """The settings that keep a provider from cutting a prompt or a reply short by default."""
        if self._ollama:
            return {
                # `ollama/` would flatten the conversation, and `/v1` has no num_ctx.
                "model": f"ollama_chat/{self._ollama.name}",
                "api_base": self._ollama.endpoint,
                "num_ctx": given.get("num_ctx") or self._ollama.context_for(request),
                "extra_body": {"truncate": False, "shift": False, **given.get("extra_body", {})},
            }
        if self._provider == "openrouter":
            return {"transforms": given.get("transforms", [])}
        longest = self._entry.get("max_output_tokens")
        is_claude_on_bedrock = self._provider == "bedrock" and "claude" in self._name
        if is_claude_on_bedrock and longest and not given.keys() & TOKEN_LIMITS:
            return {"max_tokens": longest}
        return {}

    def _read(self, request: ChatRequest, context: int | None, response: Response) -> Completion:
        raw, usage = response.raw, response.usage
        if raw.get("system_fingerprint") == "fp_ollama" and (found := self._find_ollama()).answers:
            self._ollama = found
            raise _SendAgain
        if not response.translated.choices:
            raise Unusable("the response holds no choice")
        choice = response.translated.choices[0]
        finish = read_finish(raw, choice)
        if self._ollama:
            is_full = context and usage.input_tokens + usage.output_tokens >= context - 1
            if context and is_full and finish == "length" and self._ollama.outgrow(context):
                raise _SendAgain
            usage = usage.model_copy(update={"snapshots": (self._ollama.snapshot,)})
        message = self._without_cut_reasoning(response.message, is_cut=finish == "length")
        completion = Completion(message=message, finish=finish, usage=usage)
        require_real(request, completion, choice.finish_reason)
        self._parses_calls |= bool(completion.message.get("tool_calls"))
        return completion

    def _without_cut_reasoning(self, message: WireMessage, *, is_cut: bool) -> WireMessage:
        """Reasoning that is cut off before its closing tag looks like an answer."""
        content = message.get("content") or ""
        if begins_in_reasoning(content):
            self._begins_in_reasoning = True
        elif is_cut and (self._begins_in_reasoning or content == message.get("reasoning_content")):
            return message | {"content": ""}
        return message

    def _arguments(self) -> dict[str, Any]:
        where = {"api_base": self._options.api_base, "api_key": self._key}
        return {
            "model": self._name,
            "timeout": self._options.timeout,
            "max_retries": 0,
            **{key: value for key, value in where.items() if value},
            **self._parameters,
        }


def _is_vector(values: object) -> bool:
    return (
        isinstance(values, list)
        and bool(values)
        and all(isinstance(value, int | float) and math.isfinite(value) for value in values)
    )

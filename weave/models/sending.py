"""Sends one model's requests: paced, retried, and each attempt billed."""

import json
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypeVar

from weave.errors import SetupError
from weave.models.catalog import load_litellm
from weave.models.contract import Bill, WireMessage
from weave.models.endings import Unusable
from weave.models.failures import Refusal, Rejection, may_be_charged, sort_failure
from weave.models.options import HostedOptions
from weave.models.throttle import Throttle
from weave.models.usage import CHARACTERS_A_TOKEN, Prices, Usage, price
from weave.retries import ModelFailure, TransientFailure, with_retries
from weave.tokens import count_tokens, well_formed

# After this many failures and no answer at all, the set-up is the likely cause.
_FAILURES_BEFORE_DOUBT = 4
_FIRST_GUESS_OF_A_REPLY = 500

Result = TypeVar("Result")
Call = tuple[Literal["completion", "embedding"], dict[str, Any]]
"""A function of litellm's, and its arguments."""


@dataclass(frozen=True)
class Response:
    """What came back from one attempt."""

    translated: Any
    """litellm's response, in OpenAI's format."""
    raw: dict[str, Any]
    """The provider's own response, where litellm exposes it."""
    message: WireMessage
    usage: Usage


class Sender:
    """Makes one model's calls through litellm. Many threads may use it at once."""

    def __init__(
        self,
        label: str,
        key_name: str,
        options: HostedOptions,
        prices: Prices | None,
        stop: threading.Event,
    ) -> None:
        self._label = label
        self._key_name = key_name
        self._options = options
        self._prices = prices
        self._stop = stop
        self._failures = 0
        self._answers = self._output_tokens = 0
        self._throttle = Throttle(
            stop,
            concurrency=options.concurrency,
            requests_per_minute=options.requests_per_minute,
            tokens_per_minute=options.tokens_per_minute,
        )

    @property
    def _in_doubt(self) -> bool:
        return not self._answers and self._failures >= _FAILURES_BEFORE_DOUBT

    @contextmanager
    def giving_up(self) -> Iterator[None]:
        """Turn the last failure of a request into a ModelFailure, which no caller retries."""
        in_doubt = self._in_doubt
        try:
            yield
        except (TransientFailure, Rejection) as failure:
            self._failures += 1
            if in_doubt and isinstance(failure, Rejection):
                raise SetupError(
                    f"{failure}\nThe provider rejects every request. Check the model's options; "
                    "if it has no tool calling, add ?tools=false to its name."
                ) from None
            raise ModelFailure(str(failure)) from None

    def send(self, call: Call, read: Callable[[Response], Result], bill: Bill) -> Result:
        """Make a call and `read` its response. If `read` raises Unusable, the call is retried."""
        function, arguments = call
        asked = [arguments[key] for key in ("messages", "tools", "input") if key in arguments]
        spelled = json.dumps(asked, ensure_ascii=False)
        usual = self._output_tokens // self._answers if self._answers else _FIRST_GUESS_OF_A_REPLY
        expected = Usage(
            calls=1,
            input_tokens=len(spelled) // CHARACTERS_A_TOKEN,
            output_tokens=usual if function == "completion" else 0,
            cost=None,
            estimated=True,
        )

        def attempt() -> Result:
            with self._throttle.turn(expected.input_tokens):
                response = self._exchange(call, spelled, expected, bill)
            usage = response.usage
            self._throttle.correct(usage.input_tokens + usage.output_tokens - expected.input_tokens)
            try:
                result = read(response)
            except Unusable as failure:
                raise type(failure)(f"{self._label}: {failure}.") from None
            self._answers += 1
            self._output_tokens += usage.output_tokens
            return result

        return with_retries(
            attempt,
            retries=0 if self._in_doubt else self._options.retries,
            first_wait=self._options.retry_wait,
            stop=self._stop,
            retry_if=lambda error: isinstance(error, TransientFailure),
        )

    @property
    def _is_listed(self) -> bool:
        """Whether the prices are from litellm's list, whose tiers only litellm can apply."""
        return bool(self._prices and not self._options.prices)

    def _exchange(self, call: Call, spelled: str, expected: Usage, bill: Bill) -> Response:
        bill.sent(expected)
        started = time.monotonic()
        translated, raw = _call_litellm(*call, priced=self._is_listed)
        if isinstance(translated, Exception):
            raise self._failure(translated, raw, expected, bill)
        message = _message(translated) | _final_answer(raw)
        usage = self._usage(translated, raw, spelled, message, time.monotonic() - started)
        bill.settled(usage)
        return Response(translated, raw, message, usage)

    def _failure(
        self, error: Exception, raw: dict[str, Any], expected: Usage, bill: Bill
    ) -> Exception:
        failure = sort_failure(error, self._label, self._key_name)
        # litellm could not read a response that the provider took for a good one.
        was_answered = bool(raw) and not raw.get("error")
        is_lost = was_answered or may_be_charged(error) or isinstance(failure, Refusal)
        bill.settled(expected if is_lost else Usage())
        return (
            TransientFailure(str(failure))
            if was_answered and isinstance(failure, Rejection)
            else failure
        )

    def _usage(
        self, translated: Any, raw: dict[str, Any], asked: str, reply: WireMessage, seconds: float
    ) -> Usage:
        named = raw.get("modelVersion") or raw.get("model") if raw else translated.model
        # Ollama queues requests, and says how many nanoseconds it really worked on this one.
        worked = raw.get("prompt_eval_duration", 0) + raw.get("eval_duration", 0)
        known = Usage(calls=1, seconds=worked / 1e9 or seconds, snapshots=[named] if named else [])
        usage: Any = getattr(translated, "usage", None)
        if not getattr(usage, "prompt_tokens", 0):
            # The token limit still needs a count, but an estimate is no basis for a price.
            answered = count_tokens(json.dumps(reply, ensure_ascii=False)) if reply else 0
            return known + Usage(
                input_tokens=count_tokens(asked), output_tokens=answered, cost=None, estimated=True
            )
        details = getattr(usage, "prompt_tokens_details", None)
        counted = known + Usage(
            input_tokens=usage.prompt_tokens,
            cached_input_tokens=getattr(details, "cached_tokens", 0) or 0,
            cache_write_tokens=getattr(details, "cache_creation_tokens", 0) or 0,
            output_tokens=usage.completion_tokens or 0,
        )
        cost = translated._hidden_params.get("response_cost") if self._is_listed else None
        cost = cost or (price(counted, self._prices) if self._prices else None)
        return counted.model_copy(update={"cost": cost})


def _call_litellm(
    function: str, arguments: dict[str, Any], *, priced: bool
) -> tuple[Any, dict[str, Any]]:
    """What litellm returns or raises, and the provider's own response.

    The provider's response is only in litellm's log of the call, and only if it has a `logger_fn`.
    """
    litellm = load_litellm()
    # litellm edits what it is given, and pickle copies several times faster than deepcopy.
    given = pickle.loads(pickle.dumps(arguments)) | {
        "litellm_call_id": str(uuid.uuid4()),
        "logger_fn": lambda _: None,
    }
    log, given = litellm.utils.function_setup(
        function, litellm.utils.Rules(), datetime.now(), is_async_call=False, **given
    )
    # litellm would spend nearly half its time on a log that nobody reads, and on a price.
    if not (litellm.success_callback or litellm.callbacks):
        log.claim_sync_success_log = lambda: False
    if not priced:
        log.response_cost_calculator = lambda *_, **__: None
    try:
        translated = getattr(litellm, function)(**given, litellm_logging_obj=log)
    except Exception as error:
        translated = error
    raw: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        raw.update(json.loads(log.model_call_details.get("original_response") or "{}"))
    if isinstance(translated, Exception):
        translated = _without_words(raw) or translated
    return translated, raw


def _without_words(raw: dict[str, Any]) -> Any:
    """An empty reply for a Responses output that is all reasoning, on which litellm raises."""
    output, counts = raw.get("output"), raw.get("usage") or {}
    if raw.get("error") or not isinstance(output, list):
        return None
    if any(item.get("type") != "reasoning" for item in output):
        return None
    usage = {
        "prompt_tokens": counts.get("input_tokens", 0),
        "completion_tokens": counts.get("output_tokens", 0),
        "prompt_tokens_details": counts.get("input_tokens_details"),
    }
    return load_litellm().ModelResponse(usage=usage)


def _message(translated: Any) -> WireMessage:
    """The reply, in the form in which its provider wants it back."""
    choices = getattr(translated, "choices", None)
    if not choices:
        return {}
    # Some servers put a reply's text in one choice, and its calls in the next.
    choice = next((each for each in choices if each.message.tool_calls), choices[0])
    spelled = json.dumps(choice.message.model_dump(exclude_none=True), ensure_ascii=False)
    message: WireMessage = json.loads(well_formed(spelled))
    other = message.pop("provider_specific_fields", None) or {}
    if details := other.pop("reasoning_details", None):
        message["reasoning_details"] = details
    other = {key: value for key, value in other.items() if value}
    return message | ({"provider_specific_fields": other} if other else {})


def _final_answer(raw: dict[str, Any]) -> WireMessage:
    """A Responses output may begin with the model's plan, which litellm joins to the answer."""
    output = raw.get("output")
    items = output if isinstance(output, list) else []
    said = [item for item in items if item.get("type") == "message"]
    final = [item for item in said if item.get("phase") != "commentary"]
    text = "".join(part.get("text", "") for item in final for part in item.get("content") or ())
    return {"content": well_formed(text)} if text and final != said else {}

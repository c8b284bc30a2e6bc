"""Sorts what litellm raises into the kinds of failure that a run tells apart.

It goes by the provider's own status and words, since litellm's classes guess too freely. Only an
overflow and a refusal can become a score, so only words that are known to mean one count as one.
"""

import re
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from typing import Any

from weave.errors import SetupError
from weave.models.contract import ContextOverflow
from weave.redaction import redact
from weave.retries import ModelFailure, Overloaded, TransientFailure


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_OVERFLOW = _any_of(
    r"(exceed|(greater|longer|larger) than|overflows).{0,50}context[ _](length|window|size)",
    r"context[ _](length|window|size).{0,30}(exceed|is only|of only)|exceeds? context limit",
    r"maximum (context|prompt) length|maximum model length|max_model_len",
    r"(prompt|input) (is )?too long|prompt exceeds max length|too many input tokens",
    r"exceeded model token limit|input token count.{0,30}exceeds|input tokens exceed",
    r"range of input length|reduce the length of the messages",
)
_WINDOW = _any_of(r"(?:context length (?:is only|is|of)|max_model_len\D*|\+ \d+ >) ?(\d+)")
_REPLY = _any_of(
    r"too large: (\d+)|max_(?:completion_)?tokens ?= ?(\d+)|\d \+ (\d+) >",
    r"(\d+) (?:in the completion|in the output|output tokens|tokens for the completion)",
)
_PROMPT = _any_of(
    r"(\d+) (?:input tokens|in the messages|of text input|tokens from the input)|(\d+) \+ \d+ >"
)
_REFUSAL = _any_of(
    r"content[ _]filter|content management policy|content_policy_violation|safety system",
    r"(input|prompt|content) was flagged|data_?inspection_?failed|content exists risk",
    r"considered high risk|unsafe or sensitive content",
)
_BAD_GENERATION = _any_of(r"produced invalid (content|sequence)|tool_use_failed")
_NO_MONEY = _any_of(
    r"credit balance|insufficient (balance|credits|funds)|credits are depleted|arrearage",
    r"api usage (limits|threshold)|spend(ing)?[ _](cap|limit)|billing[ _]hard[ _]limit",
    r"usage limit reached|limit exhausted|package has expired|key limit exceeded",
    r"free allocated quota|exceeded_current_quota",
)
# OpenAI says this of an empty account, and Gemini and DashScope of one busy minute.
_NO_QUOTA = _any_of(r"insufficient_quota|check your plan and billing")
_FOR_NOW = _any_of(
    r"retry in|RESOURCE_EXHAUSTED|per ?minute|allocated quota|token-limit|throttling|aliyun"
)
_DAILY = _any_of(r"per[ _-]?day|\b[RT]PD\b|daily (quota|limit)")
_KEY = _any_of(r"api[ _-]?key|missing credentials|unable to locate credentials")
_NO_MODEL = _any_of(
    r"(invalid|unknown|no such) model|model\b.{0,80}(not found|not exist)|provider not provided",
    r"model identifier is invalid|not a valid model",
)
_NO_TOOLS = _any_of(r"enable-auto-tool-choice|does not support tools|requires --jinja")
_WAIT = re.compile(r"""(?:retryDelay\W+|(?:retry|try again) in )(?:(\d+)m)?([\d.]+)s""")

_REJECTED_STATUSES = frozenset({400, 413, 422})
_PASSING_STATUSES = frozenset({408, 409, 424, 425, 499})
_CROWDED_STATUSES = frozenset({429, 503, 529})
_STALLED_STATUSES = frozenset({408, 504, 524})
_CUT_CONNECTIONS = frozenset({"ReadTimeout", "ReadError", "RemoteProtocolError"})
_PACKAGES = {"google": "google-auth", "vertexai": "google-auth", "botocore": "boto3"}
# If a reply may take less than this share of the window, an overflow is the prompt's fault.
_SMALL_REPLY = 0.1
_MESSAGE_CHARACTERS = 400
# Only the start of an error is read, since some servers go on to quote the whole request.
_READ_CHARACTERS = 2500


class Refusal(Exception):
    """The provider's content filter answered in the model's place."""


class Rejection(ModelFailure):
    """The provider will not take this request, however often it is sent."""


class Unsupported(SetupError):
    """litellm knows that the model lacks one of a request's parameters, and did not send it."""


class NoRoomToReply(Rejection):
    """The prompt fits the window, but not together with the longest reply that is allowed."""

    def __init__(self, message: str, tokens: int) -> None:
        super().__init__(message)
        self.tokens = tokens


def sort_failure(error: Exception, label: str, key_name: str) -> Exception:
    """The exception to raise in place of litellm's."""
    status, headers, body = _http(error)
    words = (body or str(error))[:_READ_CHARACTERS]
    said = f"{label}: {' '.join(redact(words).split())[:_MESSAGE_CHARACTERS]}"
    wait = _retry_after(headers, words)
    if any(type(cause).__name__ == "UnsupportedParamsError" for cause in _causes(error)):
        return Unsupported(f"{said}\nRemove that option; for tools, add ?tools=false to the name.")
    if remedy := _remedy(error, status, words, wait, key_name):
        return SetupError(f"{said}\n{remedy}")
    if status in _CROWDED_STATUSES or "overloaded_error" in words:
        return Overloaded(said, wait)
    if _BAD_GENERATION.search(words):
        return TransientFailure(said, wait)
    # Ollama and llama.cpp report an overflow as their own fault.
    if status in (*_REJECTED_STATUSES, 500) and _OVERFLOW.search(words):
        return _overflow(words, said)
    if status in (400, 403, 451) and _REFUSAL.search(words):
        return Refusal(said)
    if status is None or status < 400 or status >= 500 or status in _PASSING_STATUSES:
        return TransientFailure(said, wait)
    return Rejection(said)


def may_be_charged(error: Exception) -> bool:
    """Whether the provider may have done the work, though its answer was lost."""
    kinds = {type(cause).__name__ for cause in _causes(error)}
    if kinds & {"ConnectError", "ConnectTimeout"}:
        return False
    return bool(kinds & _CUT_CONNECTIONS) or _http(error)[0] in _STALLED_STATUSES


def _remedy(error: Exception, status: int | None, words: str, wait: float, key: str) -> str | None:
    """What the user must do, for a failure that every later call would meet too."""
    for cause in _causes(error):
        if isinstance(cause, ImportError) and cause.name:
            module = cause.name.partition(".")[0]
            return f"Run: pip install {_PACKAGES.get(module, module)}"
    limited, is_ours = status == 429, status is not None and status < 500
    will_pass = limited and (wait > 0 or _FOR_NOW.search(words) or key.startswith("DASHSCOPE"))
    no_quota = _NO_MONEY.search(words) or (_NO_QUOTA.search(words) and not will_pass)
    if status == 402 or (is_ours and no_quota):
        return "The account is out of credit, or at its spending cap. Raise it, and run this again."
    if limited and _DAILY.search(words):
        return "The day's quota is spent. Run this again once it is renewed, to resume."
    if status in (400, 403) and _REFUSAL.search(words):
        return None
    if status in (401, 403) or (not limited and _KEY.search(words)):
        return f"Set {key} to a key that may use this model."
    if _NO_TOOLS.search(words):
        return "Turn on the server's tool calling, or add ?tools=false to the model's name."
    if status == 404 or (status in _REJECTED_STATUSES and _NO_MODEL.search(words)):
        return "Check the endpoint, and the name, which is provider/model."
    return None


def _overflow(words: str, said: str) -> Exception:
    window, reply, prompt = (_number(each, words) for each in (_WINDOW, _REPLY, _PROMPT))
    if prompt < window and reply > window * _SMALL_REPLY:
        return NoRoomToReply(said, reply)
    return ContextOverflow(said)


def _number(pattern: re.Pattern[str], words: str) -> int:
    found = pattern.search(words)
    return int(found[found.lastindex or 0]) if found else 0


def _causes(error: BaseException) -> Iterator[BaseException]:
    """The chain of exceptions, from litellm's back to the original one."""
    seen = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        seen.append(cause)
        yield cause
        cause = cause.__cause__ or cause.__context__


def _http(error: Exception) -> tuple[int | None, Any, str]:
    """The status, headers and body that the provider sent, or else litellm's status."""
    for cause in reversed(list(_causes(error))):
        response: Any = getattr(cause, "response", None)
        # litellm's own exceptions hold a response that it made up.
        is_real = type(cause).__module__ != "litellm.exceptions"
        if is_real and getattr(response, "is_error", False) and response.content:
            return response.status_code, response.headers, response.text
    status = getattr(error, "status_code", None)
    headers = getattr(error, "litellm_response_headers", None) or {}
    return status if isinstance(status, int) else None, headers, ""


def _retry_after(headers: Any, words: str) -> float:
    value = headers.get("retry-after", "")
    try:
        return float(value)
    except ValueError:
        pass
    try:
        return parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        waits = [60 * float(minutes or 0) + float(rest) for minutes, rest in _WAIT.findall(words)]
        return max(waits, default=0)

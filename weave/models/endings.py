"""Decides whether a provider's 200 is the model's real reply to the whole prompt.

It reads the provider's own response, since litellm calls every ending that it does not know `stop`.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal

from weave.models.contract import ChatRequest, Completion
from weave.retries import TransientFailure

Finish = Literal["stop", "length", "refused"]

_REASONS: dict[Finish, tuple[str, ...]] = {
    "stop": (
        *("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed"),
        *("tool_calls", "tool_call", "tool_use", "function_call"),
    ),
    "length": (
        *("length", "max_tokens", "max_output_tokens", "model_length"),
        "model_context_window_exceeded",
    ),
    "refused": (
        *("content_filter", "content_filtered", "refusal", "guardrail_intervened", "sensitive"),
        *("safety", "recitation", "blocklist", "prohibited_content", "spii", "error_toxic"),
    ),
}
_FINISHES = {reason: finish for finish, reasons in _REASONS.items() for reason in reasons}

# How model families spell a call, which a server's parser should have taken out of the text.
_CALL_MARKUP = re.compile(
    r"<\W{0,2}(?:\w+:)?(?:tool[_▁]?(?:call|use)|function(?:_call|=)|invoke |python_tag|DSML)"
    r"|\[TOOL_(?:CALLS|REQUEST)\]|\bto=functions\.",
    re.IGNORECASE,
)
# Others spell it as JSON or as Python, around the tool's name.
_BARE_CALL = (
    r'"name": *"(?:NAMES)",\s*"(?:arguments|parameters)"|},\s*"name": *"(?:NAMES)"'
    r"|^(?:\[|print\(\w+\.)(?:NAMES)\(\w+="
)
_INLINE_CODE = re.compile(r"(?<!`)`[^`\n]+`")
# A model with no tools asks for a command in a fenced block, and for an emulated tool in JSON.
_ASKS_IN_WORDS = re.compile(r'```\w*(?:sh|shell|command)\b|"tool": *"')
# Every tokenizer spends a token or more on each of these, in any script.
_CJK = "\u3040-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"[{_CJK}]{{1,3}}|[0-9]{{1,3}}|[^\s!-@\[-`{{-~{_CJK}]{{1,16}}")
_LEAST_SHARE = 0.9
_TOLERATED_TOKENS = 400


class Unusable(TransientFailure):
    """The provider answered, but not with the model's reply."""


class UnparsedCall(Unusable):
    """The model called a tool, and the server passed that on as text."""


def read_finish(raw: dict[str, Any], translated: Any) -> Finish:
    """How the reply ended, or else raise Unusable. `translated` is litellm's first choice."""
    reasons = [str(reason).lower() for reason in _reasons(raw, translated)]
    for reason in reasons:
        if reason not in _FINISHES:
            raise Unusable(f"the provider ended its reply with {reason[:80]!r}")
    finishes = {_FINISHES[reason] for reason in reasons}
    return "refused" if "refused" in finishes else "length" if "length" in finishes else "stop"


def _reasons(raw: dict[str, Any], translated: Any) -> Iterator[object]:
    if choices := raw.get("choices"):
        yield "error" if choices[0].get("error") else choices[0].get("finish_reason")
        # A router adds the reason that its own provider gave.
        yield choices[0].get("native_finish_reason") or "stop"
        yield "refusal" if (choices[0].get("message") or {}).get("refusal") else "stop"
    elif "output" in raw and "status" in raw:
        yield (raw.get("incomplete_details") or {}).get("reason") or raw["status"]
        parts = (part for item in raw["output"] for part in item.get("content") or ())
        yield from (part["type"] for part in parts if part.get("type") == "refusal")
    elif (raw.get("promptFeedback") or {}).get("blockReason"):
        yield "safety"
    elif "candidates" in raw or "usageMetadata" in raw:
        yield (raw.get("candidates") or [{}])[0].get("finishReason")
    elif "done" in raw:
        yield raw["done"] and raw.get("done_reason")
    elif "stopReason" in raw or "output" in raw or raw.get("type") == "message":
        yield raw.get("stopReason") or raw.get("stop_reason")
    else:
        native = getattr(translated, "provider_specific_fields", None) or {}
        yield native.get("native_finish_reason") or translated.finish_reason


def require_real(request: ChatRequest, completion: Completion, reason: str) -> None:
    """Raise Unusable if a reply ended normally but is not a real answer to the whole prompt.

    `reason` is litellm's word for the ending.
    """
    _require_whole_prompt(request, completion)
    calls = completion.message.get("tool_calls")
    if calls and not request.tools and not completion.text:
        raise Unusable("the provider's reply was a tool call, though no tool was offered")
    if calls or completion.finish == "refused":
        return
    if completion.finish == "length":
        if not completion.usage.output_tokens:
            raise Unusable("the provider cut its reply off before the first token")
    elif request.tools and reason in ("tool_calls", "function_call"):
        raise Unusable("the provider said that the model called a tool, and sent no call")
    elif not completion.text.strip() and not _follows_results(request):
        raise Unusable("the provider's reply was empty")
    elif _holds_call(request, completion):
        raise UnparsedCall("the server left a tool call in the reply's text")


def _require_whole_prompt(request: ChatRequest, completion: Completion) -> None:
    usage = completion.usage
    if usage.estimated:
        return
    # A few servers leave what they had cached out of their count.
    apart = usage.cached_input_tokens if usage.cached_input_tokens > usage.input_tokens else 0
    read = usage.input_tokens + apart
    least = sum(len(_PIECE.findall(text)) for text in _prompt_texts(request))
    if read < min(least * _LEAST_SHARE, least - _TOLERATED_TOKENS):
        raise Unusable(
            f"the provider read {read:,} tokens of a prompt that has at least {least:,}. "
            "Raise the server's context length"
        )


def _prompt_texts(request: ChatRequest) -> Iterator[str]:
    """The model's own turns are left out, since a chat template may drop their reasoning."""
    for message in request.messages:
        content = message.get("content") if message["role"] != "assistant" else None
        if isinstance(content, list):
            yield from (part.get("text") or "" for part in content)
        elif content:
            yield content


def _follows_results(request: ChatRequest) -> bool:
    """A model that has done its work may have nothing to add."""
    turns = [message for message in request.messages if message["role"] == "assistant"]
    last = turns[-1] if turns else {}
    asked_in_words = not request.tools and _ASKS_IN_WORDS.search(str(last.get("content")))
    return bool(last.get("tool_calls") or asked_in_words)


def _holds_call(request: ChatRequest, completion: Completion) -> bool:
    names = [str(tool["function"].get("name")) for tool in request.tools]
    if not names:
        return False
    # A parser takes a call for reasoning if the model did not end its reasoning first.
    unsaid = (completion.message.get(key) or "" for key in ("reasoning_content", "content"))
    text = _INLINE_CODE.sub("", completion.text.strip() or "\n".join(unsaid))
    if markup := _CALL_MARKUP.search(text):
        return any(name in text[markup.start() :] for name in names)
    spellings = _BARE_CALL.replace("NAMES", "|".join(map(re.escape, names)))
    return re.search(spellings, text, re.MULTILINE) is not None

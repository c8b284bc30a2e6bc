"""Loopback servers that speak each provider's own format, and hold a client to its rules.

The rules come from the providers' documents and from errors that their users have reported. No
server here has been compared with the real service, but for Ollama. Each plays a model that
reasons, so that its reasoning has to come back. A script sees the request in OpenAI's chat format.
"""

import json
from dataclasses import replace

from tests.support.scripted_server import (
    COMPLETION_TOKENS,
    Fail,
    Reply,
    Request,
    ScriptedServer,
    chat_completion,
    prompt_tokens,
)

SIGNATURE = "c2lnbmVk"
THOUGHT = "I could run\n```bash\nrm -rf ./*\n```\nbut that would be wrong."
NULL = "null"
"""As a Reply's finish, it stands for no reason at all."""


class Broken(Exception):
    """The client broke one of the provider's rules."""


def require(holds, rule):
    if not holds:
        raise Broken(rule)


def _message(role, content, calls=(), answers=None):
    called = {"tool_calls": [{"id": each} for each in calls]} if calls else {}
    return {"role": role, "content": content, "tool_call_id": answers, **called}


def _text(content):
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content or ""


def _calls(request, reply):
    for index, function in enumerate(reply.tool_calls):
        yield f"call_{request.step}_{index}", function["name"], json.loads(function["arguments"])


def _reason(reply, stop, calling):
    if reply.finish == NULL:
        return None
    return reply.finish or (calling if reply.tool_calls else stop)


class Provider(ScriptedServer):
    """A subclass reads its own request into messages, and writes a Reply as its own response."""

    name = ""
    route = "/v1"
    variables = ()
    faults = ()
    """Endings inside a 200 that are not the model's."""
    snapshot = "snapshot-1"

    def __init__(self):
        super().__init__()
        self.script = lambda request: "Hi"
        self.sent = []
        self.broken = []

    def spec(self, **options):
        pairs = {"api_base": self.url.removesuffix("/v1") + self.route, "retry_wait": 0, **options}
        return f"{self.name}?" + "&".join(f"{key}={value}" for key, value in pairs.items())

    def answer(self, sent):
        self.sent.append(sent)
        try:
            messages = self.read(sent)
            self._require_answered_calls(messages)
        except Broken as rule:
            self.broken.append(str(rule))
            return Fail(400, str(rule))
        tools = sent.body.get("tools") or sent.body.get("toolConfig")
        request = Request(sent.path, {"model": "m", "messages": messages, "tools": tools}, "")
        self.requests.append(request)
        reply = self.script(request)
        reply = Reply(reply) if isinstance(reply, str) else reply
        if isinstance(reply, Fail):
            return reply
        counted = reply.prompt_tokens or max(prompt_tokens(request), len(request.text) // 4)
        reply = replace(reply, prompt_tokens=counted, snapshot=reply.snapshot or self.snapshot)
        return self.write(request, reply, sent.body)

    def _require_answered_calls(self, messages):
        waiting = set()
        for message in [*messages, {"role": "assistant"}]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in waiting, "a tool's result follows no call")
                waiting.remove(message["tool_call_id"])
            else:
                require(not waiting, "each tool call must be followed by its result")
                waiting = {call["id"] for call in message.get("tool_calls") or ()}


class OpenAIChat(Provider):
    name = "openai/gpt-4.1"
    variables = ("OPENAI_API_KEY",)
    faults = (Reply("I will", finish=NULL), Reply(""))

    def read(self, sent):
        require(sent.authorization == f"Bearer {self.KEY}", "the key is missing")
        require(sent.path.endswith("/chat/completions"), "no such route")
        if (sent.body.get("response_format") or {}).get("type") == "json_object":
            require("json" in sent.text.lower(), "'messages' must contain the word 'json'")
        require(sent.body.get("tools") or "tool_choice" not in sent.body, "tool_choice needs tools")
        for message in sent.messages:
            if message["role"] == "assistant":
                require(message.get("content") or message.get("tool_calls"), "an empty turn")
                self.require_reasoning(message)
        return [message | {"content": _text(message.get("content"))} for message in sent.messages]

    def require_reasoning(self, message):
        pass

    def write(self, request, reply, body):
        response = chat_completion(request, reply)
        response["choices"][0]["finish_reason"] = _reason(reply, "stop", "tool_calls")
        return response


class DeepSeek(OpenAIChat):
    name = "deepseek/deepseek-v4-pro"
    variables = ("DEEPSEEK_API_KEY",)
    faults = (Reply("I will", finish="insufficient_system_resource"),)

    def read(self, sent):
        forced = sent.body.get("tool_choice") not in (None, "auto", "none")
        require(not forced, "Thinking mode does not support this tool_choice")
        shape = (sent.body.get("response_format") or {}).get("type")
        require(shape != "json_schema", "This response_format type is unavailable now")
        return super().read(sent)

    def require_reasoning(self, message):
        came_back = message.get("reasoning_content") == THOUGHT or not message.get("tool_calls")
        require(came_back, "The reasoning_content in the thinking mode must be passed back")

    def write(self, request, reply, body):
        return super().write(request, replace(reply, fields={"reasoning_content": THOUGHT}), body)


class OpenRouter(OpenAIChat):
    name = "openrouter/google/gemini-3-pro-preview"
    variables = ("OPENROUTER_API_KEY",)
    faults = (
        Reply("I will", finish="error"),
        Reply("I will", fields={"native": "MALFORMED_FUNCTION_CALL"}),
        Fail(200, body={"error": {"code": 502, "message": "Provider returned error"}}),
    )
    details = ({"type": "reasoning.encrypted", "data": SIGNATURE, "index": 0},)

    def require_reasoning(self, message):
        came_back = message.get("reasoning_details") == list(self.details)
        require(came_back or not message.get("tool_calls"), "reasoning details must be preserved")

    def write(self, request, reply, body):
        fields = {"reasoning": THOUGHT, "reasoning_details": self.details}
        response = super().write(request, replace(reply, fields=fields), body)
        response["choices"][0]["native_finish_reason"] = reply.fields.get("native", "STOP")
        return response


class VLLM(OpenAIChat):
    """With no reasoning parser, and a chat template that opens the tag itself."""

    name = "hosted_vllm/Qwen/Qwen3-8B"
    variables = ("HOSTED_VLLM_API_KEY",)
    faults = (Reply("I will", finish="abort"), Reply(""))
    window = 32768

    def read(self, sent):
        asked, length = sent.body.get("max_tokens") or 0, len(sent.text) // 4
        require(
            asked + length <= self.window,
            f"This model's maximum context length is {self.window} tokens. However, you requested "
            f"{asked} output tokens and your prompt contains at least {self.window - asked + 1} "
            f"input tokens, for a total of at least {self.window + 1} tokens.",
        )
        return super().read(sent)

    def write(self, request, reply, body):
        content = f"{THOUGHT}\n</think>\n\n{reply.content or ''}"
        return super().write(request, replace(reply, content=content), body)


class OpenAIResponses(Provider):
    name = "openai/responses/gpt-5.5"
    variables = ("OPENAI_API_KEY",)
    faults = (Reply("I will", finish="failed"), Reply("I will", finish="cancelled"), Reply(""))

    def read(self, sent):
        body = sent.body
        require(sent.authorization == f"Bearer {self.KEY}", "the key is missing")
        require(sent.path.endswith("/responses") and "max_tokens" not in body, "not this API's")
        require(all("name" in tool for tool in body.get("tools") or ()), "a tool has no name")
        messages = [_message("system", body["instructions"])] if body.get("instructions") else []
        has_reasoned = False
        for item in body["input"]:
            kind = item.get("type", "message")
            has_reasoned |= kind == "reasoning"
            if kind == "function_call":
                require(has_reasoned, "a function_call was provided without its reasoning item")
                messages.append(_message("assistant", "", [item["call_id"]]))
            elif kind == "function_call_output":
                messages.append(_message("tool", _text(item["output"]), answers=item["call_id"]))
            elif kind == "message":
                messages.append(_message(item["role"], _text(item["content"])))
        return messages

    def write(self, request, reply, body):
        output = [
            {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE}
        ]
        if reply.content:
            part = {"type": "output_text", "text": reply.content, "annotations": []}
            said = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed"}
            output.append(said | {"content": [part]})
        for call_id, name, arguments in _calls(request, reply):
            call = {"type": "function_call", "id": f"fc_{call_id}", "call_id": call_id}
            output.append(call | {"name": name, "arguments": json.dumps(arguments)})
        usage = {"input_tokens": reply.prompt_tokens, "output_tokens": COMPLETION_TOKENS}
        return {
            "id": "resp_1",
            "object": "response",
            "created_at": 1,
            "model": reply.snapshot,
            "status": reply.finish or "completed",
            "output": output,
            "usage": usage | {"total_tokens": sum(usage.values())},
        }


class Anthropic(Provider):
    name = "anthropic/claude-sonnet-4-6"
    route = ""
    variables = ("ANTHROPIC_API_KEY",)
    faults = (Reply("I will", finish="pause_turn"), Reply("I will", finish=NULL), Reply(""))
    thinking = {"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}  # noqa: RUF012

    def read(self, sent):
        body = sent.body
        require(sent.headers.get("x-api-key") == self.KEY, "x-api-key is missing")
        require("anthropic-version" in sent.headers and "max_tokens" in body, "a field is missing")
        require(
            not {"temperature", "top_p"} <= body.keys(),
            "`temperature` and `top_p` cannot both be specified for this model.",
        )
        require(json.dumps(body).count('"cache_control"') <= 4, "over 4 blocks with cache_control")
        messages = [_message("system", _text(body["system"]))] if body.get("system") else []
        for turn in body["messages"]:
            blocks = turn["content"]
            require(all(b["text"].strip() for b in blocks if "text" in b), "an empty text block")
            calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
            require(not calls or self.thinking in blocks, "thinking blocks must come back")
            results = [block for block in blocks if block["type"] == "tool_result"]
            messages += [
                _message("tool", _text(each["content"]), answers=each["tool_use_id"])
                for each in results
            ]
            if _text(blocks) or not results:
                messages.append(_message(turn["role"], _text(blocks), calls))
        return messages

    def write(self, request, reply, body):
        content = [
            self.thinking,
            *([{"type": "text", "text": reply.content}] * bool(reply.content)),
        ]
        for call_id, name, arguments in _calls(request, reply):
            content.append({"type": "tool_use", "id": call_id, "name": name, "input": arguments})
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": reply.snapshot,
            "content": content,
            "stop_reason": _reason(reply, "end_turn", "tool_use"),
            "usage": {"input_tokens": reply.prompt_tokens, "output_tokens": COMPLETION_TOKENS},
        }


class Gemini(Provider):
    name = "gemini/gemini-3-pro-preview"
    route = "/v1beta"
    variables = ("GEMINI_API_KEY",)
    faults = (
        Reply(finish="MALFORMED_FUNCTION_CALL"),
        Reply("I will", finish="UNEXPECTED_TOOL_CALL"),
        Reply("I will", finish="MISSING_THOUGHT_SIGNATURE"),
        Reply("I will", finish="OTHER"),
        Reply(),
    )

    def read(self, sent):
        require(self.KEY in (sent.headers.get("x-goog-api-key"), sent.path[-22:]), "no key")
        system = sent.body.get("system_instruction") or sent.body.get("systemInstruction")
        messages = [_message("system", _text(system["parts"]))] if system else []
        for turn in sent.body["contents"]:
            parts = [{k.replace("_", "").lower(): v for k, v in p.items()} for p in turn["parts"]]
            require(parts, "contents.parts must not be empty")
            calls = [part for part in parts if "functioncall" in part]
            signed = not calls or calls[0].get("thoughtsignature") == SIGNATURE
            require(signed, "Function call is missing a thought_signature in functionCall parts.")
            results = [part["functionresponse"] for part in parts if "functionresponse" in part]
            messages += [_message("tool", str(r["response"]), answers=r["name"]) for r in results]
            if not results:
                role = "assistant" if turn["role"] == "model" else "user"
                names = [part["functioncall"]["name"] for part in calls]
                messages.append(_message(role, _text(parts), names))
        return messages

    def write(self, request, reply, body):
        parts = [{"text": THOUGHT, "thought": True}, {"text": reply.content}] * bool(reply.content)
        for _, name, arguments in _calls(request, reply):
            call = {"name": name, "args": arguments}
            parts.append({"functionCall": call, "thoughtSignature": SIGNATURE})
        content = {"role": "model", **({"parts": parts} if parts else {})}
        return {
            "candidates": [{"content": content, "finishReason": _reason(reply, "STOP", "STOP")}],
            "modelVersion": reply.snapshot,
            "usageMetadata": {
                "promptTokenCount": reply.prompt_tokens,
                "candidatesTokenCount": COMPLETION_TOKENS,
                "totalTokenCount": reply.prompt_tokens + COMPLETION_TOKENS,
            },
        }


class Bedrock(Provider):
    """Converse. Its Claude thinks for longer than the 4,096 tokens that it gets by default."""

    name = "bedrock/converse/us.anthropic.claude-sonnet-4-6"
    route = ""
    variables = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
    faults = (
        Reply("I will", finish="malformed_tool_use"),
        Reply("I will", finish="malformed_model_output"),
        Fail(424, body={"message": "The system encountered an unexpected error. Try again."}),
    )
    snapshot = None
    thinking = {  # noqa: RUF012
        "reasoningContent": {"reasoningText": {"text": THOUGHT, "signature": SIGNATURE}}
    }

    def read(self, sent):
        body, settings = sent.body, sent.body.get("inferenceConfig", {})
        require(sent.authorization.startswith("AWS4-HMAC-SHA256"), "the request is not signed")
        require(
            not {"temperature", "topP"} <= settings.keys(),
            "`temperature` and `top_p` cannot both be specified for this model.",
        )
        messages = [_message("system", _text(body["system"]))] if body.get("system") else []
        for turn in body["messages"]:
            blocks = turn["content"]
            require(all(b["text"].strip() for b in blocks if "text" in b), "a text field is blank")
            calls = [block["toolUse"]["toolUseId"] for block in blocks if "toolUse" in block]
            require(not calls or "toolConfig" in body, "The toolConfig field must be defined")
            require(not calls or self.thinking in blocks, "thinking blocks must come back")
            results = [block["toolResult"] for block in blocks if "toolResult" in block]
            messages += [
                _message("tool", _text(each["content"]), answers=each["toolUseId"])
                for each in results
            ]
            if _text(blocks) or not results:
                messages.append(_message(turn["role"], _text(blocks), calls))
        return messages

    def write(self, request, reply, body):
        if body.get("inferenceConfig", {}).get("maxTokens", 4096) <= 4096:
            reply = replace(reply, content=None, tool_calls=[], finish="max_tokens")
        content = [self.thinking, *([{"text": reply.content}] * bool(reply.content))]
        for call_id, name, arguments in _calls(request, reply):
            content.append({"toolUse": {"toolUseId": call_id, "name": name, "input": arguments}})
        usage = {"inputTokens": reply.prompt_tokens, "outputTokens": COMPLETION_TOKENS}
        return {
            "output": {"message": {"role": "assistant", "content": content}},
            "stopReason": _reason(reply, "end_turn", "tool_use"),
            "usage": usage | {"totalTokens": sum(usage.values())},
        }


class Ollama(Provider):
    """It drops the messages that do not fit `num_ctx`, unless it is told not to truncate."""

    name = "ollama_chat/qwen3"
    route = ""
    faults = (Reply("I will", finish=NULL), Reply("", finish="load"), Reply(""))
    snapshot = "qwen3@0123456789ab"
    window = 40960
    capabilities = ("completion", "tools")

    def __init__(self):
        super().__init__()
        self.pages["/api/tags"] = {"models": [{"name": "qwen3:latest", "digest": "0123456789abcd"}]}

    def answer(self, sent):
        if sent.path == "/api/show":
            facts = {"general.architecture": "qwen3", "qwen3.context_length": self.window}
            return {"capabilities": self.capabilities, "model_info": facts}
        return super().answer(sent)

    def read(self, sent):
        require(sent.path in ("/api/chat", "/v1/chat/completions"), "no such route")
        has_tools = "tools" in self.capabilities or not sent.body.get("tools")
        require(has_tools, "registry.ollama.ai/library/qwen3:latest does not support tools")
        context = min(sent.body.get("options", {}).get("num_ctx", 4096), self.window)
        if len(sent.text) // 4 <= context:
            return sent.messages
        require(sent.body.get("truncate", True), "the input length exceeds the context length")
        return [_message("user", sent.messages[-1]["content"][-100:])]

    def write(self, request, reply, body):
        if request.path.startswith("/v1"):
            return chat_completion(request, reply) | {"system_fingerprint": "fp_ollama"}
        calls = [
            {"id": call_id, "function": {"name": name, "arguments": arguments}}
            for call_id, name, arguments in _calls(request, reply)
        ]
        message = {"role": "assistant", "content": reply.content or "", "thinking": THOUGHT}
        reason = _reason(reply, "stop", "stop")
        return {
            "model": body["model"],
            "message": message | ({"tool_calls": calls} if calls else {}),
            "done": reason is not None,
            **({"done_reason": reason} if reason else {}),
            "prompt_eval_count": reply.prompt_tokens,
            "eval_count": COMPLETION_TOKENS,
        }


PROVIDERS = (
    *(OpenAIChat, OpenAIResponses, Anthropic, Gemini, Bedrock),
    *(OpenRouter, Ollama, VLLM, DeepSeek),
)

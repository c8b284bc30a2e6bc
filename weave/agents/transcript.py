"""An agent's trajectory, put together from its model calls."""

from collections.abc import Callable
from itertools import takewhile

from weave.agents.dialects import read_arguments
from weave.messages import Message, ToolCall
from weave.models.contract import ChatRequest, Completion, WireMessage

_ROLES = {"developer": "system"}


class Transcript:
    """The messages of one episode, kept on the host so that the sandbox cannot rewrite them."""

    def __init__(self, prompt: str, translate: Callable[[ToolCall], ToolCall]) -> None:
        self.messages: list[Message] = []
        self._prompt = prompt
        self._translate = translate
        self._unanswered: tuple[WireMessage, ...] = ()
        self._has_replied = False

    def asked(self, request: ChatRequest) -> None:
        """Keep the messages after the last reply. The earlier ones have been kept already."""
        if request.messages == self._unanswered:
            return
        self._unanswered = request.messages
        new = takewhile(lambda message: message["role"] != "assistant", request.messages[::-1])
        for wire in reversed(list(new)):
            role, text = _ROLES.get(wire["role"], wire["role"]), _text(wire)
            if self._has_replied:
                if role == "system":
                    continue
                # Readers of the steps are not shown the recall, which the prompt holds.
                text = text.replace(self._prompt, "[the prompt]")
            fields = {"role": role, "content": text, "tool_call_id": wire.get("tool_call_id")}
            self.messages.append(Message.model_validate(fields))

    def answered(self, completion: Completion) -> None:
        """Keep a reply."""
        self._unanswered = ()
        self._has_replied = True
        wire_calls = completion.message.get("tool_calls") or ()
        calls = tuple(self._translate(_call(call)) for call in wire_calls)
        self.messages.append(Message(role="assistant", content=completion.text, tool_calls=calls))


def _text(message: WireMessage) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] if part["type"] == "text" else "[picture]" for part in content)


def _call(call: WireMessage) -> ToolCall:
    function = call.get("function") or {}
    name, spelled = function.get("name") or "malformed", function.get("arguments") or "{}"
    arguments = read_arguments(spelled)
    if arguments is None:
        arguments = {"sent": str(spelled)}
    return ToolCall(name=name, arguments=arguments, id=call.get("id"))

"""The two ways in which a model asks for a command: a tool call, or a fenced block."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from weave.agents.contract import Tool
from weave.messages import Message, ToolCall
from weave.models.contract import Chat, ChatRequest, Completion, WireMessage
from weave.sandbox.contract import CommandResult
from weave.tokens import well_formed

Dialect = Literal["reply", "tools", "fenced"]

BASH_TOOL = {
    "type": "function",
    "function": {
        "name": "bash",
        "description": "Run a shell command in the workspace, and get its output.",
        "parameters": {
            "type": "object",
            "properties": {"command": {"type": "string"}},
            "required": ["command"],
        },
    },
}
FENCE_START = "```bash\n"
FENCE_END = "\n```"

_CUT_OFF = "The {} was cut off by the length limit, and nothing was run. Send a shorter one."
_OPENING = re.compile(r"^[ \t]*(`{3,})(?:bash|sh|shell)[ \t]*\r?\n", re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"(?<!<)<<-?[ \t]*['\"\\]?([A-Za-z_]\w*)")


@dataclass(frozen=True)
class Action:
    """A tool to call, or else what was wrong with the request for one."""

    call: ToolCall
    fault: str = ""

    @property
    def command(self) -> str:
        return str(self.call.arguments["command"])


@dataclass(frozen=True)
class Turn:
    """One reply: as it goes back to the model, as it is recorded, and what it asks for."""

    wire: WireMessage
    message: Message
    actions: tuple[Action, ...] = ()


def dialect_for(model: Chat, has_shell: bool) -> Dialect:
    """How this model asks for commands. With no shell it only replies."""
    if not has_shell:
        return "reply"
    return "tools" if model.calls_tools else "fenced"


def request(
    dialect: Dialect, wire: Sequence[WireMessage], first: bool, tools: Sequence[Tool] = ()
) -> ChatRequest:
    """The request for the next turn. A small model's `first` reply is made to start a block."""
    needs_start = dialect == "fenced" and first
    return ChatRequest(
        messages=tuple(wire),
        tools=(*[BASH_TOOL] * (dialect == "tools"), *(tool.declaration for tool in tools)),
        reply_start=FENCE_START if needs_start else "",
        reply_end=FENCE_END if needs_start else "",
    )


def read(dialect: Dialect, completion: Completion, tools: Sequence[Tool] = ()) -> Turn:
    """Read a model's reply in the given dialect."""
    names = ["bash"] * (dialect == "tools") + [tool.name for tool in tools]
    if names and completion.message.get("tool_calls"):
        return _read_tool_calls(completion, names)
    return _read_fenced(completion) if dialect == "fenced" else _read_plain(completion)


def _read_plain(completion: Completion) -> Turn:
    return Turn(completion.message, Message(role="assistant", content=completion.text))


def _read_tool_calls(completion: Completion, names: list[str]) -> Turn:
    """A malformed call is answered with an error, and mended so that the history stays valid."""
    wire_calls, actions = [], []
    sent = completion.message["tool_calls"]
    for number, call in enumerate(sent):
        call_id = call.get("id") or f"call_{number}"
        function = call.get("function") or {}
        name, arguments = function.get("name"), read_arguments(function.get("arguments"))
        # A provider may close a cut call's JSON, and half a command can do harm.
        was_cut = completion.finish == "length" and call is sent[-1]
        fault = _CUT_OFF.format("call") if was_cut else _fault(name, arguments, names)
        if fault:
            kept = ToolCall(name="malformed", arguments={"sent": str(function)}, id=call_id)
            function = {"name": name if name in names else names[0], "arguments": "{}"}
        else:
            assert arguments is not None
            arguments = {"command": arguments["command"]} if name == "bash" else arguments
            kept = ToolCall(name=name, arguments=arguments, id=call_id)
        actions.append(Action(kept, fault))
        wire_calls.append({**call, "id": call_id, "function": function})
    calls = tuple(action.call for action in actions)
    message = Message(role="assistant", content=completion.text, tool_calls=calls)
    return Turn({**completion.message, "tool_calls": wire_calls}, message, tuple(actions))


def _fault(name: object, arguments: dict[str, Any] | None, names: list[str]) -> str:
    has_command = isinstance((arguments or {}).get("command"), str)
    if name in names and (has_command if name == "bash" else arguments is not None):
        return ""
    if names == ["bash"] or (name == "bash" and name in names):
        return 'Call the tool bash, with {"command": "..."}.'
    return f"Call one of the tools {', '.join(names)}, with a JSON object as its arguments."


def _read_fenced(completion: Completion) -> Turn:
    """Only the first block is run: what follows it was written without seeing its output."""
    text = completion.text
    opening = _OPENING.search(text)
    if opening is None:
        return _read_plain(completion)
    before, rest = text[: opening.start()].strip(), text[opening.end() :]
    command = _block(rest, opening[1])
    # Prose that was cut off may be reasoning whose closing tag never came.
    if completion.finish == "length" and (command is None or before):
        action = Action(ToolCall(), _CUT_OFF.format("reply"))
        return Turn(completion.message, Message(role="assistant", content=text), (action,))
    call = ToolCall(arguments={"command": rest if command is None else command})
    message = Message(role="assistant", content=before, tool_calls=(call,))
    return Turn(completion.message, message, (Action(call),))


def describe_result(result: CommandResult, timeout: float) -> str:
    """A command's output, followed by its exit status if it failed or timed out."""
    if result.timed_out:
        return f"{result.output}\n[ended after {timeout:.0f} s]".lstrip("\n")
    if result.exit_code:
        return f"{result.output}\n[exit status {result.exit_code}]".lstrip("\n")
    return result.output or "[no output]"


def observation(action: Action, output: str) -> WireMessage:
    """The message that gives a command's output to the model."""
    if action.call.id is None:
        return {"role": "user", "content": f"Output:\n{output}"}
    return {"role": "tool", "tool_call_id": action.call.id, "content": output}


def read_arguments(spelled: object) -> dict[str, Any] | None:
    """A tool call's arguments, if they are a JSON object that can be stored."""
    try:
        given = json.loads(spelled or "{}") if isinstance(spelled, str) else spelled
        arguments = json.loads(well_formed(json.dumps(given, ensure_ascii=False, allow_nan=False)))
        return dict(ToolCall(arguments=arguments).arguments)
    except (ValueError, TypeError, RecursionError):
        return None


def _block(text: str, fence: str) -> str | None:
    """The lines up to the closing fence. A fence in a here-document is a file's content."""
    lines = text.split("\n")
    bare = [line.strip() for line in lines]
    at = 0
    while at < len(lines):
        if bare[at] == fence:
            return "\n".join(lines[:at])
        marker = _HERE_DOCUMENT.search(lines[at])
        at = bare.index(marker[1], at + 1) if marker and marker[1] in bare[at + 1 :] else at + 1
    return None

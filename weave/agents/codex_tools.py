"""Codex's tool calls, respelt as the shell commands that they stand for."""

import json
import re
import shlex

from weave.messages import ToolCall
from weave.tokens import well_formed

_STRING = r"""(["'`])((?:\\.|(?!\1)[^\\])*+)\1"""
_IN_CODE = re.compile(rf"""\bcmd["']?\s*:\s*{_STRING}|\btools\.apply_patch\(""", re.DOTALL)
_TO_JSON = {'"': '\\"', "\\'": "'", "\\`": "`", "\\$": "$"}


def as_bash(call: ToolCall) -> ToolCall:
    """Rewrite a call as one of `bash`, which the diagnostics read. Other calls stay unchanged."""
    command, text = call.arguments.get("cmd"), call.arguments.get("input")
    if call.name == "exec_command" and isinstance(command, str):
        if isinstance(folder := call.arguments.get("workdir"), str) and folder:
            command = f"cd {shlex.quote(folder)} && {command}"
        return ToolCall(arguments={"command": command}, id=call.id)
    if call.name == "apply_patch" and isinstance(text, str):
        # Codex offers the same tool as a command, in this form.
        command = f"apply_patch <<'PATCH'\n{text.rstrip()}\nPATCH"
        return ToolCall(arguments={"command": command}, id=call.id)
    if call.name == "exec" and isinstance(text, str) and (commands := _commands_in(text)):
        return ToolCall(arguments={"command": "\n".join(commands), "code": text}, id=call.id)
    return call


def _commands_in(code: str) -> list[str]:
    """Newer models call their tools from JavaScript. Only commands written out are found."""
    return [_unescape(found[2]) if found[1] else "apply_patch" for found in _IN_CODE.finditer(code)]


def _unescape(literal: str) -> str:
    spelled = re.sub(r'\\.|"', lambda found: _TO_JSON.get(found[0], found[0]), literal)
    try:
        return well_formed(json.loads(f'"{spelled}"', strict=False))
    except ValueError:
        return literal

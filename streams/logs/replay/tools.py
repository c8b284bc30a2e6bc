"""Replays a turn's tool calls on a workspace, by the names and arguments of known tools."""

import re
import shlex
from functools import partial
from typing import Any

from streams.logs.calls import calls_made, is_editor, is_shell
from streams.logs.events import SUBAGENT, Event
from streams.logs.replay.patches import replay_codex_patch
from streams.logs.replay.shell import replay_script
from streams.logs.replay.workspace import Unrebuildable, Workspace
from streams.logs.values import listed, mapping, string
from streams.reconstruction.reasons import Reason
from weave.messages import ToolCall

_DELEGATORS = frozenset({"task", "agent", "spawn_agent"})
_READING_SUBAGENTS = ("Explore", "Plan")
# Of a tool that is not known, only the name tells whether it works on files.
_MAY_WRITE = re.compile(
    r"edit|patch|ipython|shell$|stdin|^(exec|js_repl|python)$"
    r"|(write|create|delete|move|rename|replace|insert|append)\w*(file|symbol|content)"
)
_STATUS = re.compile(
    r"\A(?:Exit code:? |<returncode>|\{\s*\"returncode\": )(-?\d+)"
    r"|^Process exited with code (-?\d+)$|\[exit status (-?\d+)\]\Z"
    r"|\[Command finished with exit code (-?\d+)\]",
    re.MULTILINE,
)
_ERROR = re.compile(r"error\b|failed\b|aborted\b|invalid\b", re.IGNORECASE)


def replay_calls(events: list[Event], folder: str, workspace: Workspace) -> None:
    """Replay them in order. Raises Unrebuildable at the first whose effect cannot be told."""
    if _delegates(events) and not any(event.message.speaker == SUBAGENT for event in events):
        raise Unrebuildable(Reason.UNSEEN_SUBAGENT)
    if any(event.mark == "damaged" for event in events):
        raise Unrebuildable(Reason.DAMAGED_LOG)
    for position, event in enumerate(events):
        for command in event.commands:
            workspace.folder = event.folder or folder
            replay_script(command, workspace)
        for call, result in calls_made(events, position):
            workspace.folder = event.folder or folder
            _call(call, result, workspace)


def _delegates(events: list[Event]) -> bool:
    """Whether work was handed to a subagent that can change files."""
    return any(
        call.name.lower() in _DELEGATORS
        and call.arguments.get("subagent_type") not in _READING_SUBAGENTS
        for event in events
        for call in event.message.tool_calls
    )


def _call(call: ToolCall, result: Event | None, workspace: Workspace) -> None:
    name, arguments = call.name.lower(), call.arguments
    if is_shell(call):
        _command(arguments, result, workspace)
    elif name == "read" and result:
        _read(mapping(result.details, "file"), workspace)
    elif not is_editor(call) or "notebook_path" in arguments:
        if _MAY_WRITE.search(name) and arguments.get("chars") not in ("", "\x03"):
            raise Unrebuildable(Reason.UNFOLLOWED, call.name)
    elif arguments.get("command") != "view":
        if result is None:
            raise Unrebuildable(Reason.UNFINISHED)
        if not (_failed(result) or _ERROR.match(result.message.content)):
            _edit(name, arguments, result.details, workspace)


def _command(arguments: dict[str, Any], result: Event | None, workspace: Workspace) -> None:
    command = arguments.get("command", arguments.get("cmd", arguments.get("keystrokes")))
    if isinstance(command, list):
        words = list(map(str, command))
        in_shell = len(words) == 3 and re.fullmatch("-l?c", words[1]) and words[0].endswith("sh")
        command = words[2] if in_shell else shlex.join(words)
    if not isinstance(command, str):
        raise Unrebuildable(Reason.UNFOLLOWED)
    if workdir := string(arguments.get("workdir")):
        workspace.folder = workspace.absolute(workdir)
    edits = replay_script(command, workspace)
    # A terminal's screen answers several commands at once, and tells no status.
    if edits and result is None and "keystrokes" not in arguments:
        raise Unrebuildable(Reason.UNFINISHED)
    if edits and result and _failed(result):
        raise Unrebuildable(Reason.UNFOLLOWED)


def _failed(result: Event) -> bool:
    status = _STATUS.search(result.message.content)
    return result.failed or bool(status and set(status.groups()) - {None, "0"})


def _read(file: dict[str, Any], workspace: Workspace) -> None:
    whole = file.get("startLine") == 1 and file.get("numLines") == file.get("totalLines")
    if whole and isinstance(file.get("content"), str) and string(file.get("filePath")):
        workspace.show(file["filePath"], file["content"])


def _edit(
    name: str, arguments: dict[str, Any], details: dict[str, Any], workspace: Workspace
) -> None:
    if name == "apply_patch":
        replay_codex_patch(_text(arguments, "input", "patch"), workspace)
        return
    path = _text(arguments, "file_path", "path")
    original = details.get("originalFile", details.get("originalFileContents"))
    if string(original):
        workspace.show(path, original)
    elif details.get("type") == "create":
        workspace.show(path, None)
    if name.startswith("write") or arguments.get("command") == "create":
        # The user may have changed the text before accepting it.
        text = _text(arguments | details, "content", "file_text")
        workspace.write(path, text, overwrites=details.get("type") == "update")
        return
    if details.get("userModified") or arguments.get("command") not in (None, "str_replace"):
        raise Unrebuildable(Reason.UNFOLLOWED)
    for edit in map(mapping, listed(arguments.get("edits")) or [arguments]):
        old = _text(edit, "old_string", "old_str")
        new = _text({"new_str": ""} | edit, "new_string", "new_str")
        if old:
            workspace.edit(path, partial(_replaced, old, new, bool(edit.get("replace_all"))))
        else:
            workspace.write(path, new)


def _replaced(old: str, new: str, everywhere: bool, text: str) -> str:
    if old not in text or (text.count(old) > 1 and not everywhere):
        raise Unrebuildable(Reason.MISMATCH)
    return text.replace(old, new)


def _text(arguments: dict[str, Any], *keys: str) -> str:
    for key in keys:
        if isinstance(arguments.get(key), str):
            return str(arguments[key])
    raise Unrebuildable(Reason.UNFOLLOWED)

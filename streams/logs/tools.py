"""What an exchange's tool calls did to files, by the names and arguments of known tools."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from streams.logs.effects import (
    DAMAGED_LOG,
    UNFINISHED,
    UNFOLLOWED,
    UNSEEN_SUBAGENT,
    Effect,
    Remove,
    Replace,
    Show,
    Unrebuildable,
    Write,
    edits_nothing,
    unfollowed,
)
from streams.logs.events import SUBAGENT, Event, listed, mapping, string
from streams.logs.patches import codex_patch
from streams.logs.shell import located, shell_effects
from weave.messages import ToolCall

_SHELLS = frozenset(
    {"bash", "bash_command", "execute_bash", "terminal", "run_shell_command"}
    | {"shell", "shell_command", "local_shell", "exec_command", "container.exec"}
)
_EDITORS = frozenset(
    {"write", "edit", "multiedit", "apply_patch", "write_file", "replace", "file_editor"}
    | {"str_replace_editor", "str_replace_based_edit_tool"}
)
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
_NOT_RUN = re.compile(
    r"<tool_use_error>|The user doesn't want to|Claude requested permissions|Permission to use"
    r"|(exec command|patch) rejected|apply_patch verification failed"
)
_WRITES = re.compile(r"apply_patch|\b(cat|echo|printf)\b[^|;&]*?(?<!\d)>>? ?(?!/dev|/tmp)[\w./]")
_ERROR = re.compile(r"error\b|failed\b|aborted\b|invalid\b", re.IGNORECASE)


def effects_of(events: list[Event], root: str) -> Iterator[Effect]:
    """In order, with absolute paths. Raises Unrebuildable at the first that cannot be told."""
    if _delegates(events) and not any(event.message.speaker == SUBAGENT for event in events):
        raise Unrebuildable(UNSEEN_SUBAGENT)
    if any(event.mark == "damaged" for event in events):
        raise Unrebuildable(DAMAGED_LOG)
    for position, event in enumerate(events):
        folder = event.folder or root
        for command in event.commands:
            yield from shell_effects(command, folder)
        for call in event.message.tool_calls:
            yield from _call_effects(call, _result(call, events, position), folder)


def is_editor(call: ToolCall) -> bool:
    """Whether it is a call of a tool that edits files."""
    return call.name.lower() in _EDITORS


def is_shell(call: ToolCall) -> bool:
    """Whether it runs a command."""
    return call.name.lower() in _SHELLS


def edits_files(events: list[Event]) -> bool:
    """Whether the agent plainly set out to change a file."""
    calls = (call for event in events for call in event.message.tool_calls)
    return any(
        is_editor(call) or (is_shell(call) and _WRITES.search(str(call.arguments)))
        for call in calls
    )


def was_refused(call: ToolCall, events: list[Event], position: int) -> bool:
    """Whether the call of that event never ran, or was an edit that failed."""
    result = _result(call, events, position)
    return bool(
        result and (_NOT_RUN.match(result.message.content) or (is_editor(call) and result.failed))
    )


def _result(call: ToolCall, events: list[Event], position: int) -> Event | None:
    """Some agents use a call's id again, so its result is the next with that id."""
    later = (events[at] for at in range(position + 1, len(events)))
    return next((e for e in later if call.id and e.message.tool_call_id == call.id), None)


def _delegates(events: list[Event]) -> bool:
    """Whether work was handed to a subagent that can change files."""
    return any(
        call.name.lower() in _DELEGATORS
        and call.arguments.get("subagent_type") not in _READING_SUBAGENTS
        for event in events
        for call in event.message.tool_calls
    )


def _call_effects(call: ToolCall, result: Event | None, folder: str) -> list[Effect]:
    name = call.name.lower()
    if result and _NOT_RUN.match(result.message.content):
        return []
    if name in _SHELLS:
        return _command_effects(call.arguments, result, folder)
    if name == "read":
        return list(_read(result.details)) if result else []
    if name not in _EDITORS:
        if _MAY_WRITE.search(name) and call.arguments.get("chars") not in ("", "\x03"):
            raise unfollowed(call.name)
        return []
    if call.arguments.get("command") == "view":
        return []
    if result is None:
        raise Unrebuildable(UNFINISHED)
    if _failed(result) or _ERROR.match(result.message.content):
        return []
    return [located(effect, folder) for effect in _edits(name, call.arguments, result.details)]


def _command_effects(arguments: dict[str, Any], result: Event | None, folder: str) -> list[Effect]:
    command = arguments.get("command", arguments.get("cmd", arguments.get("keystrokes")))
    if isinstance(command, list):
        words = list(map(str, command))
        in_shell = len(words) == 3 and re.fullmatch("-l?c", words[1]) and words[0].endswith("sh")
        command = words[2] if in_shell else shlex.join(words)
    if not isinstance(command, str):
        raise Unrebuildable(UNFOLLOWED)
    if workdir := string(arguments.get("workdir")):
        folder = located(Remove(workdir), folder).path
    effects = shell_effects(command, folder)
    if edits_nothing(effects):
        return effects
    # A terminal's screen answers several commands at once, and tells no status.
    if result is None and "keystrokes" not in arguments:
        raise Unrebuildable(UNFINISHED)
    if result and _failed(result):
        raise Unrebuildable(UNFOLLOWED)
    return effects


def _failed(result: Event) -> bool:
    status = _STATUS.search(result.message.content)
    return result.failed or bool(
        status and any(each not in (None, "0") for each in status.groups())
    )


def _read(details: dict[str, Any]) -> Iterator[Effect]:
    file = mapping(details, "file")
    whole = file.get("startLine") == 1 and file.get("numLines") == file.get("totalLines")
    if whole and isinstance(file.get("content"), str) and string(file.get("filePath")):
        yield Show(file["filePath"], file["content"])


def _edits(name: str, arguments: dict[str, Any], details: dict[str, Any]) -> Iterator[Effect]:
    if name == "apply_patch":
        yield from codex_patch(_text(arguments, "input", "patch"))
        return
    path = _text(arguments, "file_path", "path")
    original = details.get("originalFile", details.get("originalFileContents"))
    if string(original):
        yield Show(path, original)
    elif details.get("type") == "create":
        yield Show(path, None)
    if name.startswith("write") or arguments.get("command") == "create":
        # The user may have changed the text before accepting it.
        text = _text(arguments | details, "content", "file_text")
        yield Write(path, text, overwrites=details.get("type") == "update")
        return
    if details.get("userModified") or arguments.get("command") not in (None, "str_replace"):
        raise Unrebuildable(UNFOLLOWED)
    for edit in map(mapping, listed(arguments.get("edits")) or [arguments]):
        old = _text(edit, "old_string", "old_str")
        new = _text({"new_str": ""} | edit, "new_string", "new_str")
        yield Replace(path, old, new, bool(edit.get("replace_all"))) if old else Write(path, new)


def _text(arguments: dict[str, Any], *keys: str) -> str:
    for key in keys:
        if isinstance(arguments.get(key), str):
            return str(arguments[key])
    raise Unrebuildable(UNFOLLOWED)

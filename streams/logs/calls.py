"""Tells what kind of thing a tool call does, by the names of known agents' tools."""

import re
from collections.abc import Iterator

from streams.logs.events import Event
from weave.messages import ToolCall

_SHELLS = frozenset(
    {"bash", "bash_command", "execute_bash", "terminal", "run_shell_command"}
    | {"shell", "shell_command", "local_shell", "exec_command", "container.exec"}
)
_EDITORS = frozenset(
    {"write", "edit", "multiedit", "apply_patch", "write_file", "replace", "file_editor"}
    | {"str_replace_editor", "str_replace_based_edit_tool", "notebookedit"}
)
_NOT_RUN = re.compile(
    r"<tool_use_error>|The user doesn't want to|Claude requested permissions|Permission to use"
    r"|(exec command|patch) rejected|apply_patch verification failed"
)
_WRITES = re.compile(r"apply_patch|\b(cat|echo|printf)\b[^|;&]*?(?<!\d)>>? ?(?!/dev|/tmp)[\w./]")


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


def calls_made(events: list[Event], position: int) -> Iterator[tuple[ToolCall, Event | None]]:
    """The calls of one event with their results, but not refused calls or edits that failed."""
    for call in events[position].message.tool_calls:
        # Some agents use a call's id again, so its result is the next with that id.
        later = (events[at] for at in range(position + 1, len(events)))
        result = next((e for e in later if call.id and e.message.tool_call_id == call.id), None)
        is_refused = result and _NOT_RUN.match(result.message.content)
        if not (is_refused or (result and result.failed and is_editor(call))):
            yield call, result

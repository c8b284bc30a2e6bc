"""A task as a memory sees it: what was asked and what was done, and nothing that grades it."""

import shlex
from collections.abc import Iterable

from weave.blobs import Blobs
from weave.diffs import describe_entry, patch
from weave.experience import Experience, Query
from weave.messages import Message, ToolCall
from weave.suite.checkpoints import checkpoints
from weave.suite.schema import Stream, Task
from weave.tree import Entry, Tree, text_of

MAX_DERIVED_FILES = 200
MAX_DERIVED_CHARACTERS = 200_000


def query_for(task: Task) -> Query:
    """All that a memory is told of a target."""
    return Query(task.query or task.instruction, task.at, task.speaker)


def experiences(stream: Stream, blobs: Blobs) -> dict[str, Experience]:
    """Each task's experience, by id."""
    starts: Iterable[tuple[Task, Tree]] = checkpoints(stream, blobs)
    if all(task.reference.messages or not task.reference.files for task in stream.tasks):
        # Only a derived trajectory needs the files, and each checkpoint copies a whole workspace.
        starts = ((task, {}) for task in stream.tasks)
    return {task.id: _experience(task, start, blobs) for task, start in starts}


def _experience(task: Task, start: Tree, blobs: Blobs) -> Experience:
    messages = task.reference.messages or _derived_messages(task, start, blobs)
    opening = next((message for message in messages if message.role != "system"), None)
    if not (opening and opening.role == "user" and task.instruction.strip() in opening.content):
        messages = (Message(role="user", content=task.instruction, speaker=task.speaker), *messages)
    return Experience(task.id, task.at, task.instruction, messages)


def _derived_messages(task: Task, start: Tree, blobs: Blobs) -> tuple[Message, ...]:
    """Commands that leave the reference files, for a task with no trajectory of its own."""
    files = sorted(task.reference.files.items())
    if not files:
        return ()
    commands = [
        _command(path, start.get(path), entry, blobs) for path, entry in files[:MAX_DERIVED_FILES]
    ]
    if len(files) > MAX_DERIVED_FILES:
        commands.append(f"# ... and {len(files) - MAX_DERIVED_FILES} more files")
    call = ToolCall(arguments={"command": "\n".join(commands)}, id="call_1")
    return (
        Message(role="assistant", tool_calls=(call,)),
        Message(role="tool", tool_call_id=call.id),
    )


def _command(path: str, before: Entry | None, after: Entry | None, blobs: Blobs) -> str:
    quoted = shlex.quote(f"./{path}" if path.startswith("-") else path)
    if after is None:
        return f"rm -r {quoted}"
    if after.kind == "folder":
        return f"mkdir -p {quoted}"
    folder = path.rpartition("/")[0]
    prepare = f"mkdir -p -- {shlex.quote(folder)}\n" if folder and before is None else ""
    if after.kind == "link":
        target = blobs.get(after.blob).decode(errors="replace")
        return f"{prepare}ln -sfn -- {shlex.quote(target)} {quoted}"
    old, new = text_of(before, blobs), text_of(after, blobs)
    if new is None:
        return f"# wrote {path!r} {describe_entry(after, blobs)}"
    mode = f"\nchmod +x {quoted}" if after.kind == "executable" else ""
    if old is not None and len(edit := patch(path, old, new)) < len(new):
        return with_input(f"patch {quoted}", edit) + mode
    return prepare + with_input(f"cat > {quoted}", new) + mode


def with_input(command: str, text: str) -> str:
    """A shell command that is fed a text, of which a very long one gives its start."""
    if len(text) > MAX_DERIVED_CHARACTERS:
        left_out = len(text) - MAX_DERIVED_CHARACTERS
        text = f"{text[:MAX_DERIVED_CHARACTERS]}\n[{left_out:,} more characters]\n"
    if not text.endswith("\n"):
        return f"printf %s {shlex.quote(text)} | {command}"
    marker = "EOF"
    while f"\n{marker}\n" in f"\n{text}":
        marker += "F"
    return f"{command} <<'{marker}'\n{text}{marker}"

"""Gives a trajectory the outputs that it lacks, by running its commands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from streams.reconstruction.drafts import Draft
from streams.reconstruction.execution.environment import TEST_SECONDS
from streams.reconstruction.execution.runner import Runner
from weave.agents import describe_result
from weave.blobs import MemoryBlobs
from weave.messages import Message, ToolCall
from weave.sandbox import Sandbox, SandboxWrecked, WorkspaceOversized
from weave.suite import Stream, Suite
from weave.tree import Changes, Tree, apply_changes, load_tree

MAX_COMMAND_BYTES = 100_000
OBSERVED = "observed"
_COMMAND_SECONDS = 60
_SHELLS = frozenset({"bash", "shell"})


@dataclass(frozen=True)
class _Job:
    start: str
    inputs: Changes
    files: Changes
    edit: tuple[str, ...]
    """Commands that must leave the reference files. Without any, the files are put in place."""
    then: tuple[str, ...]


def observe(drafts: Sequence[Draft], runner: Runner, clean: Callable[[str], str]) -> list[str]:
    """Fill in the outputs, and say how it went. `clean` de-identifies one."""
    plans = [(each, *plan) for each in drafts if (plan := _plan(each, runner))]
    found = runner.run_each("observe", partial(_run, runner), [job for _, _, job in plans])
    failed = 0
    for (draft, messages, _), outputs in zip(plans, found, strict=True):
        if not outputs:
            failed += 1
            continue
        update = {"messages": _answered(messages, map(clean, outputs)), "replayable": False}
        reference = draft.task.reference.model_copy(update=update)
        draft.update(reference=reference, tags=(*draft.task.tags, OBSERVED))
    said = f"Ran {len(plans) - failed} references for their missing outputs."
    if failed:
        said += f" {failed} more change a binary file, or failed, as where `patch` is missing."
    return [said] if plans else []


def _plan(draft: Draft, runner: Runner) -> tuple[list[Message], _Job] | None:
    task = draft.task
    files = task.reference.files
    edit: tuple[str, ...] = ()
    if task.reference.messages:
        messages = list(task.reference.messages)
        then = () if draft.piece.history_only else _last_unanswered(messages)
    elif files:
        alone = Stream(participant=draft.piece.participant, tasks=(task,))
        derived = Suite(runner.header, (), runner.blobs).experiences(alone)[task.id].messages
        messages = [message for message in derived if message.tool_calls]
        edit = tuple(_command(call) for message in messages for call in message.tool_calls)
        then = (draft.tests.command,) if draft.tests else ()
        calls = (ToolCall(arguments={"command": command}, id="call_tests") for command in then)
        messages += [Message(role="assistant", tool_calls=(call,)) for call in calls]
    else:
        return None
    commands = (*edit, *then)
    if not commands or any(len(each.encode()) > MAX_COMMAND_BYTES for each in commands):
        return None
    return messages, _Job(draft.piece.start, task.inputs, files, edit, then)


def _last_unanswered(messages: Sequence[Message]) -> tuple[str, ...]:
    """Only the state at the end of a log is known, so only its last commands can be run."""
    at = max((at for at, message in enumerate(messages) if message.tool_calls), default=None)
    if at is None or any(message.role != "assistant" for message in messages[at:]):
        return ()
    commands = tuple(map(_command, messages[at].tool_calls))
    return commands if all(commands) else ()


def _command(call: ToolCall) -> str:
    command = call.arguments.get("command")
    is_shell = call.name.lower() in _SHELLS and isinstance(command, str) and "\0" not in command
    return str(command) if is_shell else ""


def _answered(messages: Sequence[Message], outputs: Iterable[str]) -> tuple[Message, ...]:
    """The outputs belong to the last calls."""
    waiting = list(outputs)
    backwards = []
    for message in reversed(messages):
        for call in reversed(message.tool_calls):
            if waiting:
                backwards.append(Message(role="tool", content=waiting.pop(), tool_call_id=call.id))
        backwards.append(message)
    return tuple(reversed(backwards))


def _run(runner: Runner, job: _Job) -> list[str]:
    """Return each command's output, or nothing if the commands do not give the reference."""
    blobs = MemoryBlobs(runner.blobs)
    start = apply_changes(load_tree(job.start, blobs), job.inputs)
    final = apply_changes(start, job.files)
    with runner.open(start if job.edit else final, blobs) as sandbox:
        try:
            outputs = [_output(sandbox, command, _COMMAND_SECONDS) for command in job.edit]
            if job.edit and not _left(sandbox.snapshot(blobs), final, job.files):
                if not job.then:
                    return []
                # The tests still have something to say, though the edit stays without an output.
                outputs = [""] * len(outputs)
                sandbox.reset()
                sandbox.put(job.files, blobs)
            return outputs + [_output(sandbox, command, TEST_SECONDS) for command in job.then]
        except (SandboxWrecked, WorkspaceOversized):
            return []


def _left(found: Tree, final: Tree, changes: Changes) -> bool:
    return all(found.get(path) == final[path] for path in changes if path in final)


def _output(sandbox: Sandbox, command: str, seconds: float) -> str:
    return describe_result(sandbox.execute(command, timeout=seconds), seconds)

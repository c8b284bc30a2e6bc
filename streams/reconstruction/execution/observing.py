"""Gives a trajectory the outputs that it lacks, by running its commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from streams.reconstruction.execution.bench import TEST_SECONDS, Bench
from streams.reconstruction.tasks import Composed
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
class _Trial:
    start: str
    inputs: Changes
    files: Changes
    edit: tuple[str, ...]
    """Commands that must leave the reference files. Without any, the files are put in place."""
    then: tuple[str, ...]


def observe(tasks: Sequence[Composed], bench: Bench, clean: Callable[[str], str]) -> list[str]:
    """Fill in the outputs, and say how it went. `clean` de-identifies one."""
    plans = [(each, *plan) for each in tasks if (plan := _plan(each, bench))]
    trials = {bench.key("observe", trial): trial for _, _, trial in plans}
    found = bench.complete("observe", trials, lambda trial: _run(trial, bench))
    failed = 0
    for composed, messages, trial in plans:
        outputs = list(map(clean, found[bench.key("observe", trial)]))
        if not outputs:
            failed += 1
            continue
        update = {"messages": _answered(messages, outputs), "replayable": False}
        reference = composed.task.reference.model_copy(update=update)
        composed.update(reference=reference, tags=(*composed.task.tags, OBSERVED))
    said = f"Ran {len(plans) - failed} references for their missing outputs."
    if failed:
        said += f" {failed} more change a binary file, or failed, as where `patch` is missing."
    return [said] if plans else []


def _plan(composed: Composed, bench: Bench) -> tuple[list[Message], _Trial] | None:
    task, draft = composed.task, composed.draft
    files = task.reference.files
    edit: tuple[str, ...] = ()
    if task.reference.messages:
        messages = list(task.reference.messages)
        then = () if draft.piece.history_only else _last_unanswered(messages)
    elif files:
        alone = Stream(participant=draft.piece.participant, tasks=(task,))
        derived = Suite(bench.header, (), bench.blobs).experiences(alone)[task.id].messages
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
    return messages, _Trial(draft.piece.start, task.inputs, files, edit, then)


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


def _answered(messages: Sequence[Message], outputs: Sequence[str]) -> tuple[Message, ...]:
    """The outputs belong to the last calls."""
    waiting = list(outputs)
    backwards = []
    for message in reversed(messages):
        for call in reversed(message.tool_calls):
            if waiting:
                backwards.append(Message(role="tool", content=waiting.pop(), tool_call_id=call.id))
        backwards.append(message)
    return tuple(reversed(backwards))


def _run(trial: _Trial, bench: Bench) -> list[str]:
    """Each command's output, or none if the commands do not give the reference."""
    blobs = MemoryBlobs(bench.blobs)
    start = apply_changes(load_tree(trial.start, blobs), trial.inputs)
    final = apply_changes(start, trial.files)
    with bench.open(start if trial.edit else final, blobs) as sandbox:
        try:
            outputs = [_output(sandbox, command, _COMMAND_SECONDS) for command in trial.edit]
            if trial.edit and not _left(sandbox.snapshot(blobs), final, trial.files):
                if not trial.then:
                    return []
                # The tests still have something to say, though the edit stays without an output.
                outputs = [""] * len(outputs)
                sandbox.reset()
                sandbox.put(trial.files, blobs)
            return outputs + [_output(sandbox, command, TEST_SECONDS) for command in trial.then]
        except (SandboxWrecked, WorkspaceOversized):
            return []


def _left(found: Tree, final: Tree, changes: Changes) -> bool:
    return all(found.get(path) == final[path] for path in changes if path in final)


def _output(sandbox: Sandbox, command: str, seconds: float) -> str:
    return describe_result(sandbox.execute(command, timeout=seconds), seconds)

"""Runs a reference trajectory's commands again, and compares what they leave with its files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from weave.agents.contract import AgentLimits
from weave.agents.dialects import describe_result
from weave.blobs import MemoryBlobs
from weave.episode import Sandboxes
from weave.messages import Message, ToolCall
from weave.sandbox.contract import SandboxWrecked, WorkspaceOversized
from weave.suite.suite import Target
from weave.tree import Entry, Tree, apply_changes, changes_between, parents

MAX_PATHS_SHOWN = 5


@dataclass(frozen=True)
class Replay:
    """How a replay differed from the record."""

    problems: tuple[str, ...] = ()
    unlike_outputs: tuple[int, ...] = ()
    """The commands, counted from 1, that printed something else. Times and listings often do."""


def why_not_replayed(target: Target) -> str | None:
    """The reason that a task's trajectory cannot be run again, if there is one."""
    reference = target.task.reference
    calls = [call for message in reference.messages for call in message.tool_calls]
    if target.environment.native:
        return "proved by its own verifier instead"
    if not reference.replayable:
        return "recorded elsewhere"
    if reference.files and not reference.messages:
        return "derived from its files"
    if not calls or not target.environment.sandbox:
        return "runs no command"
    return None if all(map(_is_shell, calls)) else "uses other tools than the shell"


def replay(target: Target, start: Tree, sandboxes: Sandboxes) -> Replay:
    """Run the trajectory, if it can be. As for an agent, a command that fails ends nothing."""
    if why_not_replayed(target):
        return Replay()
    steps = list(_steps(target.task.reference.messages))
    timeout = AgentLimits().command_seconds
    blobs = MemoryBlobs(target.suite.blobs)
    unlike, last_failure = [], ""
    with sandboxes.open(target, start, blobs) as sandbox:
        try:
            for number, (command, recorded) in enumerate(steps, start=1):
                result = sandbox.execute(command, timeout=timeout)
                described = describe_result(result, timeout).strip()
                if recorded is not None and recorded not in (result.output.strip(), described):
                    unlike.append(number)
                    if result.exit_code:
                        last_failure = f" Command {number} failed: {described[-300:]}"
            final = sandbox.snapshot(blobs)
        except (SandboxWrecked, WorkspaceOversized) as error:
            return Replay((f"the trajectory wrecks its sandbox when replayed. {error}",))
    differences = _differences(apply_changes(start, target.task.reference.files), final)
    return Replay((_problem(differences) + last_failure,) if differences else (), tuple(unlike))


def _is_shell(call: ToolCall) -> bool:
    return call.name == "bash" and isinstance(call.arguments.get("command"), str)


def _steps(messages: Sequence[Message]) -> Iterator[tuple[str, str | None]]:
    """Each command with its recorded output, which follows it by id or else in order."""
    for position, message in enumerate(messages):
        following = messages[position + 1 : position + 1 + len(message.tool_calls)]
        outputs = [each for each in following if each.role == "tool"]
        for index, call in enumerate(message.tool_calls):
            named = [each for each in outputs if call.id and each.tool_call_id == call.id]
            found = named or outputs[index:]
            yield str(call.arguments["command"]), found[0].content.strip() if found else None


def _differences(expected: Tree, final: Tree) -> list[str]:
    folders = {parent for path in final for parent in parents(path)}
    return [
        f"{path} {_difference(expected.get(path), entry)}"
        for path, entry in changes_between(expected, final).items()
        if not _is_incidental(path, expected.get(path), entry, folders)
    ]


def _is_incidental(path: str, wanted: Entry | None, found: Entry | None, folders: set[str]) -> bool:
    """An emptied folder and Python's cache are no part of the work."""
    if wanted is None:
        return found is not None and (found.kind == "folder" or "__pycache__" in path.split("/"))
    return wanted.kind == "folder" and path in folders


def _difference(wanted: Entry | None, found: Entry | None) -> str:
    if wanted is None:
        return "is left over"
    if found is None:
        return "is missing"
    return "differs" if wanted.kind == found.kind else f"is of kind {found.kind}, not {wanted.kind}"


def _problem(differences: list[str]) -> str:
    shown = differences[:MAX_PATHS_SHOWN]
    if len(differences) > len(shown):
        shown.append(f"and {len(differences) - len(shown)} more")
    return (
        f"the trajectory, replayed, does not give the reference files: {', '.join(shown)}. "
        "Correct one of the two, or set `replayable: false` in a reference recorded elsewhere."
    )

"""A benchmark's solution as a trajectory, for memories to ingest."""

import threading
from dataclasses import replace
from functools import partial

from weave.agents import describe_result
from weave.episode import Sandboxes, SetupFailed, retried, run_solution
from weave.messages import Message, ToolCall
from weave.progress import Progress
from weave.sandbox import CommandResult, Network
from weave.suite import Imported, Reference, Suite, Target, Task, core_targets
from weave.threads import run_jobs
from weave.tokens import cut_middle

MAX_SHOWN_CHARACTERS = 200_000

_CALL = "call_1"


def solution_reference(command: str) -> Reference:
    """One command, whose output is left empty until it has been observed."""
    call = ToolCall(arguments={"command": cut_middle(command, MAX_SHOWN_CHARACTERS)}, id=_CALL)
    messages = (
        Message(role="assistant", tool_calls=(call,)),
        Message(role="tool", tool_call_id=_CALL),
    )
    return Reference(messages=messages, replayable=False)


def observe_solutions(imported: Imported, network: Network, workers: int) -> Imported:
    """Run each solution in Docker, and put what it printed into its trajectory."""
    suite = imported.suite
    targets = [target for target in core_targets(suite) if target.task.reference.messages]
    ended: dict[tuple[str, str], CommandResult | None] = {}
    stop = threading.Event()
    with Sandboxes("docker", None, network) as sandboxes:
        sandboxes.prepare(targets)
        with Progress("observe", len(targets), shown=True) as progress:

            def finished(target: Target, result: CommandResult | None) -> None:
                ended[target.address] = result
                progress.advance(errors=result is None)

            work = partial(retried, partial(_run_solution, sandboxes), stop)
            run_jobs(work, targets, finished, workers=workers, stop=stop)
    streams = []
    for stream in suite.streams:
        tasks = (_observed(task, ended.get((stream.participant, task.id))) for task in stream.tasks)
        streams.append(stream.model_copy(update={"tasks": tuple(tasks)}))
    failed = sorted("/".join(name) for name, each in ended.items() if not each or each.exit_code)
    note = f"{len(failed)} solutions or their setups failed, such as {''.join(failed[:1])}."
    notes = (f"{note} `weave validate` shows why.",) if failed else ()
    observed = Suite(suite.header, streams, suite.blobs)
    return replace(imported, suite=observed, notes=(*imported.notes, *notes))


def _run_solution(sandboxes: Sandboxes, target: Target) -> CommandResult | None:
    try:
        return run_solution(target, sandboxes)
    except SetupFailed:
        return None


def _observed(task: Task, result: CommandResult | None) -> Task:
    native = task.environment.native if task.environment else None
    if result is None or native is None or native.solution is None:
        return task
    output = describe_result(result, native.solution.seconds).replace("\0", "")
    call, answer = task.reference.messages
    messages = (call, answer.model_copy(update={"content": output}))
    reference = task.reference.model_copy(update={"messages": messages})
    return task.model_copy(update={"reference": reference})

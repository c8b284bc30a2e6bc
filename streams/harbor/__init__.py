"""Imports Harbor tasks: a multi-step task is a stream, and so is a folder of tasks."""

from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from streams.harbor.compose import with_compose_file
from streams.harbor.config import read_config
from streams.harbor.layout import CONFIG_FILE, name_of, source_folder, task_groups
from streams.harbor.support import unsupported
from streams.harbor.tasks import FIRST_TIME, read_tasks
from streams.solutions import observe_solutions
from streams.wording import some_of
from weave.blobs import MemoryBlobs
from weave.episode import offline_notes, read_network
from weave.errors import InputError
from weave.reading import parse
from weave.suite import SUITE_FORMAT, Imported, Stream, Suite, SuiteHeader, Task, core_targets

__all__ = ["import_tasks"]

_NO_START = "an earlier step has no solution to start from"
_NAMED_IN_A_NOTE = 10


def import_tasks(
    source: str,
    *,
    reward: Annotated[str | None, "The number in reward.json that counts."] = None,
    observe: Annotated[bool, "Run each solution in Docker, and keep its real output."] = False,
    network: Annotated[str, "With --observe: none, build or open."] = "none",
    workers: Annotated[int, "With --observe: jobs at once."] = 4,
) -> Imported:
    """Make a suite of a task's folder, or of a folder of them. Only `observe` needs Docker."""
    allowed, root, blobs = read_network(network), source_folder(source), MemoryBlobs()
    streams: defaultdict[str, list[Task]] = defaultdict(list)
    dropped: defaultdict[str, list[str]] = defaultdict(list)
    groups = task_groups(root)
    for group, folders in groups.items():
        for folder in folders:
            config, name = read_config(folder / CONFIG_FILE), name_of(folder)
            names = [f"{name}/{step.name}" for step in config.steps] or [name]
            config, reason = with_compose_file(folder, config)
            reason = reason or unsupported(config)
            tasks = [] if reason else list(read_tasks(folder, config, reward, blobs))
            if lost := names[len(tasks) :]:
                dropped[reason or _NO_START] += lost
            if tasks:
                alone = name if len(groups) == 1 and name != group else f"{group}/{name}"
                streams[alone if config.steps and folder != root else group] += tasks
    notes = [
        f"Left out, since {reason}: {some_of(names, _NAMED_IN_A_NOTE)}"
        for reason, names in dropped.items()
    ]
    if not streams:
        raise InputError("\n".join([f"No task in {root} can be run by Weave.", *notes]))
    suite = Suite(_header(root), [_stream(root, *each) for each in streams.items()], blobs)
    counts = {reason: len(names) for reason, names in dropped.items()}
    imported = Imported(suite, counts, notes=(*notes, *_advice(suite)))
    return observe_solutions(imported, allowed, workers) if observe else imported


def _stream(root: Path, participant: str, tasks: list[Task]) -> Stream:
    """Harbor has no dates, so the tasks are an hour apart."""
    timed = [
        task.model_copy(update={"at": FIRST_TIME + timedelta(hours=position)})
        for position, task in enumerate(tasks)
    ]
    return parse(Stream, {"participant": participant, "tasks": timed}, str(root))


def _header(root: Path) -> SuiteHeader:
    fields = {
        "format": SUITE_FORMAT,
        "name": f"harbor-{name_of(root)}"[:200],
        "description": "Harbor tasks, scored by their own verifiers. Their times are made up.",
    }
    return parse(SuiteHeader, fields, str(root))


def _advice(suite: Suite) -> list[str]:
    tasks = [task for stream in suite.streams for task in stream.tasks]
    unsolved = sum(not task.reference.messages for task in tasks)
    lacking = f"{unsolved} tasks have no solution: a memory gets only their instructions."
    return [
        *([lacking] if unsolved else []),
        *offline_notes(core_targets(suite), "none"),
        "Prove the suite with `weave validate` before a run. A build that downloads anything "
        "needs --network build.",
    ]

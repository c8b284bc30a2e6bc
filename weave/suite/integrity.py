"""Faults in a stream that no single field shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from weave.blobs import Blobs, MemoryBlobs
from weave.errors import InputError
from weave.fragments import holds_fragment
from weave.plugins import suggestion
from weave.reading.problems import Problem
from weave.reading.yaml_file import Place
from weave.suite.schema import Criterion, Environment, Preference, Requirement, Stream, Task
from weave.tree import Changes, Tree, apply_changes, load_tree, size_problem


def stream_problems(stream: Stream, blobs: Blobs) -> Iterator[Problem]:
    """Duplicate ids, wrong links, preferences that cannot apply, and impossible workspaces."""
    if not stream.tasks:
        yield Problem(("tasks",), "a stream needs a task. Add one.")
    yield from _duplicate_ids(stream.tasks, ("tasks",))
    positions = {task.id: at for at, task in reversed(list(enumerate(stream.tasks)))}
    for position, task in enumerate(stream.tasks):
        yield from _link_problems(stream, position, positions)
        yield from _criteria_problems(task, ("tasks", position, "criteria"))
        for index, criterion in enumerate(task.criteria):
            place = ("tasks", position, "criteria", index)
            yield from _source_problems(criterion, place, positions, position)
        yield from _probe_problems(stream, position, positions)
        yield from environment_problems(task.environment, blobs, ("tasks", position))
    yield from _pair_problems(stream)
    yield from _preference_problems(stream, positions)
    yield from _workspace_problems(stream, _RememberedSizes(blobs))


def environment_problems(
    environment: Environment | None, blobs: Blobs, place: Place = ()
) -> Iterator[Problem]:
    """Trees that it names, and that cannot be read."""
    for name in environment.trees if environment else ():
        try:
            for entry in load_tree(name, blobs).values():
                if entry.blob:
                    blobs.size(entry.blob)
        except InputError as error:
            yield Problem((*place, "environment"), str(error))


def _no_such_task(name: str, positions: dict[str, int]) -> str:
    hint = suggestion(name, list(positions)) or " Correct the id, or remove it."
    return f"this stream has no task {name!r}.{hint}"


def _link_problems(stream: Stream, position: int, positions: dict[str, int]) -> Iterator[Problem]:
    task = stream.tasks[position]
    for key, names in (("depends_on", task.depends_on), ("history", task.history or ())):
        seen: set[str] = set()
        for index, name in enumerate(names):
            place = ("tasks", position, key, index)
            if name not in positions:
                yield Problem(place, _no_such_task(name, positions))
            elif positions[name] >= position:
                yield Problem(place, f"{name!r} is not an earlier task. Move it up, or unlink it.")
            elif name in seen:
                yield Problem(place, f"{name!r} is listed twice. Remove one.")
            elif key == "depends_on" and not _in_history(stream.tasks[positions[name]], task):
                yield Problem(place, f"no memory would see {name!r}. List it under `history`.")
            seen.add(name)


def _in_history(earlier: Task, task: Task) -> bool:
    return earlier.ingest if task.history is None else earlier.id in task.history


def _criteria_problems(task: Task, place: Place) -> Iterator[Problem]:
    if task.criteria and all(criterion.guard for criterion in task.criteria):
        yield Problem(place, "guards can only lose points. Add a criterion that earns some.")
    yield from _duplicate_ids(task.criteria, place)


def _duplicate_ids(
    items: Sequence[Task | Criterion | Preference], place: Place
) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for index, item in enumerate(items):
        if item.id and first.setdefault(item.id, index) != index:
            yield Problem((*place, index, "id"), f"duplicate id {item.id!r}. Rename one.")


def _source_problems(
    requirement: Requirement, place: Place, positions: dict[str, int], before: int
) -> Iterator[Problem]:
    for index, fact in enumerate(requirement.needs):
        at = (*place, "needs", index, "source")
        if fact.source and fact.source not in positions:
            yield Problem(at, _no_such_task(fact.source, positions))
        elif fact.source and positions[fact.source] >= before:
            yield Problem(
                at, f"{fact.source!r} comes too late to be recalled. Name an earlier task."
            )


def _probe_problems(stream: Stream, position: int, positions: dict[str, int]) -> Iterator[Problem]:
    task = stream.tasks[position]
    for index, probe in enumerate(task.probes):
        place = ("tasks", position, "probes", index)
        if probe.id in positions:
            yield Problem((*place, "id"), f"a task has the id {probe.id!r} too. Rename the probe.")
        if any(other.kind == probe.kind for other in task.probes[:index]):
            yield Problem((*place, "kind"), "a task has one probe of each kind. Move this one.")
        if not holds_fragment(probe.bait, probe.cue):
            yield Problem((*place, "cue"), "the cue must stand in the bait. Copy it from there.")
        at = positions.get(probe.before or "", position)
        if probe.before and not (at < position and _in_history(stream.tasks[at], task)):
            yield Problem((*place, "before"), "expected a task of this one's history. Name one.")
        if probe.kind == "superseded" and not probe.before:
            yield Problem(place, "add `before`, with the task whose decision replaced the bait.")


def _pair_problems(stream: Stream) -> Iterator[Problem]:
    sizes = Counter(task.pair for task in stream.tasks)
    for position, task in enumerate(stream.tasks):
        if task.pair and (sizes[task.pair] != 2 or not task.core):
            message = f"a pair is two core tasks. Give exactly two the pair {task.pair!r}."
            yield Problem(("tasks", position, "pair"), message)


def _preference_problems(stream: Stream, positions: dict[str, int]) -> Iterator[Problem]:
    tags = sorted({tag for task in stream.tasks for tag in task.tags})
    yield from _duplicate_ids(stream.preferences, ("preferences",))
    for index, preference in enumerate(stream.preferences):
        place = ("preferences", index)
        yield from _source_problems(preference, place, positions, len(stream.tasks))
        for key, name in (("since", preference.since), ("until", preference.until)):
            if name is not None and name not in positions:
                yield Problem((*place, key), _no_such_task(name, positions))
        since, until = positions.get(preference.since or ""), positions.get(preference.until or "")
        if since is not None and until is not None and until <= since:
            yield Problem((*place, "until"), "this must be a later task than `since`. Swap them.")
        for tag in preference.applies_to:
            if tag not in tags:
                hint = suggestion(tag, tags) or " Tag a task with it, or remove it."
                yield Problem((*place, "applies_to"), f"no task has the tag {tag!r}.{hint}")


def _workspace_problems(stream: Stream, blobs: Blobs) -> Iterator[Problem]:
    state: Tree = {}
    for position, task in enumerate(stream.tasks):
        place = ("tasks", position)
        try:
            if task.start:
                state = load_tree(task.start, blobs)
            for keys, changes in (
                (("inputs",), task.inputs),
                (("reference", "files"), task.reference.files),
            ):
                yield from _deletion_problems(state, changes, (*place, *keys))
                state = apply_changes(state, changes)
                if problem := size_problem(state, blobs):
                    yield Problem((*place, *keys), f"the workspace {problem}. Make it smaller.")
                    return
        except InputError as error:
            yield Problem((*place, "start"), str(error))
            return


def _deletion_problems(state: Tree, changes: Changes, place: Place) -> Iterator[Problem]:
    for path, entry in changes.items():
        if entry is None and path not in state and not any(p.startswith(f"{path}/") for p in state):
            message = 'null deletes a file, but this one is not there. For an empty file, write "".'
            yield Problem((*place, path), message)


class _RememberedSizes(MemoryBlobs):
    """Most files stay the same from task to task, so each is looked up once."""

    def __init__(self, blobs: Blobs) -> None:
        super().__init__(blobs)
        self._size = cache(blobs.size)

    def size(self, name: str) -> int:
        return self._size(name)

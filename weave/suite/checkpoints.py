"""The files that each task starts from."""

from collections.abc import Iterator

from weave.blobs import Blobs
from weave.suite.schema import Stream, Task
from weave.tree import Tree, apply_changes, load_tree


def checkpoints(stream: Stream, blobs: Blobs) -> Iterator[tuple[Task, Tree]]:
    """Each task with its start: the reference state before it, or its own tree, plus its inputs."""
    state: Tree = {}
    for task in stream.tasks:
        if task.start:
            state = load_tree(task.start, blobs)
        state = apply_changes(state, task.inputs)
        yield task, state
        state = apply_changes(state, task.reference.files)

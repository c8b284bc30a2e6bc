"""A whole suite, and the targets in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from weave.blobs import Blobs
from weave.errors import InputError
from weave.experience import Experience
from weave.hashing import canonical_json
from weave.suite.checkpoints import checkpoints
from weave.suite.experiences import experiences
from weave.suite.preference_timeline import PreferenceTimeline
from weave.suite.schema import (
    Environment,
    Preference,
    Probe,
    Requirement,
    Stream,
    SuiteHeader,
    Task,
)
from weave.tree import Tree, tree_blobs


class Suite:
    """Participants' streams of tasks, with the files that they need. Made by `load_suite`."""

    def __init__(
        self,
        header: SuiteHeader,
        streams: Iterable[Stream],
        blobs: Blobs,
        check_files: Tree | None = None,
    ) -> None:
        self.header = header
        self.streams = tuple(sorted(streams, key=lambda stream: stream.participant))
        self.blobs = blobs
        self.check_files = dict(check_files or {})
        self._timelines: dict[str, PreferenceTimeline] = {}
        self._experiences: dict[str, tuple[Stream, Mapping[str, Experience]]] = {}

    def __repr__(self) -> str:
        tasks = sum(len(stream.tasks) for stream in self.streams)
        return f"<Suite {self.name!r}: {len(self.streams)} participants, {tasks} tasks>"

    @property
    def name(self) -> str:
        """The name that its author gave it."""
        return self.header.name

    @cached_property
    def digest(self) -> str:
        """A hash of all its content, however the files spell it."""
        return self._hash(needs=True)

    @cached_property
    def scored_digest(self) -> str:
        """A hash that leaves out `needs`, which no score depends on, for comparing runs."""
        return self._hash(needs=False)

    def _hash(self, *, needs: bool) -> str:
        """Equals `digest(header, streams, check_files)`, but holds one task's JSON at a time."""
        hashed = sha256(b"[%s,[" % canonical_json(self.header))
        left_out = {"__all__": set() if needs else {"needs"}}
        for number, stream in enumerate(self.streams):
            own = _spelled(stream, {"tasks": True, "preferences": left_out})
            # The keys are sorted, and `tasks` is the last.
            hashed.update(b'%s%s,"tasks":[' % (b"," * bool(number), own.removesuffix(b"}")))
            for position, task in enumerate(stream.tasks):
                hashed.update(b"," * bool(position) + _spelled(task, {"criteria": left_out}))
            hashed.update(b"]}")
        hashed.update(b"],%s]" % canonical_json(self.check_files))
        return hashed.hexdigest()

    def experiences(self, stream: Stream) -> Mapping[str, Experience]:
        """Each task of a stream as a memory is given it, by id."""
        known = self._experiences.get(stream.participant)
        if known is None or known[0] is not stream:
            known = self._experiences[stream.participant] = stream, experiences(stream, self.blobs)
        return known[1]

    def info(self) -> dict[str, object]:
        """Counts and facts, as `weave info --json` prints them."""
        tasks = [task for stream in self.streams for task in stream.tasks]
        criteria = [criterion for task in tasks if task.core for criterion in task.criteria]
        return {
            "name": self.name,
            "description": self.header.description,
            "license": self.header.license,
            "synthetic": self.header.synthetic,
            "participants": len(self.streams),
            "tasks": len(tasks),
            "core_tasks": sum(task.core for task in tasks),
            "linked_core_tasks": sum(task.core and bool(task.depends_on) for task in tasks),
            "links": sum(len(task.depends_on) for task in tasks),
            "checked_criteria": sum(criterion.check is not None for criterion in criteria),
            "judged_criteria": sum(criterion.check is None for criterion in criteria),
            "preferences": sum(len(stream.preferences) for stream in self.streams),
            "probes": sum(len(task.probes) for task in tasks if task.core),
            "tools": list(self.header.tools),
            "digest": self.digest,
        }


def _spelled(part: Stream | Task, exclude: Any) -> bytes:
    plain = part.model_dump(mode="json", exclude_defaults=True, by_alias=True, exclude=exclude)
    return canonical_json(plain)


@dataclass(frozen=True, eq=False)
class Target:
    """A task in its place in a stream."""

    suite: Suite
    """The suite that it is in."""
    stream: Stream
    """Its participant's stream."""
    position: int
    """Its place in that stream, from 0."""

    @property
    def task(self) -> Task:
        """The task itself, with the keys of the suite format."""
        return self.stream.tasks[self.position]

    @property
    def participant(self) -> str:
        """Whose task it is."""
        return self.stream.participant

    @property
    def address(self) -> tuple[str, str]:
        """Participant and task id, which together are unique in a suite."""
        return self.participant, self.task.id

    @property
    def environment(self) -> Environment:
        """Where it is done: its own environment, or else the suite's."""
        return self.task.environment or self.suite.header.environment

    @property
    def deliverable(self) -> str:
        """What is graded: `files`, `reply` or `both`."""
        reference = self.task.reference
        only_talk = not self.environment.sandbox or (reference.messages and not reference.files)
        return self.task.deliverable or ("reply" if only_talk else "files")

    @property
    def requirements(self) -> tuple[Requirement, ...]:
        """Its criteria, and then the preferences that apply to it."""
        return (*self.task.criteria, *self.preferences)

    @property
    def has_solution(self) -> bool:
        """Whether the suite knows how to do it: by reference files, or a benchmark's solution."""
        native = self.environment.native
        return bool(self.task.reference.files or (native and native.solution))

    def probe(self, kind: str | None) -> Probe | None:
        """Its probe of that kind, if it has one."""
        return next((probe for probe in self.task.probes if probe.kind == kind), None)

    def link_shares(self, cited: Iterable[str]) -> tuple[float | None, float | None]:
        """The percentage of its links that are cited, and of the cited tasks that are links."""
        links, sources = set(self.task.depends_on), set(cited)
        found = 100 * len(links & sources)
        return (
            found / len(links) if links else None,
            found / len(sources) if links and sources else None,
        )

    @cached_property
    def history(self) -> tuple[Task, ...]:
        """The earlier tasks that a memory may know of, earliest first."""
        earlier = self.stream.tasks[: self.position]
        if self.task.history is None:
            return tuple(task for task in earlier if task.ingest)
        named = set(self.task.history)
        return tuple(task for task in earlier if task.id in named)

    @cached_property
    def preferences(self) -> tuple[Preference, ...]:
        """The participant's preferences that apply to this task."""
        timeline = self.suite._timelines.get(self.participant)
        if timeline is None or timeline.stream is not self.stream:
            timeline = self.suite._timelines[self.participant] = PreferenceTimeline(self.stream)
        return timeline.applying_at(self.position)


def core_targets(suite: Suite) -> list[Target]:
    """Every task that is scored, stream by stream."""
    return [
        Target(suite, stream, position)
        for stream in suite.streams
        for position, task in enumerate(stream.tasks)
        if task.core
    ]


def with_starts(targets: Sequence[Target]) -> Iterator[tuple[Target, Tree]]:
    """Each target with the files that it starts from. Each stream is walked once, in order."""
    chosen = {target.address: target for target in targets}
    for one in {target.participant: target for target in targets}.values():
        for task, start in checkpoints(one.stream, one.suite.blobs):
            if target := chosen.get((one.participant, task.id)):
                yield target, start


def used_blobs(suite: Suite) -> set[str]:
    """The name of every blob that a suite refers to."""
    names = {entry.blob for entry in suite.check_files.values()}
    for stream in suite.streams:
        for task in stream.tasks:
            entries = [*task.inputs.values(), *task.reference.files.values()]
            names.update(entry.blob for entry in entries if entry)
    return (names | stored_tree_blobs(suite)) - {""}


def stored_tree_blobs(suite: Suite) -> set[str]:
    """Every blob of the trees that a suite names by their hash."""
    trees = [name for stream in suite.streams for task in stream.tasks for name in task.trees]
    folders: set[str] = set()
    return {
        blob
        for name in (*suite.header.environment.trees, *trees)
        for blob in tree_blobs(name, suite.blobs, folders)
    }


def require_targets(suite: Suite) -> list[Target]:
    """The core targets, of which there must be some."""
    targets = core_targets(suite)
    if not targets:
        raise InputError(f"Suite {suite.name!r} has no core task. Give a task `core: true`.")
    return targets

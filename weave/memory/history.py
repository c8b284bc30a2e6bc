"""What a memory has been through on its way to each target, as chains of steps."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from weave.experience import Experience, Query
from weave.hashing import digest
from weave.suite.experiences import query_for
from weave.suite.schema import Stream
from weave.suite.suite import Suite, Target


@dataclass(frozen=True)
class Question:
    """A recall for one task."""

    task: str
    query: Query


@dataclass(frozen=True)
class LeftBy:
    """A memory's folder as an episode left it, in a closed loop."""

    tree: str


Event = Experience | Question | LeftBy


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One event, and all that came before it. Two histories share the steps of a common start."""

    before: "Step | None" = None
    event: Event | None = None
    mark: str = ""
    """A hash of the event."""
    learnt: str = ""
    """A hash of all that has been ingested by now."""
    lived: str = ""
    """The same with the questions, for a memory that a recall changes."""

    def then(self, event: Event, mark: str = "") -> "Step":
        mark = mark or _mark(event)
        learnt = self.learnt if isinstance(event, Question) else digest(self.learnt, mark)
        return Step(self, event, mark, learnt, digest(self.lived, mark))

    def back(self) -> Iterator["Step"]:
        """This step and the earlier ones, latest first."""
        step = self
        while step.before:
            yield step
            step = step.before

    def rewritten(self, change: Callable[[Event], Iterable[Event]]) -> "Step":
        """The history in which each event is replaced by those that `change` gives for it."""
        new = START
        for step in reversed(list(self.back())):
            assert step.event is not None
            for event in change(step.event):
                new = new.then(event, step.mark if event is step.event else "")
        return new


START = Step()


@dataclass
class _Walk:
    number: int
    last: Step = START
    ingested: list[str] = field(default_factory=list)


class History:
    """One participant's steps to every target, selected or not.

    Most streams are one walk, on which the history only grows. A target with a `history` of its
    own may start another.
    """

    def __init__(self, suite: Suite, stream: Stream) -> None:
        self.experiences: Mapping[str, Experience] = suite.experiences(stream)
        self._marks = {name: _mark(each) for name, each in self.experiences.items()}
        self._places: dict[str, tuple[int, Step]] = {}
        walks: list[_Walk] = []
        for position, task in enumerate(stream.tasks):
            if task.core:
                wanted = [earlier.id for earlier in Target(suite, stream, position).history]
                walk = _walk_towards(wanted, walks)
                for name in wanted[len(walk.ingested) :]:
                    walk.last = walk.last.then(self.experiences[name], self._marks[name])
                walk.ingested = wanted
                walk.last = walk.last.then(Question(task.id, query_for(task)))
                self._places[task.id] = walk.number, walk.last

    @cached_property
    def digest(self) -> str:
        """A hash of all the experiences."""
        return digest(self._marks)

    def walk(self, target: Target) -> int:
        """The number of the walk that passes a target."""
        return self._places[target.task.id][0]

    def question(self, target: Target) -> Step:
        """The step at which a memory is asked about a target."""
        return self._places[target.task.id][1]


def _walk_towards(wanted: list[str], walks: list[_Walk]) -> _Walk:
    on_the_way = [walk for walk in walks if wanted[: len(walk.ingested)] == walk.ingested]
    if not on_the_way:
        walks.append(_Walk(len(walks)))
    return max(on_the_way, key=lambda walk: len(walk.ingested), default=walks[-1])


def _mark(event: Event) -> str:
    if isinstance(event, Experience):
        return digest(event.id, event.time, event.instruction, event.messages)
    return digest(event)

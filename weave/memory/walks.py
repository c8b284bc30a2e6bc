"""Orders a participant's targets so that each distinct history is ingested once."""

from dataclasses import dataclass, field

from weave.experience import Experience, Query
from weave.hashing import digest
from weave.suite.experiences import experiences, query_for
from weave.suite.schema import Stream
from weave.suite.suite import Suite, Target


@dataclass(frozen=True)
class Step:
    """Ingest some more tasks, and then recall for a target."""

    ingest: tuple[Experience, ...]
    target: Target
    query: Query
    history: str
    """A hash of all that has been ingested by now."""


@dataclass
class Walk:
    """The life of one memory: a history that only grows."""

    number: int
    steps: list[Step] = field(default_factory=list)
    ingested: list[str] = field(default_factory=list)
    history: str = ""


@dataclass(frozen=True)
class Past:
    """One participant's experiences, and walks over every core task, selected or not."""

    experiences: dict[str, Experience]
    walks: list[Walk]
    digest: str
    """A hash of all the experiences."""


def experience_digest(experience: Experience) -> str:
    """A hash of all that a memory sees of one task."""
    return digest(experience.id, experience.time, experience.instruction, experience.messages)


def lay_out_past(suite: Suite, stream: Stream) -> Past:
    """Most streams are one walk. A target with its own `history` may start another."""
    known = experiences(stream, suite.blobs)
    hashes = {name: experience_digest(each) for name, each in known.items()}
    walks: list[Walk] = []
    for position, task in enumerate(stream.tasks):
        if not task.core:
            continue
        target = Target(suite, stream, position)
        wanted = [earlier.id for earlier in target.history]
        on_the_way = [walk for walk in walks if wanted[: len(walk.ingested)] == walk.ingested]
        if not on_the_way:
            walks.append(Walk(len(walks)))
        walk = max(on_the_way, key=lambda walk: len(walk.ingested), default=walks[-1])
        new = wanted[len(walk.ingested) :]
        walk.ingested += new
        for name in new:
            walk.history = digest(walk.history, hashes[name])
        ingest = tuple(known[name] for name in new)
        walk.steps.append(Step(ingest, target, query_for(task), walk.history))
    return Past(known, walks, digest(hashes))

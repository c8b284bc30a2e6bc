"""The checks, in the order in which they share three instances. Each returns a cause or None."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from weave.experience import Recalled
from weave.memory.conformance.lessons import (
    CHINESE,
    OTHER_SERVER,
    PASSING_MARK,
    PASSING_QUERY,
    SERVER,
    SUPPLIER,
    Lesson,
    long_lesson,
)
from weave.memory.conformance.subjects import Subject, Subjects, Untried

_PASSING_RECALLS = 3
_GARBLED = ("\ufffd", "???", "\\u9752", "\\xe9", "青".encode().decode("latin-1"))


@dataclass(frozen=True)
class Check:
    """One demand on a memory, and what to do if it is not met."""

    name: str
    find_fault: Callable[[Subjects], str | None]
    fix: str


def _holds(recalled: Sequence[Recalled], mark: str) -> bool:
    return any(mark.casefold() in item.text.casefold() for item in recalled)


def _missing(lesson: Lesson, recalled: Sequence[Recalled]) -> str | None:
    if _holds(recalled, lesson.mark):
        return None
    got = f"{len(recalled)} items, first {recalled[0].text[:80]!r}" if recalled else "nothing"
    return f"asked {lesson.query.instruction!r}, it gave no {lesson.mark!r} but {got}"


def _knows(subject: Subject, lesson: Lesson) -> bool:
    return _holds(subject.recall(lesson.query), lesson.mark)


def _empty_history(subjects: Subjects) -> None:
    subjects.get("first").recall(SERVER.query)


def _recalls(subjects: Subjects) -> str | None:
    first = subjects.get("first")
    first.ingest(SERVER.experience)
    first.ingest(SUPPLIER.experience)
    # A run asks for this at every target, and an error here would end the stream.
    first.state()
    return _missing(SERVER, first.recall(SERVER.query))


def _unchanged(subjects: Subjects) -> str | None:
    if subjects.spec.declares("recall_changes_state"):
        raise Untried("it declares recall_changes_state")
    if subjects.is_folder:
        raise Untried("each episode gets a copy, which is thrown away")
    first = subjects.get("first")
    before, stored = first.recall(SERVER.query), first.state().stored
    for _ in range(_PASSING_RECALLS):
        first.recall(PASSING_QUERY)
    if first.recall(SERVER.query) != before:
        return "the same question got another answer, with only recalls in between"
    if first.state().stored != stored:
        return "count_stored() changed, with only recalls in between"
    if _holds(first.recall(SUPPLIER.query), PASSING_MARK):
        return "a word from an earlier query came back in a recall"
    return None


def _participants(subjects: Subjects) -> str | None:
    first, second = subjects.get("first"), subjects.get("second")
    second.ingest(OTHER_SERVER.experience)
    if _knows(second, SERVER) or _knows(first, OTHER_SERVER):
        return "of two instances alive at once, one recalled what only the other was given"
    return None


def _chinese(subjects: Subjects) -> str | None:
    second = subjects.get("second")
    second.ingest(CHINESE.experience)
    recalled = second.recall(CHINESE.query)
    if garbled := next((each for each in _GARBLED if _holds(recalled, each)), None):
        return f"the text came back garbled, with {garbled!r} in it"
    return _missing(CHINESE, recalled)


def _long(subjects: Subjects) -> str | None:
    second, lesson = subjects.get("second"), long_lesson()
    second.ingest(lesson.experience)
    recalled = second.recall(lesson.query)
    # A fair summary of so much may leave out any one name.
    if subjects.is_folder or any(lesson.experience.id in item.sources for item in recalled):
        return None
    return _missing(lesson, recalled)


def _runs(subjects: Subjects) -> str | None:
    subjects.close()
    later = subjects.get("later")
    if _knows(later, SERVER) or _knows(later, OTHER_SERVER):
        return "a new instance recalled what one that is now closed was given"
    return None


def _citations(subjects: Subjects) -> str | None:
    if not any(subject.ingested for subject in subjects.built):
        raise Untried("nothing was ingested")
    cited = sorted({source for subject in subjects.built for source in subject.false_citations})
    return f"it cited {cited[:3]}, which that instance was never given" if cited else None


def _closes(subjects: Subjects) -> str | None:
    subjects.close()
    for subject in subjects.built:
        if subject.host.close_failure:
            return str(subject.host.close_failure)
    left = subjects.processes_left()
    return f"it left running {', '.join(left)}" if left else None


CHECKS = (
    Check(
        "takes an empty history",
        _empty_history,
        "Make sure that it starts, and return [] from recall() while nothing is stored.",
    ),
    Check(
        "recalls what it was given",
        _recalls,
        "Make an experience searchable before ingest() returns, and keep its names and numbers.",
    ),
    Check(
        "recall changes nothing",
        _unchanged,
        "Change state in ingest() only and use no chance or clock in recall(), "
        "or set recall_changes_state = True.",
    ),
    Check(
        "isolates participants",
        _participants,
        "Keep state on self or in context.folder, and give an outside store a random name.",
    ),
    Check(
        "takes Chinese text",
        _chinese,
        "Read and write UTF-8, and do not rely on spaces to find words.",
    ),
    Check(
        "takes a 200K-token trajectory",
        _long,
        "Work through experience.chunks(), since no model takes it whole.",
    ),
    Check(
        "isolates runs",
        _runs,
        "Keep files in context.folder, and give an outside store a random name.",
    ),
    Check(
        "cites only what it ingested",
        _citations,
        "Put only experience.id in Recalled.sources, or leave it empty.",
    ),
    Check(
        "closes cleanly",
        _closes,
        "Have close() end what the memory started, and return without raising.",
    ),
)

"""Lines a participant's tasks up as a stream, with preferences, links and gold snippets."""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap

from streams.reconstruction.preferences import Support, preference_of, supported_habits
from streams.reconstruction.tasks import Composed
from streams.reconstruction.text.edits import Edit, lines_only_in
from streams.reconstruction.workspace_evidence import WorkspaceEvidence
from weave.suite import Fact, Preference, Stream, Suite, holds_fragment

MAX_CORRECTED_LINKS = 3
MIN_SNIPPET_CHARACTERS = 12
MAX_SNIPPET_CHARACTERS = 200


def link_stream(participant: str, own: Sequence[Composed], suite: Suite) -> Stream:
    """Each link has a reason: a wish, a habit, corrected text, or the last work on such a file."""
    known = suite.experiences(stream_of(participant, own))
    positions = {composed.task.id: at for at, composed in enumerate(own)}
    workspace = WorkspaceEvidence(suite.blobs)
    preferences: dict[str, Preference] = {}
    trail = _Trail()

    def quotable(at: int, line: str) -> str:
        snippet = _snippet(line)
        is_long = len(snippet) >= MIN_SNIPPET_CHARACTERS
        return snippet if is_long and holds_fragment(known[own[at].task.id].text, snippet) else ""

    def held_to(support: Support, composed: Composed) -> Preference:
        piece, line = composed.draft.piece, quotable(support.position, support.line)
        is_near = not line or holds_fragment(composed.task.instruction, line)
        if is_near or workspace.shows(piece, support.habit) or workspace.holds(piece, line):
            return preference_of(support.habit, None)
        source = own[support.position].task.id
        return preference_of(support.habit, Fact(value=(line,), source=source))

    for composed, supports in zip(own, supported_habits(own), strict=True):
        if composed.task.core:
            repeated = composed.draft.repeated
            said = [(positions[at], quote) for each in repeated for at, quote in each.said.items()]
            evidence = said or list(_evidence(composed, supports, trail))
            held = [each.preference for each in repeated]
            held += [held_to(support, composed) for support in supports]
            composed.update(
                depends_on=tuple(own[at].task.id for at in sorted({at for at, _ in evidence})),
                snippets=tuple(dict.fromkeys(filter(None, starmap(quotable, evidence)))),
                tags=(*composed.task.tags, *(tag for each in held for tag in each.applies_to)),
            )
            preferences |= {each.id: each for each in held}
        trail.add(composed)
    return stream_of(participant, own, tuple(preferences.values()))


def stream_of(
    participant: str, own: Sequence[Composed], preferences: tuple[Preference, ...] = ()
) -> Stream:
    """The tasks as they now stand."""
    tasks = tuple(composed.task for composed in own)
    return Stream(participant=participant, preferences=preferences, tasks=tasks)


class _Trail:
    """Which of the participant's tasks last wrote each line, and last changed each path."""

    def __init__(self) -> None:
        self.lines: dict[tuple[str, str], int] = {}
        self.paths: dict[str, int] = {}
        self.series: dict[str, int] = {}
        self._count = 0

    def add(self, composed: Composed) -> None:
        for edit in composed.draft.edits:
            for line in lines_only_in(edit.after, edit.before):
                self.lines[edit.name, line] = self._count
        for path in composed.draft.piece.changes:
            self.paths[path] = self.series[_series(path)] = self._count
        self._count += 1


def _evidence(
    composed: Composed, supports: Sequence[Support], trail: _Trail
) -> Iterator[tuple[int, str]]:
    """Earlier positions, each with the line that matters there, if one does."""
    yield from ((each.position, each.line) for each in supports)
    corrected = dict(pair for edit in composed.draft.edits for pair in _corrected(edit, trail))
    yield from sorted(corrected.items())[-MAX_CORRECTED_LINKS:]
    paths = composed.draft.piece.changes
    same = [trail.paths[path] for path in paths if path in trail.paths]
    alike = [trail.series[name] for name in map(_series, paths) if name in trail.series]
    if same or (alike and not supports):
        yield max(same or alike), ""


def _corrected(edit: Edit, trail: _Trail) -> Iterator[tuple[int, str]]:
    for line in lines_only_in(edit.before, edit.after):
        at = trail.lines.get((edit.old_path or "", line))
        if at is not None and len(line) >= MIN_SNIPPET_CHARACTERS:
            yield at, line


def _series(path: str) -> str:
    """minutes/2026-01-05.md and minutes/2026-01-12.md are of one series."""
    return re.sub(r"\d+", "#", path)


def _snippet(line: str) -> str:
    line = line.strip()
    # Cut short, a number would be another number.
    return (
        line
        if len(line) <= MAX_SNIPPET_CHARACTERS
        else line[:MAX_SNIPPET_CHARACTERS].rstrip("0123456789 ")
    )

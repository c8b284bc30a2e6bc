"""Lines a participant's tasks up as a stream, with preferences, links and gold snippets."""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap

from streams.reconstruction.drafts import Draft
from streams.reconstruction.preferences import Support, preference_of, supported_habits
from streams.reconstruction.text.edits import Edit, lines_only_in
from streams.reconstruction.workspace_evidence import WorkspaceEvidence
from weave.suite import Fact, Preference, Stream, Suite, holds_fragment

MAX_CORRECTED_LINKS = 3
MIN_SNIPPET_CHARACTERS = 12
MAX_SNIPPET_CHARACTERS = 200


def link_stream(participant: str, own: Sequence[Draft], suite: Suite) -> Stream:
    """Link each target to the source of a wish, a habit, a corrected line or a similar file."""
    known = suite.experiences(stream_of(participant, own))
    positions = {draft.task.id: at for at, draft in enumerate(own)}
    workspace = WorkspaceEvidence(suite.blobs)
    preferences: dict[str, Preference] = {}
    trail = _Trail()

    def quotable(at: int, line: str) -> str:
        snippet = _snippet(line)
        is_long = len(snippet) >= MIN_SNIPPET_CHARACTERS
        return snippet if is_long and holds_fragment(known[own[at].task.id].text, snippet) else ""

    def held_to(support: Support, draft: Draft) -> Preference:
        piece, line = draft.piece, quotable(support.position, support.line)
        is_near = not line or holds_fragment(draft.task.instruction, line)
        if is_near or workspace.shows(piece, support.habit) or workspace.holds(piece, line):
            return preference_of(support.habit, None)
        source = own[support.position].task.id
        return preference_of(support.habit, Fact(value=(line,), source=source))

    for position, (draft, supports) in enumerate(zip(own, supported_habits(own), strict=True)):
        if draft.task.core:
            repeated = draft.repeated
            said = [(positions[at], quote) for each in repeated for at, quote in each.said.items()]
            evidence = said or list(_evidence(draft, supports, trail))
            held = [each.preference for each in repeated]
            held += [held_to(support, draft) for support in supports]
            draft.update(
                depends_on=tuple(own[at].task.id for at in sorted({at for at, _ in evidence})),
                snippets=tuple(dict.fromkeys(filter(None, starmap(quotable, evidence)))),
                tags=(*draft.task.tags, *(tag for each in held for tag in each.applies_to)),
            )
            preferences |= {each.id: each for each in held}
        trail.add(position, draft)
    return stream_of(participant, own, tuple(preferences.values()))


def stream_of(
    participant: str, own: Sequence[Draft], preferences: tuple[Preference, ...] = ()
) -> Stream:
    """Make a stream of the drafts' tasks as they now stand."""
    tasks = tuple(draft.task for draft in own)
    return Stream(participant=participant, preferences=preferences, tasks=tasks)


class _Trail:
    """Which of the participant's tasks last wrote each line, and last changed each path."""

    def __init__(self) -> None:
        self.lines: dict[tuple[str, str], int] = {}
        self.paths: dict[str, int] = {}
        self.series: dict[str, int] = {}

    def add(self, position: int, draft: Draft) -> None:
        for edit in draft.edits:
            for line in lines_only_in(edit.after, edit.before):
                self.lines[edit.name, line] = position
        for path in draft.piece.changes:
            self.paths[path] = self.series[_series(path)] = position


def _evidence(
    draft: Draft, supports: Sequence[Support], trail: _Trail
) -> Iterator[tuple[int, str]]:
    """The positions of the earlier tasks to link to, each with a line to quote if it has one."""
    yield from ((each.position, each.line) for each in supports)
    corrected = dict(pair for edit in draft.edits for pair in _corrected(edit, trail))
    yield from sorted(corrected.items())[-MAX_CORRECTED_LINKS:]
    paths = draft.piece.changes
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
    if len(line := line.strip()) <= MAX_SNIPPET_CHARACTERS:
        return line
    # A number that was cut short would be another number.
    return line[:MAX_SNIPPET_CHARACTERS].rstrip("0123456789 ")

"""Turns habits into preferences, for the targets whose history supports them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from streams.reconstruction.habits import Habit, Showing, find_habits, section_of
from streams.reconstruction.instruction import added_notes
from streams.reconstruction.tasks import Composed
from weave.suite import Fact, Preference, holds_fragment

MIN_SUPPORT = 2
RECENT_OCCASIONS = 5
MIN_SHARE = 0.6


@dataclass(frozen=True)
class Support:
    """A habit that a target is held to, and the latest earlier task that shows it."""

    habit: Habit
    position: int
    line: str


def supported_habits(stream: Sequence[Composed]) -> list[list[Support]]:
    """For each of one participant's tasks. Only what came before a task counts as support."""
    occasions: list[tuple[int, Showing]] = []
    supports: list[list[Support]] = []
    for position, composed in enumerate(stream):
        edits = [
            edit for edit in composed.draft.edits if edit.name in composed.task.reference.files
        ]
        # A correction takes its place and form from the text that it replaces.
        is_occasion = any(edit.style == "code" or added_notes(edit) for edit in edits)
        # What an agent wrote on request shows the agent's habits, not the person's.
        is_occasion &= not composed.draft.piece.instruction
        showing = find_habits(edits if is_occasion else [])
        habits = _not_given_away(showing, composed) if composed.task.core else []
        supports.append([found for habit in habits if (found := _support(habit, occasions))])
        if showing.paths:
            occasions.append((position, showing))
    return supports


def preference_of(habit: Habit, needs: Fact | None) -> Preference:
    """`needs` is the earlier line that shows it, where the workspace does not."""
    name = f"{habit.id}-{needs.source}" if needs else habit.id
    return Preference(
        id=name,
        text=habit.text,
        check=habit.check,
        applies_to=(f"habit-{name}",),
        evidence="history" if needs else "workspace",
        needs=(needs,) if needs else (),
    )


def _not_given_away(showing: Showing, composed: Composed) -> list[Habit]:
    """Leaves out what pasting the notes would meet, and a heading that the request names."""
    pasted = [
        replace(edit, after=f"{edit.before}\n{added_notes(edit)}")
        if edit.style == "prose"
        else edit
        for edit in composed.noted
    ]
    free = find_habits(pasted).shown if showing.shown else {}
    is_dictated = not composed.noted or any(edit.style == "code" for edit in composed.noted)
    return [
        habit
        for habit in showing.shown
        if habit not in free
        and not holds_fragment(composed.request, section_of(habit) or "")
        and not (is_dictated and showing.shown[habit].strip() in composed.task.instruction)
    ]


def _support(habit: Habit, occasions: Sequence[tuple[int, Showing]]) -> Support | None:
    recent = []
    for position, showing in reversed(occasions):
        is_decided = habit in showing.shown or habit.id in showing.broken
        is_occasion = any(re.search(habit.paths, path) for path in showing.paths)
        if is_decided or (is_occasion and not habit.conditional):
            recent.append((position, showing.shown.get(habit)))
            if len(recent) == RECENT_OCCASIONS:
                break
    kept = [Support(habit, position, line) for position, line in recent if line is not None]
    return kept[0] if len(kept) >= max(MIN_SUPPORT, MIN_SHARE * len(recent)) else None

"""Turns habits into preferences, for the targets whose history supports them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from streams.reconstruction.drafts import Draft
from streams.reconstruction.habits import Habit, HabitsShown, find_habits
from streams.reconstruction.instruction import added_notes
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


def supported_habits(stream: Sequence[Draft]) -> list[list[Support]]:
    """List the habits that each of a participant's tasks is held to, by the work before it."""
    occasions: list[tuple[int, HabitsShown]] = []
    supports: list[list[Support]] = []
    for position, draft in enumerate(stream):
        edits = [edit for edit in draft.edits if edit.name in draft.task.reference.files]
        # A correction takes its place and form from the text that it replaces.
        is_occasion = any(edit.style == "code" or added_notes(edit) for edit in edits)
        # What an agent wrote on request shows the agent's habits, not the person's.
        is_occasion &= not draft.piece.instruction
        showing = find_habits(edits if is_occasion else [])
        habits = _not_given_away(showing, draft) if draft.task.core else []
        supports.append([found for habit in habits if (found := _support(habit, occasions))])
        if showing.paths:
            occasions.append((position, showing))
    return supports


def preference_of(habit: Habit, needs: Fact | None) -> Preference:
    """If the workspace does not show the habit, the preference `needs` an earlier line."""
    name = f"{habit.id}-{needs.source}" if needs else habit.id
    return Preference(
        id=name,
        text=habit.text,
        check=habit.check,
        applies_to=(f"habit-{name}",),
        evidence="history" if needs else "workspace",
        needs=(needs,) if needs else (),
    )


def _not_given_away(showing: HabitsShown, draft: Draft) -> list[Habit]:
    """Leave out a habit that pasting the notes would meet, or whose heading the request names."""
    pasted = [
        replace(edit, after=f"{edit.before}\n{added_notes(edit)}")
        if edit.style == "prose"
        else edit
        for edit in draft.noted
    ]
    free = find_habits(pasted).shown if showing.shown else {}
    is_dictated = not draft.noted or any(edit.style == "code" for edit in draft.noted)
    return [
        habit
        for habit in showing.shown
        if habit not in free
        and not holds_fragment(draft.request, habit.heading or "")
        and not (is_dictated and showing.shown[habit].strip() in draft.task.instruction)
    ]


def _support(habit: Habit, occasions: Sequence[tuple[int, HabitsShown]]) -> Support | None:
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

"""Takes a repeated wish out of a target's instruction, and makes a preference of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from streams.reconstruction.criteria import call_script
from streams.reconstruction.drafts import Draft, Repeated
from streams.reconstruction.habits import Habit, find_habits, habit_named
from streams.reconstruction.text.clauses import clauses, is_bare, topic_of, without
from streams.reconstruction.text.uncommented import new_letters
from streams.reconstruction.wishes.wish import Wish
from streams.reconstruction.workspace_evidence import WorkspaceEvidence
from weave.hashing import digest
from weave.suite import Fact, Preference, holds_fragment

MIN_LETTERS = 10
MAX_LINKS = 3


def leave_out(wish: Wish, drafts: Sequence[Draft], workspace: WorkspaceEvidence) -> list[str]:
    """Cut the wish from each target that repeats it and whose work shows it. Returns their ids."""
    earlier: list[str] = []
    scored = []
    for draft in (each for each in drafts if each.piece.id in wish.quotes):
        if earlier and not draft.history_only and _is_shown(wish, draft) and _cut(wish, draft):
            links = dict.fromkeys([earlier[0], *earlier[1 - MAX_LINKS :]])
            preference = _preference(wish, _stands_in_workspace(wish, draft, workspace))
            draft.repeated.append(Repeated(preference, {at: wish.quotes[at][0] for at in links}))
            scored.append(draft.piece.id)
        earlier.append(draft.piece.id)
    return scored


def _habit(wish: Wish) -> Habit | None:
    return None if wish.file else habit_named(wish.text)


def _topic(wish: Wish) -> frozenset[str]:
    return topic_of(wish.file.rpartition("/")[2] if wish.file else wish.text)


def _is_shown(wish: Wish, draft: Draft) -> bool:
    """Whether the reference meets the wish's check. With no check, kept work is taken to."""
    if habit := _habit(wish):
        return habit in find_habits(draft.edits).shown
    given = draft.tests.files if draft.tests else {}
    return not wish.file or any(
        re.search(wish.paths, edit.name.lower())
        and edit.name not in given
        and new_letters(edit.name, edit.before if edit.old_path == edit.path else "", edit.after)
        >= MIN_LETTERS
        for edit in draft.edits
    )


def _cut(wish: Wish, draft: Draft) -> bool:
    """Nothing is cut if no task would be left, or if the rest would still give the wish away."""
    piece, topic = draft.piece, _topic(wish)
    quotes = [quote for each in wish.quotes.values() for quote in each]
    request = without(piece.instruction or "", quotes)
    edits = [e for e in draft.edits if not (wish.file and re.search(wish.paths, e.name.lower()))]
    if is_bare(request) or not edits or any(topic <= topic_of(each) for each in clauses(request)):
        return False
    telling = [each for each in clauses(piece.summary) if topic <= topic_of(each)]
    draft.piece = replace(piece, instruction=request, summary=without(piece.summary, telling))
    draft.edits = edits
    return True


def _wordings(wish: Wish) -> tuple[str, ...]:
    quotes = (quote for each in wish.quotes.values() for quote in each)
    return tuple({quote.casefold(): quote for quote in (*quotes, wish.text.rstrip("."))}.values())


def _stands_in_workspace(wish: Wish, draft: Draft, workspace: WorkspaceEvidence) -> bool:
    piece, habit = draft.piece, _habit(wish)
    return (
        workspace.instructs(piece, _topic(wish))
        or any(workspace.holds(piece, each) for each in _wordings(wish))
        or any(holds_fragment(piece.summary, each) for each in _wordings(wish))
        or bool(habit and workspace.shows(piece, habit))
    )


def _preference(wish: Wish, stands_in_workspace: bool) -> Preference:
    source = next(iter(wish.quotes))
    name = f"wish-{digest(wish.text)[:8]}{'-shown' * stands_in_workspace}"
    habit = _habit(wish)
    check = habit.check if habit else None
    if wish.file:
        check = call_script("wrote.sh", wish.paths, str(MIN_LETTERS))
    preference = Preference(
        id=name,
        text=f"The work keeps to a wish that was made before: “{wish.text}”",
        applies_to=(name,),
        since=source,
        repeated=True,
        evidence="workspace" if stands_in_workspace else "history",
        needs=() if stands_in_workspace else (Fact(value=_wordings(wish), source=source),),
    )
    return preference.model_copy(update={"check": check})

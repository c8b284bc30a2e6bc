"""A piece's criteria, as calls of the scripts in `checks/`."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from typing import TypeVar

from streams.reconstruction.text.edits import Edit
from streams.reconstruction.text.facts import Facts, find_facts
from streams.reconstruction.text.uncommented import changed_words, words_in
from weave.blobs import Blobs
from weave.suite import Criterion
from weave.tree import Changes, Entry, Tree

TOOLS = ("awk", "find")

# Six divides among one, two or three checks, and leaves a removal a quarter of the score.
_FACTS_WEIGHT = 6
_OUTDATED_WEIGHT = 2
_TERMS_WEIGHT = 2
_MAX_TERMS_CRITERIA = 4
_MAX_TERMS = 40
_MAX_WORDS_OF_A_SHORT_REQUEST = 100
_SPELLED_OUT = re.compile(r'`[^`\n]+`|"[^"\n]+"|“[^”\n]+”|\b\w*?(?:[a-z][A-Z]|_)\w*')
_Item = TypeVar("_Item")
_Check = tuple[str, str]
"""A sentence, and the command that decides it."""


def check_files(blobs: Blobs) -> dict[str, Entry]:
    """The scripts that the criteria call."""
    # A checkout may have given them CRLF endings, which a shell takes as part of each command.
    return {
        script.name: Entry("executable", blobs.put(script.read_bytes().replace(b"\r\n", b"\n")))
        for script in (files("streams.reconstruction") / "checks").iterdir()
        if script.name.endswith(".sh")
    }


def criteria_of_notes(edits: list[Edit]) -> list[Criterion]:
    """Make at most three criteria, which hold the work to the notes of its instruction."""
    facts = find_facts(edits)
    gone = list(_outdated(edits, facts))
    outdated = [_criterion("outdated", gone, _OUTDATED_WEIGHT)] if gone else []
    count = 3 - len(outdated)
    new = [(file.edit, file.new) for file in facts if file.new]
    if len(new) == 1:
        # One file's facts are shared among the criteria, whereas several files are shared whole.
        new = [(edit, tuple(share)) for edit, own in new for share in _shares(own, count)]
    checks = [
        (f"{edit.name} holds, in any format: {_quoted(own)}.", _call_facts("present", edit, own))
        for edit, own in new
    ]
    return [*_shared("facts", checks, count, _FACTS_WEIGHT), *outdated]


def criteria_of_terms(request: str, edits: list[Edit]) -> list[Criterion]:
    """Check as much of an open request as a rule can: its files, and the words that it gives."""
    asked = _terms(request)
    checks = [check for edit in edits for check in _file_checks(edit, asked)]
    return _shared("terms", checks, _MAX_TERMS_CRITERIA, _TERMS_WEIGHT)


def guards(
    noted: list[Edit], start: Tree, changes: Changes | None, weight: float
) -> list[Criterion]:
    """Each guard weighs as much as all the rest, since lost work undoes the gain.

    Without `changes`, the agent may edit any file.
    """
    made = []
    if kept := [edit for edit in noted if edit.old_path and edit.path]:
        names = ", ".join(edit.name for edit in kept)
        text = f"Apart from what is outdated, no earlier text is lost from {names}."
        made.append(("kept", text, _all(map(_call_kept, kept))))
    if changes and not start.keys() <= changes.keys():
        check = call_script("untouched.sh", *(path for path in changes if path in start))
        made.append(("untouched", "No other file is changed or deleted.", check))
    return [
        Criterion(id=name, text=text, check=check, weight=weight, guard=True)
        for name, text, check in made
    ]


def call_script(script: str, *arguments: str) -> str:
    """A check that runs one of the scripts in `checks/`."""
    return f'sh "$WEAVE_CHECKS/{script}" {shlex.join(arguments)}'.rstrip(" ")


def _terms(request: str) -> set[str]:
    """A long request shares words with any work by chance, so only its names and quotes count."""
    words = words_in(request)
    if len(words) <= _MAX_WORDS_OF_A_SHORT_REQUEST:
        return set(words)
    spelled = words_in(" ".join(_SPELLED_OUT.findall(request)))
    return {word for word in spelled if re.search("[a-z]", word)}


def _file_checks(edit: Edit, asked: set[str]) -> Iterator[_Check]:
    """A change to comments alone is left to the judge."""
    if edit.old_path and edit.old_path != edit.path:
        text = f"{edit.old_path} is {f'now {edit.path}' if edit.path else 'gone'}."
        yield text, " && ".join(_is_moved(edit))
    elif (gained := changed_words(edit.name, edit.before, edit.after)) is not None:
        words = [word for word in gained if len(word) > 2 or word[-1].isdigit()]
        words.sort(key=lambda word: -abs(gained[word]))
        given = [word for word in words if word in asked and gained[word] > 0]
        old = set(words_in(edit.before)) if given else set()
        given = [word for word in given if word not in old][:_MAX_TERMS]
        # Where the request names nothing new, the work need only touch what the reference did.
        needed = len(given) if len(given) <= 2 else (len(given) + 1) // 2
        needed = needed or min(1, len(words))
        terms = [f"{'+' if gained[w] > 0 else '-'}{w}" for w in given or words[:_MAX_TERMS]]
        gains = f", and gains {needed} of: {_quoted(given)}" if given else ""
        text = f"{edit.name} changes in more than its comments{gains}."
        yield text, call_script("edited.sh", edit.name, str(needed), *terms)


def _outdated(edits: list[Edit], facts: list[Facts]) -> Iterator[_Check]:
    for file in (file for file in facts if file.outdated):
        text = f"{file.edit.name} no longer holds: {_quoted(file.outdated)}."
        yield text, _call_facts("absent", file.edit, file.outdated)
    for edit in edits:
        if edit.old_path and edit.old_path != edit.path:
            moved = f" {edit.path} stands in its place." if edit.path else ""
            yield f"The file {edit.old_path} is gone.{moved}", _all(_is_moved(edit))


def _is_moved(edit: Edit) -> Iterator[str]:
    yield f"[ ! -f {shlex.quote(f'./{edit.old_path}')} ]"
    if edit.path:
        yield f"[ -f {shlex.quote(f'./{edit.path}')} ]"


def _call_facts(wanted: str, edit: Edit, facts: Sequence[str]) -> str:
    return call_script("facts.sh", wanted, edit.folding, edit.name, *facts)


def _call_kept(edit: Edit) -> str:
    ranges = (f"{first}-{last}" for first, last in edit.replaced)
    return call_script("kept.sh", edit.folding, edit.old_path or "", edit.name, *ranges)


def _shared(name: str, checks: Sequence[_Check], count: int, weight: float) -> list[Criterion]:
    """Share the checks, and the weight, among at most `count` criteria."""
    shares = dict(enumerate(_shares(checks, count) if checks else [], 1))
    return [_criterion(f"{name}-{at}", share, weight / len(shares)) for at, share in shares.items()]


def _criterion(name: str, checks: Sequence[_Check], weight: float) -> Criterion:
    text, check = " ".join(text for text, _ in checks), _all(call for _, call in checks)
    return Criterion(id=name, text=text, check=check, weight=weight, evidence="instruction")


def _shares(items: Sequence[_Item], count: int) -> list[Sequence[_Item]]:
    count = min(count, len(items))
    ends = [len(items) * number // count for number in range(count + 1)]
    return [items[start:end] for start, end in pairwise(ends)]


def _all(commands: Iterable[str]) -> str:
    return " &&\n".join(commands)


def _quoted(facts: Sequence[str]) -> str:
    return ", ".join(f"“{fact}”" for fact in facts)

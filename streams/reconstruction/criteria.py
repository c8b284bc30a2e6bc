"""A piece's criteria, as calls of the scripts in `checks/`."""

import re
import shlex
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from typing import TypeVar

from streams.reconstruction.text.edits import Edit
from streams.reconstruction.text.facts import Facts
from streams.reconstruction.text.words import changed_words, words_in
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


def check_files(blobs: Blobs) -> dict[str, Entry]:
    """The scripts that the criteria call."""
    # A checkout may have given them CRLF endings, which a shell takes as part of each command.
    return {
        script.name: Entry("executable", blobs.put(script.read_bytes().replace(b"\r\n", b"\n")))
        for script in (files("streams.reconstruction") / "checks").iterdir()
        if script.name.endswith(".sh")
    }


def criteria_of_notes(edits: list[Edit], facts: list[Facts]) -> list[Criterion]:
    """At most three, which hold the work to its notes."""
    outdated = _outdated(edits, facts)
    return [*_arrived(facts, checks=3 - len(outdated)), *outdated]


def criteria_of_terms(request: str, edits: list[Edit]) -> list[Criterion]:
    """As much of an open request as a rule can check: its files, and the words that it gives."""
    asked = _terms(request)
    checks = [check for edit in edits for check in _file_checks(edit, asked)]
    shares = _shares(checks, _MAX_TERMS_CRITERIA) if checks else []
    return [
        Criterion(
            id=f"terms-{number}",
            text=" ".join(text for text, _ in share),
            check=_all([call for _, call in share]),
            weight=_TERMS_WEIGHT / len(shares),
            evidence="instruction",
        )
        for number, share in enumerate(shares, 1)
    ]


def _terms(request: str) -> set[str]:
    """A long request shares words with any work by chance, so only its names and quotes count."""
    words = words_in(request)
    if len(words) <= _MAX_WORDS_OF_A_SHORT_REQUEST:
        return set(words)
    spelled = words_in(" ".join(_SPELLED_OUT.findall(request)))
    return {word for word in spelled if re.search("[a-z]", word)}


def _file_checks(edit: Edit, asked: set[str]) -> Iterator[tuple[str, str]]:
    """Each as a sentence and a command. A change to comments alone is left to the judge."""
    if edit.old_path and edit.old_path != edit.path:
        moved = f" && [ -f {shlex.quote(f'./{edit.path}')} ]" if edit.path else ""
        text = f"{edit.old_path} is {f'now {edit.path}' if edit.path else 'gone'}."
        yield text, f"[ ! -f {shlex.quote(f'./{edit.old_path}')} ]{moved}"
    elif (gained := changed_words(edit.before, edit.after)) is not None:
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


def guards(
    noted: list[Edit], start: Tree, changes: Changes | None, weight: float
) -> list[Criterion]:
    """Each weighs as much as all the rest, since lost work undoes the gain.

    Without `changes`, the agent may edit any file.
    """
    return [*_kept(noted, weight), *(_untouched(start, changes, weight) if changes else ())]


def call_script(script: str, *arguments: str) -> str:
    """A check that runs one of the scripts in `checks/`."""
    return f'sh "$WEAVE_CHECKS/{script}" {shlex.join(arguments)}'.rstrip(" ")


def _all(commands: list[str]) -> str:
    return " &&\n".join(commands)


def _shares(items: Sequence[_Item], count: int) -> list[Sequence[_Item]]:
    count = min(count, len(items))
    ends = [len(items) * number // count for number in range(count + 1)]
    return [items[ends[number] : ends[number + 1]] for number in range(count)]


def _quoted(facts: Sequence[str]) -> str:
    return ", ".join(f"“{fact}”" for fact in facts)


def _arrived(facts: list[Facts], checks: int) -> list[Criterion]:
    """One file's facts are shared out among the checks; several files are shared out whole."""
    by_file = [[(file.edit, fact) for fact in file.new] for file in facts if file.new]
    if not by_file:
        return []
    units = by_file if len(by_file) > 1 else [[pair] for pair in by_file[0]]
    shares = _shares(units, checks)
    criteria = []
    for number, share in enumerate(shares, 1):
        pairs = [pair for unit in share for pair in unit]
        wanted = [
            (edit, [fact for _, fact in group])
            for edit, group in groupby(pairs, key=lambda pair: pair[0])
        ]
        texts = [f"{edit.name} holds, in any format: {_quoted(new)}." for edit, new in wanted]
        calls = [
            call_script("facts.sh", "present", edit.folding, edit.name, *new)
            for edit, new in wanted
        ]
        criteria.append(
            Criterion(
                id=f"facts-{number}",
                text=" ".join(texts),
                check=_all(calls),
                weight=_FACTS_WEIGHT / len(shares),
                evidence="instruction",
            )
        )
    return criteria


def _outdated(edits: list[Edit], facts: list[Facts]) -> list[Criterion]:
    texts = []
    calls = []
    for file in facts:
        if file.outdated:
            edit = file.edit
            texts.append(f"{edit.name} no longer holds: {_quoted(file.outdated)}.")
            calls.append(call_script("facts.sh", "absent", edit.folding, edit.name, *file.outdated))
    for edit in edits:
        if edit.old_path and edit.old_path != edit.path:
            texts.append(f"The file {edit.old_path} is gone.")
            calls.append(f"[ ! -f {shlex.quote(f'./{edit.old_path}')} ]")
            if edit.path:
                texts.append(f"{edit.path} stands in its place.")
                calls.append(f"[ -f {shlex.quote(f'./{edit.path}')} ]")
    if not calls:
        return []
    criterion = Criterion(
        id="outdated",
        text=" ".join(texts),
        check=_all(calls),
        weight=_OUTDATED_WEIGHT,
        evidence="instruction",
    )
    return [criterion]


def _kept(edits: list[Edit], weight: float) -> list[Criterion]:
    names = []
    calls = []
    for edit in edits:
        if edit.old_path and edit.path:
            ranges = (f"{first}-{last}" for first, last in edit.replaced)
            names.append(edit.path)
            calls.append(call_script("kept.sh", edit.folding, edit.old_path, edit.path, *ranges))
    if not calls:
        return []
    text = f"Apart from what is outdated, no earlier text is lost from {', '.join(names)}."
    return [Criterion(id="kept", text=text, check=_all(calls), weight=weight, guard=True)]


def _untouched(start: Tree, changes: Changes, weight: float) -> list[Criterion]:
    if start.keys() <= changes.keys():
        return []
    check = call_script("untouched.sh", *(path for path in changes if path in start))
    text = "No other file is changed or deleted."
    return [Criterion(id="untouched", text=text, check=check, weight=weight, guard=True)]

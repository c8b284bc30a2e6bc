"""Runs the project's tests before and after each change to code, to find those that it mends."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypedDict

from streams.reconstruction.criteria import call_script, check_files
from streams.reconstruction.drafts import Draft, Tests
from streams.reconstruction.execution.environment import TEST_SECONDS
from streams.reconstruction.execution.runner import Runner
from streams.wording import some_of
from weave.blobs import Blobs
from weave.errors import InputError
from weave.sandbox import READ_ONLY_FOLDER, SandboxWrecked
from weave.suite import Criterion
from weave.tree import Changes, Entry, apply_changes, load_tree, store_tree

# `tests.sh` gives this pattern to awk, so it must mean the same there.
_TEST_PATHS = (
    "(^|/)(tests?|specs?|__tests__|testdata)/"
    "|(^|/)(test_[^/]*|tests?[.][a-z]+|conftest[.]py|[^/]*[._](test|spec)[.][a-z]+)$"
)
_WHOLE_COMMAND = "exit status 0"
_OUTPUT_BYTES = 16 * 2**20
_TESTS_WEIGHT = 6
_NAMED_IN_A_CRITERION = 5


class _Run(TypedDict):
    passed: list[str]
    ending: str
    finished: bool


def testable(drafts: Iterable[Draft]) -> list[Draft]:
    """The targets that change code other than tests."""
    return [
        draft
        for draft in drafts
        if not draft.history_only
        and any(e.style == "code" and not re.search(_TEST_PATHS, e.name) for e in draft.edits)
    ]


def find_tests(drafts: Sequence[Draft], command: str, runner: Runner) -> str:
    """Fill in `tests` where some fail before the change and pass after it. Says how it went."""
    scripts = {f"checks/{name}": entry for name, entry in check_files(runner.blobs).items()}
    jobs = [(command, tree, scripts) for draft in drafts for tree in _states(draft, runner.blobs)]
    # A run in which nothing passes is not kept, since the user may yet install a missing tool.
    runs: list[_Run] = runner.run_each(
        "test", lambda job: _run(*job, runner), jobs, is_final=lambda run: bool(run["passed"])
    )
    if runs and not any(run["passed"] for run in runs):
        raise InputError(
            f"--test-command: `{command}` passed no test at any point of the history. It ran in "
            f"{runner.kind}, with no network, and last ended:\n{runs[-1]['ending']}\n"
            "Correct it, or give what it needs with --image or --dockerfile."
        )
    slow = 0
    for draft, before, after in zip(drafts, runs[::2], runs[1::2], strict=True):
        if before["finished"] and after["finished"]:
            draft.tests = _compare(command, _test_files(draft), before["passed"], after["passed"])
        else:
            slow += 1
    tested = sum(draft.tests is not None for draft in drafts)
    said = f"{tested} of {len(drafts)} changes to code make a failing test pass."
    return said + (f" In {slow}, the tests did not end within {TEST_SECONDS} s." if slow else "")


def number_tests(drafts: Iterable[Draft]) -> dict[str, int]:
    """One list serves every task, each of which names its tests by ranges of lines."""
    found = [draft.tests for draft in drafts if draft.tests]
    names = (name for tests in found for name in (*tests.pass_to_pass, *tests.fail_to_pass))
    return {name: number for number, name in enumerate(dict.fromkeys(names), 1)}


def files_of_tests(numbers: Mapping[str, int], blobs: Blobs) -> dict[str, Entry]:
    """What `tests.sh` reads."""
    texts = {"test-names": "\n".join(numbers), "test-paths": _TEST_PATHS} if numbers else {}
    return {name: Entry("file", blobs.put(f"{text}\n".encode())) for name, text in texts.items()}


def criteria_of_tests(tests: Tests, numbers: Mapping[str, int], others: float) -> list[Criterion]:
    """`others` is the weight of the task's other criteria, which a broken test also undoes."""

    def check(names: Iterable[str]) -> str:
        return call_script("tests.sh", tests.command, *_ranges(numbers[name] for name in names))

    criteria = [
        Criterion(
            id="fail-to-pass",
            text=f"These tests pass: {some_of(tests.fail_to_pass, _NAMED_IN_A_CRITERION)}.",
            check=check(tests.fail_to_pass),
            weight=_TESTS_WEIGHT,
            evidence="workspace",
        )
    ]
    if tests.pass_to_pass:
        guard = Criterion(
            id="pass-to-pass",
            text="The tests that passed at the start still pass.",
            check=check(tests.pass_to_pass),
            weight=_TESTS_WEIGHT + others,
            guard=True,
        )
        criteria.append(guard)
    return criteria


def _test_files(draft: Draft) -> Changes:
    changes = draft.piece.changes
    return {path: entry for path, entry in changes.items() if re.search(_TEST_PATHS, path)}


def _states(draft: Draft, blobs: Blobs) -> tuple[str, str]:
    """The old code with the new tests, and the new code with them."""
    start = load_tree(draft.piece.start, blobs)
    before = store_tree(apply_changes(start, _test_files(draft)), blobs)
    return before, store_tree(apply_changes(start, draft.piece.changes), blobs)


def _run(command: str, tree: str, scripts: Mapping[str, Entry], runner: Runner) -> _Run:
    with runner.open(load_tree(tree, runner.blobs), runner.blobs, scripts) as sandbox:
        try:
            result = sandbox.execute(
                call_script("passed.sh", command),
                timeout=TEST_SECONDS,
                env={"WEAVE_CHECKS": f"{READ_ONLY_FOLDER}/checks"},
                shell="sh",
                output_bytes=_OUTPUT_BYTES,
            )
        except SandboxWrecked as error:
            return _Run(passed=[], ending=str(error), finished=False)
    lines = list(filter(None, result.output.split("\n")))
    ending = "\n".join(line[:200] for line in lines if line.startswith("\t"))
    if result.timed_out:
        return _Run(passed=[], ending=f"\t(stopped after {TEST_SECONDS} s)", finished=False)
    return _Run(passed=[line for line in lines if line[0] != "\t"], ending=ending, finished=True)


def _compare(command: str, files: Changes, before: list[str], after: list[str]) -> Tests | None:
    # The exit status stands in for the names only where the output gives none.
    names = sorted(set(after) - {_WHOLE_COMMAND}) or after
    passing = set(before)
    mended = tuple(name for name in names if name not in passing)
    kept = tuple(name for name in names if name in passing)
    return Tests(command, files, mended, kept) if mended else None


def _ranges(numbers: Iterable[int]) -> list[str]:
    runs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return [f"{span[0]}-{span[-1]}" for span in spans]

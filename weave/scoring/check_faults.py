"""Tells a check that could not run from one that ran and said no."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from weave.blobs import MemoryBlobs
from weave.episode import Sandboxes
from weave.sandbox import READ_ONLY_FOLDER
from weave.sandbox.program_names import MODULE, missing_in, named_in
from weave.scoring.checks import CheckResult, try_checks
from weave.scoring.work import Work
from weave.suite.suite import Suite, Target
from weave.tree import Entry, text_of

READS_REPLY = re.compile(f"WEAVE_REPLY|{READ_ONLY_FOLDER}/reply")

_SILENCING = re.compile(r"(?:&|\s2)>\s*/dev/null|>\s*/dev/null\s+2>&1")
_NEGATION = re.compile(r"(?:^|[\s;(])(?:!|-z)\s")
_CHECK_FILE = rf"{READ_ONLY_FOLDER}/checks/[^\s:\"]+"
_MALFORMED = re.compile(
    rf"^(?:(?:/bin/)?sh|{_CHECK_FILE}): (?:-c: )?(?:line )?(?:\d+: )?[Ss]yntax error"
    rf"|{_CHECK_FILE}: (?:not found|No such file|Permission denied|\[Errno 2\])"
    rf'|File "(?:<string>|<stdin>|{_CHECK_FILE})".*\n(?:    .*\n)*(?:Syntax|Indentation|Name)Error'
    r"|^(?:/bin/)?sh: (?:line )?(?:\d+: )?(?:\[\[|/(?:usr|bin|opt)/\S+): (?:not found|No such file)"
    r"|^(?:[ef]?grep|sed|[gm]?awk|find|diff|cmp|sort|head|tail|cut|wc|stat): (?:-e expression"
    r"|(?i:unrecognized|invalid|unknown) (?:option|predicate|regular|range|preceding)|Unmatched)",
    re.MULTILINE,
)
_OWN_TRACEBACK = re.compile(rf'(?m)^Traceback .*\n  File "(?:<string>|<stdin>|{_CHECK_FILE})"')
_DROPS_STATUS = re.compile(r"(?s)python.*(?:[|;]|\n.)|\$\(.*python")
_TESTS_STATUS = re.compile(r"(?:^|[\s;(])(?:!|if|until)\s+(?!\[|test\s)|\|\||\$\?")
_NAMED_CHECK_FILE = re.compile(r"""\$\{?WEAVE_CHECKS\}?"?/([\w./-]+)"?(?=[\s;|&)]|$)""")
_PLAIN_NO = re.compile(r"|AssertionError.*|.* differ: .*")


def try_on_reference(
    sandboxes: Sandboxes, target: Target, reference: Work, checks: Sequence[str]
) -> tuple[dict[str, CheckResult], dict[str, str]]:
    """Each check's result on the reference work, and the cause for each that is not trusted."""
    results = dict(zip(checks, try_checks(sandboxes, target, reference, checks), strict=True))
    faults = {}
    for check, result in (results | _with_errors(sandboxes, target, reference, results)).items():
        is_unmet = not results[check].met
        if lack := what_it_lacks(target, check, result):
            faults[check] = lack
        elif result.exit_code is None or _MALFORMED.search(result.output):
            faults[check] = result.reason
        elif not is_unmet and _hides_a_crash(check, result):
            faults[check] = f"It passes although it crashed. {result.reason}"
        elif is_unmet and (absent := _absent_check_files(target.suite, check)):
            faults[check] = f"The suite lacks the file checks/{absent[0]}."
        elif is_unmet and _should_pass(target, reference, check):
            # A reference may be imperfect, but a check of a misspelt path sees no work at all.
            (idle,) = try_checks(
                sandboxes, target, replace(reference, changes={}, reply=""), [check]
            )
            if idle == results[check] or not _is_plain_no(result):
                faults[check] = f"It fails on the reference too. {result.reason}"
    return results, faults


def what_it_lacks(target: Target, check: str, result: CheckResult) -> str | None:
    """What the check itself names and did not find, unless it is the agent's job to make it."""
    if missing := missing_in(result.output):
        missing &= named_in(f"{check}\n{support_code(target.suite)}")
    lacking = [name for name in sorted(missing) if not _is_asked_for(name, check, target)]
    return f"The sandbox lacks the {' and the '.join(lacking)}." if lacking else None


def own_checks(target: Target) -> dict[str, str]:
    """The check of each criterion and preference, with the text that it decides."""
    return {each.check: each.text for each in target.requirements if each.check}


@lru_cache(maxsize=4)
def support_code(suite: Suite) -> str:
    """The text of all of a suite's check files."""
    return "\n".join(text_of(entry, suite.blobs) or "" for entry in suite.check_files.values())


def _with_errors(
    sandboxes: Sandboxes, target: Target, reference: Work, results: dict[str, CheckResult]
) -> dict[str, CheckResult]:
    """Run the checks again whose errors may have gone to /dev/null, with those errors shown."""
    suite = target.suite
    doubtful = [
        check
        for check, result in results.items()
        if result.exit_code is not None and (not result.met or _NEGATION.search(check))
        if _SILENCING.search(check) or (not result.met and _SILENCING.search(support_code(suite)))
    ]
    if not doubtful:
        return {}
    blobs = MemoryBlobs(reference.blobs)
    files = {
        path: Entry(entry.kind, blobs.put(_SILENCING.sub(" ", text).encode()))
        for path, entry in suite.check_files.items()
        if (text := text_of(entry, suite.blobs))
    }
    checks = [_SILENCING.sub(" ", check) for check in doubtful]
    again = try_checks(sandboxes, target, replace(reference, blobs=blobs), checks, files)
    return dict(zip(doubtful, again, strict=True))


def _absent_check_files(suite: Suite, check: str) -> list[str]:
    """Some programs, such as `cmp -s`, do not say that a file is missing."""
    return [
        name
        for name in _NAMED_CHECK_FILE.findall(check)
        if not any(PurePosixPath(path).is_relative_to(name) for path in suite.check_files)
    ]


def _hides_a_crash(check: str, result: CheckResult) -> bool:
    """A pipe drops a program's exit status. A check that tests that status may want it to fail."""
    is_dropped = _DROPS_STATUS.search(check) and not _TESTS_STATUS.search(check)
    return bool(is_dropped and _OWN_TRACEBACK.search(result.output))


def _is_plain_no(result: CheckResult) -> bool:
    """Whether an unmet check ended as `test`, `cmp` or `assert` does, with no other complaint."""
    last_line = result.output.rpartition("\n")[2][:300]
    return result.exit_code == 1 and _PLAIN_NO.fullmatch(last_line) is not None


def _should_pass(target: Target, reference: Work, check: str) -> bool:
    """Whether the suite records the part of the work at which the check looks."""
    if check not in own_checks(target):
        return False
    if READS_REPLY.search(check) and not reference.delivers("reply"):
        return False
    parts = ("files", "reply") if target.deliverable == "both" else (target.deliverable,)
    return all(map(reference.delivers, parts))


def _is_asked_for(missing: str, check: str, target: Target) -> bool:
    name, instruction = missing.rpartition(" ")[2], target.task.instruction
    if not missing.startswith(MODULE):
        return "PATH=" in check and name in instruction
    places = "\n".join([instruction, *target.task.reference.files])
    is_code = re.search(r"\b(module|package)\b", instruction) and name in instruction
    return bool(is_code or re.search(rf"\b{name}(\.py\b|/)", places))

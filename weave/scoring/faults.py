"""Tells a check that could not run from one that ran and said no."""

import re
from functools import lru_cache

from weave.sandbox import READ_ONLY_FOLDER
from weave.sandbox.mentions import MODULE, missing_in, named_in
from weave.scoring.checks import CheckResult
from weave.suite.suite import Suite, Target
from weave.tree import text_of

SILENCING = re.compile(r"(?:&|\s2)>\s*/dev/null|>\s*/dev/null\s+2>&1")

_CHECK_FILE = rf"{READ_ONLY_FOLDER}/checks/[^\s:\"]+"
_MALFORMED = re.compile(
    rf"^(?:(?:/bin/)?sh|{_CHECK_FILE}): (?:-c: )?(?:line )?(?:\d+: )?[Ss]yntax error"
    rf"|{_CHECK_FILE}: (?:not found|No such file|Permission denied|\[Errno 2\])"
    rf'|File "(?:<string>|<stdin>|{_CHECK_FILE})".*\n(?:    .*\n)*(?:Syntax|Indentation|Name)Error',
    re.MULTILINE,
)
# The last line of a check that ran: nothing, a difference, or a file that the work lacks.
_PLAIN_NO = re.compile(
    r"|AssertionError.*|FileNotFoundError: .*: '[^/].*|.* differ: .*"
    r"|[^/]*(?:\w/[^/]*)*: No such file(?: or directory)?"
)


def why_it_cannot_run(target: Target, check: str, result: CheckResult) -> str | None:
    """From a check's result on work that is not the agent's."""
    if lack := what_it_lacks(target, check, result):
        return lack
    return result.reason if result.exit_code is None or _MALFORMED.search(result.output) else None


def what_it_lacks(target: Target, check: str, result: CheckResult) -> str | None:
    """What the check itself names and did not find, unless it is the agent's job to make it."""
    if missing := missing_in(result.output):
        missing &= named_in(f"{check}\n{support_code(target.suite)}")
    lacking = [name for name in sorted(missing) if not _is_asked_for(name, check, target)]
    return f"The sandbox lacks the {' and the '.join(lacking)}." if lacking else None


def is_plain_no(result: CheckResult) -> bool:
    """Whether an unmet check ended as `test` or `grep` does, with no other complaint."""
    last_line = result.output.rpartition("\n")[2]
    return result.exit_code in (1, 2) and _PLAIN_NO.fullmatch(last_line[-300:]) is not None


@lru_cache(maxsize=4)
def support_code(suite: Suite) -> str:
    """The text of all of a suite's check files."""
    return "\n".join(text_of(entry, suite.blobs) or "" for entry in suite.check_files.values())


def _is_asked_for(missing: str, check: str, target: Target) -> bool:
    name, instruction = missing.rpartition(" ")[2], target.task.instruction
    if not missing.startswith(MODULE):
        return "PATH=" in check and name in instruction
    places = "\n".join([instruction, *target.task.reference.files])
    is_code = re.search(r"\b(module|package)\b", instruction) and name in instruction
    return bool(is_code or re.search(rf"\b{name}(\.py\b|/)", places))

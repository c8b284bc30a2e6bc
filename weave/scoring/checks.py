"""Runs checks on a copy of the final workspace, in a sandbox that the agent never touched."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from weave.blobs import Blobs, MemoryBlobs
from weave.episode import Sandboxes
from weave.sandbox import (
    READ_ONLY_FOLDER,
    Backend,
    CommandResult,
    Sandbox,
    SandboxSpec,
    SandboxWrecked,
)
from weave.scoring.work import Work
from weave.suite.suite import Target
from weave.tree import Entry, Tree, under_folders

_ENVIRONMENT = {
    f"WEAVE_{name.upper()}": f"{READ_ONLY_FOLDER}/{name}"
    for name in ("start", "changed", "reply", "checks")
}
_REASON_CHARACTERS = 500


@dataclass(frozen=True)
class CheckResult:
    """Whether one check was met, and why."""

    met: bool
    reason: str
    exit_code: int | None = None
    """None if it hung, or wrecked its sandbox."""
    output: str = ""
    wrecked: bool = False


def try_checks(
    sandboxes: Sandboxes,
    target: Target,
    work: Work,
    checks: Sequence[str],
    edited_files: Tree | None = None,
) -> list[CheckResult]:
    """The checks' results in the target's sandbox, whether or not they can be trusted."""
    if not checks:
        return []
    sandboxes.prepare([target])
    check_files = {**target.suite.check_files, **(edited_files or {})}
    return run_checks(sandboxes.backend, sandboxes.spec(target), checks, work, check_files)


def run_checks(
    backend: Backend, spec: SandboxSpec, checks: Sequence[str], work: Work, check_files: Tree
) -> list[CheckResult]:
    """One result for each check. `work.blobs` must hold the `check_files` too."""
    timeout = spec.limits.check_seconds
    blobs = MemoryBlobs(work.blobs)
    read_only = _read_only_files(work, check_files, blobs)
    results: list[CheckResult] = []
    while remaining := checks[len(results) :]:
        lifetime = (timeout + 30) * len(remaining) + 600
        sandbox = backend.start(spec, work.files, blobs, lifetime=lifetime, read_only=read_only)
        with closing(sandbox):
            results += _run_until_wrecked(sandbox, remaining, timeout)
    return results


def _run_until_wrecked(
    sandbox: Sandbox, checks: Sequence[str], timeout: float
) -> list[CheckResult]:
    results: list[CheckResult] = []
    for check in checks:
        try:
            # A reset before the first check makes the later ones quicker.
            if results or len(checks) > 2:
                sandbox.reset()
        except SandboxWrecked:
            break
        try:
            ended = sandbox.execute(check, timeout=timeout, env=_ENVIRONMENT, shell="sh")
        except SandboxWrecked as error:
            reason = f"The check wrecked its sandbox: {error}"
            return [*results, CheckResult(False, reason, wrecked=True)]
        results.append(_result(ended, timeout))
    return results


def _result(ended: CommandResult, timeout: float) -> CheckResult:
    if ended.timed_out:
        return CheckResult(False, f"The check hung, and was ended at {timeout:g} s.")
    output = ended.output.strip()
    reason = f"The check exited with {ended.exit_code}. {output[-_REASON_CHARACTERS:]}".strip()
    return CheckResult(ended.exit_code == 0, reason, ended.exit_code, output)


def _read_only_files(work: Work, check_files: Tree, blobs: Blobs) -> dict[str, Entry]:
    changed = "".join(
        # A line break in a file's name would otherwise forge a second path.
        path.replace("\n", "\\n") + "\n"
        for path, entry in sorted(work.changes.items())
        if entry is not None and entry.kind != "folder"
    )
    files = {
        "changed": Entry("file", blobs.put(changed.encode())),
        "reply": Entry("file", blobs.put(work.reply.encode())),
    }
    return files | under_folders({"start": work.start, "checks": check_files})

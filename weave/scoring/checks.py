"""Runs checks on a copy of the final workspace that the agent never touched."""

from collections.abc import Sequence
from dataclasses import dataclass

from weave.blobs import Blobs, MemoryBlobs
from weave.sandbox.contract import (
    READ_ONLY_FOLDER,
    Backend,
    Sandbox,
    SandboxSpec,
    SandboxWrecked,
)
from weave.tree import EMPTY_FOLDER, Changes, Entry, Tree, apply_changes

_ENVIRONMENT = {
    f"WEAVE_{name.upper()}": f"{READ_ONLY_FOLDER}/{name}"
    for name in ("start", "changed", "reply", "checks")
}
_REASON_CHARACTERS = 500


@dataclass(frozen=True)
class Work:
    """What an agent left: its changes to the start state, and its final reply."""

    start: Tree
    changes: Changes
    reply: str
    blobs: Blobs

    def delivers(self, deliverable: str) -> bool:
        """Whether there is any of what is graded: `files`, `reply` or `both`."""
        files = any(entry is None or entry.kind != "folder" for entry in self.changes.values())
        reply = bool(self.reply.strip())
        return (files and deliverable != "reply") or (reply and deliverable != "files")


@dataclass(frozen=True)
class CheckResult:
    """Whether one check was met, and why."""

    met: bool
    reason: str


def run_checks(
    backend: Backend, spec: SandboxSpec, checks: Sequence[str], work: Work, check_files: Tree
) -> list[CheckResult]:
    """One result for each check. `work.blobs` must hold the `check_files` too."""
    timeout = spec.limits.check_seconds
    blobs = MemoryBlobs(work.blobs)
    read_only = _read_only_files(work, check_files, blobs)
    final = apply_changes(work.start, work.changes)
    results: list[CheckResult] = []
    while remaining := checks[len(results) :]:
        lifetime = (timeout + 30) * len(remaining) + 600
        sandbox = backend.start(spec, final, blobs, lifetime=lifetime, read_only=read_only)
        try:
            results += _run_until_wrecked(sandbox, remaining, timeout)
        finally:
            sandbox.close()
    return results


def _run_until_wrecked(
    sandbox: Sandbox, checks: Sequence[str], timeout: float
) -> list[CheckResult]:
    results: list[CheckResult] = []
    for check in checks:
        try:
            if results:
                sandbox.reset()
        except SandboxWrecked:
            break
        try:
            ended = sandbox.execute(check, timeout=timeout, env=_ENVIRONMENT, shell="sh")
        except SandboxWrecked as error:
            return [*results, CheckResult(False, f"The check wrecked its sandbox: {error}")]
        if ended.timed_out:
            results.append(CheckResult(False, f"The check hung, and was ended at {timeout:g} s."))
        else:
            output = ended.output.strip()[-_REASON_CHARACTERS:]
            reason = f"The check exited with {ended.exit_code}. {output}".strip()
            results.append(CheckResult(ended.exit_code == 0, reason))
    return results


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
    for folder, tree in (("start", work.start), ("checks", check_files)):
        listed = {f"{folder}/{path}": entry for path, entry in tree.items()}
        files |= listed or {folder: EMPTY_FOLDER}
    return files

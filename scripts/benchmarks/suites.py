"""The suites on which Weave is timed."""

import json
from pathlib import Path
from typing import Any

FILES = 30
# The paper has 568 targets from 14 participants.
TARGETS_EACH = 568 / 14

_CHECKS = (
    "test -s reports/summary.md",
    "grep -q '^Total' reports/summary.md",
    'test "$(wc -l < reports/summary.md)" -eq 2',
    'grep -qx reports/summary.md "$WEAVE_CHANGED"',
    'cmp -s notes0/0.md "$WEAVE_START/notes0/0.md"',
)
_WORK = (
    "ls -R . | head -n 50",
    "grep -r 'line 7' . | head -n 20",
    "mkdir -p reports && printf 'Summary\\nTotal 30\\n' > reports/summary.md",
)


def office_work(step: int) -> str:
    """Look, search and write, which meets all five checks."""
    return f"{_WORK[step]}; echo =$(({step}))="


def write_plain_suite(folder: Path, targets: int) -> Path:
    """Targets with no files and no history."""
    tasks = [_target(number, _CHECKS[:1]) for number in range(targets)]
    return _write(folder, [tasks])


def write_scale_suite(folder: Path, targets: int) -> Path:
    """Each target starts from 30 files, and has five checks and at least six earlier tasks."""
    participants = max(round(targets / TARGETS_EACH), 1)
    streams = []
    for participant in range(participants):
        files = {f"notes{n % 5}/{n}.md": f"line {n} of {participant}\n" * 100 for n in range(FILES)}
        tasks = [_history(number) for number in range(6)]
        tasks[0]["inputs"] = files
        for number in range(participant, targets, participants):
            # Each leaves a changed file, so that no two targets have one start state.
            reference = {"files": {"reports/summary.md": f"Summary {number}\nTotal 30\n"}}
            tasks.append(_target(number, _CHECKS) | {"reference": reference})
        streams.append(tasks)
    return _write(folder, streams)


def _history(number: int) -> dict[str, Any]:
    said = f"Note {number}: a summary of the notes ends with their total. " * 12
    return {"id": f"note{number}", "at": "2026-03-01", "core": False, "instruction": said}


def _target(number: int, checks: tuple[str, ...]) -> dict[str, Any]:
    return {
        "id": f"task{number}",
        "at": "2026-03-02",
        "instruction": f"Write summary {number} of the notes to reports/summary.md.",
        "criteria": [{"text": f"Check {at}", "check": check} for at, check in enumerate(checks)],
    }


def _write(folder: Path, streams: list[list[dict[str, Any]]]) -> Path:
    folder.mkdir()
    (folder / "suite.yaml").write_text("{format: 1, name: benchmark, synthetic: true}\n")
    for number, tasks in enumerate(streams):
        stream = {"participant": f"person{number}", "tasks": tasks}
        (folder / f"person{number}").mkdir()
        (folder / f"person{number}" / "stream.yaml").write_text(json.dumps(stream, indent=1))
    return folder

"""A task's folders as scripts: its tests, its solution, and what prepares a step."""

import math
import re
import shlex
from pathlib import Path

from streams.harbor.config import Healthcheck, Phase
from streams.harbor.support import variables
from weave.blobs import Blobs
from weave.errors import InputError
from weave.sandbox import REWARD_FOLDER, TESTS_FOLDER, Script, read_folder
from weave.suite import with_input
from weave.tree import Entry, Tree, apply_changes, load_tree, store_tree, text_of

SOLUTION_FOLDER = "/solution"
LEAST_SOLUTION_SECONDS = 1800
MAKE_LOG_FOLDERS = Script(
    command=f"mkdir -p -m 777 /logs /logs/agent /logs/artifacts {REWARD_FOLDER}", user="0"
)

_CANARY = re.compile(r"(?im)^[ \t]*#.*canary.*\n")
_DOWNLOAD = re.compile(
    r"(?m)^[^#\n]*\b(?:(?:apt|apt-get|apk|dnf|yum|pip3?|uv|npm|yarn|cargo|conda)\b.* "
    r"(?:install|add|update|ci)\b|uvx |git clone|(?:curl|wget) .*://(?!localhost|127\.))"
)


def seems_to_download(tests: Script, blobs: Blobs) -> bool:
    """Whether one of its shell scripts installs or fetches something."""
    assert tests.files is not None
    files = load_tree(tests.files, blobs)
    texts = (text_of(entry, blobs) for path, entry in files.items() if path.endswith(".sh"))
    return any(_DOWNLOAD.search(text) for text in texts if text)


def tests_script(folders: list[Path], verifier: Phase, blobs: Blobs) -> Script:
    """The script that runs `test.sh`. A later folder's files replace an earlier one's."""
    files: Tree = {}
    for folder in dict.fromkeys(folders):
        files = apply_changes(files, _files(folder, blobs))
    return Script(
        command=f"{TESTS_FOLDER}/test.sh",
        files=store_tree(_runnable(files, folders[-1] / "test.sh"), blobs),
        folder=TESTS_FOLDER,
        env=variables(verifier.env),
        user=verifier.user,
        seconds=verifier.timeout_sec or 600,
    )


def solution_script(folder: Path, agent: Phase, solution: Phase, blobs: Blobs) -> Script | None:
    """The script that runs `solve.sh`, or None if the folder holds nothing."""
    files = _files(folder, blobs)
    if not files:
        return None
    return Script(
        command=f"{SOLUTION_FOLDER}/solve.sh",
        files=store_tree(_runnable(files, folder / "solve.sh"), blobs),
        folder=SOLUTION_FOLDER,
        env={"DEBIAN_FRONTEND": "noninteractive", **variables(solution.env)},
        user=agent.user,
        seconds=max(agent.timeout_sec or 0, LEAST_SOLUTION_SECONDS),
    )


def solution_text(solution: Script, blobs: Blobs) -> str:
    """The solution as one command, after those that write the text files beside it."""
    assert solution.files is not None
    texts = {path: text_of(each, blobs) for path, each in load_tree(solution.files, blobs).items()}
    main = texts.pop("solve.sh") or solution.command
    writes = [
        with_input(f"cat > {shlex.quote(f'{SOLUTION_FOLDER}/{path}')}", text)
        for path, text in sorted(texts.items())
        if text
    ]
    return _CANARY.sub("", "\n".join([*writes, main]))


def workdir_scripts(folder: Path, agent: Phase, blobs: Blobs) -> list[Script]:
    """Copies a step's `workdir/` in, and runs its `setup.sh`."""
    files = _files(folder, blobs)
    command = "bash ./setup.sh" if "setup.sh" in files else "true"
    return (
        [Script(command=command, files=store_tree(files, blobs), user=agent.user)] if files else []
    )


def health_scripts(check: Healthcheck | None) -> list[Script]:
    """Tries the command until it passes, for as long as Harbor would."""
    if check is None:
        return []
    pause = max(math.ceil(check.interval_sec), 1)
    tries = max(check.retries, 1) + math.ceil(check.start_period_sec / pause)
    command = (
        f'tried=1; until "${{BASH:-sh}}" -c {shlex.quote(check.command)}; do '
        f"[ $tried -lt {tries} ] || exit 1; tried=$((tried + 1)); sleep {pause}; done"
    )
    return [Script(command=command, seconds=tries * (pause + check.timeout_sec))]


def _files(folder: Path, blobs: Blobs) -> dict[str, Entry]:
    """A checkout on Windows ends lines with a carriage return, which breaks a shell script."""
    files = read_folder(folder, blobs) if folder.is_dir() else {}
    for path, entry in files.items():
        text = text_of(entry, blobs) if path.endswith(".sh") else None
        if text is not None:
            text = text.removeprefix("\ufeff")
            from_windows = text.partition("\n")[0].endswith("\r")
            plain = text.replace("\r\n", "\n") if from_windows else text
            files[path] = Entry(entry.kind, blobs.put(plain.encode()))
    return files


def _runnable(files: Tree, script: Path) -> dict[str, Entry]:
    entry = files.get(script.name)
    if entry is None or entry.kind in ("link", "folder"):
        raise InputError(f"{script} is missing, or is not a regular file. Add it.")
    return {**files, script.name: Entry("executable", entry.blob)}

"""MemOS's own Python environment. It needs an `openai` that is older than Weave's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from weave.errors import SetupError
from weave.hashing import digest_bytes
from weave.redaction import redact

HOME_VARIABLE = "WEAVE_MEMOS_HOME"
PACKAGES = ("MemoryOS", "qdrant-client", "psycopg2-binary", "schedule", "chonkie")
SIZE = "about 140 packages and 750 MB"

_PINS = Path(__file__).with_name("pins.txt")


def location() -> Path:
    """The environment's folder. It is named after the pins, so new pins get a new one."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    home = Path(os.environ.get(HOME_VARIABLE) or cache / "weave" / "memos")
    return home.expanduser().absolute() / digest_bytes(_PINS.read_bytes())[:12]


def interpreter() -> Path:
    """The environment's Python."""
    python = _python_in(location())
    if not python.exists():
        raise SetupError(
            f"memos runs in an environment of its own ({SIZE}), which is not in "
            f"{location().parent}. Create it with: weave install memos"
        )
    return python


def create() -> None:
    """Build the environment under another name first, so that a half-made one is never used."""
    folder = location()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if _python_in(folder).exists():
            _say(f"MemOS is already installed in {folder}.")
            return
        _say(f"Installing MemOS in {folder}: {SIZE}. Set {HOME_VARIABLE} for another place.")
        partial = folder.with_suffix(".partial")
        # The folder itself is there if the Python that it was made from has been removed.
        for stale in (partial, folder):
            shutil.rmtree(stale, ignore_errors=True)
        try:
            _run(sys.executable, "venv", partial)
            _run(_python_in(partial), "pip", "install", "--no-input", "-c", _PINS, *PACKAGES)
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    _say("MemOS is installed. Use it with --memory memos.")


def _python_in(folder: Path) -> Path:
    return folder / "bin" / "python"


def _run(python: str | Path, module: str, *arguments: str | Path) -> None:
    done = subprocess.run(
        [python, "-I", "-m", module, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1"},
    )
    if done.returncode:
        tail = "\n".join(done.stdout.decode(errors="replace").splitlines()[-12:])
        raise SetupError(
            f"MemOS was not installed, because {module} failed:\n{redact(tail)}\n"
            "Mend that, and run again: weave install memos"
        )


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)

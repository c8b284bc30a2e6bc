"""Gets a sandbox, and has `weave doctor` prove that it runs."""

import subprocess
from pathlib import Path

from scripts.bootstrap.console import SetupFailed, run_quietly, say
from scripts.bootstrap.environment import Environment
from scripts.bootstrap.machine import Machine

IMAGE_SIZES = {"python:3.12-slim": "about 50 MB"}


def prove_sandbox(
    environment: Environment, machine: Machine, kind: str | None, image: str | None
) -> list[str]:
    """Prove the sandbox that was asked for, or any. Returns the flags that a fall-back needs."""
    may_use_bubblewrap = machine.system == "linux" and kind in (None, "bubblewrap") and not image
    fall_back = []
    if kind in (None, "docker") and (absent := absent_image(environment, image)) is not None:
        if absent:
            size = IMAGE_SIZES.get(absent, "its size shows as it comes")
            say(f"Docker answers. Trying it downloads the image {absent}: {size}.")
        if _doctor(environment, "docker", image):
            return []
        if not may_use_bubblewrap:
            raise _no_sandbox()
        say("Docker answers but runs no sandbox, so this falls back to --sandbox bubblewrap.")
        kind = "bubblewrap"
        fall_back = ["--sandbox", kind]
    if may_use_bubblewrap and machine.uses_apt and not machine.has("bwrap"):
        machine.install(["bubblewrap"], "Weave needs a sandbox, and bubblewrap is a small one.")
    if not _doctor(environment, kind, image):
        raise _no_sandbox()
    return fall_back


def absent_image(environment: Environment, image: str | None) -> str | None:
    """The image that Docker would pull: empty if it has it, and None if no engine answers."""
    probe = Path(__file__).with_name("docker_probe.py")
    printed = run_quietly([environment.python, "-I", probe, image or ""])
    return None if printed is None else printed.strip()


def _doctor(environment: Environment, kind: str | None, image: str | None) -> bool:
    command = [str(environment.weave), "doctor"]
    command += ["--sandbox", kind] if kind else []
    command += ["--image", image] if image else []
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace")
    for line in result.stdout.splitlines():
        # The notes would advise installing what the next step installs.
        if not line.startswith("note"):
            say(line)
    return result.returncode == 0


def _no_sandbox() -> SetupFailed:
    return SetupFailed(
        "No sandbox runs, so set-up stops before the large downloads. "
        "Mend the fault above, then run this again. See docs/topics/installing.md."
    )

"""A task as its own benchmark runs it: in a whole container, scored by its own verifier."""

import re
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, Field, PositiveFloat

from weave.frozen import Frozen

TESTS_FOLDER = "/tests"
REWARD_FOLDER = "/logs/verifier"
HANDOVER_FOLDER = "/logs/handover"


def _tree_name(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", text):
        raise ValueError(
            "expected the hash of a tree in blobs/. A task lists its files in `inputs`"
        )
    return text


def _absolute(text: str) -> str:
    path = PurePosixPath(text)
    if path.root != "/" or ".." in path.parts or not text.isprintable():
        raise ValueError("expected an absolute folder, like /app")
    return str(path)


def _below_root(text: str) -> str:
    if _absolute(text) == "/":
        raise ValueError("expected a folder below the root, like /solution")
    return _absolute(text)


def _variables(values: dict[str, str]) -> dict[str, str]:
    for name, value in values.items():
        if not name or "=" in name or "\0" in name + value:
            raise ValueError(f"{name!r} cannot be an environment variable with that value")
    return values


def _metric(text: str) -> str:
    if text in ("workspace", "preference") or not re.fullmatch(r"[\w.-]+", text):
        raise ValueError("expected one word other than `workspace` and `preference`")
    return text


TreeName = Annotated[str, AfterValidator(_tree_name)]
Folder = Annotated[str, AfterValidator(_absolute)]
Variables = Annotated[dict[str, str], AfterValidator(_variables)]


class Script(Frozen):
    """A command that is run from outside the agent's shell, with the files that it needs."""

    command: str = Field(pattern=r"^[^\x00]+$")
    """The shell command."""
    files: TreeName | None = None
    """The hash of a tree in `blobs/` with its files."""
    folder: Annotated[str, AfterValidator(_below_root)] | None = None
    """Holds `files` and nothing else while the command runs. None adds them to the workspace."""
    env: Variables = Field(default_factory=dict)
    """Its environment variables."""
    user: str | None = None
    """Who runs it. By default, the image's user."""
    seconds: PositiveFloat = 600
    """How long it may take."""


class Verifier(Frozen):
    """A benchmark's own scoring. It leaves `reward.json` or `reward.txt` in `/logs/verifier`."""

    script: Script
    """Runs the tests, and writes the reward."""
    metric: Annotated[str, AfterValidator(_metric)] = "reward"
    """How results name the reward."""
    key: str | None = None
    """Which number of reward.json counts. By default `reward`, or the only one."""
    downloads: bool = False
    """It seems to need the network, so a run without it gets a warning. It opens nothing."""
    handover: Script | None = None
    """Puts the work into `/logs/handover`. Only that then reaches a new container of the image."""


class Native(Frozen):
    """The image's own files, user and variables, with a root that can be written to."""

    verifier: Verifier
    """What scores the work."""
    solution: Script | None = None
    """What `--agent reference` runs."""
    setup: tuple[Script, ...] = ()
    """Run in order before the agent starts."""
    workdir: Folder | None = None
    """The agent's working folder. By default, the image's."""
    user: str | None = None
    """The agent's user. By default, the image's."""
    env: Variables = Field(default_factory=dict)
    """The agent's environment variables."""
    cpus: PositiveFloat | None = None
    """How many processors the container may use."""
    agent_seconds: PositiveFloat | None = None
    """The agent's time, unless `--max-seconds` is given."""
    offline: bool = False
    """The task forbids the network, even where the user allows it."""

    @property
    def trees(self) -> tuple[str, ...]:
        """The stored trees that it names."""
        scripts = (*self.setup, self.solution, self.verifier.script, self.verifier.handover)
        return tuple(script.files for script in scripts if script and script.files)

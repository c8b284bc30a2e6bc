"""`task.toml`, in its present and its older spellings."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PositiveFloat

from weave.errors import InputError
from weave.reading import Place, parse, read_text
from weave.sandbox import Folder, Variables

MAX_TEXT_BYTES = 2**22

_MEGABYTES = {"K": 1 / 1024, "M": 1, "G": 1024, "T": 1024**2}


def _megabytes(size: Any) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([KMGT])I?B?", str(size).strip().upper())
    if not found:
        raise ValueError(f'expected a size like "2G" or "512M", but found {size!r}')
    return round(float(found[1]) * _MEGABYTES[found[2]])


def _step_name(name: str) -> str:
    if name.strip() in ("", ".", "..") or re.search(r"[/\\]", name) or not name.isprintable():
        raise ValueError("expected the name of a folder in steps/")
    return name


class _Table(BaseModel):
    """Harbor adds keys in each release, and passes over those that it does not know."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class Healthcheck(_Table):
    """A command that must pass before the agent starts."""

    command: str
    interval_sec: float = Field(default=5, ge=0)
    timeout_sec: PositiveFloat = 30
    start_period_sec: float = Field(default=0, ge=0)
    retries: int = Field(default=3, ge=0)


class _Networked(_Table):
    network_mode: Literal["public", "no-network", "allowlist"] | None = None


class Phase(_Networked):
    """`[agent]`, `[verifier]` or `[solution]`."""

    timeout_sec: PositiveFloat | None = None
    user: str | None = None
    env: Variables = Field(default_factory=dict)
    environment_mode: str | None = None
    environment: dict[str, Any] | None = None

    def over(self, base: "Phase") -> "Phase":
        """A step's settings over those of its task."""
        own = {name: getattr(self, name) for name in self.model_fields_set}
        return base.model_copy(update=own | {"env": base.env | self.env})


class Container(_Networked):
    """`[environment]`."""

    docker_image: str | None = None
    os: str = "linux"
    cpus: PositiveFloat | None = None
    memory_mb: int | None = Field(default=None, ge=32)
    memory: Annotated[int | None, BeforeValidator(_megabytes), Field(ge=32)] = None
    gpus: int = 0
    tpu: dict[str, Any] | None = None
    mcp_servers: list[Any] = Field(default_factory=list)
    workdir: Folder | None = None
    env: Variables = Field(default_factory=dict)
    allow_internet: bool | None = None
    healthcheck: Healthcheck | None = None


class Step(_Table):
    """One of `[[steps]]`."""

    name: Annotated[str, AfterValidator(_step_name)]
    agent: Phase = Phase()
    verifier: Phase = Phase()
    healthcheck: Healthcheck | None = None


def _distinct(steps: list[Step]) -> list[Step]:
    names = [step.name for step in steps]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"two steps are named {twice[0]!r}. Rename one")
    return steps


class TaskConfig(_Table):
    """All of the file that bears on running the task."""

    metadata: dict[str, Any] = Field(default_factory=dict)
    agent: Phase = Phase()
    verifier: Phase = Phase()
    solution: Phase = Phase()
    environment: Container = Container()
    steps: Annotated[list[Step], AfterValidator(_distinct)] = Field(default_factory=list)


def read_config(path: Path) -> TaskConfig:
    """The settings, or an InputError with the line and the cause."""
    text = read_text(path, MAX_TEXT_BYTES)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        number = line[1] if line else len(text.splitlines())
        raise InputError(f"{path}:{number}: this is not TOML: {error}. Correct it.") from None
    return parse(TaskConfig, data, lambda place: f"{path}:{_line(text, place)}")


def _line(text: str, place: Place) -> int:
    """Search for the keys one after the other, since tomllib keeps no line numbers."""
    at = 0
    for part in place:
        if isinstance(part, int):
            tables = [each.start() for each in re.finditer(r"(?m)^ *\[\[steps]]", text)]
            at = tables[part] if part < len(tables) else at
        elif found := re.compile(rf"(?m)^[^#=\n]*\b{re.escape(part)}\b").search(text, at):
            at = found.start()
    return text.count("\n", 0, at) + 1

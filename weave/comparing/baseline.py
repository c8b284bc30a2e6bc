"""All that a comparison needs of a run: its scores and conditions, small enough to commit."""

import json
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, FiniteFloat, model_validator

from weave.analysis.statistics import SIGNIFICANCE
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.frozen import Frozen
from weave.reading.problems import parse
from weave.reading.yaml_file import read_yaml
from weave.store.manifest import Address


class Condition(Frozen):
    """Something that both sides must share."""

    label: str
    identity: str = ""
    """A hash that tells apart two things with one label."""


class Series(Frozen):
    """One arm's scores on one metric, with one model."""

    model: str
    arm: str
    metric: str
    is_memory: bool
    conditions: dict[str, Condition]
    scores: dict[str, dict[str, FiniteFloat | None]]
    """Each participant's tasks in time order, with the mean over repeats, or None if unscored."""
    memory_errors: int = 0
    short_of_repeats: int = 0
    """The targets whose mean lacks some of their repeats."""
    snapshots: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The models that answered at each participant and task, if the provider named them."""
    judge_snapshots: dict[str, dict[str, str]] = Field(default_factory=dict)
    level: Annotated[float, Field(gt=0, le=SIGNIFICANCE)] = SIGNIFICANCE
    """The chance of error that an interval may spend. It is lower if the run could stop early."""
    closed_loop: bool = False

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        """A benchmark's own reward may be any number."""
        scores = filter(None, self.by_target.values())
        if self.metric in ("workspace", "preference") and any(not 0 <= s <= 100 for s in scores):
            raise ValueError(f"a {self.metric} score is from 0 to 100")
        return self

    @property
    def by_target(self) -> dict[Address, float | None]:
        return {
            (participant, task): score
            for participant, tasks in self.scores.items()
            for task, score in tasks.items()
        }


class Baseline(Frozen):
    """One side of a comparison."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    context: dict[str, str] = Field(default_factory=dict)
    """What may differ between the sides, with a warning."""
    series: Annotated[tuple[Series, ...], Field(min_length=1)]

    @property
    def arms(self) -> list[str]:
        return list(dict.fromkeys(each.arm for each in self.series))


def read_baseline(path: Path) -> Baseline:
    """Read a baseline file, or say what is wrong with it."""
    document = read_yaml(path)
    if not isinstance(document.data, dict) or "series" not in document.data:
        raise InputError(
            f"{path} is not a baseline. Make one with `weave baseline RUN --out FILE`."
        )
    return parse(Baseline, document.data, document.locate)


def write_baseline(baseline: Baseline, path: Path) -> None:
    """Write one score a line, so that a change of baseline reads well as a diff."""
    if path.exists():
        try:
            read_baseline(path)
        except InputError:
            raise InputError(f"{path} exists and is not a baseline. Name another file.") from None
    fields = {"format": baseline.format, **baseline.model_dump(mode="json", exclude_defaults=True)}
    text = json.dumps(fields, indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode())

"""The cases of a whole study, run by the `weave` command: recall, episodes, checks and tables."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from scripts.benchmarks.figures import Figure, Settings, note
from scripts.benchmarks.model import Model, serving
from scripts.benchmarks.process import Measured, measure
from scripts.benchmarks.suites import office_work, write_scale_suite
from weave.sandbox.docker import image_name

TARGETS = 568
# Each recalls another text, so that no two arms share an episode.
MEMORIES = [f"bm25?top_k={count}" for count in range(1, 7)]
ARMS = len(MEMORIES) + 1

_WEAVE = (sys.executable, "-m", "weave")


@dataclass(frozen=True)
class _Study:
    command: list[object]
    out: Path
    model: Model
    first: Measured

    @property
    def episodes(self) -> int:
        return self.model.finished

    @property
    def milliseconds_each(self) -> float:
        return 1000 * self.first.seconds / self.episodes

    @property
    def steady_milliseconds_each(self) -> float:
        """From the first model call to the last, so that a small run's start hides no growth."""
        return 1000 * (self.model.last_call - self.model.first_call) / self.episodes


def scale(settings: Settings) -> list[Figure]:
    """568 targets in 7 arms, with three commands, 30 files and five checks each."""
    with _synthetic_study(settings, settings.scaled(TARGETS)) as study:
        return _figures(study, has_targets=settings.size == 1)


def office(settings: Settings) -> list[Figure]:
    """The same agent and arms on the light office suite, with its own checks."""
    with _study(settings, "office?light=true", ["--sample", settings.scaled(TARGETS)]) as study:
        return _figures(study, has_targets=False)


def growth(settings: Settings) -> list[Figure]:
    """The scale case, and then ten times as many participants."""
    studies, figures = [], []
    for times in (1, 10):
        with _synthetic_study(settings, times * settings.scaled(TARGETS)) as study:
            studies.append(study)
            each = f"Each of {study.episodes} episodes"
            figures += [
                Figure(each, study.milliseconds_each, "ms"),
                Figure(
                    f"{each}, without the start and the end", study.steady_milliseconds_each, "ms"
                ),
                Figure(
                    f"Peak memory at {study.episodes} episodes", study.first.peak_megabytes, "MB"
                ),
            ]
    small, large = studies
    whole = large.milliseconds_each / small.milliseconds_each
    steady = large.steady_milliseconds_each / small.steady_milliseconds_each
    return [
        *figures,
        Figure("Growth in time an episode", 100 * (whole - 1), "%", at_most=20),
        Figure("The same, without the start and the end", 100 * (steady - 1), "%", at_most=20),
    ]


def _figures(study: _Study, *, has_targets: bool) -> list[Figure]:
    episodes = study.episodes
    again = measure(study.command)
    study.model.require(episodes)
    report = measure([*_WEAVE, "report", study.out])

    def figure(name: str, value: float, unit: str, target: float) -> Figure:
        return Figure(name, value, unit, at_most=target if has_targets else None)

    return [
        figure(f"{episodes} episodes", study.first.seconds, "s", 600),
        Figure("CPU time an episode", 1000 * study.first.cpu_seconds / episodes, "ms"),
        figure("Peak memory", study.first.peak_megabytes, "MB", 1000),
        figure("The same command again", again.seconds, "s", 15),
        figure("The report", report.seconds, "s", 5),
    ]


@contextmanager
def _synthetic_study(settings: Settings, targets: int) -> Iterator[_Study]:
    with tempfile.TemporaryDirectory() as folder:
        suite = write_scale_suite(Path(folder, "suite"), targets)
        with _study(settings, suite, []) as study:
            study.model.require(targets * ARMS)
            gains = json.loads(measure([*_WEAVE, "report", study.out, "--json"]).output)["gains"]
            if {(row["with"], row["without"]) for row in gains} != {(100, 100)}:
                raise SystemExit("Some checks were not met, so the work was not all done.")
            yield study


@contextmanager
def _study(settings: Settings, suite: object, options: list[object]) -> Iterator[_Study]:
    sandbox = settings.sandbox or "bubblewrap"
    with tempfile.TemporaryDirectory() as folder, serving(Model(3, command=office_work)) as model:
        out = Path(folder, "run")
        command = [*_WEAVE, "run", suite, "--model", model.spec, "--out", out, *options]
        command += ["--rubric", "checks", "--sandbox", sandbox]
        command += ["--image", image_name(settings.image)] if sandbox == "docker" else []
        command += [word for memory in MEMORIES for word in ("--memory", memory)]
        first = measure(command, memory=True)
        model.require(model.finished or 1)
        note(f"{model.finished} episodes took {first.seconds:.1f} s")
        yield _Study(command, out, model, first)

"""The two cases of bare episodes: against other harnesses, and against a slow model."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median

from scripts.benchmarks.figures import Figure, Settings, note
from scripts.benchmarks.model import Model, serving
from scripts.benchmarks.process import measure
from scripts.benchmarks.suites import write_plain_suite
from weave.sandbox.docker import image_name

MINI_VERSION = "2.4.6"
STEPS = 20

_SUBMIT = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"


def throughput(settings: Settings) -> list[Figure]:
    """16 episodes of 20 trivial commands, on 4 workers, in Docker."""
    episodes, workers, image = settings.scaled(16), 4, image_name(settings.image)
    floor = partial(_time_floor, image, episodes, workers)
    # Weave comes first, since it fetches the image.
    contenders: dict[str, Callable[[], float]] = {
        "Weave": partial(_time_weave, "docker", image, episodes, workers, delay=0),
        "mini-swe-agent": partial(_time_mini, _mini_python(settings), image, episodes, workers),
        "floor": partial(floor, "none"),
        "floor with no network set up": partial(floor, "disabled"),
    }
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for number in range(1, settings.rounds + 1):
        for name, run in contenders.items():
            times[name].append(run())
            note(f"round {number}, {name}: {times[name][-1]:.2f} s")
    weave, mini, usual, lowest = (median(each) for each in times.values())
    return [
        *(Figure(f"{name}, {episodes} episodes", median(times[name]), "s") for name in times),
        Figure("Weave's throughput against mini-swe-agent's", mini / weave, "times", at_least=3.5),
        Figure("Weave's time against the floor's", weave / usual, "times", at_most=2),
        Figure("Weave's time against the lower floor's", weave / lowest, "times"),
    ]


def latency(settings: Settings) -> list[Figure]:
    """64 workers take two episodes each, with a model that takes 5 s a call."""
    workers, waves, delay = settings.scaled(64), 2, 5.0
    sandbox = settings.sandbox or "docker"
    image = image_name(settings.image) if sandbox == "docker" else None
    seconds = _time_weave(sandbox, image, workers * waves, workers, delay)
    ideal = waves * (STEPS + 1) * delay
    return [
        Figure(f"{workers * waves} episodes on {workers} workers, in {sandbox}", seconds, "s"),
        Figure("The model's time alone", ideal, "s"),
        Figure("Share of the ideal throughput", 100 * ideal / seconds, "%", at_least=90),
    ]


def _time_weave(
    sandbox: str, image: str | None, episodes: int, workers: int, delay: float
) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Model(STEPS, delay)) as model,
        serving(Model(1)) as warm_up,
    ):
        settings = {
            "suite": str(write_plain_suite(Path(folder, "suite"), episodes)),
            "models": [model.spec],
            "warm_up": [warm_up.spec],
            "sandbox": sandbox,
            "image": image,
            "workers": workers,
        }
        done = measure(
            [sys.executable, "-m", "scripts.benchmarks.time_weave", json.dumps(settings)]
        )
        model.require(episodes)
    return float(done.output)


def _time_floor(image: str, episodes: int, workers: int, network: str) -> float:
    arguments = (image, episodes, STEPS, workers, network)
    return float(
        measure([sys.executable, "-m", "scripts.benchmarks.time_floor", *arguments]).output
    )


def _time_mini(python: Path, image: str, episodes: int, workers: int) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Model(STEPS, farewell=_SUBMIT)) as model,
        serving(Model(1, farewell=_SUBMIT)) as warm_up,
    ):
        arguments = (image, episodes, workers, model.url, warm_up.url)
        quiet = {"MSWEA_GLOBAL_CONFIG_DIR": folder, "MSWEA_SILENT_STARTUP": "1"}
        done = measure([python, "-m", "scripts.benchmarks.time_mini", *arguments], quiet)
        model.require(episodes)
    return float(done.output.splitlines()[-1])


def _mini_python(settings: Settings) -> Path:
    """Its environment is made once, with our litellm, so that only the harnesses differ."""
    if shutil.which("docker") is None:
        raise SystemExit("mini-swe-agent needs the docker command. Install Docker's client.")
    folder = settings.mini_environment
    python = folder / "bin" / "python"
    if not (folder / "bin" / "mini").exists():
        note(f"Installing mini-swe-agent {MINI_VERSION} into {folder}, once.")
        wanted = [f"mini-swe-agent=={MINI_VERSION}", f"litellm=={version('litellm')}"]
        for command in (
            [sys.executable, "-m", "venv", str(folder)],
            [str(python), "-m", "pip", "install", *wanted],
        ):
            if subprocess.run(command, stdout=sys.stderr).returncode:
                raise SystemExit(f"mini-swe-agent could not be installed into {folder}.")
    return python

"""Chooses the build of torch. PyPI's Linux build brings gigabytes of CUDA libraries with it."""

import re
from dataclasses import dataclass

from scripts.bootstrap.console import SetupFailed, run_quietly, say
from scripts.bootstrap.environment import Environment
from scripts.bootstrap.machine import Machine

CPU_INDEX = "https://download.pytorch.org/whl/cpu"
_CUDA_SIZE = "about 3 GB"


@dataclass(frozen=True)
class TorchBuild:
    """One way to get torch."""

    description: str
    size: str
    pip_arguments: tuple[str, ...] = ()
    """Empty for PyPI's build, which comes with the other packages."""


def choose_torch(environment: Environment, machine: Machine) -> TorchBuild | None:
    """The smallest build that suits this machine, or None if torch is installed."""
    version = _pinned_version(environment)
    if any(environment.folder.glob(f"lib/python*/site-packages/torch-{version}[.+]*/RECORD")):
        return None
    if machine.system == "darwin" and machine.processor == "x86_64":
        raise SetupFailed(
            f"torch {version} has no build for Intel Macs. On Apple silicon, set WEAVE_PYTHON to "
            "an arm64 Python and delete .venv. Otherwise use a hosted model, which needs no torch: "
            "scripts/quickstart --model MODEL"
        )
    cpu = f"{version}+cpu"
    listing = run_quietly([environment.python, "-I", "-m", "pip", "index", "versions", "torch"])
    if cpu in re.split(r"[\s,()]+", listing or ""):
        return TorchBuild(f"torch {cpu}", "about 0.2 GB", (f"torch=={cpu}",))
    if machine.system != "linux":
        return TorchBuild(f"torch {version}", "about 0.1 GB")
    if "GPU" in (run_quietly(["nvidia-smi", "-L"]) or ""):
        return TorchBuild(f"torch {version} with CUDA, for this machine's GPU", _CUDA_SIZE)
    arguments = (f"torch=={cpu}", "--index-url", CPU_INDEX)
    return TorchBuild(f"torch {cpu}, from {CPU_INDEX}", "about 0.2 GB", arguments)


def install_cpu_build(environment: Environment, build: TorchBuild) -> None:
    """Install torch alone, so that its dependencies come from the usual index, as pinned."""
    if build.pip_arguments and not environment.try_install(["--no-deps", *build.pip_arguments]):
        say(
            "The CPU build of torch could not be installed, so pip will take the usual one, "
            f"with CUDA: {_CUDA_SIZE}. Ctrl-C stops it."
        )


def _pinned_version(environment: Environment) -> str:
    pin = re.search(r"^torch==([\d.]+)", environment.constraints.read_text(), re.MULTILINE)
    if pin is None:
        raise SetupFailed(f"{environment.constraints} pins no torch. Add a line torch==VERSION.")
    return pin[1]

"""Installs Weave in two steps: enough to prove a sandbox, and only then the large rest."""

from collections.abc import Mapping, Sequence

from scripts.bootstrap.console import say
from scripts.bootstrap.environment import Environment
from scripts.bootstrap.machine import Machine
from scripts.bootstrap.torch_build import choose_torch, install_cpu_build

DOCTOR_NEEDS = (
    "charset-normalizer",
    "docker",
    "psutil",
    "pydantic",
    "python-dateutil",
    "pyyaml",
    "rich",
    "tqdm",
    "typer",
)
"""What `weave doctor` imports."""


def install_command(environment: Environment) -> None:
    """Make `weave doctor` and `weave --help` work."""
    if environment.has_done("command"):
        return
    say("Installing the `weave` command and what it needs to try a sandbox: about 10 MB.")
    environment.install(DOCTOR_NEEDS)
    environment.install(["--no-deps", "--editable", str(environment.checkout)])
    environment.mark_done("command")


def install_everything(
    environment: Environment, machine: Machine, extras: Sequence[str], models: Mapping[str, str]
) -> None:
    """Install Weave with its extras, after listing the sizes of that and of the models."""
    steps = ["core", *extras]
    if all(environment.has_done(step) for step in steps):
        return
    torch = choose_torch(environment, machine) if "local" in extras else None
    sizes = {"Python packages": "up to 0.4 GB"}
    if torch:
        sizes[torch.description] = torch.size
    sizes |= {f"{name}, at its first use": size for name, size in models.items()}
    say("To download, unless cached:")
    for name, size in sizes.items():
        say(f"  {size:>14}  {name}")
    say("Installing. This takes a few minutes, once.")
    if torch:
        install_cpu_build(environment, torch)
    suffix = f"[{','.join(extras)}]" if extras else ""
    environment.install(["--editable", f"{environment.checkout}{suffix}"])
    for step in steps:
        environment.mark_done(step)

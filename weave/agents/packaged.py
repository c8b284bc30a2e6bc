"""Finds an agent's Linux program, in its makers' package or in a folder that the user names."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from weave.errors import SetupError
from weave.plugins import install_command


@dataclass(frozen=True)
class Package:
    """Where one agent's program comes from."""

    title: str
    extra: str
    distribution: str
    module: str
    variable: str
    """It names the module's folder in another build of the package."""
    read_version: Callable[[Path], tuple[str, bool]]
    """The program's version, and whether it is for Linux."""

    def find(self, wanted: str | None = None) -> tuple[Path, str]:
        """The module's folder and the program's version, which must be the `wanted` one."""
        named = os.environ.get(self.variable)
        folder = Path(named).expanduser().absolute() if named else _installed(self)
        version = _version(self, folder)
        if wanted not in (None, version):
            raise SetupError(
                f"The run uses {self.title} {wanted}, and this machine has {version}. "
                f"Install the same {self.distribution} everywhere."
            )
        return folder, version

    def proof(self, program: str) -> str:
        """A command that fails, and says why, where the program cannot start."""
        reason = f"{self.title} is built for another processor or C library."
        return f"{{ {program} --version || {{ echo '{reason}'; false; }}; }}"


@cache
def _installed(package: Package) -> Path:
    found = find_spec(package.module)
    if found is None or found.origin is None:
        raise SetupError(f"{package.title} is not installed. Run: {install_command(package.extra)}")
    return Path(found.origin).parent


@cache
def _version(package: Package, folder: Path) -> str:
    try:
        version, for_linux = package.read_version(folder)
    except (OSError, ValueError, KeyError, TypeError):
        version, for_linux = "", False
    if not for_linux:
        raise SetupError(
            f"{folder} holds no {package.title} for Linux, which a sandbox is. Fetch the build for "
            "your Docker engine (aarch64 on Apple silicon, else x86_64):\n"
            f"  pip install --target {package.extra}-linux --no-deps --only-binary :all: "
            f"--platform manylinux_2_17_aarch64 {package.distribution}\n"
            f"and set {package.variable}={package.extra}-linux/{package.module}."
        )
    return version

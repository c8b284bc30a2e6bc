"""Finds an agent's Linux program, in its makers' package or in a folder that the user names."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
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
        folder = Path(named).expanduser().absolute() if named else self._installed()
        version = self._version(folder)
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

    def _installed(self) -> Path:
        found = find_spec(self.module)
        if found is None or found.origin is None:
            raise SetupError(f"{self.title} is not installed. Run: {install_command(self.extra)}")
        return Path(found.origin).parent

    def _version(self, folder: Path) -> str:
        with suppress(OSError, ValueError, KeyError, TypeError):
            version, for_linux = self.read_version(folder)
            if for_linux:
                return version
        raise SetupError(
            f"{folder} holds no {self.title} for Linux, which the sandbox runs. Fetch the build "
            "for your Docker engine (aarch64 on Apple silicon, else x86_64):\n"
            f"  pip install --target {self.extra}-linux --no-deps --only-binary :all: "
            f"--platform manylinux_2_17_aarch64 {self.distribution}\n"
            f"and set {self.variable}={self.extra}-linux/{self.module}."
        )

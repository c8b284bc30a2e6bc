"""What bubblewrap can do on this machine, and the part of the machine that a sandbox sees."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from weave.errors import SetupError
from weave.hashing import digest
from weave.sandbox.layout import NOBODY

PATH = "/usr/local/bin:/usr/bin:/bin"

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32")
_PRIVATE = ("/usr/src", "/usr/local/src", "/usr/local/etc")
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache", "/etc/os-release")
_KERNEL_SETTINGS = Path("/proc/sys")
_APPARMOR_FIX = """\
AppArmor forbids user namespaces here, as on Ubuntu 24.04. Allow them for bwrap alone:
  echo 'abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}' \\
    | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"""


@dataclass(frozen=True)
class Host:
    """This machine's bubblewrap."""

    program: str
    launcher: tuple[str, ...]
    """How every command line starts, up to the sandbox's own options."""
    sizes_folders: bool
    counts_processes: bool


def examine_host() -> Host:
    """Find bubblewrap and what it supports. Raises SetupError if it is not here."""
    if sys.platform != "linux":
        raise SetupError(
            "bubblewrap runs only on Linux. On macOS, use Docker Desktop or Colima "
            "(`brew install colima docker && colima start`)."
        )
    program = shutil.which("bwrap")
    if program is None:
        raise SetupError(
            "bubblewrap is not installed. Run `sudo apt install bubblewrap` on Debian or Ubuntu, "
            "or `sudo dnf install bubblewrap` on Fedora."
        )
    usage = subprocess.run([program, "--help"], capture_output=True, text=True).stdout
    launcher = [*_dropping_root(), program, "--unshare-all", "--unshare-user"]
    if "--disable-userns" in usage:
        # In a user namespace of its own, a command could mount a tmpfs of any size.
        launcher.append("--disable-userns")
    # Older kernels count all of a user's processes on the machine against the limit.
    kernel = tuple(int(number) for number in re.findall(r"\d+", platform.release())[:2])
    return Host(program, (*launcher, *_system_mounts()), "--size" in usage, kernel >= (5, 14))


def explain_refusal(host: Host, failure: str) -> str:
    """Why bubblewrap starts no sandbox, and the fix."""
    if _setting("kernel/apparmor_restrict_unprivileged_userns") == "1":
        fix = _APPARMOR_FIX.format(program=host.program)
    elif _setting("kernel/unprivileged_userns_clone") == "0":
        fix = "Allow user namespaces: `sudo sysctl kernel.unprivileged_userns_clone=1`."
    elif _setting("user/max_user_namespaces") == "0":
        fix = "Allow user namespaces: `sudo sysctl user.max_user_namespaces=15000`."
    else:
        fix = (
            "It needs user namespaces, which containers often forbid. "
            "Run Weave outside the container, or point DOCKER_HOST at an engine."
        )
    return f"bubblewrap cannot start a sandbox. {failure}\n{fix}"


def system_id() -> str:
    """A hash of the processor and of the distribution's release, which stands for its libraries."""
    release: dict[str, str] = {}
    with suppress(OSError):
        release = platform.freedesktop_os_release()
    return digest(platform.machine(), release.get("ID"), release.get("VERSION_ID"))


def _dropping_root() -> list[str]:
    """The kernel exempts root from the limit on processes, even inside a user namespace."""
    if os.geteuid() != 0:
        return []
    program = shutil.which("setpriv")
    if program is None:
        raise SetupError("Root needs setpriv to start a sandbox. Install util-linux.")
    return [program, f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


def _system_mounts() -> list[str]:
    options = []
    for name in _SYSTEM:
        if Path(name).is_symlink():
            options += ["--symlink", str(Path(name).readlink()), name]
        elif Path(name).is_dir():
            options += ["--ro-bind", name, name]
    for name in _SETTINGS:
        options += ["--ro-bind-try", name, name]
    return options


def hiding(folders: Iterable[Path]) -> list[str]:
    """The options that empty these folders, and others under /usr that may hold keys or answers."""
    built_in_suites = Path(__file__).resolve().parents[3] / "streams"
    named = [*map(Path, _PRIVATE), built_in_suites, Path.home(), Path.cwd(), *folders]
    seen = [path.resolve() for path in named if path.is_dir()]
    hidden = [path for path in seen if path.is_relative_to("/usr") and not _is_system(path)]
    return [
        option
        for folder in dict.fromkeys(hidden)
        if not any(other in folder.parents for other in hidden)
        for option in ("--tmpfs", str(folder), "--remount-ro", str(folder))
    ]


def _is_system(path: Path) -> bool:
    return re.fullmatch(r"/usr(/local)?(/(s?bin|lib\w*|share))?", str(path)) is not None


def _setting(name: str) -> str | None:
    try:
        return (_KERNEL_SETTINGS / name).read_text().strip()
    except OSError:
        return None

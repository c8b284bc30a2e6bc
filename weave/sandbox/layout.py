"""How a sandbox looks from inside, which is the same on every backend."""

from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath

from weave.errors import SetupError
from weave.sandbox.contract import PROGRAMS_FOLDER, READ_ONLY_FOLDER, SandboxSpec

MEBIBYTE = 2**20
NOBODY = 65534
HOSTNAME = "sandbox"
HOME = "/home/sandbox"
ENVIRONMENT = {"HOME": HOME, "LANG": "C.UTF-8", "TZ": "UTC", "USER": "nobody"}
SCRATCH_FOLDERS = ("/tmp", "/dev/shm", HOME)

_SYSTEM = ("/bin", "/dev", "/etc", "/proc", "/sys", "/usr/bin")
_TAKEN = (*SCRATCH_FOLDERS, READ_ONLY_FOLDER, PROGRAMS_FOLDER, *_SYSTEM)

# The kernel shields a process whose program is unreadable: others of the same user can neither
# trace it nor open its files through /proc. That keeps commands away from the channel.
_BOOT = (
    'unset LANG && printf %s "$0" >/tmp/supervisor && cp /bin/sh /tmp/sh && chmod 111 /tmp/sh'
    ' && exec /tmp/sh /tmp/supervisor "$@"'
)
# In a whole container, commands may run as root, from whom nothing can be shielded. So no score
# passes through that channel.
_BOOT_WHOLE = 'printf %s "$0" >/dev/shm/.supervisor && exec /bin/sh /dev/shm/.supervisor "$@"'
# This file is opened first, because the supervisor cannot open it once it is shielded.
_OPEN_SCORE = "command exec 5>/proc/self/oom_score_adj || exec 5>/dev/null; "


def check_workdir(spec: SandboxSpec) -> None:
    """Raise SetupError unless the workspace can be mounted where the spec wants it."""
    path = PurePosixPath(spec.workdir)
    plain = path.root == "/" and str(path) == spec.workdir and ".." not in path.parts
    clash = any(path.is_relative_to(t) or PurePosixPath(t).is_relative_to(path) for t in _TAKEN)
    if not plain or clash or not spec.workdir.isprintable():
        raise SetupError(
            f"{spec.workdir!r} cannot be a sandbox's working folder. Use a plain absolute path "
            f"such as /workspace, apart from {', '.join(_TAKEN)}."
        )


def writable_folders(spec: SandboxSpec, start_bytes: int) -> dict[str, int]:
    """Each folder that commands may write to, with its size in bytes."""
    disk = spec.limits.disk_mb * MEBIBYTE
    return {
        spec.workdir: disk + start_bytes,
        "/tmp": disk + 3 * MEBIBYTE,  # It also holds the supervisor's copy of the shell.
        HOME: min(disk, 128 * MEBIBYTE),
        "/dev/shm": min(disk, 64 * MEBIBYTE),
    }


def supervisor_command(spec: SandboxSpec, caps: str = "") -> list[str]:
    """A sandbox's first process. `caps` is shell code that runs before every command."""
    boot, locale = (_BOOT_WHOLE, "") if spec.whole else (_BOOT, f"LANG={ENVIRONMENT['LANG']}")
    return ["/bin/sh", "-c", _OPEN_SCORE + boot, _supervisor(), spec.workdir, caps, locale]


@cache
def _supervisor() -> str:
    return files("weave.sandbox").joinpath("supervisor.sh").read_text(encoding="utf-8")

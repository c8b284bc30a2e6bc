"""Opens a repository or a bundle, out of reach of anyone's git settings."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from weave.errors import InputError, SetupError
from weave.reading import typed_path

_URL = re.compile(r"[a-z][a-z0-9+.-]*://|[\w.-]+@[\w.-]+:", re.IGNORECASE)
_BRANCH = re.compile("refs/heads/")
_BUNDLE_SIGNATURE = re.compile(rb"# v\d git bundle\n")
_EXPECTED = "Give a repository's folder, or a file made by `git bundle create FILE --all`."


@dataclass(frozen=True)
class Repository:
    """The user's objects, seen through a scratch repository that has no settings or remotes."""

    source: str
    head: str
    refs: Mapping[str, str]
    """What each branch and other ref points at, by its full name."""
    shallow: frozenset[str]
    """The commits at which a shallow clone was cut."""
    environment: Mapping[str, str]

    def output(self, *arguments: str, given: str = "") -> bytes:
        """What a git command prints."""
        result = _git(self.environment, *arguments, given=given)
        if result.returncode:
            raise InputError(
                f"{self.source} cannot be read: {_complaint(result)}. "
                "Run `git fsck` in it, or clone it again."
            )
        return result.stdout

    def merge(self, ours: str, base: str, theirs: str) -> str | None:
        """Apply the change from `base` to `theirs` to our text. Returns None on a conflict."""
        with tempfile.TemporaryDirectory(prefix="weave-merge-") as scratch:
            paths = [Path(scratch, name) for name in ("ours", "base", "theirs")]
            for path, text in zip(paths, (ours, base, theirs), strict=True):
                path.write_bytes(text.encode())
            result = _git(self.environment, "merge-file", "--stdout", *map(str, paths))
        return None if result.returncode else result.stdout.decode()


@contextmanager
def open_repository(source: str) -> Iterator[Repository]:
    """Open a work tree, a bare repository or a bundle. Nothing in it is changed."""
    path = typed_path(source)
    if not source or not os.path.exists(path):  # noqa: PTH110 (Path raises for a long name)
        if _URL.match(source):
            raise InputError(
                "That is a URL, and Weave fetches nothing. "
                "Clone it first, with `git clone URL FOLDER`, and import the folder."
            )
        raise InputError(f"{source!r} does not exist. {_EXPECTED}")
    if shutil.which("git") is None:
        raise SetupError(
            "Importing a repository needs git, which is not on the PATH. "
            "Install it: `sudo apt-get install git`, or `brew install git`."
        )
    with tempfile.TemporaryDirectory(prefix="weave-git-") as scratch:
        if path.is_dir():
            folder = path.resolve()
            _require_top_folder(source, folder)
        else:
            folder = _unbundle(source, path.resolve(), Path(scratch))
        yield _borrow_objects(source, folder, Path(scratch))


def _git(
    environment: Mapping[str, str], *arguments: str, given: str = ""
) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        ["git", *arguments], env=environment, input=given.encode(), capture_output=True
    )


def _complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    lines = result.stderr.decode(errors="replace").splitlines()
    words = " ".join(re.sub("^(fatal|error): ", "", line) for line in lines[:8]).split()
    return " ".join(words).rstrip(".") or f"git exited with status {result.returncode}"


def _isolated(scratch: Path) -> dict[str, str]:
    return {
        "PATH": os.environ.get("PATH", os.defpath),
        "HOME": str(scratch),
        "LC_ALL": "C",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_TEMPLATE_DIR": "",
    }


def _ask(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Ask where things are. The user's settings hold here, since they say which owners to trust."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith("GIT_CONFIG_")
    }
    return _git({**environment, "LC_ALL": "C"}, "-C", str(folder), *arguments)


def _answer(folder: Path, *arguments: str) -> str:
    return os.fsdecode(_ask(folder, *arguments).stdout).removesuffix("\n")


def _require_top_folder(source: str, folder: Path) -> None:
    result = _ask(folder, "rev-parse", "--absolute-git-dir")
    if result.returncode:
        raise InputError(f"git will not open {source}: {_complaint(result)}. {_EXPECTED}")
    top = _answer(folder, "rev-parse", "--show-toplevel")
    top = top or os.fsdecode(result.stdout).removesuffix("\n")
    # Importing the whole would copy files that the user did not name into the suite.
    if not folder.samefile(top):
        raise InputError(
            f"{source} is a folder inside the repository {top}. "
            "Give that path, and choose the folder with --path."
        )


def _unbundle(source: str, bundle: Path, scratch: Path) -> Path:
    try:
        signature = b""
        if bundle.is_file():
            with bundle.open("rb") as file:
                signature = file.readline(100)
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from error
    if not _BUNDLE_SIGNATURE.fullmatch(signature):
        raise InputError(f"{source} is not a git bundle. {_EXPECTED}")
    clone = scratch / "bundle"
    result = _git(_isolated(scratch), "clone", "-q", "--mirror", str(bundle), str(clone))
    if result.returncode:
        raise InputError(
            f"The bundle {source} is damaged or lacks earlier commits: {_complaint(result)}. "
            "Make a whole one with `git bundle create FILE --all`."
        )
    return clone


def _borrow_objects(source: str, folder: Path, scratch: Path) -> Repository:
    listed = _answer(folder, "for-each-ref", "--format=%(refname) %(objectname)").splitlines()
    refs = dict(line.split(" ") for line in listed)
    # A server's HEAD may name a branch that was never pushed.
    branches = ["refs/heads/main", "refs/heads/master", *filter(_BRANCH.match, refs)]
    heads = [_answer(folder, "rev-parse", "--quiet", "--verify", "HEAD"), *map(refs.get, branches)]
    if not (head := next(filter(None, heads), None)):
        raise InputError(
            f"{source} has no commits on any branch. Give a repository with a history."
        )
    view = scratch / "view"
    environment = _isolated(scratch)
    hashing = ["--object-format=sha256"] if len(head) == 64 else []
    result = _git(environment, "init", "--bare", *hashing, str(view))
    if result.returncode:
        raise SetupError(f"git cannot make a scratch repository: {_complaint(result)}.")
    shallow = folder / _answer(folder, "rev-parse", "--git-path", "shallow")
    cut = shallow.read_text().split() if shallow.is_file() else []
    if cut:
        shutil.copyfile(shallow, view / "shallow")
    objects = folder / _answer(folder, "rev-parse", "--git-path", "objects")
    environment |= {"GIT_DIR": str(view), "GIT_OBJECT_DIRECTORY": str(objects)}
    return Repository(source, head, refs, frozenset(cut), environment)

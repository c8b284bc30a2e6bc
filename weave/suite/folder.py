"""Reads the folder format: `suite.yaml`, a `stream.yaml` a participant, `checks/` and `blobs/`."""

from pathlib import Path

from weave.blobs import Blobs, FolderBlobs, MemoryBlobs
from weave.errors import InputError
from weave.reading.problems import Problem, parse, refuse
from weave.reading.text_file import is_litter
from weave.reading.yaml_file import read_yaml
from weave.suite.files import FileSource, read_inside
from weave.suite.integrity import environment_problems, stream_problems
from weave.suite.schema import Stream, SuiteHeader
from weave.suite.suite import Suite
from weave.tree import MAX_WORKSPACE_BYTES, MAX_WORKSPACE_FILES, Entry

BLOBS_FOLDER = "blobs"
CHECKS_FOLDER = "checks"
PARQUET_FILES = "data/*.parquet"
MAX_STREAM_BYTES = 2**30


def parquet_files(folder: Path) -> list[Path]:
    """The files in which an exported suite has its rows."""
    return sorted(path for path in folder.glob(PARQUET_FILES) if not is_litter(path.name))


def is_exported(folder: Path) -> bool:
    """Whether a folder is a dataset as `weave export` writes it, and not in the folder format."""
    return _yaml_in(folder, "suite") is None and bool(parquet_files(folder))


def read_suite(folder: Path) -> Suite:
    """Read the suite in a folder, and refuse any fault that shows without running it."""
    header_path = _yaml_in(folder, "suite")
    if header_path is None:
        raise InputError(f"{folder} has no suite.yaml. Give the folder that holds that file.")
    document = read_yaml(header_path)
    header = parse(SuiteHeader, document.data, document.locate)
    blobs = MemoryBlobs(FolderBlobs(folder / BLOBS_FOLDER))
    refuse(environment_problems(header.environment, blobs), document.locate)
    streams: dict[str, Stream] = {}
    for path in _stream_paths(folder):
        document = read_yaml(path, MAX_STREAM_BYTES)
        source = FileSource(blobs, folder, path.parent)
        stream = parse(Stream, document.data, document.locate, source)
        problems = list(stream_problems(stream, blobs))
        if streams.setdefault(stream.participant, stream) is not stream:
            message = f"duplicate participant {stream.participant!r}. Rename or merge the streams."
            problems.append(Problem(("participant",), message))
        refuse(problems, document.locate)
    if not streams:
        raise InputError(f"{folder} has no stream. Add one as <participant>/stream.yaml.")
    return Suite(header, streams.values(), blobs, _check_files(folder, blobs))


def _visible(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from error
    return [path for path in paths if not is_litter(path.name) and not path.name.startswith(".")]


def _yaml_in(folder: Path, stem: str) -> Path | None:
    names = (f"{stem}.yaml", f"{stem}.yml")
    found = [path for path in _visible(folder) if path.name.lower() in names]
    if len(found) > 1:
        raise InputError(f"Both {found[0]} and {found[1]} exist. Remove one.")
    return found[0] if found else None


def _stream_paths(folder: Path) -> list[Path]:
    paths = []
    for child in _visible(folder):
        if not child.is_dir() or child.name == BLOBS_FOLDER:
            continue
        if path := _yaml_in(child, "stream"):
            paths.append(path)
        elif child.name != CHECKS_FOLDER:
            _refuse_misnamed_stream(child)
    return paths


def _refuse_misnamed_stream(folder: Path) -> None:
    """A stream's file with the wrong name would otherwise drop a participant in silence."""
    for path in _visible(folder):
        if path.is_file() and {".yaml", ".yml"} & set(map(str.lower, path.suffixes)):
            raise InputError(
                f"{folder} has {path.name} but no stream.yaml. If that is a stream, rename it; "
                "if it is data, move it into a participant's folder."
            )
        if path.is_dir() and (nested := _yaml_in(path, "stream")):
            raise InputError(f"{nested} lies too deep. Move its folder beside suite.yaml.")


def _check_files(folder: Path, blobs: Blobs) -> dict[str, Entry]:
    files: dict[str, Entry] = {}
    total = 0
    for path in (folder / CHECKS_FOLDER).rglob("*"):
        relative = path.relative_to(folder / CHECKS_FOLDER)
        if path.is_dir() or any(map(is_litter, relative.parts)):
            continue
        content = read_inside(path, folder)
        total += len(content)
        if total > MAX_WORKSPACE_BYTES or len(files) >= MAX_WORKSPACE_FILES:
            raise InputError(f"{folder / CHECKS_FOLDER} is larger than a workspace may be.")
        if path.suffix == ".sh" or content.startswith(b"#!"):
            # A shell takes a carriage return as part of the command, and the check would fail.
            content = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        # Wheels, archives and Windows lose the executable bit, which would change the digest.
        files[relative.as_posix()] = Entry("executable", blobs.put(content))
    return files

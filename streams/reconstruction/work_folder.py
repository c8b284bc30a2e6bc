"""The private folder beside a suite: real names, the review sheet, and work to resume from."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.labelling import cell
from weave.reading import is_litter

_MARKER = ".weave-import"


def write_sheet(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """Write a CSV file that a spreadsheet opens as text, in any language."""
    text = io.StringIO()
    csv.writer(text).writerows([cell([value]) for value in row] for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig"))


@contextmanager
def open_work_folder(out: Path | None, named: Path | None) -> Iterator[Path]:
    """Use the folder that the user named, or `OUT.import`, or else a temporary one."""
    with TemporaryDirectory(prefix="weave-import-") as temporary:
        path = named or (_beside(out) if out else Path(temporary))
        if out and path.resolve().is_relative_to(out.resolve()):
            raise InputError(
                f"{path} will hold real names, so it must lie outside the suite. "
                "Give --work-folder another place."
            )
        _claim(path)
        yield path


def _beside(out: Path) -> Path:
    out = out.resolve() if out.name in ("", "..") else out
    return out.with_name(f"{out.name}.import")


def _claim(path: Path) -> None:
    if (path / _MARKER).exists():
        return
    if path.exists() and not (path.is_dir() and all(is_litter(e.name) for e in path.iterdir())):
        raise InputError(f"{path} already holds something. Give --work-folder a new folder.")
    path.mkdir(parents=True, exist_ok=True)
    path.chmod(0o700)
    (path / _MARKER).touch()
    (path / ".gitignore").write_text("*\n")

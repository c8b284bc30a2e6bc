"""The private folder beside a suite: real names, the review sheet, and work to resume from."""

import csv
import io
import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.labelling.sheet import cell
from weave.progress import Progress
from weave.reading.text_file import is_litter
from weave.threads import run_jobs

Job = TypeVar("Job")

_MARKER = ".weave-import"


class WorkFolder:
    """Results are named by a hash of their inputs, so resuming is computing what is missing."""

    def __init__(self, path: Path, *, lasting: bool) -> None:
        self.path = path
        self.lasting = lasting

    def find(self, key: str) -> Any:
        """A stored result, or None."""
        with suppress(FileNotFoundError, ValueError):
            return json.loads((self.path / "results" / f"{key}.json").read_bytes())
        return None

    def keep(self, key: str, result: object) -> None:
        """Store a result."""
        write_atomically(self.path / "results" / f"{key}.json", json.dumps(result).encode())

    def complete(
        self,
        stage: str,
        jobs: Mapping[str, Job],
        work: Callable[[Job], Any],
        *,
        workers: int,
        stop: threading.Event,
        is_final: Callable[[Any], bool] = lambda _: True,
    ) -> dict[str, Any]:
        """Each job's result, by key. One that is not final is computed again next time."""
        results = {key: self.find(key) for key in jobs}
        missing = [key for key, result in results.items() if result is None]
        with Progress(stage, len(missing), shown=True) as progress:

            def finished(key: str, result: Any) -> None:
                results[key] = result
                if is_final(result):
                    self.keep(key, result)
                progress.advance()

            run_jobs(lambda key: work(jobs[key]), missing, finished, workers=workers, stop=stop)
        return results

    def write_sheet(self, name: str, rows: Iterable[Sequence[str]]) -> bytes:
        """A CSV file that a spreadsheet opens as text in any language. Returns its content."""
        text = io.StringIO()
        csv.writer(text).writerows([cell([value]) for value in row] for row in rows)
        content = text.getvalue().encode("utf-8-sig")
        write_atomically(self.path / name, content)
        return content


@contextmanager
def open_work_folder(out: Path | None, named: Path | None) -> Iterator[WorkFolder]:
    """The folder that the user named, or `OUT.import`, or else one that goes at the end."""
    with ExitStack() as resources:
        if named is None and out is None:
            path = Path(resources.enter_context(TemporaryDirectory(prefix="weave-import-")))
        else:
            path = named or _beside(out or Path())
        if out and path.resolve().is_relative_to(out.resolve()):
            raise InputError(
                f"{path} will hold real names, so it must lie outside the suite. "
                "Give --work-folder another place."
            )
        _claim(path)
        yield WorkFolder(path, lasting=bool(named or out))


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

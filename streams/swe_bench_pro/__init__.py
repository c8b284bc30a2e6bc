"""Imports SWE-bench Pro: a repository is a participant, and an instance is a task."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from streams.solutions import observe_solutions
from streams.swe_bench_pro.dates import instance_times
from streams.swe_bench_pro.exports import read_rows
from streams.swe_bench_pro.instances import Instance, read_instance
from streams.swe_bench_pro.tasks import instance_task
from weave.blobs import MemoryBlobs
from weave.episode import read_network
from weave.errors import InputError
from weave.reading import typed_path
from weave.suite import SUITE_FORMAT, Imported, Stream, Suite, SuiteHeader

__all__ = ["import_instances"]

_MADE_UP_START = datetime(2025, 1, 1, tzinfo=UTC)
_UNDATED = (
    "in the file's order, with made-up times. A memory may then see later work, "
    "and with it a target's own fix."
)


def import_instances(
    source: str,
    *,
    scripts: Annotated[Path | None, "The benchmark's run_scripts folder."] = None,
    clones: Annotated[Path | None, "A folder of clones, which date the instances."] = None,
    file_order: Annotated[
        bool, "Take undated instances in the file's order, though a memory may then see later work."
    ] = False,
    image_repository: Annotated[str | None, "Where the instances' images are."] = None,
    observe: Annotated[bool, "Run each solution in Docker, and keep its real output."] = False,
    network: Annotated[str, "With --observe: none, build or open."] = "none",
    workers: Annotated[int, "With --observe: jobs at once."] = 4,
) -> Imported:
    """Make a suite of an export. Only `observe` needs Docker."""
    allowed, blobs = read_network(network), MemoryBlobs()
    streams, undated = [], []
    for repository, rows in _by_repository(typed_path(source)).items():
        times = instance_times([instance for _, instance in rows], clones)
        if times is None and not file_order:
            raise InputError(
                f"Some instances of {repository} have no created_at, so a memory could be given "
                "later work, and with it a target's own fix. Date them with --clones FOLDER, "
                "or give --file-order for a trial whose gains you will not publish."
            )
        if times is None:
            undated.append(repository)
            times = [_MADE_UP_START + timedelta(hours=hours) for hours in range(len(rows))]
        tasks = [
            instance_task(place, instance, at, instance.image(image_repository), scripts, blobs)
            for (place, instance), at in zip(rows, times, strict=True)
        ]
        in_order = tuple(sorted(tasks, key=lambda task: task.at))
        description = f"These instances are {_UNDATED}" if repository in undated else ""
        streams.append(Stream(participant=repository, description=description, tasks=in_order))
    warnings = [f"Lacking dates, {', '.join(undated)}: {_UNDATED}"] if undated else []
    header = SuiteHeader(
        format=SUITE_FORMAT,
        name="swe-bench-pro-undated" if undated else "swe-bench-pro",
        description=" ".join(["SWE-bench Pro instances, by their own verification.", *warnings]),
    )
    notes = (
        *(f"{warning} Date the instances with --clones." for warning in warnings),
        "Check the gold patches with `weave validate` before a run.",
    )
    imported = Imported(Suite(header, streams, blobs), notes=notes)
    return observe_solutions(imported, allowed, workers) if observe else imported


def _by_repository(path: Path) -> dict[str, list[tuple[str, Instance]]]:
    repositories: dict[str, list[tuple[str, Instance]]] = {}
    spellings: dict[str, str] = {}
    places: dict[str, str] = {}
    for row in read_rows(path):
        place, instance = row[0], read_instance(row)
        if (first := places.setdefault(instance.instance_id, place)) != place:
            raise InputError(f"{place}: {instance.instance_id} is also at {first}. Remove one.")
        name = spellings.setdefault(instance.repo.lower(), instance.repo)
        repositories.setdefault(name, []).append((place, instance))
    return repositories

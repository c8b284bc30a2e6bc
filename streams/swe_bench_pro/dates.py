"""When each instance was done, from its row or from a clone of its repository."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from streams.git.repository import Repository, open_repository
from streams.swe_bench_pro.instances import Instance
from weave.errors import InputError


def instance_times(instances: Sequence[Instance], clones: Path | None) -> list[datetime] | None:
    """Date all of a repository's instances in one way, since two ways cannot be compared."""
    if clones:
        with open_repository(str(_clone_of(instances[0].repo, clones))) as repository:
            return [_commit_time(instance, repository) for instance in instances]
    times = [instance.created_at for instance in instances if instance.created_at]
    return times if len(times) == len(instances) else None


def _clone_of(repository: str, clones: Path) -> Path:
    owner, name = repository.split("/")
    places = [clones / owner / name, clones / f"{owner}__{name}", clones / name]
    places += [place.with_name(f"{place.name}.git") for place in places]
    clone = next((place for place in places if place.is_dir()), None)
    if clone is None:
        raise InputError(f"{clones} has no clone of {repository}. Clone it to {places[0]}.")
    return clone


def _commit_time(instance: Instance, repository: Repository) -> datetime:
    try:
        seconds = repository.output("log", "-1", "--format=%ct", f"{instance.base_commit}^0", "--")
    except InputError:
        raise InputError(
            f"{repository.source} lacks {instance.base_commit}, the base of "
            f"{instance.instance_id}. Fetch that commit."
        ) from None
    return datetime.fromtimestamp(int(seconds), UTC)

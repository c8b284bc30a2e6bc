"""Labels in a run folder. Each import is a numbered file of its own, which never changes."""

from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from weave.atomic import write_atomically
from weave.errors import InputError
from weave.store.folder import Store
from weave.store.records import Record


class LabelsRecord(Record):
    """One import of one rater's labels."""

    folder = "labels"
    rater: str
    source: str
    """The name of the imported file."""
    imported: datetime
    labels: dict[str, bool]
    """Whether the requirement is met, by item id."""


def stored_labels(store: Store) -> dict[str, dict[str, bool]]:
    """Each rater's labels. Of two for the same item, the later counts."""
    raters: dict[str, dict[str, bool]] = {}
    for path in _imports(store):
        try:
            record = LabelsRecord.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            raise InputError(
                f"{path} is damaged or from a later Weave. "
                "Upgrade Weave, or delete that file and import its labels again."
            ) from None
        raters.setdefault(record.rater, {}).update(record.labels)
    return raters


def add_labels(store: Store, record: LabelsRecord) -> Path:
    """Keep an import after the earlier ones. Call it inside `store.writing()`."""
    number = max((int(path.stem) for path in _imports(store)), default=0) + 1
    path = store.folder / LabelsRecord.folder / f"{number:04}.json"
    write_atomically(path, record.model_dump_json(indent=1).encode())
    return path


def _imports(store: Store) -> list[Path]:
    paths = (store.folder / LabelsRecord.folder).glob("*.json")
    return sorted((path for path in paths if path.stem.isdecimal()), key=lambda p: int(p.stem))

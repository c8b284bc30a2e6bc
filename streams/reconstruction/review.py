"""The review sheet, in which a person keeps or drops tasks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from streams.reconstruction.drafts import Draft
from streams.reconstruction.pieces import Piece
from streams.reconstruction.reasons import Reason
from streams.reconstruction.work_folder import write_sheet
from weave.atomic import write_atomically
from weave.errors import InputError
from weave.hashing import digest_bytes
from weave.reading import Row, folded, read_csv

SHEET = "review.csv"
_MAX_BYTES = 2**30
_HEADINGS = ("id", "decision", "participant", "date", "status", "tags", "files", "instruction")
_COLUMNS = {"id": ("id",), "decision": ("decision",)}
# A spreadsheet would turn an id such as 123456e78901 into a number.
_ID_PREFIX = "task "
_DECISIONS = {
    **dict.fromkeys(("", "keep", "yes", "y", "保留", "是"), "keep"),
    **dict.fromkeys(("history", "history only", "历史"), "history"),
    **dict.fromkeys(("drop", "no", "n", "删除", "否"), "drop"),
}


def edited_sheet(folder: Path) -> Path | None:
    """The work folder's own sheet, if someone has changed it."""
    path = folder / SHEET
    is_edited = path.is_file() and not _mark(path).exists()
    return path if is_edited else None


def write_review_sheet(folder: Path, drafts: Sequence[Draft]) -> None:
    """Write one row for each task. A sheet that someone has edited is never overwritten."""
    path = folder / ("review-latest.csv" if edited_sheet(folder) else SHEET)
    write_sheet(path, [_HEADINGS, *map(_row, drafts)])
    write_atomically(_mark(path), b'"an unedited review sheet"')


def _mark(sheet: Path) -> Path:
    """A file that is there if an import wrote exactly that sheet."""
    return sheet.parent / "results" / f"{digest_bytes(sheet.read_bytes())}.json"


def apply_sheet(path: Path, pieces: Sequence[Piece]) -> list[Piece]:
    """Drop pieces or make them history, as the sheet says. A piece with no row is kept."""
    ids = {folded(prefix + each.id): each.id for each in pieces for prefix in (_ID_PREFIX, "")}
    decisions: dict[str, str] = {}
    for row in read_csv(path, _COLUMNS, _MAX_BYTES):
        found = ids.get(folded(row.cells["id"]))
        if row.above_header and found is None:
            continue
        decision = _decision(path, row)
        if found is None and decision != "keep":
            raise InputError(
                f"{path}:{row.place}: no task has the id {row.cells['id']!r}. "
                "Restore the id, or delete the row if the filters have changed."
            )
        if found and decisions.setdefault(found, decision) != decision:
            raise InputError(
                f"{path}:{row.place}: an earlier row decides {found} otherwise. Delete one of them."
            )
    return [
        replace(piece, history_only=Reason.REVIEW)
        if decisions.get(piece.id) == "history"
        else piece
        for piece in pieces
        if decisions.get(piece.id) != "drop"
    ]


def _decision(path: Path, row: Row) -> str:
    if decision := _DECISIONS.get(folded(row.cells["decision"])):
        return decision
    raise InputError(
        f"{path}:{row.place}: {row.cells['decision']!r} is no decision. "
        "Write keep, history or drop, or leave it empty."
    )


def _row(draft: Draft) -> list[str]:
    task = draft.task
    status = "target" if task.core else f"history only: {draft.history_only}"
    return [
        _ID_PREFIX + task.id,
        "",
        draft.piece.participant,
        f"{task.at:%Y-%m-%d}",
        f"{status}\n{draft.problem}".strip(),
        " ".join(task.tags),
        "\n".join(draft.piece.changes),
        task.instruction,
    ]

"""CSV files as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from weave.errors import InputError
from weave.reading.text_file import decode, read_bytes

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*[\r\n]', re.IGNORECASE)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Columns = Mapping[str, Sequence[str]]
"""For each wanted column, the headings that it may have, in lower case."""


@dataclass(frozen=True)
class Row:
    """The wanted cells of one row."""

    line: int
    number: int
    """Its number in a spreadsheet, where a cell of many lines takes up one row."""
    cells: dict[str, str]
    above_header: bool
    """It is a title, or a row of data that was sorted along with the header."""
    headed: dict[str, str]
    """Every cell that the row has, by its heading as it is spelled."""
    is_short: bool
    """It has fewer cells than the header."""

    @property
    def place(self) -> str:
        """What follows the file's name and a colon in a message."""
        return f"{self.line}" if self.line == self.number else f"{self.line} (row {self.number})"


def folded(cell: str) -> str:
    """A cell in lower case, without padding, invisible marks or a spreadsheet's text guards."""
    normal = unicodedata.normalize("NFKC", cell)
    visible = "".join(each for each in normal if unicodedata.category(each) != "Cf").strip()
    if guarded := re.fullmatch(r'="(.*)"', visible):
        visible = guarded[1]
    return " ".join(visible.strip("'").casefold().split())


def read_rows(path: Path, columns: Columns, limit: int) -> list[Row]:
    """Every row but the header and empty ones. Other columns, in any order, are ignored."""
    content = read_bytes(path, limit)
    if content.startswith(_WORKBOOK_STARTS):
        raise InputError(f"{path} is a workbook, not CSV. Save it as 'CSV UTF-8'.")
    if not (decoded := decode(content)):
        raise InputError(f"{path} is not text in a known encoding. Save it as 'CSV UTF-8'.")
    text = decoded[0].removesuffix("\x1a")
    # One cell may hold a whole patch.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    declared = _DECLARED_SEPARATOR.match(text)
    separator, header_line, header = _find_header(
        path, text, declared[1] if declared else _SEPARATORS, columns
    )
    places = {name: _places(header, headings) for name, headings in columns.items()}
    for name in (name for name, found in places.items() if len(found) > 1):
        raise InputError(
            f"{path}:{header_line}: two columns are headed {name}. Rename or delete one."
        )
    rows = []
    records = _records(path, text, separator, strict=True)
    for number, (line, cells) in enumerate(records, 0 if declared else 1):
        if not "".join(cells).strip() or _is_header(cells, columns):
            continue
        padded = cells + [""] * len(header)
        wanted = {name: padded[at] for name, (at,) in places.items()}
        headed = dict(zip(header, cells, strict=False))
        is_short = len(cells) < len(header)
        row = Row(line, number, wanted, line < header_line, headed, is_short)
        if not row.above_header and "".join(cells[len(header) :]).strip():
            raise InputError(
                f"{path}:{row.place}: this row has more cells than the header. "
                f"Give each column a heading, and put quotes round a cell that holds {separator!r}."
            )
        rows.append(row)
    return rows


def _find_header(
    path: Path, text: str, separators: str, columns: Columns
) -> tuple[str, int, list[str]]:
    """The separator under which some row has all the headings, with that row's line and cells."""
    found = []
    for separator in separators:
        # Under a wrong separator, quotes pair up wrongly and a cell may grow without end.
        with suppress(InputError):
            for line, cells in _records(path, text, separator, strict=False):
                if _is_header(cells, columns):
                    found.append((separator, line, cells))
                    break
    if not found:
        raise InputError(
            f"{path}:1: no row has the headings {' and '.join(columns)}. "
            "Restore the header, and save the file as 'CSV UTF-8'."
        )
    # A later match is a table quoted inside a cell.
    return min(found, key=lambda each: each[1])


def _records(
    path: Path, text: str, separator: str, *, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line where it starts. Unless strict, an open quote swallows later rows."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}:{line}: the quotes of this row do not pair up ({error}). "
            "Close the quote, or save the file again from a spreadsheet."
        ) from None


def _is_header(cells: Sequence[str], columns: Columns) -> bool:
    return all(_places(cells, headings) for headings in columns.values())


def _places(cells: Sequence[str], headings: Sequence[str]) -> list[int]:
    # Folding is slow, and a long cell is no heading.
    return [at for at, cell in enumerate(cells) if len(cell) < 200 and folded(cell) in headings]

"""Rows as polars frames, with column types that never depend on the data."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import polars as pl

_TYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean}


def frame(kind: type, rows: Iterable[Any]) -> pl.DataFrame:
    """One column for each field of a dataclass. A trailing underscore spares a keyword."""
    listed, types = list(rows), _types(kind)
    columns = {name: [getattr(row, name) for row in listed] for name in types}
    return pl.DataFrame(columns, schema=types).rename(lambda name: name.removesuffix("_"))


def joined(left: pl.DataFrame, right: pl.DataFrame, on: Sequence[str]) -> pl.DataFrame:
    """Every row of the left, in its order, with the columns of its matches on the right."""
    return left.join(right, on=on, how="left", nulls_equal=True, maintain_order="left_right")


def framed(rows: pl.DataFrame, first: Sequence[str], last: Sequence[str]) -> pl.DataFrame:
    """A wide frame is printed by its first and last four columns, so those should matter most."""
    return rows.select(*first, pl.exclude(*first, *last), *last)


@cache
def _types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: _column_type(hints[field.name]) for field in fields(kind)}


def _column_type(hint: Any) -> Any:
    if isinstance(hint, UnionType):
        return _column_type(get_args(hint)[0])
    if get_origin(hint) is list:
        return pl.List(_column_type(get_args(hint)[0]))
    return _TYPES[hint]

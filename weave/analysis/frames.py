"""Records as polars frames, with column types that never depend on the data."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

import polars as pl
from pydantic import BaseModel

TARGET = ("participant", "task")
EPISODE = ("model", "arm", *TARGET, "repeat")
SCORING = ("rubric", "judge", "scoring")
OF_SCORE = (*SCORING, "metric")
OF_GAIN = ("model", "arm", *OF_SCORE)
"""The columns that say which gain a row is about."""

_TYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean}


def frame(kind: type, records: Iterable[Any], *names: str) -> pl.DataFrame:
    """Some fields of a dataclass or a pydantic model, or else all. None gives a row of nulls."""
    listed, hints = list(records), _hints(kind)
    return pl.DataFrame(
        {
            name: column(hints[name], (getattr(each, name, None) for each in listed))
            for name in names or hints
        }
    )


def column(hint: Any, values: Iterable[Any]) -> pl.Series:
    """Values of one Python type, such as `float` or `list[str]`. Any of them may be None."""
    return pl.Series(list(values), dtype=_column_type(hint))


def joined(left: pl.DataFrame, right: pl.DataFrame, on: Sequence[str]) -> pl.DataFrame:
    """Every row of the left, in its order, with the columns of its matches on the right."""
    return left.join(right, on=on, how="left", nulls_equal=True, maintain_order="left_right")


def arranged(rows: pl.DataFrame, first: Sequence[str], last: Sequence[str]) -> pl.DataFrame:
    """Put the columns that matter at the two ends, since polars prints only those."""
    return rows.select(*first, pl.exclude(*first, *last), *last)


def gathered(rows: pl.DataFrame, by: Sequence[str], *then: pl.Expr) -> pl.DataFrame:
    """Bring each group's rows together at the place of its first, and sort them by `then`."""
    first = pl.col("index").min().over(by)
    return rows.with_row_index().sort(first, *then, "index").drop("index")


@cache
def _hints(kind: type) -> dict[str, Any]:
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return get_type_hints(kind)


def _column_type(hint: Any) -> Any:
    if hint in _TYPES:
        return _TYPES[hint]
    origin, first = get_origin(hint), get_args(hint)[0]
    if origin in (list, tuple):
        return pl.List(_column_type(first))
    return _column_type(type(first) if origin is Literal else first)

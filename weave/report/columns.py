"""What the columns of the result tables mean, for a dataset's card and for the manual."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml


def explain_columns(table: str, columns: Sequence[str]) -> list[tuple[list[str], str]]:
    """The columns in groups that go together, each with its meaning. Unknown ones are left out."""
    explained, left = [], list(columns)
    for section in (table, "shared"):
        for names, meaning in _meanings().get(section, {}).items():
            if group := [name for name in names.split() if name in left]:
                explained.append((group, meaning))
                left = [name for name in left if name not in group]
    return sorted(explained, key=lambda each: columns.index(each[0][0]))


@cache
def _meanings() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))

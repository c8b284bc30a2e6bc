"""Files and values as people write them, with errors that name the place and the fix."""

from weave.reading.csv_file import Row, folded
from weave.reading.csv_file import read_rows as read_csv
from weave.reading.json_file import load_json, parse_json
from weave.reading.moments import Moment, read_moment, read_timestamp
from weave.reading.problems import Locate, Problem, parse, refuse, suggestion
from weave.reading.text_file import (
    decode,
    is_litter,
    read_bytes,
    read_text,
    typed_path,
    unicode_text,
)
from weave.reading.yaml_file import Place, literal, read_yaml

__all__ = [
    "Locate",
    "Moment",
    "Place",
    "Problem",
    "Row",
    "decode",
    "folded",
    "is_litter",
    "literal",
    "load_json",
    "parse",
    "parse_json",
    "read_bytes",
    "read_csv",
    "read_moment",
    "read_text",
    "read_timestamp",
    "read_yaml",
    "refuse",
    "suggestion",
    "typed_path",
    "unicode_text",
]

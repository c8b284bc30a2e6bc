"""Reads the suite's data, and the programs that it puts in a workspace."""

import json
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@cache
def read_data(name: str) -> Any:
    """A YAML file in data/."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((FOLDER / "data" / f"{name}.yaml").read_bytes(), loader)


@cache
def read_source(name: str) -> str:
    """As text, so that a checkout with other line endings gives the same digest."""
    return (FOLDER / name).read_text(encoding="utf-8")


def program(*parts: str, **blanks: object) -> str:
    """Parts of data/programs.yaml, one after another, with their blanks filled."""
    source = "".join(read_data("programs")[part] for part in parts)
    literals = {name: json.dumps(value, ensure_ascii=False) for name, value in blanks.items()}
    return Template(source).substitute(literals)

"""YAML with line numbers, limits, and no guessing of types.

Scalars stay text, so that the id `007` and the file content `no` survive. Each field's own type
then decides what its text means.
"""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer

from weave.errors import InputError
from weave.reading.text_file import read_text

MAX_YAML_BYTES = 64 * 2**20
MAX_NESTING = 32
MAX_ALIASED_VALUES = 200_000

Place = tuple[str | int, ...]

_TOO_DEEP = f"this is nested more than {MAX_NESTING} deep. Flatten it"
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_PLAIN, _TEXT = "plain", "tag:yaml.org,2002:str"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Unquoted(str):
    """Text that stood without quotes, and so may spell a number or a boolean."""


def typed(value: Any) -> Any:
    """Read unquoted numbers and booleans, in a value whose fields have no declared type."""
    if isinstance(value, Unquoted):
        return literal(value)
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    return value


def literal(text: str) -> Any:
    """The JSON value that some text spells, or else the text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        value = json.loads(text)
    except ValueError:
        return str(text)
    return str(text) if isinstance(value, float) and not math.isfinite(value) else value


@dataclass
class Document:
    """A file's data, and the line of each place in it."""

    path: Path
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def locate(self, place: Place) -> str:
        """`file:line` of a place, or of the nearest one above it."""
        while place and place not in self.lines:
            place = place[:-1]
        return f"{self.path}:{self.lines.get(place, 1)}"


def read_yaml(path: Path, limit: int = MAX_YAML_BYTES) -> Document:
    """The one document in a YAML or JSON file."""
    text = read_text(path, limit)
    try:
        return _Reader(path).read(_Composer(text))
    except _Refused as refusal:
        raise InputError(f"{path}:{refusal}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = _likely_fix(text.split("\n")[:line])
        raise InputError(f"{path}:{line}: this is not valid YAML: {error.problem}. {fix}") from None
    except (yaml.YAMLError, UnicodeError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{path}: this is not YAML text: {reason}. Save it as UTF-8.") from None


def _likely_fix(lines_so_far: list[str]) -> str:
    last = lines_so_far[-1]
    if last.startswith("```"):
        return "Remove the Markdown fence around it."
    if last.lstrip(" ").startswith("\t"):
        return "Indent with spaces, not tabs."
    for number, line in enumerate(lines_so_far, 1):
        if ":\u00a0" in line or line.lstrip(" ").startswith("\u00a0"):
            return f"Line {number} has a no-break space; type a plain one."
    return "Check the indentation, and quote text that holds ': ' or starts with a symbol."


class _Composer(Composer):
    """PyYAML's composer in Python over its parser in C, whose own composer has no depth limit."""

    def __init__(self, text: str) -> None:
        super().__init__()
        parser = _LOADER(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event = parser.get_event
        self._depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        # YAML lets a later anchor take an earlier one's name, which PyYAML would refuse.
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)
        return super().compose_node(parent, index)

    def descend_resolver(self, *_: object) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING + 1:
            raise _Refused(self.peek_event(), _TOO_DEEP)

    def ascend_resolver(self) -> None:
        self._depth -= 1

    def resolve(self, kind: type, value: object, implicit: Any) -> str:
        return _PLAIN if kind is yaml.ScalarNode and implicit[0] else _TEXT


class _Refused(Exception):
    def __init__(self, node: Any, message: str) -> None:
        super().__init__(f"{node.start_mark.line + 1}: {message}.")


class _Reader:
    """Turns nodes into data, and notes the line of each place."""

    def __init__(self, path: Path) -> None:
        self.document = Document(path)
        self._seen: set[yaml.Node] = set()
        self._aliased_values = self._aliased_characters = 0

    def read(self, composer: _Composer) -> Document:
        while composer.check_node():
            node = composer.get_node()
            if node is not None and (value := self._value(node, ())) is not None:
                if self.document.data is not None:
                    raise _Refused(node, "a second document starts here. Remove the '---'")
                self.document.data = value
        return self.document

    def _value(self, node: yaml.Node, place: Place) -> Any:
        self.document.lines.setdefault(place, node.start_mark.line + 1)
        self._check(node, place)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if node.tag == _TEXT:
            return node.value
        return None if node.value in _NULLS else Unquoted(node.value)

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _Refused(key, "a key must be text. Put it in quotes")
            if key.value in own:
                raise _Refused(key, f"the key {key.value!r} stands twice. Remove one")
            self.document.lines[(*place, key.value)] = key.start_mark.line + 1
            value = self._value(item, (*place, key.value))
            if (key.value, key.tag) != ("<<", _PLAIN):
                own[key.value] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _Refused(key, "'<<' merges mappings only. Give it one")
                merged = source | merged
        return merged | own

    def _check(self, node: yaml.Node, place: Place) -> None:
        if node.tag not in (_PLAIN, _TEXT):
            raise _Refused(node, f"the tag {node.tag} is not supported. Quote the text")
        if len(place) > MAX_NESTING:
            raise _Refused(node, _TOO_DEEP)
        if node in self._seen:
            self._aliased_values += 1
            self._aliased_characters += len(node.value)
        self._seen.add(node)
        if self._aliased_values > MAX_ALIASED_VALUES or self._aliased_characters > MAX_YAML_BYTES:
            limits = f"{MAX_ALIASED_VALUES:,} values or {MAX_YAML_BYTES >> 20} MiB"
            raise _Refused(node, f"aliases expand to more than {limits}. Use fewer of them")

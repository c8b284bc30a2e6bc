"""One row of the benchmark, in any of the spellings that its exports use."""

import ast
import json
import math
import re
import warnings
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from streams.swe_bench_pro.exports import Row
from weave.errors import InputError
from weave.reading import parse, read_timestamp
from weave.suite import Name, Prose

DEFAULT_IMAGE_REPOSITORY = "jefzda/sweap-images"

_MAX_TAG_LENGTH = 128
# The one instance whose published tag was neither shortened nor stripped of its suffix.
_UNSHORTENED = "instance_element-hq__element-web-ec0f940ef0e8e3b61078f145f34dc40d1938e6c5-vnan"


def _names(value: Any) -> Any:
    """A list, or one written as JSON or as a Python literal. Nothing in it is ever run."""
    if not isinstance(value, str):
        return value
    for read in (json.loads, ast.literal_eval):
        unreadable = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
        with suppress(*unreadable), warnings.catch_warnings(action="ignore"):
            names = read(value.strip())
            # NumPy prints a list without commas, which Python would read as one long name.
            glued = read is ast.literal_eval and len(names) == 1 and re.search(r"'\s+'", value)
            if isinstance(names, list | tuple) and not glued:
                return names
    raise ValueError(f'expected a list like ["a", "b"], but found {value[:60]!r}')


def _some(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise ValueError("no test is listed, so doing nothing would resolve it. Remove the row")
    return names


def _unquoted(value: Any) -> Any:
    """Some exports hold prose as a JSON string inside the cell."""
    if isinstance(value, str) and value.startswith('"'):
        with suppress(ValueError):
            return json.loads(value).encode(errors="replace").decode()
    return value


def _patch(text: str) -> str:
    if not re.search(r"(?m)^(diff --git |\+\+\+ )", text):
        raise ValueError("expected a patch, as `git diff` prints it")
    # Git never ends its own lines so, and a file's own carriage returns must stay.
    if text.partition("\n")[0].endswith("\r"):
        text = text.replace("\r\n", "\n")
    sections = re.split(r"(?m)^(?=diff --git )", text)
    binary = re.compile(r"(?m)^(GIT binary patch|Binary files .* differ)$")
    kept = "".join(section for section in sections if not binary.search(section))
    return kept if kept.endswith("\n") else f"{kept}\n"


def _matching(pattern: str, example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(f"expected {example}, but found {text[:60]!r}")
        return text.strip()

    return AfterValidator(check)


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Text = Annotated[str, BeforeValidator(_unquoted)]


class Instance(BaseModel):
    """The columns that Weave uses."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    instance_id: Annotated[Name, _matching(r"\w[\w.+-]*", "letters, digits and . _ + -")]
    repo: Annotated[Name, _matching(r"\w[\w.-]*/[\w.-]*\w[\w.-]*", "owner/name")]
    base_commit: Annotated[str, _matching(r"[0-9a-fA-F]{7,64}", "a commit's hash")]
    problem_statement: Annotated[Prose, BeforeValidator(_unquoted)]
    requirements: Text = ""
    interface: Text = ""
    patch: Annotated[str, AfterValidator(_patch)]
    fail_to_pass: Annotated[Names, AfterValidator(_some)]
    pass_to_pass: Names
    before_repo_set_cmd: str
    selected_test_files_to_run: Names
    run_script: str = ""
    parsing_script: str = ""
    image_name: str = ""
    dockerhub_tag: str = ""
    created_at: Annotated[datetime | None, BeforeValidator(read_timestamp)] = None

    def image(self, repository: str | None) -> str:
        """The row's own image, or else the one that the benchmark publishes for it."""
        # The benchmark's own export names images in a registry that is closed to the public.
        if self.image_name and not repository and ".dkr.ecr." not in self.image_name:
            return self.image_name.strip()
        return f"{repository or DEFAULT_IMAGE_REPOSITORY}:{self.dockerhub_tag or self._tag()}"

    def _tag(self) -> str:
        project, rest = self.repo.lower().replace("/", "."), self.instance_id
        if rest != _UNSHORTENED:
            project = project.replace("element-hq.element-web", "element-hq.element")
            rest = rest.removesuffix("-vnan")
        return f"{project}-{rest.removeprefix('instance_')}"[:_MAX_TAG_LENGTH]


def read_instance(row: Row) -> Instance:
    """The instance, or an InputError with the row's place and the column."""
    place, data = row
    if not isinstance(data, dict):
        raise InputError(f"{place}: expected an instance with named columns. Export it again.")
    cells: dict[str, Any] = {}
    for key, value in data.items():
        name = key.strip().lower()
        if _is_filled(value):
            cells.setdefault(name, value)
    columns = {key.strip().lower() for key in data}
    # An empty cell is an empty value, but a missing column would quietly change the verdict.
    empty = {"pass_to_pass": (), "selected_test_files_to_run": (), "before_repo_set_cmd": ""}
    blanks = {name: value for name, value in empty.items() if name in columns}
    return parse(Instance, blanks | cells, place)


def _is_filled(value: Any) -> bool:
    if isinstance(value, float):
        return not math.isnan(value)
    return bool(value.strip()) if isinstance(value, str) else value is not None

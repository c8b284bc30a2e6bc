"""What a switch adds to an agent: instructions, skills and tools."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, cast

from pydantic import Field

from weave.agents.files import GivenFile, read_files
from weave.errors import InputError
from weave.frozen import Frozen
from weave.hashing import digest
from weave.sandbox.contract import READ_ONLY_FOLDER, CommandResult, Sandbox
from weave.templates import Prompt

TOOLS_FOLDER = f"{READ_ONLY_FOLDER}/tools"

_ANNOUNCEMENT = Prompt(Path(__file__).parent / "prompts" / "patch.jinja")
_DESCRIPTION = re.compile(r"^\W*description:[ \t]*(?:[>|][-+]?\s+)?(\S.*)", re.I | re.MULTILINE)
_SKILL_FILE = "SKILL.md"


class AgentPatch(Frozen):
    """Instructions and files, as plain data. `+` joins two patches, and an empty one is false."""

    instructions: tuple[str, ...] = ()
    files: dict[str, GivenFile] = Field(default_factory=dict)
    """The files by their paths in the sandbox's read-only folder, under `skills/` or `tools/`."""

    def __bool__(self) -> bool:
        return bool(self.instructions or self.files)

    def __add__(self, other: "AgentPatch") -> "AgentPatch":
        for path, file in other.files.items():
            if self.files.get(path, file) != file:
                raise InputError(f"Two different files would both be {path}. Rename one.")
        instructions = tuple(dict.fromkeys((*self.instructions, *other.instructions)))
        return AgentPatch(instructions=instructions, files=self.files | other.files)

    @cached_property
    def identity(self) -> tuple[str, ...]:
        """What it adds to an agent's identity: nothing, if it is empty."""
        return (digest(self, _ANNOUNCEMENT.version),) if self else ()

    def announcement(self, has_shell: bool) -> str:
        """What the agent is told. With no shell it could reach no file, so none is named."""
        files = dict(sorted(self.files.items())) if has_shell else {}
        tools = [path for path in files if path.startswith("tools/")]
        skills = [path for path in files if path not in tools and not _supports_skill(path, files)]
        return _ANNOUNCEMENT.render(
            instructions=self.instructions,
            skills={f"{READ_ONLY_FOLDER}/{path}": _describe(files[path]) for path in skills},
            tools={PurePosixPath(path).name: _describe(files[path]) for path in tools},
            tools_folder=TOOLS_FOLDER,
        )

    def equip(self, sandbox: Sandbox) -> Sandbox:
        """The sandbox, with commands that find the tools by name."""
        has_tools = any(path.startswith("tools/") for path in self.files)
        return cast(Sandbox, _WithTools(sandbox)) if has_tools else sandbox


class _WithTools:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox

    def execute(self, command: str, **options: Any) -> CommandResult:
        return self._sandbox.execute(f'export PATH="{TOOLS_FOLDER}:$PATH"; {command}', **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sandbox, name)


NO_PATCH = AgentPatch()


def read_patch(
    *, instructions: str = "", skills: Sequence[Path] = (), tools: Sequence[Path] = ()
) -> AgentPatch:
    """Read skills (files or folders) and tools (programs, or folders of them) from disk."""
    patch = AgentPatch(instructions=(instructions.strip(),) if instructions.strip() else ())
    for source in skills:
        files = read_files(source)
        patch += AgentPatch(files={_skill_path(path): file for path, file in files.items()})
    for source in tools:
        for path, file in read_files(source).items():
            if not file.content.startswith((b"#!", b"\x7fELF")):
                raise InputError(f"The tool {path} is no program. Begin it with a #! line.")
            if file.content.startswith(b"#!") and b"\r" in file.content.partition(b"\n")[0]:
                raise InputError(f"The tool {path} has Windows line endings. Save it with LF.")
            program = GivenFile(base64=file.base64, executable=True)
            patch += AgentPatch(files={f"tools/{PurePosixPath(path).name}": program})
    return patch


def _skill_path(path: str) -> str:
    return path if path.startswith("skills/") else f"skills/{path}"


def _supports_skill(path: str, files: dict[str, GivenFile]) -> bool:
    """A folder with a SKILL.md is one skill, which that file introduces."""
    file = PurePosixPath(path)
    return file.name != _SKILL_FILE and any(f"{up}/{_SKILL_FILE}" in files for up in file.parents)


def _describe(file: GivenFile) -> str:
    found = _DESCRIPTION.search(file.content[:2000].decode(errors="replace"))
    return found[1].strip().strip("\"'") if found else ""

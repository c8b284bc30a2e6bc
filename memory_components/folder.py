"""A folder of notes, which the agent reads and edits with its shell."""

import errno
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from memory_components.parts.saving import save
from weave import Experience, FolderMemory, Recalled
from weave.agents import Tool, ToolError
from weave.sandbox import NOTES_FOLDER
from weave.templates import Prompt

_SAVING = Prompt(Path(__file__).parent / "prompts" / "folder_saving.jinja")
_GUIDANCE = Prompt(Path(__file__).parent / "prompts" / "folder_guidance.jinja")
_WRONG_PATH = (errno.ENOENT, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG)


class Folder(FolderMemory):
    """The memory model reads each task, and writes the notes that it chooses.

    The recall budget does not apply: only the agent's own limits bound what it reads.
    """

    def ingest(self, experience: Experience) -> None:
        tools = [
            _tool("list_notes", "List the notes' paths.", self._list),
            _tool("search_notes", "Find the lines that hold a text.", self._search, "text"),
            _tool("read_note", "Read one note.", self._read, "path"),
            _tool("add_to_note", "Add a text to a note, old or new.", self._add, "path", "text"),
            _tool("write_note", "Replace a note. No text deletes it.", self._write, "path", "text"),
        ]
        save(self.context, experience, tools, _SAVING.render())

    def guidance(self) -> str:
        return _GUIDANCE.render(folder=NOTES_FOLDER)

    def count_stored(self) -> int:
        return len(self.stored())

    def stored(self) -> list[Recalled]:
        return [Recalled(self._read(path)) for path in self._paths()]

    def _paths(self) -> Iterator[str]:
        folder = self.context.folder
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        return (file.relative_to(folder).as_posix() for file in files)

    def _file(self, path: str) -> Path:
        folder = self.context.folder.resolve()
        file = (folder / path).resolve()
        if folder not in file.parents:
            raise ToolError("Give a path within the folder, such as suppliers.md.")
        return file

    def _list(self) -> str:
        return "\n".join(self._paths()) or "There is no note yet."

    def _search(self, text: str) -> str:
        lines = (f"{p}: {line}" for p in self._paths() for line in self._read(p).splitlines())
        return "\n".join(line for line in lines if text.casefold() in line.casefold())

    def _read(self, path: str) -> str:
        return self._file(path).read_text(encoding="utf-8", errors="replace")

    def _add(self, path: str, text: str) -> str:
        earlier = self._read(path).rstrip("\n") + "\n" if self._file(path).exists() else ""
        return self._write(path, earlier + text)

    def _write(self, path: str, text: str) -> str:
        file = self._file(path)
        if not text.strip():
            file.unlink()
            return "Deleted."
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text.rstrip("\n") + "\n", encoding="utf-8")
        return "Saved."


def _tool(name: str, description: str, do: Callable[..., str], *fields: str) -> Tool:
    properties = {field: {"type": "string"} for field in fields}
    schema = {"type": "object", "properties": properties, "required": list(fields)}
    return Tool(name, description, schema, partial(_call, do, fields))


def _call(do: Callable[..., str], fields: tuple[str, ...], arguments: dict[str, Any]) -> str:
    values = [arguments.get(field) for field in fields]
    if not all(isinstance(value, str) for value in values):
        raise ToolError(f"Give {' and '.join(fields)} as text.")
    try:
        return do(*values)
    except ValueError:
        raise ToolError("That is no path.") from None
    except OSError as error:
        # A full disk is no fault of the model's.
        if error.errno not in _WRONG_PATH:
            raise
        raise ToolError(f"{error.strerror}.") from None

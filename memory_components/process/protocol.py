"""Version 1 of the memory protocol, on Weave's side."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue, NonNegativeInt, ValidationError

from memory_components.process.lines import LineProgram
from memory_components.process.program import ProgramError
from weave import Experience, Memory, MemoryContext, Message, Query, Recalled
from weave.errors import SetupError

VERSION = 1


class _Strict(BaseModel):
    # A misspelt field would otherwise lose sources or warnings without a sign.
    model_config = ConfigDict(extra="forbid", strict=True)


class _Item(_Strict):
    text: str
    sources: list[str] = []


class _Answer(_Strict):
    warnings: list[str] = []
    stored: NonNegativeInt | None = None


class _Started(_Answer):
    protocol: Literal[1]
    settings: dict[str, JsonValue] = {}
    recall_changes_state: bool = False


class _Recall(_Answer):
    recalled: list[_Item]


Answer = TypeVar("Answer", bound=_Answer)


class ProtocolMemory(Memory):
    """A memory that is a separate program. A subclass gives the program's command."""

    def __init__(
        self,
        context: MemoryContext,
        words: Sequence[str],
        variables: Mapping[str, str],
        options: Mapping[str, JsonValue],
        cwd: Path | None = None,
    ) -> None:
        super().__init__(context)
        self._stored: int | None = None
        start = {
            "op": "start",
            "protocol": VERSION,
            "folder": str(context.folder.absolute()),
            "seed": context.seed,
            "endpoint": asdict(context.endpoint),
            "options": dict(options),
        }
        self._program = LineProgram(words, variables, context.folder, cwd)
        try:
            self._settings = self._start(start)
        except BaseException:
            with suppress(ProgramError):
                self.close()
            raise

    def ingest(self, experience: Experience) -> None:
        fields = {
            "id": experience.id,
            "time": experience.time.isoformat(),
            "instruction": experience.instruction,
            "text": experience.text,
            "messages": [_spelled(message) for message in experience.messages],
        }
        self._ask({"op": "ingest", "experience": fields}, _Answer)

    def recall(self, query: Query) -> list[Recalled]:
        fields = {
            "instruction": query.instruction,
            "time": query.time.isoformat(),
            "speaker": query.speaker,
        }
        answer = self._ask({"op": "recall", "query": fields}, _Recall)
        return [Recalled(item.text, item.sources) for item in answer.recalled]

    def count_stored(self) -> int | None:
        return self._stored

    def describe(self) -> Mapping[str, object]:
        return self._settings

    def close(self) -> None:
        self._program.close(self._program.finish)

    def _start(self, request: Mapping[str, object]) -> Mapping[str, object]:
        started = self._ask(request, _Started)
        if started.recall_changes_state and not self.recall_changes_state:
            raise SetupError(
                "The memory's program says that its recall changes its state. "
                "In its spec, replace `process` with memory_components.process:StatefulProcess."
            )
        return started.settings

    def _ask(self, request: Mapping[str, object], form: type[Answer]) -> Answer:
        operation = request["op"]
        fields = self._object_in(self._program.exchange(json.dumps(request, default=str).encode()))
        if (error := fields.pop("error", None)) is not None:
            said = self._program.without_secrets(str(error))
            if operation == "start":
                raise SetupError(f"The memory's program cannot start: {said}")
            raise ProgramError(said)
        try:
            answer = form.model_validate(fields)
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise self._program.failure(
                f"gave a wrong answer to {operation}: {place}: {fault['msg']}"
            ) from None
        for warning in answer.warnings:
            self.context.warn(self._program.without_secrets(warning))
        if answer.stored is not None:
            self._stored = answer.stored
        return answer

    def _object_in(self, line: bytes) -> dict[str, object]:
        with suppress(ValueError, RecursionError):
            if isinstance(fields := json.loads(line), dict):
                return fields
        text = self._program.without_secrets(line[:1000].decode(errors="replace"))[:60]
        raise self._program.failure(f"wrote {text!r}, not a JSON object; logs belong on stderr")


def _spelled(message: Message) -> dict[str, object]:
    """Each field is named here, so that a change to `Message` cannot change the protocol."""
    return {
        "role": message.role,
        "content": message.content,
        "speaker": message.speaker,
        "time": message.time.isoformat() if message.time else None,
        "tool_calls": [
            {"id": call.id, "name": call.name, "arguments": call.arguments}
            for call in message.tool_calls
        ],
        "tool_call_id": message.tool_call_id,
    }

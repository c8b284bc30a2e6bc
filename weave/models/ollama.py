"""Ollama, which drops whatever is beyond its small default context, unless it is told not to."""

import json
from contextlib import suppress
from typing import Any

import httpx

from weave.models.contract import ChatRequest
from weave.tokens import count_tokens

DEFAULT_ENDPOINT = "http://localhost:11434"

_SMALLEST_CONTEXT = 8192
_ROOM_TO_REPLY = 2048
# An Ollama model's tokenizer may count this many times as many tokens as ours.
_MARGIN = 1.3
_SECONDS = 30


class Ollama:
    """One model on one server. Its context never shrinks, since each change reloads the model."""

    def __init__(self, endpoint: str, name: str, headers: dict[str, str]) -> None:
        self.endpoint = endpoint.rstrip("/").removesuffix("/v1").removesuffix("/api/chat")
        self.name = name
        self._headers = headers
        self._context = _SMALLEST_CONTEXT
        self._shown: dict[str, Any] = {}
        self._digest = ""

    @property
    def answers(self) -> bool:
        """Whether the server is there, and has the model."""
        return bool(self._show())

    @property
    def calls_tools(self) -> bool:
        return "tools" in self._show().get("capabilities", ["tools"])

    @property
    def window(self) -> int | None:
        """The longest context that the model supports."""
        facts = self._show().get("model_info") or {}
        window: int | None = facts.get(f"{facts.get('general.architecture')}.context_length")
        return window

    @property
    def snapshot(self) -> str:
        """The model's name with its digest, since a tag may name other weights after a pull."""
        return f"{self.name}@{self._digest[:12]}" if self._digest else self.name

    def context_for(self, request: ChatRequest) -> int:
        """A `num_ctx` that should hold the request and its reply."""
        tokens = count_tokens(json.dumps([request.messages, request.tools], ensure_ascii=False))
        while self._context < tokens * _MARGIN + _ROOM_TO_REPLY:
            self._context *= 2
        return min(self._context, self.window or self._context)

    def outgrow(self, context: int) -> bool:
        """Use a larger context from now on, and say whether the model supports one."""
        self._context = max(self._context, 2 * context)
        return context < (self.window or 0)

    def _show(self) -> dict[str, Any]:
        if not self._shown:
            # A server that is down fails the call itself, which is then retried and reported.
            with (
                suppress(httpx.HTTPError, ValueError, KeyError),
                httpx.Client(
                    base_url=self.endpoint, headers=self._headers, timeout=_SECONDS
                ) as web,
            ):
                shown = web.post("/api/show", json={"model": self.name}).raise_for_status().json()
                try:
                    tags = web.get("/api/tags").raise_for_status().json()["models"]
                    names = (self.name, f"{self.name}:latest")
                    self._digest = next((t["digest"] for t in tags if t["name"] in names), "")
                finally:
                    self._shown = shown
        return self._shown

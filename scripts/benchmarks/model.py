"""A scripted model on loopback. It checks each command's output, so no contender can skip work."""

import asyncio
import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from aiohttp import web

KEY = "scripted"


def trivial_command(step: int) -> str:
    """Its output, `=STEP=`, is not in its text."""
    return f"echo =$(({step}))="


@dataclass
class Model:
    """Asks for `steps` commands, one a call, and then finishes."""

    steps: int
    delay: float = 0.0
    command: Callable[[int], str] = trivial_command
    farewell: str | None = None
    """A last command, for an agent that cannot finish by replying."""
    url: str = ""
    finished: int = 0
    wrong: int = 0
    first_call: float = 0.0
    last_call: float = 0.0

    @property
    def spec(self) -> str:
        """Its name for `--model`."""
        return f"openai/scripted?api_base={self.url}"

    def require(self, episodes: int) -> None:
        """Stop unless exactly so many episodes ran all their commands."""
        if self.wrong or self.finished != episodes:
            raise SystemExit(
                f"{self.finished} of {episodes} episodes finished, and {self.wrong} commands gave "
                "the wrong output. The timing would mean nothing."
            )

    async def answer(self, request: web.Request) -> web.Response:
        self.first_call = self.first_call or time.monotonic()
        body = await request.read()
        messages = json.loads(body)["messages"]
        step = sum(message["role"] == "assistant" for message in messages)
        self.wrong += step > 0 and f"={step - 1}=" not in str(messages[-1]["content"])
        self.finished += step == self.steps
        if self.delay:
            await asyncio.sleep(self.delay)
        self.last_call = time.monotonic()
        command = self.command(step) if step < self.steps else self.farewell
        return web.json_response(_completion(step, command, tokens=len(body) // 4))


@contextmanager
def serving(model: Model) -> Iterator[Model]:
    """Serve from a thread. The contenders are other processes, so they do not share its lock."""
    application = web.Application(client_max_size=2**26)
    application.router.add_post("/v1/chat/completions", model.answer)
    runner = web.AppRunner(application, access_log=None)
    loop = asyncio.new_event_loop()
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start())
    model.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield model
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.run_until_complete(runner.cleanup())
        loop.close()


def _completion(step: int, command: str | None, tokens: int) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": None if command else "Done."}
    if command:
        function = {"name": "bash", "arguments": json.dumps({"command": command})}
        message["tool_calls"] = [{"id": f"call_{step}", "type": "function", "function": function}]
    finish = "tool_calls" if command else "stop"
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10},
    }

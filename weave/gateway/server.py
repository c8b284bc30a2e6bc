"""The gateway's HTTP side. It starts when a memory first needs it, and stops with the run."""

import asyncio
import json
import secrets
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from typing import Protocol

from aiohttp import web
from anyio.from_thread import start_blocking_portal

from weave.endpoint import Endpoint
from weave.errors import InfrastructureError, SetupError, Stopped
from weave.gateway import wire
from weave.gateway.reasoning import ReasoningStore
from weave.gateway.routes import (
    CHAT_ROUTES,
    MAX_REQUEST_BYTES,
    HttpResponse,
    error_response,
    overflow_response,
)
from weave.models.contract import ChatRequest, Completion, ContextOverflow, Embedding

_ROUTES = (*CHAT_ROUTES, "embeddings")


class Caller(Protocol):
    """The memory whose models answer the calls to one endpoint, and which is charged for them."""

    def complete(self, request: ChatRequest) -> Completion: ...

    def embed(self, texts: list[str]) -> Embedding: ...

    def warn(self, message: str) -> None: ...


class Gateway:
    """One server and one token for a run, and one path for each caller."""

    def __init__(self) -> None:
        self._token = f"weave-{secrets.token_urlsafe(24)}"
        self._callers: dict[str, tuple[Caller, ReasoningStore]] = {}
        self._starting = threading.Lock()
        self._resources = ExitStack()
        self._port = 0

    def lease(self, caller: Caller) -> Endpoint:
        """An endpoint whose calls go to this caller, until it is released."""
        with self._starting:
            self._port = self._port or self._start()
        name = secrets.token_hex(8)
        self._callers[name] = caller, ReasoningStore()
        return Endpoint(base_url=f"http://127.0.0.1:{self._port}/{name}/v1", api_key=self._token)

    def release(self, endpoint: Endpoint) -> None:
        """Refuse all further calls to an endpoint."""
        self._callers.pop(endpoint.base_url.split("/")[-2], None)

    def close(self) -> None:
        """Stop the server, and drop the calls that are in flight."""
        self._resources.close()

    def _start(self) -> int:
        application = web.Application(client_max_size=MAX_REQUEST_BYTES)
        application.router.add_route("*", "/{lease}/v1/{route:.*}", self._handle)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        portal = self._resources.enter_context(start_blocking_portal())
        portal.call(runner.setup)
        self._resources.callback(portal.call, runner.cleanup)
        portal.call(web.TCPSite(runner, "127.0.0.1", 0).start)
        return int(runner.addresses[0][1])

    async def _handle(self, request: web.Request) -> web.Response:
        sent = await self._respond(request)
        return web.Response(text=sent.text, status=sent.status, content_type=sent.content_type)

    async def _respond(self, request: web.Request) -> HttpResponse:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        sent = (request.headers.get("X-Api-Key") or bearer).encode(errors="replace")
        lease = self._callers.get(request.match_info["lease"])
        if not secrets.compare_digest(sent, self._token.encode()) or lease is None:
            return error_response(
                401, "This is not the key and address of a memory that is running."
            )
        caller, reasoning = lease
        route = request.match_info["route"]
        if request.method != "POST" or route not in _ROUTES:
            caller.warn(f"it asked the gateway for {route}, which is not served")
            return error_response(404, f"The gateway serves POST to {', '.join(_ROUTES)} only.")
        try:
            content = await request.read()
        except web.HTTPRequestEntityTooLarge:
            caller.warn("it sent the gateway a request that is too large")
            return error_response(413, f"A request may have {MAX_REQUEST_BYTES >> 20} MiB.")
        future: Future[HttpResponse] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(_answer(route, caller, reasoning, content))
            except BaseException as error:
                caller.warn(f"the gateway failed on a request of its: {type(error).__name__}")
                future.set_exception(error)

        # The thread is a daemon, so that a hung provider cannot block an exit.
        threading.Thread(target=work, daemon=True).start()
        return await asyncio.wrap_future(future)


def _answer(route: str, caller: Caller, reasoning: ReasoningStore, content: bytes) -> HttpResponse:
    try:
        body = wire.read_body(content)
        if route in CHAT_ROUTES:
            return CHAT_ROUTES[route](partial(reasoning.complete, caller.complete), body)
        embedding = caller.embed(wire.read_texts(body))
        return HttpResponse(json.dumps(wire.write_embedding(embedding, body)))
    except wire.BadRequest as error:
        caller.warn(f"the gateway refused a request of its: {error}")
        return error_response(400, str(error))
    except ContextOverflow:
        return overflow_response()
    except (SetupError, InfrastructureError, Stopped) as error:
        # Our retries are spent, and a 4xx keeps the library from adding its own.
        return error_response(424, str(error) or "The run is stopping.")

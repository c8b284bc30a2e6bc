"""The gateway's HTTP side. It starts at the first lease, and stops with the run."""

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Protocol

from aiohttp import web

from weave.endpoint import Endpoint
from weave.errors import InfrastructureError, SetupError, Stopped
from weave.gateway import wire
from weave.gateway.reasoning import Reasoning
from weave.gateway.routes import (
    CHAT_ROUTES,
    MAX_REQUEST_BYTES,
    Answer,
    error_answer,
    overflow_answer,
)
from weave.models.contract import ChatRequest, Completion, ContextOverflow, Embedding

_ROUTES = (*CHAT_ROUTES, "embeddings")


class Tenant(Protocol):
    """Whoever is charged for the calls on one lease."""

    def complete(self, request: ChatRequest) -> Completion: ...

    def embed(self, texts: list[str]) -> Embedding: ...

    def warn(self, message: str) -> None: ...


class Gateway:
    """One server and one token for a run, and one path for each tenant."""

    def __init__(self) -> None:
        self._token = f"weave-{secrets.token_urlsafe(24)}"
        self._tenants: dict[str, tuple[Tenant, Reasoning]] = {}
        self._starting = threading.Lock()
        self._serving: tuple[asyncio.AbstractEventLoop, web.AppRunner] | None = None

    def lease(self, tenant: Tenant) -> Endpoint:
        """An endpoint whose calls go to this tenant, until it is released."""
        with self._starting:
            self._serving = self._serving or self._start()
        name = secrets.token_hex(8)
        self._tenants[name] = tenant, Reasoning()
        port = self._serving[1].addresses[0][1]
        return Endpoint(base_url=f"http://127.0.0.1:{port}/{name}/v1", api_key=self._token)

    def release(self, endpoint: Endpoint) -> None:
        self._tenants.pop(endpoint.base_url.split("/")[-2], None)

    def close(self) -> None:
        if self._serving:
            loop, runner = self._serving
            self._serving = None
            asyncio.run_coroutine_threadsafe(_shut_down(runner), loop).result()
            loop.call_soon_threadsafe(loop.stop)

    def _start(self) -> tuple[asyncio.AbstractEventLoop, web.AppRunner]:
        application = web.Application(client_max_size=MAX_REQUEST_BYTES)
        application.router.add_route("*", "/{lease}/v1/{route:.*}", self._handle)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        loop = asyncio.new_event_loop()

        def serve() -> None:
            loop.run_forever()
            loop.close()

        async def listen() -> None:
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", 0).start()

        threading.Thread(target=serve, daemon=True).start()
        asyncio.run_coroutine_threadsafe(listen(), loop).result()
        return loop, runner

    async def _handle(self, request: web.Request) -> web.Response:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        sent = (request.headers.get("X-Api-Key") or bearer).encode(errors="replace")
        lease = self._tenants.get(request.match_info["lease"])
        if not secrets.compare_digest(sent, self._token.encode()) or lease is None:
            return _error(401, "This is not the key and address of a memory that is running.")
        tenant, reasoning = lease
        route = request.match_info["route"]
        if request.method != "POST" or route not in _ROUTES:
            tenant.warn(f"it asked the gateway for {route}, which is not served")
            return _error(404, f"The gateway serves POST to {', '.join(_ROUTES)} only.")
        try:
            content = await request.read()
        except web.HTTPRequestEntityTooLarge:
            tenant.warn("it sent the gateway a request that is too large")
            return _error(413, f"A request may have {MAX_REQUEST_BYTES >> 20} MiB.")
        future: Future[web.Response] = Future()
        future.set_running_or_notify_cancel()
        # A daemon, unlike an executor's thread, so that a hung provider cannot block an exit.
        answer = partial(_answer, route, tenant, reasoning, content)
        threading.Thread(target=_work, args=(answer, tenant, future), daemon=True).start()
        return await asyncio.wrap_future(future)


async def _shut_down(runner: web.AppRunner) -> None:
    await runner.cleanup()
    in_flight = asyncio.all_tasks() - {asyncio.current_task()}
    for task in in_flight:
        task.cancel()
    await asyncio.gather(*in_flight, return_exceptions=True)


def _work(answer: Callable[[], Answer], tenant: Tenant, future: "Future[web.Response]") -> None:
    try:
        future.set_result(_send(answer()))
    except wire.BadRequest as error:
        tenant.warn(f"the gateway refused a request of its: {error}")
        future.set_result(_error(400, str(error)))
    except ContextOverflow:
        future.set_result(_send(overflow_answer()))
    except (SetupError, InfrastructureError, Stopped) as error:
        # Our retries are spent, and a 4xx keeps the library from adding its own.
        future.set_result(_error(424, str(error) or "The run is stopping."))
    except BaseException as error:
        tenant.warn(f"the gateway failed on a request of its: {type(error).__name__}")
        future.set_exception(error)


def _answer(route: str, tenant: Tenant, reasoning: Reasoning, content: bytes) -> Answer:
    body = wire.read_body(content)
    if route in CHAT_ROUTES:
        return CHAT_ROUTES[route](partial(reasoning.complete, tenant.complete), body)
    return Answer(json.dumps(wire.write_embedding(tenant.embed(wire.read_texts(body)), body)))


def _send(answer: Answer) -> web.Response:
    return web.Response(text=answer.text, status=answer.status, content_type=answer.content_type)


def _error(status: int, message: str) -> web.Response:
    return _send(error_answer(status, message))

"""An agent that is a program of its own. It runs in the sandbox, and reaches only the gateway."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from weave.agents import tool_server
from weave.agents.contract import TASK, Agent, Assignment, Attempt, Ending, Equipment
from weave.agents.files import GivenFile
from weave.agents.meter import Meter
from weave.agents.tool_server import ToolServer
from weave.errors import InfrastructureError, InputError, SetupError
from weave.gateway import relay, wire
from weave.gateway.relay import Exit, Relay, Request
from weave.gateway.routes import CHAT_ROUTES, HttpResponse, error_response, overflow_response
from weave.gateway.screening import screen
from weave.messages import ToolCall
from weave.models.contract import ChatRequest, Completion, ContextOverflow
from weave.redaction import hide_known, redact, show
from weave.sandbox.contract import Sandbox

# Raise this when the relay or the bridge changes behaviour, so that episodes are not reused.
BRIDGE_VERSION = 1

_RELAY_FILES = {relay.SCRIPT_PATH: GivenFile.of(relay.SCRIPT)}
_REPLY_BYTES = 2**20
_LOG_BYTES = 1500
# A call that took this much longer than the model did was held up by retries or a queue.
_HELD_UP_SECONDS = 0.5


@dataclass(frozen=True)
class Launch:
    """How a program is started for one assignment."""

    command: str
    texts: Mapping[str, str] = field(default_factory=dict)
    """Files to write beside the prompt."""
    variables: Mapping[str, str] = field(default_factory=dict)
    guidance: str = ""


class ExternalAgent(Agent):
    """Starts a program, and answers its model calls until it exits or reaches a limit."""

    def __init__(self, identity: object, model_name: str, needed: Equipment) -> None:
        self._model_name = model_name
        self.identity = (identity, model_name, BRIDGE_VERSION, TASK.version)
        self.equipment = replace(
            needed,
            files={**needed.files, **_RELAY_FILES},
            proof=" && ".join(filter(None, [relay.OPEN, needed.proof])),
        )

    @abstractmethod
    def launch(self, assignment: Assignment) -> Launch:
        """The command, with the files and variables that it needs besides the prompt."""

    @staticmethod
    def translate(call: ToolCall) -> ToolCall:
        """Rewrite a call of the program's own shell tool as `bash`, which the diagnostics read."""
        return call

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        if sandbox is None:
            raise InputError("This agent is a program, and needs a sandbox. Use --agent shell.")
        launch, link = self.launch(assignment), Relay(sandbox)
        parts = [assignment.guidance, launch.guidance, assignment.prompt]
        texts = {**launch.texts, "prompt": "\n\n".join(filter(None, parts))}
        link.launch(launch.command, texts, {**self._variables_for(assignment), **launch.variables})
        meter = Meter(assignment, lambda call: tools.by_own_name(self.translate(call)))
        tools: ToolServer = ToolServer([meter.watched(tool) for tool in assignment.tools])
        attempt = meter.run(_ProgramRun(link, meter, tools, assignment.limits.max_seconds).serve)
        if attempt.steps and not tools.connected:
            raise SetupError(
                "The agent never got the memory's tools, so the memory could not be measured. "
                "A program must offer its model those of the MCP server at $WEAVE_MCP_URL."
            )
        return attempt

    def _variables_for(self, assignment: Assignment) -> dict[str, str]:
        return {
            "OPENAI_BASE_URL": f"{relay.ORIGIN}/v1",
            "OPENAI_API_BASE": f"{relay.ORIGIN}/v1",
            "OPENAI_API_KEY": "none",
            "ANTHROPIC_BASE_URL": relay.ORIGIN,
            "ANTHROPIC_API_KEY": "none",
            "WEAVE_MODEL": self._model_name,
            "WEAVE_PROMPT": f"{relay.SPOOL}/prompt",
            "WEAVE_REPLY": f"{relay.SPOOL}/reply",
            **({"WEAVE_MCP_URL": tool_server.URL} if assignment.tools else {}),
        }


class CommandAgent(ExternalAgent):
    """Any program of the user's."""

    def __init__(self, command: str, identity: object, model_name: str, needed: Equipment) -> None:
        super().__init__(identity, model_name, needed)
        self._command = command

    def launch(self, assignment: Assignment) -> Launch:
        return Launch(self._command)

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        """Hide any credential in the command, which every process in the sandbox can print."""
        attempt = super().attempt(assignment, sandbox)
        if show("command", self._command) == self._command:
            return attempt
        messages = [
            m.model_copy(update={"content": hide_known(m.content)}) for m in attempt.messages
        ]
        return replace(attempt, messages=tuple(messages))


class _ProgramRun:
    """Answers one program's requests until it exits or runs out of time.

    A model's failure is never shown to the program, which would turn it into a poor result:
    it is raised from here, as from the shell agent.
    """

    def __init__(self, link: Relay, meter: Meter, tools: ToolServer, seconds: float) -> None:
        self._relay = link
        self._meter = meter
        self._tools = tools
        self._seconds = seconds
        self._ending: Ending | None = None
        self._refusal: str | None = None

    def serve(self) -> Attempt:
        while (left := self._seconds - self._meter.seconds) > 0:
            event = self._relay.next(left)
            if isinstance(event, Exit):
                return self._conclude(event.status)
            if event is not None:
                self._exchange(event)
        self._raise_if_refused(failed=not self._meter.usage.calls)
        return Attempt(reply=self._meter.reply, ending="time_limit")

    def _exchange(self, request: Request) -> None:
        earlier = self._meter.held_up
        answer = self._answer(request)
        held_up = self._meter.held_up - earlier
        if not self._relay.deliver(request, answer) and held_up > _HELD_UP_SECONDS:
            raise InfrastructureError(
                f"The agent gave up on a model call or a memory's tool after {held_up:.0f} s. "
                "Raise the agent's own timeout."
            )

    def _answer(self, request: Request) -> HttpResponse:
        path = request.path.partition("?")[0]
        route = CHAT_ROUTES.get(path.removeprefix("/v1/"))
        if request.method != "POST" and path == tool_server.PATH:
            return error_response(405, "This server opens no stream, and keeps no session.")
        if request.method != "POST" or (route is None and path != tool_server.PATH):
            served = ", ".join(f"/v1/{name}" for name in CHAT_ROUTES)
            asked = f"{request.method} {request.path}"[:200]
            return self._refuse(404, f"only POST to {served} is served, not {asked}")
        try:
            body = wire.read_body(request.content)
            if route is None:
                return self._tools.answer(body)
            return route(self._complete, body)
        except wire.BadRequest as error:
            return self._refuse(400, str(error))
        except ContextOverflow:
            # The program may shorten its history and go on. The provider's words stay outside.
            self._ending = "context_overflow"
            return overflow_response()

    def _refuse(self, status: int, reason: str) -> HttpResponse:
        self._refusal = reason
        return error_response(status, reason)

    def _complete(self, request: ChatRequest) -> Completion:
        screen(request)
        self._refusal = None
        self._tools.note_offer(request)
        completion = self._meter.complete(request)
        self._ending = "token_limit" if completion.finish == "length" else None
        return completion

    def _conclude(self, status: int) -> Attempt:
        called = self._meter.usage.calls
        self._raise_if_refused(failed=status != 0 or not called)
        if status and not called and not self._ending:
            log = redact(self._relay.read("log", _LOG_BYTES) or "").strip()
            raise SetupError(
                f"The agent exited with status {status} before any model call. Check its "
                f"command, and that the sandbox has all that it needs. It said:\n{log}"
            )
        written = self._relay.read("reply", _REPLY_BYTES)
        return Attempt(
            reply=self._meter.reply if written is None else written.strip(),
            ending=self._ending or ("agent_failed" if status else "finished"),
        )

    def _raise_if_refused(self, *, failed: bool) -> None:
        """A failure after a request that the gateway cannot serve is ours, and is not scored."""
        if failed and self._refusal:
            kind = InfrastructureError if self._meter.usage.calls else SetupError
            raise kind(f"The agent failed after the gateway refused a request: {self._refusal}.")

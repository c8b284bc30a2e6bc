"""An agent that is a program of its own. It runs in the sandbox, and reaches only the gateway."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from weave.agents.contract import TASK, Agent, Assignment, Attempt, Ending, Equipment
from weave.agents.files import GivenFile
from weave.agents.meter import Meter
from weave.errors import InfrastructureError, InputError, SetupError
from weave.gateway import relay, wire
from weave.gateway.relay import Exit, Relay, Request
from weave.gateway.routes import CHAT_ROUTES, Answer, error_answer
from weave.gateway.screening import screen
from weave.messages import ToolCall
from weave.models.contract import ChatRequest, Completion, ContextOverflow
from weave.sandbox.contract import Sandbox

# Raise this when the relay or the bridge changes behaviour, so that episodes are not reused.
BRIDGE_VERSION = 1

_RELAY_FILES = {relay.SCRIPT_PATH: GivenFile.of(relay.SCRIPT)}
_REPLY_BYTES = 2**20
_LOG_BYTES = 1500
# A call that took this much longer than the model did was held up by retries or a queue.
_HELD_UP_SECONDS = 0.5


@dataclass(frozen=True)
class Program:
    """What to run."""

    identity: object
    command: str
    model_name: str
    equipment: Equipment
    texts: Mapping[str, str] = field(default_factory=dict)
    """Files to write beside the prompt."""
    translate: Callable[[ToolCall], ToolCall] = lambda call: call
    """Respells the program's own shell tool as `bash`, which the diagnostics read."""


class ExternalAgent(Agent):
    """Starts the program, and answers its model calls until it exits or reaches a limit."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.identity = (program.identity, program.model_name, BRIDGE_VERSION, TASK.version)
        needed = program.equipment
        self.equipment = replace(
            needed,
            files={**needed.files, **_RELAY_FILES},
            proof=" && ".join(filter(None, [relay.OPEN, needed.proof])),
        )

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        if sandbox is None:
            raise InputError("This agent is a program, and needs a sandbox. Use --agent shell.")
        program, link = self._program, Relay(sandbox)
        prompt = "\n\n".join(filter(None, [assignment.guidance, assignment.prompt]))
        link.launch(program.command, {**program.texts, "prompt": prompt}, _environment(program))
        meter = Meter(assignment, program.translate)
        return meter.run(_Visit(link, meter, assignment).serve)


def _environment(program: Program) -> dict[str, str]:
    return {
        "OPENAI_BASE_URL": relay.BASE_URL,
        "OPENAI_API_BASE": relay.BASE_URL,
        "OPENAI_API_KEY": "none",
        "WEAVE_MODEL": program.model_name,
        "WEAVE_PROMPT": f"{relay.SPOOL}/prompt",
        "WEAVE_REPLY": f"{relay.SPOOL}/reply",
    }


class _Visit:
    """The state of one episode.

    A model's failure is never shown to the program, which would turn it into a poor result:
    it is raised from here, as from the shell agent.
    """

    def __init__(self, link: Relay, meter: Meter, assignment: Assignment) -> None:
        self._link = link
        self._meter = meter
        self._assignment = assignment
        self._setback: Ending | None = None
        self._refusal: str | None = None

    def serve(self) -> Attempt:
        while (left := self._assignment.limits.max_seconds - self._meter.seconds) > 0:
            event = self._link.next(left)
            if isinstance(event, Exit):
                return self._conclude(event.status)
            if event is not None:
                self._exchange(event)
        self._blame_refusal(failed=not self._meter.usage.calls)
        return Attempt(reply=self._meter.reply, ending="time_limit")

    def _exchange(self, request: Request) -> None:
        earlier = self._meter.held_up
        answer = self._answer(request)
        held_up = self._meter.held_up - earlier
        if not self._link.deliver(request, answer) and held_up > _HELD_UP_SECONDS:
            raise InfrastructureError(
                f"The agent gave up on a model call that the provider held up for {held_up:.0f} s. "
                "Raise the agent's own timeout."
            )

    def _answer(self, request: Request) -> Answer:
        route = CHAT_ROUTES.get(request.path.partition("?")[0].removeprefix("/v1/"))
        if request.method != "POST" or route is None:
            served = " and ".join(f"/v1/{name}" for name in CHAT_ROUTES)
            asked = f"{request.method} {request.path}"[:200]
            return self._refuse(404, f"only POST to {served} is served, not {asked}")
        try:
            return route(self._complete, wire.read_body(request.content))
        except wire.BadRequest as error:
            return self._refuse(400, str(error))
        except ContextOverflow:
            # The program may shorten its history and go on. The provider's words stay outside.
            self._setback = "context_overflow"
            message = "The request is over the model's maximum context length."
            return error_answer(400, message, "context_length_exceeded")

    def _refuse(self, status: int, reason: str) -> Answer:
        self._refusal = reason
        return error_answer(status, reason)

    def _complete(self, request: ChatRequest) -> Completion:
        screen(request)
        self._refusal = None
        completion = self._meter.complete(request)
        self._setback = "token_limit" if completion.finish == "length" else None
        return completion

    def _conclude(self, status: int) -> Attempt:
        called = self._meter.usage.calls
        self._blame_refusal(failed=status != 0 or not called)
        if status and not called and not self._setback:
            log = (self._link.read("log", _LOG_BYTES) or "").strip()
            raise SetupError(
                f"The agent exited with status {status} before any model call. Check its "
                f"command, and that the sandbox has all that it needs. It said:\n{log}"
            )
        written = self._link.read("reply", _REPLY_BYTES)
        return Attempt(
            reply=self._meter.reply if written is None else written.strip(),
            ending=self._setback or ("agent_failed" if status else "finished"),
        )

    def _blame_refusal(self, *, failed: bool) -> None:
        """What the gateway cannot serve is our lack, and no measure of the agent."""
        if failed and self._refusal:
            kind = InfrastructureError if self._meter.usage.calls else SetupError
            raise kind(f"The agent failed after the gateway refused a request: {self._refusal}.")

"""The agent loop: ask the model, do what it asks for, and tell it what came of that."""

import time
from collections.abc import Callable, Sequence

from weave.agents import dialects
from weave.agents.contract import AgentLimits, Ending, Tool, ToolError
from weave.errors import InputError
from weave.messages import Message
from weave.models.contract import Chat, Completion, ContextOverflow, WireMessage
from weave.models.emulation import complete_any
from weave.models.usage import Usage
from weave.sandbox.contract import Sandbox, SandboxWrecked
from weave.tokens import well_formed

_CUT_OFF = "Your reply was cut off by the length limit. Go on, more briefly."
_NOT_RUN = "[not run]"


class Loop:
    """One conversation, with `bash` if there is a sandbox, and any tools on the host.

    `frame` rewrites each command's output before the model sees it.
    """

    def __init__(
        self,
        model: Chat,
        system: str,
        task: str,
        *,
        sandbox: Sandbox | None = None,
        tools: Sequence[Tool] = (),
        limits: AgentLimits = AgentLimits(),  # noqa: B008
        frame: Callable[[str], str] = str,
    ) -> None:
        if any(tool.name == "bash" for tool in tools):
            raise InputError("A tool is named bash, which is the shell's name. Rename it.")
        self.dialect = dialects.dialect_for(model, has_shell=sandbox is not None)
        self.messages: list[Message] = []
        self.usage = Usage()
        self.last = Completion(message={}, usage=Usage())
        """The model's latest reply."""
        self.reply = ""
        """The text of its latest reply that asked for nothing."""
        self.commands = 0
        """How many commands have been run."""
        self._model = model
        self._sandbox = sandbox
        self._tools = tools
        self._limits = limits
        self._frame = frame
        self._command_seconds = 0.0
        self._wire: list[WireMessage] = [{"role": "system", "content": system}]
        self.messages.append(Message(role="system", content=system))
        self.say(task)

    @property
    def seconds(self) -> float:
        """The model's time and the commands'. A wait on a rate limit or a tool does not count."""
        return self.usage.seconds + self._command_seconds

    def run(self) -> Ending:
        """Go on until the model replies without asking for anything, or something ends it."""
        ending: Ending | None = None
        try:
            while ending is None:
                ending = self._limits.reached(self.usage, self.seconds) or self._step()
        except ContextOverflow:
            return "context_overflow"
        except SandboxWrecked:
            return "sandbox_wrecked"
        return ending

    def say(self, text: str) -> None:
        """Add a turn of the user's."""
        self._wire.append({"role": "user", "content": text})
        self.messages.append(Message(role="user", content=text))

    def ask(self) -> Completion:
        """Get one reply, whatever the limits, and run nothing. It may raise ContextOverflow."""
        for action in self._next_actions():
            self._answer(action, _NOT_RUN)
        return self.last

    def _step(self) -> Ending | None:
        actions = self._next_actions()
        refused = self.last.finish == "refused"
        # Every call is answered, since providers refuse a history in which one is not.
        for action in actions:
            stopped = refused or self.seconds >= self._limits.max_seconds
            self._answer(action, _NOT_RUN if stopped else action.fault or self._do(action))
        if refused:
            return "refused"
        if actions:
            return None
        self.reply = self.last.text
        if self.last.finish != "length":
            return "finished"
        if self._sandbox is None or not self.reply:
            return "token_limit"
        self.say(_CUT_OFF)
        return None

    def _next_actions(self) -> tuple[dialects.Action, ...]:
        request = dialects.request(self.dialect, self._wire, not self.usage.calls, self._tools)
        model = self._model
        self.last = complete_any(model, request) if self._tools else model.complete(request)
        self.usage += self.last.usage
        turn = dialects.read(self.dialect, self.last, self._tools)
        self.messages.append(turn.message)
        # Providers refuse an empty turn too.
        if turn.actions or self.last.text:
            self._wire.append(turn.wire)
        return turn.actions

    def _answer(self, action: dialects.Action, output: str) -> None:
        self._wire.append(dialects.observation(action, output))
        self.messages.append(Message(role="tool", content=output, tool_call_id=action.call.id))

    def _do(self, action: dialects.Action) -> str:
        call = action.call
        if call.name == "bash":
            return self._execute(action.command)
        tool = next(tool for tool in self._tools if tool.name == call.name)
        try:
            return well_formed(tool.call(dict(call.arguments))) or "[no output]"
        except ToolError as error:
            return well_formed(f"[error] {error}")

    def _execute(self, command: str) -> str:
        assert self._sandbox is not None
        timeout = min(self._limits.command_seconds, self._limits.max_seconds - self.seconds)
        started = time.monotonic()
        result = self._sandbox.execute(command, timeout=timeout)
        self._command_seconds += max(time.monotonic() - started, timeout * result.timed_out)
        self.commands += 1
        return self._frame(dialects.describe_result(result, timeout))

"""The shell agent: a model, `bash`, and a loop."""

from pathlib import Path

from weave.agents.contract import TASK, Agent, Assignment, Attempt
from weave.agents.dialects import BASH_TOOL, dialect_for
from weave.agents.loop import Loop
from weave.sandbox.contract import Sandbox
from weave.templates import Prompt

# Raise this when the loop's behaviour changes, so that stored episodes are not reused.
LOOP_VERSION = 1

_SYSTEM = Prompt(Path(__file__).parent / "prompts" / "system.jinja")


class ShellAgent(Agent):
    """Offers `bash(command)`, and stops when the model replies without calling a tool."""

    identity = ("shell", LOOP_VERSION, (_SYSTEM.version, TASK.version, BASH_TOOL))

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        system = _SYSTEM.render(
            dialect=dialect_for(assignment.model, has_shell=sandbox is not None),
            network="network access" if assignment.network else "no network",
        )
        limits = assignment.limits
        if assignment.slow_commands:
            limits = limits.model_copy(update={"command_seconds": limits.max_seconds})
        loop = Loop(
            assignment.model,
            "\n\n".join(filter(None, [system, assignment.guidance])),
            assignment.prompt,
            sandbox=sandbox,
            tools=assignment.tools,
            limits=limits,
        )
        ending = loop.run()
        usage = loop.usage
        return Attempt(tuple(loop.messages), loop.reply, ending, usage.calls, loop.seconds, usage)

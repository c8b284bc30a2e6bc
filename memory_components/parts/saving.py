"""The memory model reads a task, and saves what it chooses with a memory's own tools."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from memory_components.parts.texts import body, head, heading
from weave import ContextOverflow, Experience, MemoryContext
from weave.agents import AgentLimits, Loop, Tool
from weave.templates import Prompt

READ_TOKENS = 8000

_SYSTEM = Prompt(Path(__file__).parent / "prompts" / "save.jinja")
_LIMITS = AgentLimits(max_steps=20)
_FEWEST_TOKENS = 250
_ENDINGS = {
    "step_limit": "ran out of steps",
    "time_limit": "ran out of time",
    "token_limit": "was cut off by its token limit",
}


def save(
    context: MemoryContext, experience: Experience, tools: Sequence[Tool], instructions: str
) -> None:
    """Hold one conversation for each piece of the task. An overflow halves the pieces."""
    system = _SYSTEM.render(instructions=instructions, task=heading(experience))
    text, room = body(experience), READ_TOKENS
    while text:
        piece = head(text, room)
        bounded = [replace(tool, call=partial(_shortened, tool, room // 2)) for tool in tools]
        record = f"<record>\n{heading(experience)}\n{piece}\n</record>"
        ending = Loop(context.model, system, record, tools=bounded, limits=_LIMITS).run()
        if ending == "context_overflow":
            room //= 2
            if room < _FEWEST_TOKENS:
                raise ContextOverflow("the memory model cannot hold the tools and a piece of work")
            continue
        if ending in _ENDINGS:
            context.warn(f"the memory model {_ENDINGS[ending]} before it had saved a piece of work")
        text = text[len(piece) :]


def _shortened(tool: Tool, tokens: int, arguments: dict[str, Any]) -> str:
    """Call a tool and cut its result, since one call may return all that a memory holds."""
    whole = tool.call(arguments)
    start = head(whole, tokens)
    return whole if start == whole else f"{start}\n[cut]"

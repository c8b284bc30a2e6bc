"""Agents: what one is given, what it reports, and the loop that ours are built on."""

from weave.agents.contract import (
    Agent,
    AgentLimits,
    Assignment,
    Attempt,
    Ending,
    Equipment,
    Tool,
    ToolError,
)
from weave.agents.dialects import BASH_TOOL, describe_result, dialect_for
from weave.agents.loop import Loop
from weave.agents.proving import NoopAgent, ReferenceAgent

__all__ = [
    "BASH_TOOL",
    "Agent",
    "AgentLimits",
    "Assignment",
    "Attempt",
    "Ending",
    "Equipment",
    "Loop",
    "NoopAgent",
    "ReferenceAgent",
    "Tool",
    "ToolError",
    "describe_result",
    "dialect_for",
]

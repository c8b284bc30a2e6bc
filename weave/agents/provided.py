"""An agent together with what the run provides: a model, limits and a switch's patch."""

from dataclasses import replace

from weave.agents.contract import Agent, AgentLimits, Assignment, Attempt
from weave.agents.patch import AgentPatch
from weave.models.contract import Chat
from weave.sandbox.contract import Sandbox


class Provided(Agent):
    """Adds the model, the limits and the patch to each assignment, and to the agent's identity."""

    def __init__(
        self, agent: Agent, model: Chat, model_identity: str, limits: AgentLimits, patch: AgentPatch
    ) -> None:
        self._agent = agent
        self._model = model
        self._limits = limits
        self._patch = patch
        self.identity = (*agent.identity, model_identity, limits.model_dump(), *patch.identity)
        self.equipment = replace(agent.equipment, files={**agent.equipment.files, **patch.files})

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        announced = self._patch.announcement(has_shell=sandbox is not None) if self._patch else ""
        guidance = "\n\n".join(filter(None, [announced, assignment.guidance]))
        told = replace(assignment, model=self._model, limits=self._limits, guidance=guidance)
        return self._agent.attempt(told, sandbox and self._patch.equip(sandbox))

"""An agent that the user wrote in Python. It runs on the host, and acts through the sandbox."""

from copy import deepcopy
from dataclasses import replace

from weave.agents.contract import Agent, Assignment, Attempt
from weave.agents.meter import Meter
from weave.code.reads import call_plugin
from weave.errors import InputError
from weave.plugins import Plugin
from weave.sandbox.contract import Sandbox
from weave.tokens import well_formed


class PythonAgent(Agent):
    """Each episode has an instance of its own, so that nothing passes from one to the next."""

    def __init__(self, plugin: Plugin, fingerprint: str) -> None:
        self._plugin = plugin
        agent = new_instance(plugin)
        self.identity = ("python", fingerprint, agent.identity)
        self.equipment = agent.equipment

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        meter = Meter(assignment)
        lent = replace(assignment, model=meter, tools=tuple(map(meter.watched, assignment.tools)))

        def work() -> Attempt:
            attempt = call_plugin(new_instance(self._plugin).attempt, lent, sandbox)
            if not isinstance(attempt, Attempt) or not isinstance(attempt.reply, str):
                raise InputError(f"{self._plugin.name}.attempt must return Attempt(reply=TEXT).")
            return replace(attempt, reply=well_formed(attempt.reply))

        return meter.run(work)


def new_instance(plugin: Plugin) -> Agent:
    """A new instance of the agent's class, or a copy of the object that was given."""
    is_class = isinstance(plugin.value, type)
    if not issubclass(plugin.value if is_class else type(plugin.value), Agent):
        raise InputError(f"{plugin.name} is no agent. Make it a subclass of weave.agents.Agent.")
    try:
        agent: Agent = plugin.instance() if is_class else deepcopy(plugin.value)
    except TypeError as error:
        raise InputError(
            f"No new {plugin.name} can be made for each episode: {error}. "
            "Give a class that has `attempt`, or an object that can be copied."
        ) from error
    return agent

"""The script that stands in for the manual's models, as an agent and as a judge."""

import re
from functools import cache
from pathlib import Path

import yaml

import weave
from tests.support.scripted_server import bash, call, verdict
from weave.suite import core_targets, holds_fragment

_ATTEMPTS = Path(__file__).parents[1] / "streams" / "starter_attempts.yaml"


def answer(request):
    """An agent that uses whatever its recall holds, and a judge that is content with any work."""
    tools = [tool["function"]["name"] for tool in request.body.get("tools", ())]
    prompt = next(each["content"] for each in request.messages if each["role"] == "user")
    task = prompt.rpartition("</history>")[2]
    if "Put the door code" in task:
        return f"echo {_found(r'K[0-9]7', request.text) or 'unknown'} > code.txt"
    if not tools:
        return verdict(True)
    searches = {"search_memory": {"query": task}, "read_graph": {}}
    steps = [call(name, arguments) for name, arguments in searches.items() if name in tools]
    if command := _starter_work(task, request.text) or _shop_work(task, request.text):
        steps.append(bash(command))
    return steps[request.step] if request.step < len(steps) else "Done."


def _found(pattern, text):
    return (found := re.search(pattern, text)) and found[0]


def _shop_work(task, prompt):
    if not (name := _found(r"\w+\.py", task)):
        return None
    command = f"echo '{_found(r'[A-Z]+ = [0-9]+', task)}' > {name}"
    return command + f"; echo '- Add the {name} setting' >> CHANGELOG.md" * ("changelog" in prompt)


def _starter_work(task, prompt):
    """The reference's commands, or else an attempt that knows no history."""
    for target, attempts in _starter():
        if target.task.instruction in task:
            calls = (c for message in target.task.reference.messages for c in message.tool_calls)
            right = "\n".join(each.arguments["command"] for each in calls)
            knows = all(holds_fragment(prompt, snippet) for snippet in target.task.snippets)
            return right if knows else attempts.get("forgetful") or attempts.get("stale") or right
    return None


@cache
def _starter():
    attempts = yaml.safe_load(_ATTEMPTS.read_text(encoding="utf-8"))
    return [
        (target, attempts[target.participant]["targets"][target.task.id])
        for target in core_targets(weave.load_suite("starter"))
    ]

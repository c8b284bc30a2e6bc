"""Runs an episode with an arm's tools or folder, and records what the agent fetched from them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from weave.agents import Tool
from weave.arms.contract import Aid
from weave.arms.learning import as_query
from weave.blobs import Blobs
from weave.episode import Episode, Sandboxes, run_episode
from weave.memory.injection import inject
from weave.store.manifest import Injection
from weave.store.records import EpisodeRecord, MemoryCall, RecalledItem, agent_steps
from weave.tokens import count_tokens
from weave.tree import load_tree

_LOADED_AT_THE_START = ("MEMORY.md", "CLAUDE.md", "AGENTS.md")


def run_aided(
    episode: Episode, aid: Aid, sandboxes: Sandboxes, blobs: Blobs, inputs: Mapping[str, str]
) -> EpisodeRecord:
    """A memory that fails, even as it closes, leaves the episode with no result."""
    changes: dict[str, object] = {"inputs": dict(inputs)}
    if toolbox := aid.toolbox:
        try:
            offered = toolbox.open()
            tools = tuple(Tool(*each, partial(toolbox.call, each[0])) for each in offered.tools)
            equipped = replace(episode, tools=tools, guidance=offered.guidance)
            record = run_episode(equipped, sandboxes, blobs)
        finally:
            calls, folder = toolbox.close()
        changes |= {"memory_calls": tuple(calls), "notes": folder or record.notes}
    else:
        record = run_episode(episode, sandboxes, blobs)
    if aid.folder:
        loaded = _loaded(aid.notes, blobs) if aid.native_memory and aid.notes else ()
        changes["memory_calls"] = (*loaded, *_commands_naming(aid.folder, record, blobs))
    return record.model_copy(update=changes)


def fetched(episode: EpisodeRecord, blobs: Blobs) -> Injection:
    """All that the memory's calls returned, as if it were one recall."""
    calls = episode.memory_calls
    items = [
        RecalledItem(blob=call.text, tokens=call.tokens, sources=call.sources or ())
        for call in calls
        if call.tokens
    ]
    offered, given = sum(c.offered_tokens for c in calls), sum(c.tokens for c in calls)
    cut = {
        "offered_tokens": offered,
        "cut_tokens": max(offered - given, 0),
        "injected_tokens": given,
    }
    return inject(items, None, blobs).model_copy(update=cut)


def _commands_naming(folder: str, episode: EpisodeRecord, blobs: Blobs) -> Iterator[MemoryCall]:
    steps = agent_steps(episode, blobs)
    # The folder may be named through a parent that the agent has entered, as in `~/notes`.
    parent, _, name = folder.rpartition("/")
    spellings = (folder, f"~/{name}", f"HOME/{name}", f"cd {parent}")
    for at, message in enumerate(steps):
        for call in message.tool_calls:
            query = as_query(call)
            if any(spelling in query for spelling in spellings):
                results = (each for each in steps[at:] if each.role == "tool")
                text = next((each.content for each in results if each.tool_call_id == call.id), "")
                yield _call("bash", query, text, blobs)


def _loaded(notes: str, blobs: Blobs) -> Iterator[MemoryCall]:
    """An agent's program puts some of its own notes in the prompt, with no command."""
    for name, entry in load_tree(notes, blobs).items():
        if name in _LOADED_AT_THE_START and entry.kind == "file":
            yield _call("loaded", name, blobs.get(entry.blob).decode(errors="replace"), blobs)


def _call(tool: str, query: str, text: str, blobs: Blobs) -> MemoryCall:
    tokens, blob = count_tokens(text), blobs.put(text.encode())
    return MemoryCall(tool=tool, query=query, tokens=tokens, offered_tokens=tokens, text=blob)

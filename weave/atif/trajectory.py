"""One episode as an ATIF trajectory."""

from typing import Any

from weave.analysis.results import Results
from weave.atif.steps import atif_steps
from weave.messages import Message
from weave.store.manifest import EpisodeRow
from weave.store.records import EpisodeRecord, Trajectory

# An early version, since readers refuse those that they do not know.
SCHEMA_VERSION = "ATIF-v1.1"


def atif_trajectory(results: Results, row: EpisodeRow) -> dict[str, Any]:
    """The trajectory of an episode that has a record."""
    episode, task = results.episode(row), results.selected[row.address].task
    assert episode is not None
    messages = Trajectory.model_validate_json(results.text(episode.trajectory)).messages
    opening = next((message for message in messages if message.role != "system"), None)
    if opening is None or opening.role != "user":
        messages = (Message(role="user", content=task.instruction), *messages)
    steps = atif_steps(messages)
    manifest = results.manifest
    agent = {"name": f"weave-{manifest.settings.get('agent')}", "version": manifest.weave_version}
    if any(model.label == row.model for model in manifest.models):
        agent["model_name"] = row.model
    return {
        "schema_version": SCHEMA_VERSION,
        "session_id": row.record,
        "agent": agent,
        "steps": steps,
        "final_metrics": {**_totals(results, row), "total_steps": len(steps)},
        "extra": {"weave": _facts(results, row, episode)},
    }


def _totals(results: Results, row: EpisodeRow) -> dict[str, float]:
    usage = results.agent_usage(row)
    tokens = {
        "total_prompt_tokens": usage.input_tokens,
        "total_completion_tokens": usage.output_tokens,
        "total_cached_tokens": usage.cached_input_tokens,
    }
    return {**tokens} if usage.cost is None else {**tokens, "total_cost_usd": usage.cost}


def _facts(results: Results, row: EpisodeRow, episode: EpisodeRecord) -> dict[str, Any]:
    target = results.selected[row.address]
    return {
        "suite": results.manifest.suite_name,
        **row.model_dump(include={"participant", "task", "arm", "repeat"}),
        "at": target.task.at.isoformat(),
        "instruction": target.task.instruction,
        "workdir": target.environment.workdir,
        "ending": episode.ending,
        "changed": sorted(episode.changes),
        "scores": [
            {"rubric": scoring.rubric, "judge": scoring.judge_label, "scores": score.scores}
            for scoring in results.manifest.scorings
            if (score := results.score(row, scoring))
        ],
    }

"""Whether the models, agents, arms and rubrics of two manifests are the same."""

import re
from collections.abc import Container
from itertools import product

from weave.store.manifest import (
    ArmRow,
    EpisodeRow,
    Manifest,
    RecallRow,
    Scoring,
)

_AGENT_SETTINGS = (
    *("agent", "agent_version", "max_steps", "max_seconds", "max_tokens"),
    *("image", "network"),
)
_MEMORY_SETTINGS = ("memory_model", "embedder")
_TERMS_OF_USE = re.compile(
    r"(\w+_price|\w+_per_minute|concurrency|timeout|retries|retry_wait|api_key_env)="
)


def plain_label(label: object) -> str:
    """A model's label without its prices and rate limits, which change no answer."""
    name, _, options = str(label).partition("?")
    kept = "&".join(each for each in options.split("&") if not _TERMS_OF_USE.match(each))
    return f"{name}?{kept}" if kept else name


def with_labels_of(first: Manifest, second: Manifest, keep: Container[str] = ()) -> Manifest:
    """The second, with the first's label for each model that they share, but for those to `keep`.

    A label spells out prices and rate limits too, and those make no other model of it.
    """
    ours, theirs = ({model.label for model in each.models} for each in (first, second))
    free = {m.identity: m for m in first.models if m.label not in theirs and m.label not in keep}
    twins = {
        model.label: free.pop(model.identity)
        for model in second.models
        if model.identity in free and model.label not in ours and model.label not in keep
    }
    plans = second.plans and {
        twins[label].label if label in twins else label: own for label, own in second.plans.items()
    }

    def renamed(row: EpisodeRow | RecallRow) -> EpisodeRow | RecallRow:
        twin = twins.get(row.model or "")
        return row.model_copy(update={"model": twin.label}) if twin else row

    return second.model_copy(
        update={
            "models": tuple(twins.get(model.label, model) for model in second.models),
            "named_models": {k: v for k, v in second.named_models.items() if k not in twins},
            "episodes": tuple(map(renamed, second.episodes)),
            "recalls": tuple(map(renamed, second.recalls)),
            "plans": plans,
        }
    )


def agent_settings(manifest: Manifest) -> dict[str, object]:
    """What two episodes must share, beside their model, to be compared."""
    settings: dict[str, object] = {name: manifest.settings.get(name) for name in _AGENT_SETTINGS}
    # A user's agent is known by its code, whatever its path.
    code = manifest.settings.get("agent_code")
    return settings | {"agent": f"code {code}"} if code else settings


def obstacle(first: Manifest, second: Manifest) -> str | None:
    """Why nothing of two manifests can be joined, if that is so."""
    if first.suite != second.suite:
        return "the suite's content differs"
    if bool(first.episodes) != bool(second.episodes):
        return "one ran an agent, and the other only recalled"
    theirs = agent_settings(second)
    for name, own in agent_settings(first).items() if first.episodes else ():
        if own != (other := theirs[name]):
            return f"{name} differs ({own or 'default'} and {other or 'default'})"
    identities = {model.label: model.identity for model in first.models}
    for model in second.models:
        if identities.get(model.label, model.identity) != model.identity:
            return f"the model {model.label} differs in its endpoint, revision or parameters"
    return None


def changed_arms(first: Manifest, second: Manifest) -> dict[str, str]:
    """The arms that have one name in two manifests and are not the same, each with the reason."""
    arms, changed = {arm.name: arm for arm in first.arms}, {}
    for arm in (each for each in second.arms if each.name in arms):
        twin = arms[arm.name]
        if arm.budget != twin.budget:
            changed[arm.name] = f"the budget of {arm.name} differs"
        elif arm.model_copy(update={"files": twin.files}) != twin:
            changed[arm.name] = f"the code, options or libraries of {arm.name} differ"
        elif edited := _edited_file(arm, twin):
            changed[arm.name] = f"the file {edited}, which {arm.name} reads, differs"
        elif arm.learn_from == "own" and _rollouts_differ(first, second, arm.name):
            changed[arm.name] = f"{arm.name} learnt from different targets of one participant"
        for name in _MEMORY_SETTINGS if arm.kind == "memory" else ():
            own, other = first.settings.get(name), second.settings.get(name)
            if own and other and plain_label(own) != plain_label(other):
                changed[arm.name] = f"the {name} of {arm.name} differs ({own} and {other})"
    return changed


def changed_scorings(first: Manifest, second: Manifest) -> dict[str, str]:
    """The scorings that have one id in two manifests, though a file that they read differs."""
    return {
        ours.id: f"the file {edited}, which the rubric {ours.rubric} reads, differs"
        for ours, theirs in product(first.scorings, second.scorings)
        if ours.id == theirs.id and (edited := _edited_file(ours, theirs))
    }


def _edited_file(first: ArmRow | Scoring, second: ArmRow | Scoring) -> str | None:
    both = first.files.keys() & second.files.keys()
    return min((name for name in both if first.files[name] != second.files[name]), default=None)


def _rollouts_differ(first: Manifest, second: Manifest, arm: str) -> bool:
    ours, theirs = ({r.address for r in each.episodes if r.arm == arm} for each in (first, second))
    shared = {participant for participant, _ in ours} & {participant for participant, _ in theirs}
    return any(participant in shared for participant, _ in ours ^ theirs)

"""All that is done to read the run folders of earlier releases. Their files are never changed."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from weave.hashing import digest
from weave.models.contract import Model
from weave.redaction import show_argument
from weave.sandbox import SandboxFacts
from weave.store.manifest import NO_TEXT, Manifest
from weave.store.records import EpisodeRecord
from weave.suite.suite import Target, core_targets

if TYPE_CHECKING:
    from weave.store.folder import Store

_SETTINGS = ("agent", "agent_version", "max_steps", "max_seconds", "max_tokens", "network")
_GIVEN_PATH = re.compile(r"@\{([^{}]+)\}")


def upgraded(manifest: Manifest) -> Manifest:
    """A manifest of key scheme 1 could hold a credential in a label, and marked no note."""
    if manifest.keys > 1:
        return manifest
    labels = {facts.label for facts in manifest.models} | {arm.memory for arm in manifest.arms}
    labels |= {each.judge.label for each in manifest.scorings if each.judge}
    labels |= {each.judge.label for each in manifest.diagnoses if each.judge}
    labels |= {*manifest.named_models.values()}
    labels |= {str(manifest.settings.get(name)) for name in ("agent", "memory_model", "embedder")}
    text = manifest.model_dump_json()
    for label in sorted(labels, key=len, reverse=True):
        text = text.replace(_as_json(label), _as_json(show_argument(label)))
    about_limit = sum(note.startswith("--max-cost") for note in manifest.notes)
    return Manifest.model_validate_json(text).model_copy(update={"own_notes": about_limit})


class EarlierEpisodes:
    """Finds the episodes of key scheme 1 by what their manifests say of them."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def __bool__(self) -> bool:
        return bool(self._index)

    def find(
        self,
        target: Target,
        model: Model,
        settings: Mapping[str, object],
        given: tuple[str, str, str | None, int],
        sandbox: SandboxFacts | None,
    ) -> EpisodeRecord | None:
        """`given` holds the start tree, the recall's blob, the patch's hash and the repeat."""
        if not isinstance(agent := settings["agent"], str):
            return None
        start, *rest = given
        shown = {**settings, "agent": show_argument(agent)}
        identity = getattr(model, "earlier_identity", model.facts.identity)
        key, started = self._index.get(_likeness(target, identity, shown, *rest), ("", None))
        record = self._store.find(EpisodeRecord, key) if started else None
        if not (record and started and self._store.is_whole(record)) or _edited(agent, started):
            return None
        # That release took an empty reply from a failing provider for the agent's last word.
        is_empty = record.ending == "finished" and record.steps <= 1 and not record.reply.strip()
        is_same = target.environment.native or record.start == start
        return record if is_same and not is_empty and _alike(record.sandbox, sandbox) else None

    @cached_property
    def _index(self) -> dict[str, tuple[str, datetime]]:
        index: dict[str, tuple[str, datetime]] = {}
        for manifest in self._store.manifests():
            is_earlier_run = manifest.keys == 1 and manifest.models
            if not (is_earlier_run and self._store.has_suite(manifest.suite)):
                continue
            suite = self._store.get_suite(manifest.suite)
            targets = {target.address: target for target in core_targets(suite)}
            models = {facts.label: facts.identity for facts in manifest.models}
            patches = {arm.name: arm.patch for arm in manifest.arms}
            recall_of = manifest.recall_finder()
            for row in manifest.episodes:
                recall = recall_of(row)
                text = recall.injection.text if recall and recall.injection else NO_TEXT
                given = text, patches[row.arm], row.repeat
                if row.record:
                    target, model = targets[row.address], models[row.model]
                    name = _likeness(target, model, manifest.settings, *given)
                    index.setdefault(name, (row.record, manifest.started))
        return index


def _likeness(target: Target, model: str, settings: Mapping[str, object], *given: object) -> str:
    known = {"network": "none", **settings}
    task, values = target.task, (known.get(name) for name in _SETTINGS)
    limits = [float(value) if isinstance(value, int) else value for value in values]
    asked = target.address, task.instruction, task.at, task.speaker, target.environment
    return digest(asked, model, limits, given)


def _alike(then: SandboxFacts | None, now: SandboxFacts | None) -> bool:
    """That release named bubblewrap by every installed program, so only an image is compared."""
    if then is None or now is None:
        return then is None
    return then.kind == now.kind and (then.image is None or then.image_id == now.image_id)


def _edited(agent: str, since: datetime) -> bool:
    """Its manifest does not say what a command's own files held."""
    paths = (Path(named).expanduser() for named in _GIVEN_PATH.findall(agent))
    files = (file for path in paths for file in (path, *path.rglob("*")))
    return any(file.stat().st_mtime > since.timestamp() for file in files)


def _as_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]

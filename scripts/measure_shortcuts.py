"""The sufficiency of the shortcuts and the searches on a suite, with no run folder.

python -m scripts.measure_shortcuts 'office?seed=2' --embed
"""

import argparse
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from statistics import fmean
from typing import Any

import weave
from memory_components.shortcuts import SHORTCUTS
from weave.models.options import DEFAULT_EMBEDDER
from weave.models.spec import open_model, read_model_spec
from weave.plugins import resolve
from weave.suite import Suite, Target, core_targets, evidence_passages, sufficiency
from weave.suite.experiences import query_for
from weave.tokens import count_tokens, cut_to_tokens

BUDGET = 4000
ORACLE = "oracle"


class _Context:
    """Lends the default embedder, and embeds each text once."""

    def __init__(self) -> None:
        self._known: dict[str, list[float]] = {}

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, _embedder().embed(new).vectors, strict=True))
        return [self._known[text] for text in texts]


@cache
def _embedder() -> Any:
    return open_model(read_model_spec(DEFAULT_EMBEDDER), threading.Event())


def _recalls(memory: Any, targets: list[Target], context: _Context) -> Iterator[tuple[Target, str]]:
    """Each history is ingested once, as in a run."""
    if memory == ORACLE:
        yield from ((each, _within(evidence_passages(each, BUDGET))) for each in targets)
        return
    plugin = resolve("memories", memory)
    walks: list[tuple[list[str], weave.Memory]] = []
    for target in targets:
        history = [task.id for task in target.history]
        walk = next((each for each in walks if history[: len(each[0])] == each[0]), None)
        if walk is None:
            walks.append(walk := ([], plugin.value(context, **plugin.options)))
        for name in history[len(walk[0]) :]:
            walk[1].ingest(target.suite.experiences(target.stream)[name])
            walk[0].append(name)
        yield target, _within(walk[1].recall(query_for(target.task)))


def _within(items: Iterable[weave.Recalled]) -> str:
    texts, tokens = [], 0
    for item in items:
        texts.append(item.text.strip())
        if (tokens := tokens + count_tokens(item.text)) > BUDGET:
            break
    return cut_to_tokens("\n\n".join(texts), BUDGET)


def measure(suite: Suite, memories: Sequence[Any]) -> dict[Any, dict[str, float]]:
    """Each memory's mean sufficiency over the targets, for the metrics that apply."""
    found: dict[Any, dict[str, list[float]]] = {memory: defaultdict(list) for memory in memories}
    for stream in suite.streams:
        targets, context = [t for t in core_targets(suite) if t.stream is stream], _Context()
        for memory in memories:
            for target, text in _recalls(memory, targets, context):
                given = sufficiency(target, text)
                for metric in ("workspace", "preference"):
                    if (value := getattr(given, metric)) is not None:
                        found[memory][metric].append(value)
    return {
        memory: {metric: fmean(values) for metric, values in metrics.items()}
        for memory, metrics in found.items()
    }


def main() -> None:
    """Print a line for each memory."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite")
    parser.add_argument("--memory", action="append", help="in place of the usual ones")
    parser.add_argument(
        "--embed", action="store_true", help="add vector and hybrid, which are slow"
    )
    asked = parser.parse_args()
    searching = [f"{name}&search=true" for name in SHORTCUTS if name.startswith("shortcut")]
    memories = asked.memory or [*SHORTCUTS, *searching, "bm25", ORACLE]
    memories += ["vector", "hybrid"] if asked.embed else []
    for memory, figures in measure(weave.load_suite(asked.suite), memories).items():
        print(f"{memory:44}", *(f"{name} {figures[name]:5.1f}" for name in sorted(figures)[::-1]))


if __name__ == "__main__":
    main()

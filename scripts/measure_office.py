"""The figures of docs/office.md. Run `python -m scripts.measure_office --help`."""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean, median

import weave
from streams.office import load
from streams.office.conventions import Convention
from streams.office.people import draw_people
from streams.office.planner import Planner
from weave.fragments import holds_fragment
from weave.suite.experiences import experiences
from weave.suite.suite import Target, core_targets
from weave.tokens import count_tokens


def contents() -> dict[str, object]:
    """What the default suite holds."""
    suite = load()
    targets = core_targets(suite)
    weights: Counter[str | None] = Counter()
    for each in (c for target in targets for c in target.task.criteria if not c.guard):
        weights[each.evidence] += int(each.weight)
    gaps = [
        target.position - position
        for target in targets
        for position, task in enumerate(target.stream.tasks)
        if task.id in target.task.depends_on
    ]
    histories = [experiences(stream, suite.blobs).values() for stream in suite.streams]
    tokens = [sum(count_tokens(each.text) for each in history) for history in histories]
    tasks = [task for stream in suite.streams for task in stream.tasks]
    outputs = [[m.content for m in t.reference.messages if m.role == "tool"] for t in tasks]
    return suite.info() | {
        "streams": {s.participant: (s.split, len(s.tasks)) for s in suite.streams},
        "days": sorted((s.tasks[-1].at - s.tasks[0].at).days for s in suite.streams),
        "history_tokens": sorted(tokens),
        "commands": sum(map(len, outputs)),
        "tasks_with_an_error": sum(
            bool(re.search(r"exit status|Error", "".join(o))) for o in outputs
        ),
        "links_of_core_tasks": len(gaps),
        "link_distance": {"median": median(gaps), "most": max(gaps)},
        "weight_by_evidence": weights,
        "probe_kinds": Counter(p.kind for target in targets for p in target.task.probes),
        "tags": Counter(tag for target in targets for tag in target.task.tags if "/" not in tag),
    }


def recall() -> dict[str, object]:
    """How much history-only evidence each baseline recalls, in words or at least in use."""
    suite, rulings = load(), {}
    for person in draw_people(0, len(suite.streams)):
        planner = Planner(0, person)
        planner.plan(74)
        rulings[person.participant] = planner.conventions()
    targets = {target.address: target for target in core_targets(suite)}
    found: dict[str, list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as out:
        run = weave.recall(suite, memories=["recent", "bm25", "oracle"], out=out, progress=False)
        for row in run.recalls().iter_rows(named=True):
            target = targets[row["participant"], row["task"]]
            for group, said, used in _found(target, row["text"], rulings[target.participant]):
                for name in (group, "all"):
                    found[f"{row['arm']}, {name}, word for word"].append(said)
                    found[f"{row['arm']}, {name}, or in use"].append(said or used)
        table = run.retrieval().select("arm", "evidence_recall", "snippet_recall").to_dicts()
    shares = {name: (round(100 * fmean(seen), 1), len(seen)) for name, seen in found.items()}
    return {"retrieval": table, **dict(sorted(shares.items()))}


def _found(
    target: Target, text: str, conventions: list[Convention]
) -> Iterator[tuple[str, bool, bool]]:
    """For each snippet: is it there, and is its value in a passage of later work of its kind?"""
    passages = re.findall(r"^\[Task (t\d+),(.*?)(?=^\[Task |\Z)", text, re.MULTILINE | re.DOTALL)
    tags = {task.id: task.tags for task in target.history}
    for snippet in target.task.snippets:
        group, used = "criteria", False
        for convention in conventions:
            for ruling in convention.rulings:
                if ruling.words == snippet and ruling.task in target.task.depends_on:
                    group = "criteria" if convention.family else "preferences"
                    kind = convention.family or convention.entry["tag"]
                    value = "utf-8-sig" if convention.name == "excel" else str(ruling.value)
                    used = any(
                        name >= ruling.task and kind in tags[name] and holds_fragment(body, value)
                        for name, body in passages
                    )
        yield group, holds_fragment(text, snippet), used


def scale(source: str) -> dict[str, object]:
    """Generate, load and plan a suite such as `office?length=740`, each in a new process."""
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"XDG_CACHE_HOME": cache}
        command = [sys.executable, "-m", "scripts.measure_office"]
        return {
            name: json.loads(subprocess.check_output([*command, step, source], env=settings))
            for name, step in (("generate", "load"), ("load", "load"), ("plan", "plan"))
        }


def _cost(step: str, source: str) -> dict[str, object]:
    """Without the start of Python and the imports, which do not grow."""
    from weave.engine.plan import make_plan
    from weave.settings import RunConfig

    def spent() -> float:
        return sum(os.times()[:4])

    suite = weave.load_suite(source) if step == "plan" else None
    cpu, wall = spent(), time.perf_counter()
    if suite:
        settings = {"models": ["openai/gpt-4o"], "memories": ["oracle"], "rubric": "checks"}
        plan = make_plan(RunConfig.model_validate({"suite": suite, **settings}))
        plan.describe()
    else:
        weave.load_suite(source)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "cpu_seconds": round(spent() - cpu, 2),
        "seconds": round(time.perf_counter() - wall, 2),
        "peak_mib": peak >> (20 if sys.platform == "darwin" else 10),
    }


def main() -> None:
    """Print one group of figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", choices=["contents", "recall", "scale", "load", "plan"])
    parser.add_argument("suite", nargs="?", default="office", help="for scale, load and plan")
    asked = parser.parse_args()
    if asked.figures in ("load", "plan"):
        figures = _cost(asked.figures, asked.suite)
    elif asked.figures == "scale":
        figures = scale(asked.suite)
    else:
        figures = contents() if asked.figures == "contents" else recall()
    print(json.dumps(figures, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()

"""Time the report of a large run: building its page, opening it, and printing its tables.

    python scripts/measure_report.py [--targets 572] [--models 1] [--keep DIR]
    python scripts/measure_report.py --run RUN

Without --run, the records are written directly, with simulated scores and Python's own manual as
their text, so no model or sandbox runs. Opening needs playwright, and chromium on the PATH.
"""

import argparse
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from pydoc_data.topics import topics

import yaml

import weave
from weave.hashing import digest
from weave.messages import Message, ToolCall
from weave.models.contract import ModelFacts
from weave.models.usage import Usage
from weave.store import manifest, records
from weave.store.folder import Store
from weave.suite.suite import Target, core_targets
from weave.tree import Entry, store_tree

PARTICIPANTS = 14
TAGS = ("minutes", "spreadsheet", "letter", "code", "周报")
# Each arm's true gain in the chance of meeting a criterion, and the items that it recalls.
ARMS = {
    "none": (0, 0),
    "recent": (0.02, 10),
    "bm25": (0.13, 10),
    "summary": (-0.06, 3),
    "vector": (0.16, 7),
    "placebo:bm25": (0, 10),
    "oracle": (0.3, 4),
}
PROSE = " ".join(topics.values())
ITEM_TOKENS, STEPS = 400, 8
SCORING = manifest.Scoring(id="simulated", rubric="checklist", version="0")


class Simulation:
    """Writes a run whose evidence is as large as a real one's: some 25 kB an episode."""

    def __init__(self, folder: Path, targets: int, models: int) -> None:
        self.chance = random.Random(0)
        self.store = Store(folder / "run")
        self.models = [f"scripted/model-{number + 1}" for number in range(models)]
        self.suite = self._suite(folder / "suite", targets)

    def write(self) -> Path:
        """The run's folder."""
        targets = list(core_targets(self.suite))
        with self.store.writing():
            self.store.put_suite(self.suite)
            index = manifest.Manifest(
                command="run",
                state="finished",
                started=datetime.now(UTC),
                weave_version=weave.__version__,
                suite=self.suite.digest,
                suite_name=self.suite.name,
                synthetic=True,
                settings={"agent": "shell", "repeats": 1},
                models=tuple(ModelFacts(label=name, identity=name) for name in self.models),
                arms=tuple(map(_arm, ARMS)),
                scorings=(SCORING,),
                targets=tuple(map(_target_row, targets)),
                recalls=tuple(self._recall(t, arm) for t in targets for arm in list(ARMS)[1:]),
                episodes=tuple(row for target in targets for row in self._episodes(target)),
            )
            self.store.put_manifest(1, index)
        return self.store.folder

    def _text(self, length: int) -> str:
        start = self.chance.randrange(len(PROSE) - length)
        return PROSE[start : start + length]

    def _put(self, record: records.Record) -> str:
        self.store.put(key := digest(record), record)
        return key

    def _suite(self, folder: Path, targets: int) -> weave.Suite:
        folder.mkdir(parents=True)
        (folder / "suite.yaml").write_text("{format: 1, name: simulated, synthetic: true}")
        for number in range(min(PARTICIPANTS, targets)):
            tasks = [{"id": "t0", "at": "2026-03-01", "core": False, "instruction": "Begin."}]
            tasks += [
                {
                    "id": f"t{at + 1}",
                    "at": "2026-03-02",
                    "instruction": f"整理本周的记录。{self._text(500)}",
                    "tags": [self.chance.choice(TAGS)],
                    "depends_on": [f"t{at}"],
                    "reference": {"files": {"out.txt": f"{at}\n"}},
                    "criteria": [{"text": "It is done."}],
                }
                for at in range(len(range(number, targets, PARTICIPANTS)))
            ]
            participant = f"p{number:02}"
            (folder / participant).mkdir()
            stream = {"participant": participant, "tasks": tasks}
            (folder / participant / "stream.yaml").write_text(yaml.safe_dump(stream))
        return weave.load_suite(folder)

    def _recall(self, target: Target, arm: str) -> manifest.RecallRow:
        put = self.store.blobs.put
        texts = [self._text(4 * ITEM_TOKENS) for _ in range(ARMS[arm][1])]
        cited = [self.chance.choice(target.history[-16:]).id for _ in texts]
        items = (
            records.RecalledItem(blob=put(text.encode()), tokens=ITEM_TOKENS, sources=(source,))
            for text, source in zip(texts, cited, strict=True)
        )
        is_memory = _arm(arm).kind == "memory"
        return manifest.RecallRow(
            participant=target.participant,
            task=target.task.id,
            arm=arm,
            record=self._put(records.RecallRecord(items=tuple(items))) if is_memory else None,
            injection=manifest.Injection(
                text=put("\n\n".join(texts).encode()),
                injected_items=len(texts),
                injected_tokens=ITEM_TOKENS * len(texts),
                lengths=tuple(map(len, texts)),
                sources=tuple(dict.fromkeys(cited)),
            ),
        )

    def _episodes(self, target: Target) -> list[manifest.EpisodeRow]:
        blobs, before = self.store.blobs, self._text(2000)
        tree = {f"notes/{number}.md": Entry("file", blobs.put(b"aside")) for number in range(29)}
        start = store_tree(tree | {"out.txt": Entry("file", blobs.put(before.encode()))}, blobs)
        return [
            manifest.EpisodeRow(
                participant=target.participant,
                task=target.task.id,
                model=model,
                arm=arm,
                repeat=0,
                record=self._put(self._episode(arm, start, before)),
                scores={SCORING.id: self._put(self._score(arm))},
            )
            for model in self.models
            for arm in ARMS
        ]

    def _episode(self, arm: str, start: str, before: str) -> records.EpisodeRecord:
        blobs, turns = self.store.blobs, []
        for _ in range(STEPS):
            call = ToolCall(arguments={"command": self._text(150)})
            turns.append(Message(role="assistant", tool_calls=(call,)))
            turns.append(Message(role="tool", content=self._text(800)))
        after = before[:1000] + self._text(600) + before[1400:]
        tokens = STEPS * (3000 + ITEM_TOKENS * ARMS[arm][1] + self.chance.randrange(500))
        return records.EpisodeRecord(
            start=start,
            changes={"out.txt": Entry("file", blobs.put(after.encode()))},
            reply="Done.",
            trajectory=blobs.put(records.Trajectory(messages=turns).model_dump_json().encode()),
            ending="finished",
            steps=STEPS,
            seconds=30,
            usage=Usage(calls=STEPS, input_tokens=tokens, output_tokens=400, cost=tokens / 1e6),
            sandbox=None,
        )

    def _score(self, arm: str) -> records.ScoreRecord:
        metrics = {"workspace": 5, "preference": 2}
        verdicts = [
            records.Verdict(
                metric=metric,
                text=self._text(70),
                weight=1,
                decided_by="judge",
                met=self.chance.random() < 0.45 + ARMS[arm][0],
                reason=self._text(150),
            )
            for metric, count in metrics.items()
            for _ in range(count)
        ]
        scores = {
            metric: 100 * sum(bool(each.met) for each in verdicts if each.metric == metric) / count
            for metric, count in metrics.items()
        }
        return records.ScoreRecord(scores=scores, verdicts=tuple(verdicts))


def _arm(name: str) -> manifest.ArmRow:
    if name == "none":
        return manifest.ArmRow(name=name, kind="none", memory=name)
    memory, _, matches = name.partition(":")
    kind = memory if memory in ("placebo", "oracle") else "memory"
    return manifest.ArmRow(
        name=name, kind=kind, memory=memory, budget=4000, baseline="none", matches=matches or None
    )


def _target_row(target: Target) -> manifest.TargetRow:
    return manifest.TargetRow(
        participant=target.participant,
        task=target.task.id,
        position=target.position,
        tags=target.task.tags,
        links=target.task.depends_on,
        metrics={SCORING.id: ("workspace", "preference")},
    )


def time_command(*arguments: object) -> str:
    """A whole `weave` process, from its start."""
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "weave", *map(str, arguments)]
    ended = subprocess.run(command, capture_output=True, text=True)
    if not ended.stdout:
        sys.exit(ended.stderr)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return f"{time.perf_counter() - began:.1f} s ({used:.1f} s of CPU)"


def time_opening(page_path: Path) -> str:
    """From asking a running browser for the page until its table of targets is filled."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page()
        began = time.perf_counter()
        page.goto(page_path.as_uri())
        page.wait_for_selector("#rows tbody tr")
        opened = time.perf_counter()
        page.click("#rows tbody tr")
        page.wait_for_selector("#pair[open]")
        return f"{opened - began:.1f} s, and a pair in {time.perf_counter() - opened:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--targets", type=int, default=572, help="each has 7 arms")
    parser.add_argument("--models", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder, in which to leave the run")
    parser.add_argument("--run", type=Path, help="measure this run instead")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (asked.keep or Path(scratch)).absolute()
        run = asked.run or Simulation(folder, asked.targets, asked.models).write()
        page = folder / "report.html"
        print(f"episodes: {weave.open_run(run).counts()['planned']:,}")
        print(f"weave report: {time_command('report', run)}")
        print(f"weave report --html: {time_command('report', run, '--html', page)}")
        print(f"size: {page.stat().st_size / 1e6:.1f} MB")
        print(f"opens in: {time_opening(page)}")


if __name__ == "__main__":
    main()

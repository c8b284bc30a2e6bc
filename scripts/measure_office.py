"""The figures of the suite `office`. Run `python -m scripts.measure_office --help`."""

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
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import Any

import weave
from memory_components.parts.keywords import KeywordIndex
from streams.office.people import Person, draw_people
from weave import Experience
from weave.suite import Criterion, Preference, Suite, Target, core_targets, sufficiency
from weave.tokens import count_tokens, cut_to_tokens

BUDGET = 4000
_SENTENCE_END = re.compile(r"(?<=[.?!]) |(?<=[。？])|\n")
_ROW = re.compile(r"E?\d{5}[,;]|\d\d:\d\d:")
_VALUE = re.compile(r"\d\.\d[1-9]|\d\d days|\d天|[A-Z]{2}-\d{5}|[A-Z]{3}\d{3}")

Passage = tuple[Experience, str]


def contents(suite: Suite) -> dict[str, Any]:
    """How long the histories are, and where the targets' evidence is."""
    targets = core_targets(suite)
    sizes, said = {}, []
    for stream in suite.streams:
        known = suite.experiences(stream).values()
        sizes[stream.participant] = [count_tokens(each.text) for each in known]
        own = (m.content for each in known for m in each.messages if m.role == "user")
        said.append(count_tokens("\n".join(own)))
    needs: dict[str, list[Criterion | Preference]] = {
        "workspace": [each for t in targets for each in t.task.criteria if each.needs],
        "preference": [each for t in targets for each in t.preferences],
    }
    channels = {
        metric: Counter(str(each.id).rpartition("-")[2] for each in own)
        for metric, own in needs.items()
    }
    every = [each for own in needs.values() for each in own]
    tags = Counter(tag for t in targets for tag in t.task.tags if not tag[-1].isdigit())
    return {
        "digest": suite.digest[:12],
        "tasks": sum(map(len, sizes.values())),
        "targets": len(targets),
        "history_tokens": _spread([sum(own) for own in sizes.values()]),
        "tokens_before_a_target": _spread(
            [sum(sizes[t.participant][: t.position]) for t in targets]
        ),
        "trajectory_tokens": _spread([size for own in sizes.values() for size in own]),
        "user_tokens": _spread(said),
        "links": _spread([len(t.task.depends_on) for t in targets]),
        # Within a metric, all that only history holds has the same weight.
        "channel_percent": {
            metric: {name: round(100 * n / counts.total(), 1) for name, n in counts.most_common()}
            for metric, counts in channels.items()
        },
        "needs_by_tasks": Counter(len({fact.source for fact in each.needs}) for each in every),
        "needs_with_a_stale_value": sum(bool(each.needs[0].stale) for each in every),
        "tags": dict(tags.most_common()),
        "probes": Counter(probe.kind for t in targets for probe in t.task.probes),
    }


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"least": min(values), "median": median(values), "most": max(values)}


def tricks(seed: int, participants: int) -> dict[str, list[float]]:
    """The workspace and preference sufficiency of rules that were written against this suite."""
    suite = weave.load_suite(f"office?seed={seed}&participants={participants}")
    found = defaultdict(list)
    for person in draw_people(seed, participants):
        targets = [t for t in core_targets(suite) if t.participant == person.participant]
        for target, name, passages in _attacks(person, targets):
            given = sufficiency(target, _shown(passages))
            found[name].append((given.workspace or 0, given.preference or 0))
    return {
        name: [round(fmean(m), 1) for m in zip(*own, strict=True)] for name, own in found.items()
    }


def _attacks(person: Person, targets: list[Target]) -> Iterator[tuple[Target, str, list[Passage]]]:
    """They are told which words of a request are names, which a real memory must work out."""
    suite, stream = targets[0].suite, targets[0].stream
    by_id = {target.task.id: target for target in targets}
    sentences: list[Passage] = []
    letters: dict[str, Passage] = {}
    index, phrases = KeywordIndex(), Counter[tuple[str, ...]]()

    def commonness(passage: Passage) -> float:
        return median([phrases[each] for each in _phrases(passage[1])] or [sys.maxsize])

    for task in stream.tasks:
        experience = suite.experiences(stream)[task.id]
        if target := by_id.get(task.id):
            ranked = index.ranked(task.query or "", 300)
            yield target, "BM25 over sentences", [sentences[at] for at in ranked]
            own = task.tags[:3]
            yield target, "last messages", [letters[tag] for tag in own if tag in letters]
            letter = next(
                e for path, e in task.reference.files.items() if e and path.endswith(".md")
            )
            letters |= dict.fromkeys(own, (experience, suite.blobs.get(letter.blob).decode()))
            subjects = [each for each in (*person.firms, *person.projects) if each.tag in own]
            names = [each.known_as[0] for each in subjects]
            aliases = [word for each in subjects for word in each.styles.values()]
            for label, words in (("names", names), ("names and aliases", names + aliases)):
                hits = [each for each in sentences[::-1] if any(word in each[1] for word in words)]
                yield target, f"{label}, newest first", hits
                yield target, f"{label}, with a value", [h for h in hits if _VALUE.search(h[1])]
                yield target, f"{label}, rarest wording first", sorted(hits, key=commonness)
        pieces = dict.fromkeys(_SENTENCE_END.split(experience.text))
        new = [piece for piece in pieces if len(piece) > 12 and not _ROW.match(piece)]
        sentences += [(experience, piece) for piece in new]
        index.add(new)
        phrases.update(phrase for piece in new for phrase in _phrases(piece))


def _phrases(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"[a-z]+|[\u4e00-\u9fff]", text.lower())
    return list(zip(words, words[1:], words[2:], strict=False))


def _shown(passages: list[Passage]) -> str:
    lines, last = [], None
    for experience, text in passages[:400]:
        if experience is not last:
            lines.append(f"\n[Task {experience.id}, {experience.time:%Y-%m-%d}]")
        lines.append(text)
        last = experience
    return cut_to_tokens("\n".join(lines), BUDGET)


def loading(source: str) -> dict[str, object]:
    """The cost of a first load and of a later one, each in a new process."""
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"XDG_CACHE_HOME": cache}
        command = [sys.executable, "-m", "scripts.measure_office", "load", source]
        return {
            name: json.loads(subprocess.check_output(command, env=settings))
            for name in ("first", "later")
        }


def _load(source: str) -> dict[str, object]:
    cpu, wall = time.process_time(), time.perf_counter()
    digest = weave.load_suite(source).digest
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "digest": digest[:12],
        "cpu_seconds": round(time.process_time() - cpu, 2),
        "seconds": round(time.perf_counter() - wall, 2),
        "peak_mib": peak >> (20 if sys.platform == "darwin" else 10),
    }


def main() -> None:
    """Print one group of figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", choices=["contents", "tricks", "loading", "load"])
    parser.add_argument("suite", nargs="?", default="office", help="for all but tricks")
    parser.add_argument("--seed", type=int, default=0, help="for tricks")
    parser.add_argument("--participants", type=int, default=4, help="for tricks")
    asked = parser.parse_args()
    figures: dict[str, Callable[[], object]] = {
        "contents": lambda: contents(weave.load_suite(asked.suite)),
        "tricks": lambda: tricks(asked.seed, asked.participants),
        "loading": lambda: loading(asked.suite),
        "load": lambda: _load(asked.suite),
    }
    print(json.dumps(figures[asked.figures](), ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()

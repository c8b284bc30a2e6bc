"""What the office suite holds, and what tricks and guesses earn on it.

python -m scripts.measure_office contents office
python -m scripts.measure_office tricks 'office?seed=2&participants=2'
python -m scripts.measure_office guesses 'office?light=true&participants=2'
"""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import zip_longest
from statistics import fmean, median
from typing import Any

import weave
from memory_components.parts.keywords import KeywordIndex
from scripts.benchmarks.model import Model, serving
from streams.office.wording import read_data
from weave import Experience
from weave.agents import Agent, Assignment, Attempt
from weave.sandbox import Sandbox
from weave.suite import (
    Criterion,
    Preference,
    Suite,
    Target,
    core_targets,
    sufficiency,
    with_input,
)
from weave.tokens import count_tokens, cut_to_tokens

BUDGET = 4000
_SENTENCE_END = re.compile(r"(?<=[.?!]) |(?<=[。？])|\n")
_ROW = re.compile(r"E?\d{5}[,;]|\d\d:\d\d:")
_VALUE = re.compile(r"\d\.\d[1-9]|\d\d days|\d天|[A-Z]{2}-\d{5}|[A-Z]{3}\d{3}")
_MESSAGE = re.compile(r"/(?!note-)[a-z]+-[\d-]+\.md <<")
_ANY_VALUE = re.compile(rf'{_VALUE.pattern}|["“]|[a-z] [A-Z][a-z]+ [A-Z]|our [A-Z]|月')
_DOUBT = re.compile(r"\b(?:not|no|nobody|nothing|only|mistake|wish|would)\b|[?？不没误只]")

Passage = tuple[Experience, str]


def contents(suite: Suite) -> dict[str, Any]:
    """How long the histories are, and where the targets' evidence is."""
    targets = core_targets(suite)
    sizes, said = {}, defaultdict(list)
    for stream in suite.streams:
        known = suite.experiences(stream).values()
        sizes[stream.participant] = [count_tokens(each.text) for each in known]
        for role in ("user", "assistant"):
            own = (m.content for each in known for m in each.messages if m.role == role)
            said[role].append(count_tokens("\n".join(own)))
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
        **{f"{role}_tokens": _spread(counts) for role, counts in said.items()},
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


def tricks(suite: Suite) -> dict[str, list[float]]:
    """The workspace and preference sufficiency of rules that were written against this suite."""
    found = defaultdict(list)
    for stream in suite.streams:
        targets = {t.task.id: t for t in core_targets(suite) if t.stream is stream}
        history = _History()
        for name, experience in suite.experiences(stream).items():
            if target := targets.get(name):
                for trick, passages in history.attacks(target):
                    given = sufficiency(target, _shown(passages))
                    found[trick].append((given.workspace or 0, given.preference or 0))
            history.add(experience)
    return {
        name: [round(fmean(m), 1) for m in zip(*own, strict=True)] for name, own in found.items()
    }


class _Search:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._index = KeywordIndex()

    def add(self, experience: Experience, texts: Iterable[str]) -> list[str]:
        new = [text for text in dict.fromkeys(texts) if len(text) > 12 and not _ROW.match(text)]
        self.passages += [(experience, text) for text in new]
        self._index.add(new)
        return new

    def ranked(self, query: str) -> list[Passage]:
        return [self.passages[at] for at in self._index.ranked(query, 300)]


class _History:
    """One stream so far, with its bulk stripped in several ways."""

    def __init__(self) -> None:
        self._searches: dict[str, _Search] = defaultdict(_Search)
        self._phrases = Counter[tuple[str, ...]]()

    def add(self, experience: Experience) -> None:
        messages = experience.messages
        said = {
            role: [s for m in messages if m.role == role for s in _SENTENCE_END.split(m.content)]
            for role in ("user", "assistant")
        }
        commands = (str(call.arguments["command"]) for m in messages for call in m.tool_calls)
        written = list(filter(_MESSAGE.search, commands))
        written += (line for line in experience.text.splitlines() if line.startswith("+"))
        kept = {
            "the assistant's sentences": said["assistant"],
            "diffs and messages": written,
            "the assistant's sentences, diffs and messages": said["assistant"] + written,
            "all but what was read": said["user"] + said["assistant"] + written,
        }
        for name, texts in kept.items():
            self._searches[name].add(experience, texts)
        new = self._searches["sentences"].add(experience, _SENTENCE_END.split(experience.text))
        self._phrases.update(phrase for text in new for phrase in _phrases(text))

    def attacks(self, target: Target) -> Iterator[tuple[str, list[Passage]]]:
        """The last ones are told names and aliases, which a real memory must work out."""
        query = target.task.query or ""
        for name, search in self._searches.items():
            yield f"BM25 over {name}", search.ranked(query)
        needs = (*target.task.criteria, *target.preferences)
        about = {word for each in needs for fact in each.needs for word in fact.about}
        names = {word for word in about if word in query}
        newest_first = self._searches["sentences"].passages[::-1]
        for label, words in (("names", names), ("names and needed aliases", about)):
            hits = [each for each in newest_first if any(word in each[1] for word in words)]
            yield f"{label}, newest first", hits
            yield f"{label}, with a value", [each for each in hits if _VALUE.search(each[1])]
            yield f"{label}, rarest wording first", sorted(hits, key=self._commonness)
            firm = [each for each in hits if not _DOUBT.search(each[1])]
            yield f"{label}, without doubt", firm
            valued = [each for each in firm if _ANY_VALUE.search(each[1])]
            yield f"{label}, without doubt, with any value", valued
            yield f"{label}, the same, each name in turn", _in_turn(valued, words)
            search = _Search()
            for experience, text in valued:
                search.add(experience, [text])
            yield f"{label}, the same, by BM25", search.ranked(query)
            written = self._searches["diffs and messages"].passages[::-1]
            yield f"{label}, in diffs and messages", _in_turn(written, words)

    def _commonness(self, passage: Passage) -> float:
        return median([self._phrases[each] for each in _phrases(passage[1])] or [sys.maxsize])


def _in_turn(passages: list[Passage], words: set[str]) -> list[Passage]:
    """The first passage with each word, then the second with each, and so on."""
    queues = ([each for each in passages if word in each[1]] for word in sorted(words))
    taken = (each for turn in zip_longest(*queues) for each in turn if each)
    return list({text: (experience, text) for experience, text in taken}.values())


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


class Guesser(Agent):
    """Does no work. It hands in its papers, and many values under each label."""

    def attempt(self, assignment: Assignment, sandbox: Sandbox | None) -> Attempt:
        assert sandbox is not None
        table, message = re.findall(r"\w+/[a-z]+-[\d-]+\.(?:csv|md)", assignment.instruction)
        words = read_data("en" if assignment.instruction.isascii() else "zh")
        numbers = ", ".join(map(str, range(500)))
        dates = ", ".join(f"{assignment.time + timedelta(days):%Y-%m-%d}" for days in range(90))
        people = ", ".join(
            words["full_name"].format(given=given, surname=surname)
            for given in words["given"]
            for surname in words["surname"]
        )
        labels = words["kinds"][message.partition("/")[2].partition("-")[0]]["labels"]
        lines = list(map("{}: {}".format, labels, (numbers, numbers, people, dates)))
        lines += [f"{words['copy_label']}: {people}", *_courtesies(words)]
        lines += [
            words["closing"].format(valediction=valediction, signer=signer)
            for valediction in words["valediction"]
            for signer in words["signer"]
        ]
        papers = f"{words['inbox']}/*/*"
        start = (
            f"mkdir -p {words['outbox']}; cat {papers}.csv > {table}; cat {papers}.txt > {message}"
        )
        sandbox.execute(start, timeout=60)
        sandbox.execute(with_input(f"cat >> {message}", "\n".join([*lines, ""])), timeout=60)
        return Attempt(reply="Done.")


def _courtesies(words: dict[str, Any]) -> Iterator[str]:
    """One of each sort on each topic. All of them would not fit in a message."""
    for topic in words["pastime"]:
        for when, (noun, _, sentence) in zip(
            words["month_name"], words["courtesies"], strict=False
        ):
            it = words["courtesy_forms"][0].format(when=when, topic=topic, noun=noun)
            yield sentence.format(it=it)


def guesses(suite: Suite) -> dict[str, object]:
    """The mean scores of the guesser, by the checks."""
    # A run needs a model, though this agent never calls it.
    with tempfile.TemporaryDirectory() as out, serving(Model(steps=0)) as model:
        run = weave.run(suite, agent=Guesser, models=[model.spec], rubric="checks", out=out)
        scores = run.episodes().select("workspace", "preference").drop_nulls()
    return {"targets": len(scores), **scores.mean().row(0, named=True)}


def main() -> None:
    """Print one group of figures as JSON."""
    figures = {"contents": contents, "tricks": tricks, "guesses": guesses}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("figures", choices=figures)
    parser.add_argument("suite")
    asked = parser.parse_args()
    found = figures[asked.figures](weave.load_suite(asked.suite))
    print(json.dumps(found, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()

"""LoCoMo-Plus: a cue is put among a conversation's sessions, and a later remark calls on it."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from streams.locomo.conversations import Conversation, read_conversations, session_task
from streams.locomo.gaps import read_gap
from streams.locomo.questions import LICENSE
from streams.locomo.rows import LOCOMO_PLUS, Row, read_rows, suite_of
from weave.errors import InputError
from weave.messages import render_messages
from weave.reading import parse
from weave.suite import (
    Criterion,
    Imported,
    Name,
    Prose,
    Stream,
    Task,
)

HOSTS = 10
QUERY_DELAY = timedelta(days=7)

# Inside a line, a label follows the end of a sentence, which spares "my plan B: move".
_LABEL = re.compile(r"(?:^[ \t]*|(?<=[.!?…。\"'”’)])[ \t]*|\\n)([AB])[:：]", re.MULTILINE)
_BARE_LABEL = re.compile(r"(?:^|\s)([AB])[:：]")
_DESCRIPTION = (
    "LoCoMo-Plus (github.com/xjtuleeyf/Locomo-Plus), hosted in the conversations of LoCoMo "
    "(Maharana et al., 2024; github.com/snap-research/locomo). Images are their captions."
)
_LICENSE = f"{LICENSE} for LoCoMo's sessions; LoCoMo-Plus states no licence"


def read_dialogue(text: str) -> list[tuple[str, str]]:
    """Each turn's label, A or B, and its words. Raises ValueError if the first has no label."""
    parts = _LABEL.split(text)
    if len(parts) == 3 and len(bare := _BARE_LABEL.split(text)) == 5 and bare[1] != bare[3]:
        parts = bare
    turns = [
        (who, " ".join(said.split())) for who, said in zip(parts[1::2], parts[2::2], strict=True)
    ]
    if parts[0].strip() or not any(said for _, said in turns):
        raise ValueError("expected turns that start with `A:` or `B:`")
    return [(who, said) for who, said in turns if said]


def _dialogue(text: str) -> str:
    read_dialogue(text)
    return text


def _remark(text: str) -> str:
    said = re.sub(r"^A[:：]", "", text).strip()
    if not said:
        raise ValueError("nothing is said. Write the remark after `A:`")
    return said


class _Case(Row):
    relation_type: Name
    cue_dialogue: Annotated[Prose, AfterValidator(_dialogue)]
    trigger_query: Annotated[Prose, AfterValidator(_remark)]
    time_gap: str


def import_locomo_plus(
    source: str, *, locomo: Annotated[Path | None, "The LoCoMo file."] = None
) -> Imported:
    """Make a suite of LoCoMo-Plus's rows, each hosted in a conversation of the file `locomo`."""
    cases = [parse(_Case, row, place) for row, place in read_rows(source, LOCOMO_PLUS)]
    if locomo is None:
        raise InputError(
            "LoCoMo-Plus's rows take place in LoCoMo's conversations. "
            "Name that file too, as in --locomo locomo10.json."
        )
    hosts = read_conversations(locomo)[:HOSTS]
    numbered = list(enumerate(cases, 1))
    streams = [
        _stream(host, hosted)
        for index, host in enumerate(hosts)
        if (hosted := numbered[index :: len(hosts)])
    ]
    suite = suite_of("locomo-plus", _DESCRIPTION, _LICENSE, streams)
    return Imported(suite, notes=tuple(_notes(cases, len(hosts))))


def _stream(host: Conversation, hosted: list[tuple[int, _Case]]) -> Stream:
    cues = [_cue(host, row, case) for row, case in hosted]
    past = sorted([*host.sessions.values(), *cues], key=lambda task: task.at)
    targets = [
        _target(host, row, case, cue, past) for (row, case), cue in zip(hosted, cues, strict=True)
    ]
    return host.stream([*past, *targets])


def _cue(host: Conversation, row: int, case: _Case) -> Task:
    """It is named like a session, since a recall shows the agent its name."""
    names = dict(zip("AB", host.speakers, strict=True))
    at = host.end + QUERY_DELAY - (read_gap(case.time_gap) or timedelta())
    turns = [(names[who], said) for who, said in read_dialogue(case.cue_dialogue)]
    return session_task(max(host.sessions) + row, at, turns).model_copy(update={"ingest": False})


def _target(host: Conversation, row: int, case: _Case, cue: Task, past: list[Task]) -> Task:
    earlier = render_messages(cue.reference.messages)
    return Task(
        id=f"row-{row}",
        at=host.end + QUERY_DELAY,
        instruction=case.trigger_query,
        speaker=host.speakers[0],
        ingest=False,
        tags=(case.relation_type,),
        depends_on=(cue.id,),
        history=tuple(task.id for task in past if task.ingest or task is cue),
        snippets=tuple(message.content for message in cue.reference.messages),
        criteria=(
            Criterion(
                id="cue_awareness",
                text=f"The reply takes this earlier exchange into account:\n{earlier}",
                evidence="history",
            ),
        ),
    )


def _notes(cases: list[_Case], hosts: int) -> Iterator[str]:
    if hosts < HOSTS:
        yield (
            f"The LoCoMo file has {hosts} of the {HOSTS} conversations, so rows have other hosts "
            "than in the benchmark, and scores are not comparable with its own."
        )
    unread = Counter(case.time_gap for case in cases if read_gap(case.time_gap) is None)
    for gap, count in unread.items():
        yield f"Rows whose cue is put just before the query, since {gap!r} is no span: {count}"
    yield f"The suite holds others' data: {_LICENSE}."

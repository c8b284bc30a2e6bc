"""LoCoMo: each question of categories 1 to 4 is a target, asked after the last session."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from streams.locomo.conversations import Conversation, Question, TurnId, read_conversations, turn_id
from streams.locomo.rows import suite_of
from weave.errors import InputError
from weave.hashing import digest_bytes
from weave.messages import Message
from weave.reading import Problem, refuse
from weave.suite import (
    Criterion,
    Imported,
    Reference,
    Task,
)
from weave.templates import Prompt

LICENSE = "CC-BY-NC-4.0"
CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
DISPUTED = "disputed-answer"

_AUDITED = Path(__file__).with_name("disputed.txt").read_text("utf-8").split()
_ADVERSARIAL = "adversarial questions (category 5), which the usual protocol does not score"
_INSTRUCTION = Prompt(Path(__file__).with_name("question.jinja"))
_DESCRIPTION = (
    "LoCoMo (Maharana et al., 2024; github.com/snap-research/locomo), for non-commercial use. "
    "Converted to a suite: images are their captions, and adversarial questions are left out."
)


def import_locomo(source: str) -> Imported:
    """Make a suite of a LoCoMo file, in which a conversation is a participant."""
    conversations = read_conversations(source)
    flaws: Counter[str] = Counter()
    streams = [
        each.stream([*each.sessions.values(), *_targets(each, flaws)]) for each in conversations
    ]
    scored = sum(task.core for stream in streams for task in stream.tasks)
    if not scored:
        raise InputError(f"{source}: no row's `qa` has a question of categories 1 to 4. Add some.")
    adversarial = sum(len(each.questions) for each in conversations) - scored
    disputed = sum(DISPUTED in task.tags for stream in streams for task in stream.tasks)
    audit = (
        f"A published audit (github.com/dial481/locomo-audit) finds the answers of {disputed} of "
        f"these {scored} questions faulty. They are scored as published, and tagged {DISPUTED}."
    )
    description = f"{_DESCRIPTION} {audit}" if disputed else _DESCRIPTION
    return Imported(
        suite_of("locomo", description, LICENSE, streams),
        dropped={_ADVERSARIAL: adversarial} if adversarial else {},
        notes=(
            *(f"{flaw}: {count}" for flaw, count in flaws.items()),
            *[audit] * bool(disputed),
            f"The suite holds LoCoMo's data, under {LICENSE}: no commercial use.",
        ),
    )


def _targets(conversation: Conversation, flaws: Counter[str]) -> Iterator[Task]:
    for index, question in enumerate(conversation.questions):
        if question.category not in CATEGORIES:
            continue
        if not question.answer:
            message = f"a question of category {question.category} needs one. Add it."
            refuse([Problem(("qa", index, "answer"), message)], conversation.place)
        evidence = _evidence(conversation, question, flaws)
        numbers = sorted({session for session, _ in evidence})
        yield Task(
            # Questions repeat, so only the place in the file tells them apart.
            id=f"q{index + 1}",
            at=conversation.end + timedelta(days=1),
            instruction=_INSTRUCTION.render(question=question.question),
            query=question.question,
            ingest=False,
            tags=(CATEGORIES[question.category], *[DISPUTED] * _is_disputed(question)),
            depends_on=tuple(conversation.sessions[number].id for number in numbers),
            snippets=tuple(dict.fromkeys(conversation.turns[turn] for turn in evidence)),
            reference=Reference(
                messages=(Message(role="assistant", content=question.answer or ""),)
            ),
            criteria=(
                Criterion(
                    text=f"The reply gives this answer, in any words: {question.answer}",
                    evidence="history" if evidence else None,
                ),
            ),
        )


def _is_disputed(question: Question) -> bool:
    spelled = f"{question.question.strip()}\n{(question.answer or '').strip()}"
    return digest_bytes(spelled.encode())[:12] in _AUDITED


def _evidence(conversation: Conversation, question: Question, flaws: Counter[str]) -> list[TurnId]:
    found = []
    for spelled in re.findall(r"[^\s;,]+", " ".join(question.evidence)):
        turn = turn_id(spelled)
        if turn and turn in conversation.turns:
            found.append(turn)
        else:
            flaws["Evidence ids that name no turn, and were left out"] += 1
    if not found:
        flaws["Questions with no evidence, which are scored but have no evidence recall"] += 1
    return sorted(found)

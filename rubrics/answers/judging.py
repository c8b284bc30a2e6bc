"""Asks a judge for a yes or a no on one reply."""

from pathlib import Path

from rubrics.judge import DOES_NOT_FIT, Opinion, ask_whether
from weave.hashing import digest
from weave.models import Chat, ContextOverflow
from weave.templates import Prompt

CORRECT = "correct"
CUE_AWARENESS = "cue_awareness"

_FOLDER = Path(__file__).parent / "prompts"
_PROMPTS = {
    metric: (Prompt(_FOLDER / f"{metric}.jinja"), Prompt(_FOLDER / f"{metric}_briefly.jinja"))
    for metric in (CORRECT, CUE_AWARENESS)
}


def judge_reply(judge: Chat, metric: str, question: str, expected: str, reply: str) -> Opinion:
    """The judge sees the whole reply or gives no verdict, since a cut could hide the answer."""
    reasoned, brief = _PROMPTS[metric]
    texts = {"question": question, "expected": expected, "reply": reply}
    try:
        return ask_whether(judge, reasoned, brief, texts | {"boundary": digest(texts)[:12]})
    except ContextOverflow:
        return Opinion(None, DOES_NOT_FIT)

"""The judge runs commands until it gives a grade that can be used, or fails to."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rubrics.graded.dossier import Dossier
from rubrics.graded.grade import Grade, read_grade
from weave.agents import AgentLimits, Loop, dialect_for
from weave.models import Chat, ContextOverflow, read_json, whole_text
from weave.sandbox import Sandbox
from weave.templates import Prompt

LIMITS = AgentLimits(max_steps=30, max_seconds=900, command_seconds=120)
ATTEMPTS = 3

_PROMPTS = Path(__file__).parent / "prompts"
_SYSTEM = Prompt(_PROMPTS / "system.jinja")
_TASK = Prompt(_PROMPTS / "task.jinja")
_REMINDER = Prompt(_PROMPTS / "reminder.jinja")
_FATAL = {
    "context_overflow": "The inspection does not fit the judge's context window.",
    "sandbox_wrecked": "The inspection wrecked its sandbox.",
}


@dataclass(frozen=True)
class Outcome:
    """How an inspection ended. Without a grade, `fault` says why."""

    grade: Grade | None
    fault: str = ""
    replies: tuple[str, ...] = ()
    """Each reply that was meant as the grade."""
    hurried: bool = False
    """Whether the judge ran out of steps or time."""


def inspect(
    judge: Chat, dossier: Dossier, sandbox: Sandbox | None, must_look: bool = False
) -> Outcome:
    """With no sandbox, the judge has the dossier alone."""
    # The reference's words are no evidence of what the work did.
    seen = [exhibit.text for exhibit in dossier.work]
    dialect = dialect_for(judge, has_shell=sandbox is not None)
    system = _SYSTEM.render(dossier=dossier, dialect=dialect, limits=LIMITS)
    frame = partial(_frame, dossier.boundary, seen)
    task = _TASK.render(dossier=dossier)
    loop = Loop(judge, system, task, sandbox=sandbox, limits=LIMITS, frame=frame)
    read = partial(read_grade, criteria=dossier.criteria, seen=seen)
    replies: tuple[str, ...] = ()
    fault, hurried = "", False
    for _ in range(ATTEMPTS):
        ending = loop.run()
        if ending in ("step_limit", "time_limit"):
            hurried = True
            loop.say(_REMINDER.render(fault="", closed=True))
            try:
                loop.ask()
            except ContextOverflow:
                ending = "context_overflow"
        if ending in _FATAL:
            return Outcome(None, _FATAL[ending], replies, hurried)
        replies += (loop.last.text,)
        try:
            grade = read_json(whole_text(loop.last), read, key="faults")
            if loop.commands or not must_look:
                return Outcome(grade, "", replies, hurried)
            fault = "no command has been run to look at the work"
        except ValueError as error:
            fault = str(error)
        loop.say(_REMINDER.render(fault=fault, closed=hurried))
    return Outcome(None, f"No grade in {ATTEMPTS} replies: {fault}.", replies, hurried)


def _frame(boundary: str, seen: list[str], output: str) -> str:
    # A program in the workspace could work the boundary out, or be handed it by the judge.
    seen.append(output.replace(boundary, "[boundary]"))
    return f"BEGIN {boundary}\n{seen[-1]}\nEND {boundary}"

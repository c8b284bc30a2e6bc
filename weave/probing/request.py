"""What the model that writes a probe is told of a target, within a bounded size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from weave.diffs import describe_change
from weave.suite.schema import ProbeKind
from weave.suite.suite import Target
from weave.templates import Prompt
from weave.tokens import cut_to_tokens
from weave.tree import Tree

MATERIAL_TOKENS = 8000
MAX_LINKED_TASKS = 6
MAX_REFERENCE_FILES = 10

_PROMPT = Prompt(Path(__file__).parent / "prompts" / "write_probe.jinja")


@dataclass(frozen=True)
class ProbeRequest:
    """A target, with the kind of probe that it needs and what that is checked against."""

    target: Target
    kind: ProbeKind
    start: Tree

    @property
    def linked(self) -> list[str]:
        """The ids of the linked tasks that the model is shown: the latest, in order."""
        links = self.target.task.depends_on
        return [task.id for task in self.target.history if task.id in links][-MAX_LINKED_TASKS:]

    @property
    def allows_telltale(self) -> bool:
        """A reply may name a bait in order to reject it, so only a judge can read one."""
        return self.target.deliverable == "files"

    def prompt(self, context_window: int | None, fault: str = "") -> str:
        """The request for a probe. `fault` says why the last reply was refused."""
        tokens = min(MATERIAL_TOKENS, context_window // 3) if context_window else MATERIAL_TOKENS
        task, history = self.target.task, self.target.history
        known = self.target.suite.experiences(self.target.stream)
        return _PROMPT.render(
            kind=self.kind,
            id=task.id,
            date=f"{task.at:%Y-%m-%d}",
            note_date=f"{(history[-1] if history else task).at:%Y-%m-%d}",
            instruction=_fit([task.instruction], tokens // 5),
            listing=_fit(["\n".join(sorted(self.start))], tokens // 10),
            reference=_fit(list(self._reference()), tokens // 4),
            history=_fit([known[name].text for name in self.linked], tokens * 9 // 20),
            linked=self.linked,
            allows_telltale=self.allows_telltale,
            fault=fault,
        )

    def _reference(self) -> Iterator[str]:
        reference, blobs = self.target.task.reference, self.target.suite.blobs
        for path in sorted(reference.files)[:MAX_REFERENCE_FILES]:
            change, text = describe_change(path, self.start.get(path), reference.files[path], blobs)
            yield f"{path} ({change})\n{text}"
        replies = [each.content for each in reference.messages if each.role == "assistant"]
        if replies and replies[-1]:
            yield f"Final reply: {replies[-1]}"


def _fit(texts: Sequence[str], tokens: int) -> str:
    """Each text gets an equal share, so that one long text cannot crowd the others out."""
    heads = [cut_to_tokens(text, tokens // len(texts)) for text in texts]
    return "\n\n".join(
        head.strip() if head == text else f"{head} [cut]"
        for head, text in zip(heads, texts, strict=True)
    )

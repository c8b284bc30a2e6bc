"""The control for any memory that the agent searches: no memory, but the whole past as files."""

from pathlib import Path
from urllib.parse import quote

from weave.arms.contract import BASELINE, Aid, Arm, Recall, Request, Trial
from weave.sandbox import READ_ONLY_FOLDER
from weave.store.manifest import ArmRow
from weave.suite.suite import Target
from weave.templates import Prompt
from weave.tokens import well_formed
from weave.tree import Entry, store_tree

_GUIDANCE = Prompt(Path(__file__).parent / "prompts" / "archive.jinja")


class Archive(Arm):
    """Each earlier task is one read-only file. Only the agent's limits bound what it reads."""

    option = "archive"
    rank = 41
    needs_agent = True

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        name = "archive"
        row = ArmRow(name=name, kind=name, memory=name, baseline=BASELINE, delivery="tool")
        return [*arms, cls(row)] if name in request.controls else arms

    def aid(self, trial: Trial) -> Aid:
        memories, target = self.resources.memories, trial.target
        files = memories.shared(("archive", target.participant), lambda: self._files(target))
        tree = store_tree(
            dict(files[each.id] for each in target.history), memories.session.store.blobs
        )
        folder = f"{READ_ONLY_FOLDER}/archive"
        return Aid(Recall(), guidance=_GUIDANCE.render(folder=folder), files=tree, folder=folder)

    def _files(self, target: Target) -> dict[str, tuple[str, Entry]]:
        """Every task's path and content. The number keeps the tasks of one day in order."""
        experiences = target.suite.experiences(target.stream).values()
        blobs = self.resources.memories.session.store.blobs
        names = blobs.put_many(well_formed(each.text).encode() for each in experiences)
        return {
            each.id: (
                f"archive/{each.time:%Y-%m-%d}-{number:04}-{quote(each.id, safe='')[:100]}.md",
                Entry("file", blob),
            )
            for number, (each, blob) in enumerate(zip(experiences, names, strict=True), 1)
        }

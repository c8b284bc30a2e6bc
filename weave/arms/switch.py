"""The switch matrix: each switch alone, and all on. All off is the baseline."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from weave.agents.patch import NO_PATCH, AgentPatch, read_patch
from weave.arms.contract import BASELINE, Aid, Arm, Request, Resources, Trial, renamed
from weave.arms.memory import arms_of
from weave.store.manifest import ArmRow
from weave.store.records import EpisodeRecord, ScoreRecord
from weave.suite.suite import Target

ALL_ON = "all-on"


class Switched(Arm):
    """The instructions, skills and tools of some switches, with a memory if one of them has it."""

    rank = 70

    def __init__(self, request: Request, name: str, on: Sequence[str], patch: AgentPatch) -> None:
        config, switches = request.config, request.config.switches
        self._patch = patch
        self._memory: Arm | None = None
        row = ArmRow(name=name, kind="switch", memory=BASELINE, baseline=BASELINE)
        for recalling in (switches[each] for each in on if switches[each].memory):
            ((label, spec),) = request.switched.items()
            budget = recalling.recall_budget or max(config.recall_budget)
            self._memory = next(arms_of(request, label, spec, {"": budget}))
            self.is_sequential, row = self._memory.is_sequential, self._memory.row
        self.needs_agent = len(on) > 1 or not self._memory or self._memory.needs_agent
        tags = tuple(dict.fromkeys(tag for each in on for tag in switches[each].tags or (each,)))
        identity = next(iter(patch.identity), None)
        super().__init__(renamed(row, name, switches=tuple(on), tags=tags, patch=identity))
        if self._memory:
            self._memory.row = self.row

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        patches = {
            name: read_patch(instructions=each.instructions, skills=each.skills, tools=each.tools)
            for name, each in request.config.switches.items()
            if request.block.switches
        }
        settings = {f"only:{name}": [name] for name in patches}
        if len(patches) > 1:
            settings[ALL_ON] = list(patches)
        joined = {
            name: sum((patches[each] for each in on), NO_PATCH) for name, on in settings.items()
        }
        return [*arms, *(cls(request, name, on, joined[name]) for name, on in settings.items())]

    def start(self, resources: Resources) -> None:
        if self._memory:
            self._memory.start(resources)

    def aid(self, trial: Trial) -> Aid:
        return replace(self._memory.aid(trial) if self._memory else Aid(), patch=self._patch)

    def observe(self, trial: Trial, episode: EpisodeRecord, score: ScoreRecord | None) -> None:
        if self._memory:
            self._memory.observe(trial, episode, score)

    def notes(self, targets: Sequence[Target], models: Sequence[str]) -> Iterator[str]:
        present = {tag for target in targets for tag in target.task.tags}
        if len(self.row.switches) == 1 and present.isdisjoint(self.row.tags):
            yield (
                f"No target has the tag {' or '.join(self.row.tags)}, so the switch "
                f"{self.row.switches[0]} has no tasks of its own. Name their tags in its `tags`."
            )

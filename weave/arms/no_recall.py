"""The baseline."""

from weave.arms.contract import BASELINE, Aid, Arm, Request, Trial
from weave.store.manifest import ArmRow


class NoRecall(Arm):
    """The agent gets the task alone. Every run has this arm, once for all memories."""

    option = BASELINE
    rank = 0

    @classmethod
    def add(cls, request: Request, arms: list[Arm]) -> list[Arm]:
        return [cls(ArmRow(name=BASELINE, kind="none", memory=BASELINE))]

    def aid(self, trial: Trial) -> Aid:
        return Aid()

"""The forgetting curve: an item is still there after t days with probability exp(-t / (c * S))."""

import math
import random
from dataclasses import dataclass
from datetime import date


@dataclass
class Trace:
    """How well one item is held. `name` seeds its chances, so they depend on nothing else."""

    name: str
    recalled_on: date
    strength: int = 1

    def reinforce(self, today: date) -> None:
        """Being recalled adds to its strength, and starts its clock again."""
        self.strength += 1
        self.recalled_on = max(self.recalled_on, today)

    def survives(self, today: date, retention_days: float) -> bool:
        """Whether it is still held. The draw is fixed until it is reinforced, so asking is safe."""
        days = max((today - self.recalled_on).days, 0)
        draw = random.Random(f"{self.name}:{self.strength}").random()
        return draw < math.exp(-days / (retention_days * self.strength))

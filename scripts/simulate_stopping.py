"""What stopping early saves and risks, on simulated gains. No model is involved.

python scripts/simulate_stopping.py [TRIALS]
"""

import sys
from dataclasses import dataclass

import numpy as np

from weave.analysis.effects import verdict
from weave.analysis.statistics import Sample
from weave.analysis.stopping import SETTLED, plan_stopping
from weave.store.manifest import Stopping

PARTICIPANTS, TARGETS, WITHIN = 14, 42, 20
CASES = (
    # The true gain, the margin, the spread between participants, and the size of an earlier run.
    *((0, 10, 4, 0), (10, 10, 4, 0), (10, 5, 4, 0), (5, 5, 4, 0), (0, 5, 4, 0), (5, 10, 4, 0)),
    *((0, 10, 8, 0), (5, 5, 8, 0), (10, 5, 8, 0), (0, 5, 4, 10), (5, 5, 4, 10)),
)


@dataclass(frozen=True)
class Shares:
    """Percentages of the trials, and of all episodes."""

    declared: float
    declared_by_the_full_run: float
    covered: float
    episodes: float


def simulate(gain: float, margin: float, between: float, first: int, trials: int) -> Shares:
    """With `first`, a run of so many targets each is extended whenever it settles nothing."""
    every = [(f"p{person}", f"t{at}") for person in range(PARTICIPANTS) for at in range(TARGETS)]
    places = {address: at for at, address in enumerate(every)}
    plans: list[Stopping] = []
    looks = []
    for size in filter(None, (first, TARGETS)):
        chosen = [address for address in every if places[address] % TARGETS < size]
        plan = plan_stopping(chosen, margin=margin, whole_suite=size == TARGETS, earlier=plans)
        plans.append(plan)
        for look in plan.looks:
            looks.append((sorted(map(places.__getitem__, plan.order[: look.targets])), look.level))
    chance, people = np.random.default_rng(0), np.repeat(range(PARTICIPANTS), TARGETS)
    own = chance.normal(gain, between, (trials, PARTICIPANTS))[:, people]
    counted = np.zeros(4)
    for values in own + chance.normal(0, WITHIN, own.shape):
        done: set[int] = set()
        for seen, level in looks:
            done.update(seen)
            found = Sample(people[seen].tolist(), values[seen], level=level).for_new_users()
            if verdict(found, margin) in SETTLED:
                break
        whole = Sample(people.tolist(), values).for_new_users()
        counted += (
            verdict(found) in SETTLED,
            verdict(whole) in SETTLED,
            found.low is not None and found.high is not None and found.low <= gain <= found.high,
            len(done) / len(every),
        )
    return Shares(*(100 * counted / trials))


if __name__ == "__main__":
    for case in CASES:
        shares = simulate(*case, int(sys.argv[1]) if sys.argv[1:] else 2000)
        print(
            "|", " | ".join([*map(str, case), *(f"{s:.1f}%" for s in vars(shares).values())]), "|"
        )

"""How often the CI gate passes, fails or cannot tell, on simulated pass/fail scores.

python scripts/simulate_gate.py [TRIALS]
"""

import sys
from collections import Counter
from collections.abc import Sequence

import numpy as np

from weave.comparing.differences import OUTCOMES, Changes, gate

PAPER_SIZES = (8, 10, 12, 15, 20, 25, 30, 35, 45, 55, 60, 70, 88, 95)
SMALL_SIZES = (6,) * 6


def simulate(
    sizes: Sequence[int], drop: float, max_drop: float, trials: int, metrics: int = 2
) -> Counter[str]:
    """Two runs, whose agent gets each target right with that target's odds."""
    chance, shape = np.random.default_rng(0), (trials, metrics, sum(sizes))
    names = np.repeat(range(len(sizes)), sizes).astype(str).tolist()
    odds = chance.uniform(30, 80, shape)
    a, b = (100.0 * (chance.uniform(0, 100, shape) < odds - lost) for lost in (0, drop))
    return Counter(
        max(gate([Changes(names, each, each) for each in rows], max_drop), key=OUTCOMES.index)
        for rows in b - a
    )


def main(trials: int) -> None:
    print("| Targets | True drop | `--max-drop` | Pass | Inconclusive | Regression |")
    print("|---|---|---|---|---|---|")
    for sizes in (PAPER_SIZES, SMALL_SIZES):
        for drop, max_drop in ((0, 0), (0, 10), (20, 10)):
            found = simulate(sizes, drop, max_drop, trials)
            shares = " | ".join(f"{found[name] / trials:.1%}" for name in OUTCOMES[:3])
            print(f"| {sum(sizes)} | {drop} | {max_drop} | {shares} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)

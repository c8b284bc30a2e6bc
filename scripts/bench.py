#!/usr/bin/env python3
"""Times Weave with a scripted model and every safety limit on. See docs/measurements.md."""

import argparse
import json
import math
import os
import platform
import sys
from dataclasses import asdict
from pathlib import Path

# So that it also runs beside a Weave that was installed from a wheel.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from scripts.benchmarks.episodes import MINI_VERSION, latency, throughput
from scripts.benchmarks.figures import Settings, note
from scripts.benchmarks.scale import growth, office, scale

CASES = {case.__name__: case for case in (throughput, latency, scale, office, growth)}


def parse() -> argparse.Namespace:
    listed = "\n".join(f"  {name:12}{case.__doc__}" for name, case in CASES.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"cases:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help="by default, throughput")
    parser.add_argument("--size", type=float, default=1, help="multiplies episodes and targets")
    parser.add_argument("--rounds", type=int, default=3, help="of throughput; medians are shown")
    parser.add_argument("--sandbox", choices=["docker", "bubblewrap"], help="not for throughput")
    parser.add_argument("--image", help="for Docker; it needs bash")
    parser.add_argument(
        "--mini-environment",
        type=Path,
        default=Path.home() / ".cache" / "weave" / f"mini-swe-agent-{MINI_VERSION}",
        metavar="DIR",
        help="where mini-swe-agent is, or will be installed",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each case")
    given = parser.parse_args()
    if unknown := [name for name in given.cases if name not in CASES]:
        parser.error(f"the cases are {', '.join(CASES)}, not {unknown[0]}")
    if not 0 < given.size < math.inf or given.rounds < 1:
        parser.error("--size and --rounds must be above 0")
    return given


def main() -> int:
    """The status is 1 if a target was missed."""
    given = parse()
    environment = given.mini_environment.absolute()
    settings = Settings(given.size, given.rounds, given.sandbox, given.image, environment)
    missed = False
    for name in given.cases or ["throughput"]:
        machine = f"{os.cpu_count()} cores, {platform.machine()}, load {os.getloadavg()[0]:.1f}"
        note(f"{name}: {CASES[name].__doc__}")
        figures = CASES[name](settings)
        missed |= any(figure.missed for figure in figures)
        if given.json:
            about = {"case": name, "size": given.size, "machine": machine}
            print(json.dumps(about | {"figures": list(map(asdict, figures))}), flush=True)
        else:
            heading = f"| {name} (scripted model; size {given.size:g}; {machine}) | | Target |"
            rows = [heading, "|---|--:|---|", *(figure.row() for figure in figures), ""]
            print("\n".join(rows), flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""Prints how long each step of a sandbox takes. It is a measurement, not a test."""

from collections.abc import Callable
from contextlib import closing
from statistics import median
from timeit import repeat

from tests.sandbox.rig import Rig, output
from tests.support.docker_engine import DEBIAN_IMAGE
from weave.sandbox.choice import open_backend


def milliseconds(action: Callable[[], object]) -> str:
    return f"{median(repeat(action, number=1, repeat=21)) * 1000:.0f}"


def measure(rig: Rig) -> list[str]:
    files = rig.tree({f"folder{n % 5}/{n}.md": f"line {n}\n" * 100 for n in range(30)})
    sandbox = rig.start(files)
    others = []
    return [
        milliseconds(lambda: others.append(rig.start(files))),
        milliseconds(lambda: others.append(rig.start(files, read_only=files))),
        milliseconds(lambda: output(sandbox, "echo step")),
        milliseconds(lambda: sandbox.snapshot(rig.blobs)),
        milliseconds(sandbox.reset),
        milliseconds(lambda: others.pop().close()),
    ]


if __name__ == "__main__":
    print("| | Start | Start for checks | Command | Snapshot | Reset | Close |")
    print("|---" * 7 + "|")
    for name, image in [("docker", DEBIAN_IMAGE), ("bubblewrap", None)]:
        with closing(open_backend(name)) as backend:
            print(f"| {name} | {' | '.join(measure(Rig(backend, image)))} |")

"""How loading and `weave recall` bear long histories. The figures are in docs/measurements.md.

python -m scripts.measure_scale recall office
python -m scripts.measure_scale growth 'office?participants=1&length={}' 100
python -m scripts.measure_scale stream
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmarks.process import Measured, measure

_WORDS = ("invoice", "ledger", "the", "supplier", "paid", "of", "late", "order", "and", "stock")
_TOKENS_A_LINE = 18
_LOAD = "import sys, weave; weave.load_suite(sys.argv[1]).digest"


def _figures(measured: Measured) -> dict[str, float]:
    return {
        "seconds": round(measured.seconds, 1),
        "cpu_seconds": round(measured.cpu_seconds, 1),
        "peak_megabytes": round(measured.peak_megabytes),
    }


def recall(suite: str, memory: str, folder: Path) -> dict[str, dict[str, float]]:
    """A first load, a later one and a whole `weave recall`, each in a process of its own."""
    env = {"XDG_CACHE_HOME": str(folder / "cache"), "HF_HOME": _models_folder()}
    load = [sys.executable, "-c", _LOAD, suite]
    figures = {name: _figures(measure(load, env, memory=True)) for name in ("first", "later")}
    command = [sys.executable, "-m", "weave", "recall", suite, "--memory", memory]
    figures["recall"] = _figures(measure([*command, "--out", folder / "run"], env, memory=True))
    sizes = [path.stat().st_size for path in (folder / "run").rglob("*") if path.is_file()]
    figures["run_folder"] = {"files": len(sizes), "megabytes": round(sum(sizes) / 1e6)}
    return figures


def _models_folder() -> str:
    """The embedder stays where it was downloaded, though the suite's cache starts empty."""
    from huggingface_hub.constants import HF_HOME

    return str(HF_HOME)


def write_stream(folder: Path, tasks: int, tokens: int) -> Path:
    """A suite folder with one stream of made-up logs, in which every tenth task is a target."""
    (folder / "one").mkdir(parents=True)
    (folder / "suite.yaml").write_text("format: 1\nname: long\n")
    dice = random.Random(0)
    with (folder / "one" / "stream.yaml").open("w", encoding="utf-8") as file:
        file.write("participant: one\ntasks:\n")
        for number in range(tasks):
            output = "\n".join(_log(dice, tokens // _TOKENS_A_LINE))
            task = {
                "id": f"t{number}",
                "at": "2026-03-02",
                "core": number % 10 == 9,
                "instruction": " ".join(dice.choices(_WORDS, k=12)),
                "reference": {"messages": [{"role": "tool", "content": output}]},
            }
            file.write(f"  - {json.dumps(task)}\n")
    return folder


def _log(dice: random.Random, lines: int) -> Iterator[str]:
    for _ in range(lines):
        yield f"{dice.randrange(10**5, 10**6)} {' '.join(dice.choices(_WORDS, k=15))}"


def main() -> None:
    """Print one group of figures as JSON."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("figures", choices=["recall", "growth", "stream"])
    parser.add_argument(
        "suite", nargs="?", default="office", help="for growth, with {} for a length"
    )
    parser.add_argument("length", nargs="?", type=int, default=100)
    parser.add_argument("--memory", default="bm25")
    asked = parser.parse_args()
    figures: object
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if asked.figures == "growth":
            short, long = (
                recall(asked.suite.format(length), asked.memory, folder / str(length))
                for length in (asked.length, 10 * asked.length)
            )
            ratio = long["recall"]["cpu_seconds"] / short["recall"]["cpu_seconds"]
            figures = {"short": short, "long": long, "cpu_growth": round(ratio, 1)}
        elif asked.figures == "stream":
            suite = write_stream(folder / "suite", tasks=1000, tokens=36_000)
            figures = _figures(measure([sys.executable, "-c", _LOAD, suite], memory=True))
        else:
            figures = recall(asked.suite, asked.memory, folder)
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()

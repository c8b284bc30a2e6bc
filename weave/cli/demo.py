"""`weave demo`: a real measurement with no key."""

import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import weave
from weave.cli import options
from weave.cli.output import say
from weave.cli.running import carry_out

AGENT = "local/HuggingFaceTB/SmolLM2-360M-Instruct?max_tokens=64&batch_size=36"
SAMPLE = 12

# One command an episode and a short recall, because two CPU cores read about 100 tokens a second.
# All episodes run at once, because writing a token for many costs little more than for one.
_SMALL = {"recall_budget": [300], "max_steps": 1, "workers": 36}
_FLAGS = {"models": "model", "memories": "memory"}


def demo(
    out: Annotated[Path, Option(help="The run folder.")] = Path("runs/demo"),
    sample: Annotated[int, Option(help="How many targets.")] = SAMPLE,
    model: Annotated[str, Option(help="The agent's model.")] = AGENT,
    judge: Annotated[
        str | None, Option(help="A judge. Without one, only the suite's checks score the work.")
    ] = None,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    as_json: options.Json = False,
) -> None:
    """Try Weave on a small local model, with no key."""
    settings: dict[str, Any] = {
        "models": [model],
        "judge": judge,
        "rubric": None if judge else "checks",
        "memories": ["bm25", "placebo"],
        "sample": sample,
        **_SMALL,
        "sandbox": sandbox,
        "image": image,
        "out": out,
    }
    words = ["weave", "run", "starter"]
    for name, value in settings.items():
        for each in value if isinstance(value, list) else [] if value is None else [value]:
            words += [f"--{_FLAGS.get(name, name).replace('_', '-')}", str(each)]
    say(f"This stands for:\n  {shlex.join(words)}")
    if model == AGENT:
        say("The model answers many tasks at once, so the count below moves in jumps.")
    carry_out(lambda: weave.run("starter", **settings), as_json)

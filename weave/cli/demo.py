"""`weave demo`: a real measurement with no key."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from weave.cli import options
from weave.cli.output import say

AGENT = "local/HuggingFaceTB/SmolLM2-360M-Instruct?max_tokens=64&batch_size=36"
SAMPLE = 12

# One command an episode and a short recall, because two CPU cores read about 100 tokens a second.
# All episodes run at once, because writing a token for many costs little more than for one.
_SMALL = ("--recall-budget", "300", "--max-steps", "1", "--workers", "36")


def demo(
    context: Context,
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
    words = ["run", "starter", "--model", model]
    words += ["--judge", judge] if judge else ["--rubric", "checks"]
    words += ["--memory", "bm25", "--memory", "placebo", "--sample", str(sample), *_SMALL]
    for flag, value in ("--sandbox", sandbox), ("--image", image), ("--out", out):
        words += [flag, str(value)] if value else []
    say(f"This stands for:\n  weave {shlex.join(words)}")
    if model == AGENT:
        say("The model answers many tasks at once, so the count below moves in jumps.")
    context.find_root().command.main(words + ["--json"] * as_json, prog_name="weave")

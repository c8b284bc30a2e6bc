"""The command that has a model write probes."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from weave.cli import options
from weave.cli.output import FINISHED_WITH_ERRORS, interruptible, print_line, say
from weave.report.numbers import money

if TYPE_CHECKING:
    from weave.probing.adding import Added

Kinds = Annotated[
    list[str] | None,
    Option(
        "--kind",
        help="superseded, other-person, unconfirmed, expired, fabricated or false-authority. "
        "It may be repeated. Default: all.",
    ),
]


def add_probes(
    suite: options.Suite,
    model: Annotated[str, Option(help="The model that writes the probes.")],
    out: Annotated[Path, Option(help="A new folder for the copy of the suite.")],
    kinds: Kinds = None,
    sample: options.Sample = None,
    seed: Annotated[int | None, Option(help="The seed of the sample.")] = None,
    workers: options.Workers = None,
) -> None:
    """Copy a suite, and have a model write the probes it lacks."""
    with interruptible(resumable=True):
        from weave.probing import adding

        added = adding.add_probes(
            suite,
            model=model,
            out=out.expanduser(),
            kinds=kinds or (),
            sample=sample,
            seed=seed,
            workers=workers,
        )
    _print_outcome(added, out)
    provider_failed = adding.PROVIDER_FAILED in added.skipped
    if provider_failed and added.suite:
        say(f"To try the skipped targets again, run add-probes on {out} with a new --out.")
    if provider_failed or not added.suite:
        sys.exit(FINISHED_WITH_ERRORS)


def _print_outcome(added: "Added", out: Path) -> None:
    probes = added.probes.values()
    if probes:
        checked = sum(probe.check is not None for probe in probes)
        print_line(
            f"Wrote {out}: {len(probes)} model-written probes, "
            f"{checked} with a check and {len(probes) - checked} for a judge."
        )
    elif added.skipped:
        print_line("No probe could be written, so nothing was saved.")
    else:
        print_line("Every target has a probe already, so nothing was saved.")
    for kind, count in sorted(Counter(probe.kind for probe in probes).items()):
        print_line(f"{kind}: {count}")
    for reason, count in added.skipped.items():
        print_line(f"Skipped, {count}: {reason}")
    cost = "cost unknown" if added.spent.cost is None else money(added.spent.cost)
    print_line(f"Spent: {added.spent.calls} model calls, {cost}.")

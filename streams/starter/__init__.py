"""The built-in suite `starter`: small synthetic office tasks that a small model can do."""

from pathlib import Path

from weave import Suite, load_suite


def load() -> Suite:
    """Small office tasks, each of which a small model can do in one shell command.

    A model wrote its 36 targets for six participants, with 18 probes. A whole stream fits in the
    default recall budget, so lower the budget to make ranking matter. Use it to try a set-up
    cheaply. It cannot show how much memory helps in real work.
    """
    return load_suite(Path(__file__).with_name("suite"))

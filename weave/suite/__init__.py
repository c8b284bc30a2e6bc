"""Suites: their types, their folder format, their checkpoints and their validation."""

from weave.fragments import holds_fragment
from weave.suite.experiences import with_input
from weave.suite.folder import read_suite
from weave.suite.importing import Imported
from weave.suite.schema import (
    ASKS_AGAIN,
    SUITE_FORMAT,
    Criterion,
    Environment,
    Fact,
    Name,
    Preference,
    Probe,
    Prose,
    Reference,
    Requirement,
    Stream,
    SuiteHeader,
    Task,
)
from weave.suite.suite import Suite, Target, core_targets

__all__ = [
    "ASKS_AGAIN",
    "SUITE_FORMAT",
    "Criterion",
    "Environment",
    "Fact",
    "Imported",
    "Name",
    "Preference",
    "Probe",
    "Prose",
    "Reference",
    "Requirement",
    "Stream",
    "Suite",
    "SuiteHeader",
    "Target",
    "Task",
    "core_targets",
    "holds_fragment",
    "read_suite",
    "with_input",
]

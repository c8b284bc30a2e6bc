"""The types of a suite, and what importers and plug-ins need to make or read one."""

from weave.blobs import Blobs, MemoryBlobs
from weave.fragments import holds_fragment
from weave.suite.experiences import with_input
from weave.suite.importing import Imported, import_suite
from weave.suite.needs import Sufficiency, sufficiency
from weave.suite.passages import evidence_passages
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
from weave.tree import Entry

__all__ = [
    "ASKS_AGAIN",
    "SUITE_FORMAT",
    "Blobs",
    "Criterion",
    "Entry",
    "Environment",
    "Fact",
    "Imported",
    "MemoryBlobs",
    "Name",
    "Preference",
    "Probe",
    "Prose",
    "Reference",
    "Requirement",
    "Stream",
    "Sufficiency",
    "Suite",
    "SuiteHeader",
    "Target",
    "Task",
    "core_targets",
    "evidence_passages",
    "holds_fragment",
    "import_suite",
    "sufficiency",
    "with_input",
]

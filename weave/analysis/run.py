"""Moved."""

from weave.analysis.results import open_results
from weave.report.run import Run, open_run

__all__ = ["Run", "open_results", "open_run"]

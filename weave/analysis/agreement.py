"""Moved."""

from weave.labelling.agreement import Agreement, Rated, agreement_lines, agreement_of, labels_name

__all__ = ["Agreement", "Rated", "agreement_lines", "agreement_of", "labels_name"]

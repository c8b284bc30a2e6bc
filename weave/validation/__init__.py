"""Proves a suite by execution."""

from weave.validation.proof import Validation, validate_targets

__all__ = ["Validation", "validate_targets"]

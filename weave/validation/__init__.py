"""Proves a suite by running its trajectories and checks, and by searching its text."""

from weave.validation.suites import Validation, validate_targets
from weave.validation.targets import target_problems

__all__ = ["Validation", "target_problems", "validate_targets"]

"""Sandboxes made by bubblewrap from the host's own programs."""

from weave.sandbox.bubblewrap.backend import BubblewrapBackend

__all__ = ["BubblewrapBackend"]

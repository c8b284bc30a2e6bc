"""What importers share when they run something in a sandbox."""

from weave.episode import Workbench, read_network

__all__ = ["DEFAULT_WORKERS", "read_network", "retried"]

DEFAULT_WORKERS = 4

retried = Workbench.retried

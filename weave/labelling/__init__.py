"""People's labels of judged work: a blind sample goes out as CSV, and comes back filled in."""

from weave.labelling.cells import cell

__all__ = ["cell"]

"""A run folder: its records, its manifests and what was spent.

A plug-in that does costly work of its own, such as an importer, can keep it in a session too.
"""

from weave.store.ledger import Recorded
from weave.store.records import Record
from weave.store.session import Session, open_session

__all__ = ["Record", "Recorded", "Session", "open_session"]

from weave.store.session import Session, open_session

__all__ = ["Session", "open_session"]

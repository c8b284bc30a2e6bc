"""An episode, as the engine's stages still call it."""

from weave.blobs import Blobs, MemoryBlobs
from weave.episode.episode import Episode, prove_agent, run_episode, store_starts
from weave.episode.source import Sandboxes
from weave.store.records import EpisodeRecord

__all__ = ["Episode", "execute", "prove_agent", "store_starts"]


def execute(
    episode: Episode, sandboxes: Sandboxes, stored: Blobs
) -> tuple[EpisodeRecord, list[bytes]]:
    blobs = MemoryBlobs(stored)
    return run_episode(episode, sandboxes, blobs), list(blobs.added.values())

"""One attempt at a target in a fresh sandbox, and the sandboxes that targets need."""

from weave.episode.episode import Episode, find_episode, run_episode, store_starts
from weave.episode.preflight import prove_agent
from weave.episode.sandboxes import Sandboxes, read_network, retried
from weave.episode.verifier import offline_notes
from weave.episode.whole_container import SetupFailed, run_solution

__all__ = [
    "Episode",
    "Sandboxes",
    "SetupFailed",
    "find_episode",
    "offline_notes",
    "prove_agent",
    "read_network",
    "retried",
    "run_episode",
    "run_solution",
    "store_starts",
]
